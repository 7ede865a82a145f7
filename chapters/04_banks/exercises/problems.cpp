// The inputs and the expected results of this chapter's exercises.

#include "common/exercise/problem.hpp"

namespace banks::exercises {
namespace {

using namespace warpbook;
using namespace warpbook::exercise;

// Each element is `floats` adjacent floats.
template <int floats>
Call make_transpose(Extent size, Random& random) {
    std::vector<float> in(size.area() * floats);
    for (float& value : in) {
        value = random.uniform(-1, 1);
    }
    std::vector<float> out(in.size());
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            for (int part = 0; part < floats; ++part) {
                out[(x * size.height + y) * floats + part] =
                    in[(y * size.width + x) * floats + part];
            }
        }
    }
    return Call()
        .input("in", in)
        .output("out", out, {size.height, size.width, floats})
        .value("width", size.width)
        .value("height", size.height);
}

Call make_row_sums(Extent size, Random& random) {
    std::vector<unsigned> values(size.area());
    std::vector<unsigned> sums(size.height);
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = random.integer(1, 1000);
        sums[i / size.width] += values[i];
    }
    return Call()
        .input("values", values)
        .output("sums", sums, {size.height, 1})
        .value("width", size.width)
        .value("height", size.height);
}

// Sums of products of these stay far below 2^24, so a float holds them exactly in any order of
// addition, fused or not, and the comparison needs no tolerance.
std::vector<float> small_whole_numbers(int count, Random& random) {
    std::vector<float> numbers(count);
    for (float& number : numbers) {
        number = static_cast<float>(random.integer(-9, 9));
    }
    return numbers;
}

Call make_matmul(Extent size, Random& random) {
    // Between the two sides, so that an answer which mixes up the three is wrong.
    const int depth = is_long_strip(size) ? 3 : (size.width + size.height + 1) / 2;
    const std::vector<float> a = small_whole_numbers(size.height * depth, random);
    const std::vector<float> b = small_whole_numbers(depth * size.width, random);
    std::vector<float> c(size.area());
    for (int y = 0; y < size.height; ++y) {
        for (int k = 0; k < depth; ++k) {
            const float factor = a[y * depth + k];
            for (int x = 0; x < size.width; ++x) {
                c[y * size.width + x] += factor * b[k * size.width + x];
            }
        }
    }
    return Call()
        .input("a", a)
        .input("b", b)
        .output("c", c, {size.width, size.height})
        .value("width", size.width)
        .value("height", size.height)
        .value("depth", depth);
}

const AddProblem transpose("transpose", make_transpose<1>);
const AddProblem transpose_complex("transpose-complex", make_transpose<2>);
const AddProblem row_sums("row-sums", make_row_sums);
const AddProblem matmul("matmul", make_matmul);

}  // namespace
}  // namespace banks::exercises
