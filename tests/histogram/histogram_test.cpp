#include <cmath>
#include <map>

#include "chapters/03_histogram/count/equalise.hpp"
#include "chapters/03_histogram/count/occupancy.hpp"
#include "chapters/03_histogram/count/problem.hpp"
#include "tests/support/ladder.hpp"

using namespace histogram::count;
using namespace warpbook;

namespace {

std::vector<Count> counts_of(const std::map<int, Count>& filled) {
    std::vector<Count> bins(bin_count);
    for (const auto& [bin, count] : filled) {
        bins[bin] = count;
    }
    return bins;
}

// Holds every rung to counts that owe nothing to the reference. A later run must not be spoilt by
// what an earlier one left.
void check_counts(DeviceInput& input, const std::vector<Count>& expected, int runs = 2) {
    for (const Entry& entry : entries_for(input.job)) {
        if (!entry.refusal.empty()) {
            CHECK(entry.kind == Kind::rival);
            continue;
        }
        const Run run = entry.prepare();
        for (int turn = 0; turn < runs; ++turn) {
            CAPTURE(entry.name, turn);
            input.bins.poison();
            run();
            finish_launches(entry.name);
            CHECK(input.bins.download() == expected);
        }
    }
}

std::vector<Byte> equalised(const std::vector<Byte>& pixels) {
    const Input input{"row", Image<Byte>{{static_cast<int>(pixels.size()), 1}, pixels}};
    DeviceInput on_device(input);
    on_device.bins.upload(reference(input));
    const DeviceBuffer<Byte> result(pixels.size());
    const DeviceBuffer<Byte> levels(bin_count);
    equalise(result.data(), levels.data(), on_device.job);
    return result.download();
}

}  // namespace

TEST_CASE("every rung counts every pattern at awkward sizes") {
    NEEDS_DEVICE();
    for (const Extent size : awkward_sizes(2)) {
        for (const std::string& pattern : pattern_names) {
            check_every_rung([&] { return make_trial(built_in_input(pattern, size, 7)); });
        }
        check_every_rung([&] { return make_trial(built_in_input("random", size, 7, true)); });
    }
}

TEST_CASE("every alignment and every short length is counted") {
    NEEDS_DEVICE();
    for (int offset = 0; offset < 16; ++offset) {
        CAPTURE(offset);
        for (int length = 1; length <= 48; ++length) {
            const Input bytes = built_in_input("random", {length, 1}, length);
            check_every_rung([&] { return make_trial(bytes, offset); });
            if (offset < 4 && length <= 12) {
                const Input floats = built_in_input("random", {length, 1}, length, true);
                check_every_rung([&] { return make_trial(floats, offset); });
            }
        }
    }
}

TEST_CASE("an unaligned image that takes each thread several turns is counted") {
    NEEDS_DEVICE();
    const Extent size{1021, device().multiprocessors * 70 + 1};
    check_every_rung([&] { return make_trial(built_in_input("random", size, 3), 5); });
    check_every_rung([&] { return make_trial(built_in_input("picture", size, 3, true), 1); });
}

TEST_CASE("fused is right on both sides of each change in its blocks") {
    NEEDS_DEVICE();
    for (const int threads : {512, 1024}) {
        for (const int more : {7, 40}) {
            const Extent size{device().multiprocessors * threads * 16 + more, 1};
            check_every_rung([&] { return make_trial(built_in_input("random", size, 3), 9); },
                             "fused");
        }
    }
}

TEST_CASE("an image taller than a grid is counted") {
    NEEDS_DEVICE();
    check_every_rung([] { return make_trial(built_in_input("random", {1, 1100000}, 3)); });
    check_every_rung([] { return make_trial(built_in_input("random", {3, 65539}, 3)); });
    check_every_rung([] { return make_trial(built_in_input("random", {3, 65539}, 3, true)); });
}

TEST_CASE("a staircase has as many pixels of each value as that value") {
    NEEDS_DEVICE();
    Image<Byte> stairs{{255, 128}, {}};
    std::vector<Count> expected;
    for (int value = 0; value < bin_count; ++value) {
        stairs.pixels.insert(stairs.pixels.end(), value, value);
        expected.push_back(value);
    }
    const Input input{"stairs", stairs};
    DeviceInput on_device(input, 3);
    check_counts(on_device, expected);
    CHECK(reference(input) == expected);
}

TEST_CASE("floats are truncated and clamped, and NaN goes to bin 0") {
    NEEDS_DEVICE();
    const Input input{"edges",
                      Image<float>{{4, 4},
                                   {NAN, -NAN, -INFINITY, -1e30f, -0.5f, -0.0f, 0.999f, 1, 1.999f,
                                    127.5f, 254.999f, 255, 255.5f, 256, 5e9f, INFINITY}}};
    const std::vector<Count> expected = counts_of({{0, 7}, {1, 2}, {127, 1}, {254, 1}, {255, 5}});
    DeviceInput on_device(input);
    check_counts(on_device, expected);
    CHECK(reference(input) == expected);
}

TEST_CASE("counts are right beyond 2^32 pixels, even in one bin") {
    if (on_simulator) {
        return skip("4 GiB of pixels need a GPU");
    }
    NEEDS_DEVICE();
    if (device().memory_bytes < 6ULL << 30) {
        return skip("the card has less than 6 GiB");
    }
    const Extent size{65539, 65537};
    DeviceInput input(size, false, 1);
    auto* pixels = const_cast<Byte*>(input.job.bytes);
    CUDA_CHECK(cudaMemset(pixels, 200, size.area()));
    CUDA_CHECK(cudaMemset(pixels, 1, 77));
    CUDA_CHECK(cudaMemset(pixels + size.area() - 1001, 9, 1001));  // an index that wraps misses it
    const Count most = size.area() - 77 - 1001;
    REQUIRE(most > 1ULL << 32);
    check_counts(input, counts_of({{1, 77}, {9, 1001}, {200, most}}), 1);
}

TEST_CASE("equalising spreads the greys by their running sum") {
    NEEDS_DEVICE();
    CHECK(equalised({52, 50, 51, 53, 50, 200, 52}) ==
          std::vector<Byte>{153, 0, 51, 204, 0, 255, 153});
    CHECK(equalised({0, 255}) == std::vector<Byte>{0, 255});
    CHECK(equalised({90, 90, 90}) == std::vector<Byte>{90, 90, 90});
}

TEST_CASE("each resource can be the one that limits occupancy") {
    const auto check = [](BlockNeeds block, int blocks, const std::string& resource) {
        const Room room = room_for(block, {2048, 32, 65536, 228 * 1024, 1024});
        CHECK(room.resident() == blocks);
        CHECK(room.limited_by() == resource);
    };
    check({256, 16, 1024}, 8, "threads");
    check({256, 32, 1024}, 8, "threads, registers");
    check({256, 33, 1024}, 6, "registers");  // rounded up to 40
    check({256, 16, 32768}, 6, "shared memory");
    check({32, 16, 0}, 32, "block slots");
}

TEST_CASE("every rung shows its kernel, with the shared memory that it really has") {
    NEEDS_DEVICE();
    for (const Entry& entry : list_entries<Job>()) {
        if (entry.kind == Kind::rung) {
            CHECK_THAT(occupancy_report(true, entry.name), mentions("| " + entry.name));
        }
    }
    // On a GPU the report has the compiler's figure.
    for (const ShowKernel* shown : ShowKernel::all()) {
        CHECK_THAT(occupancy_report(false, shown->rung),
                   mentions("  " + std::to_string(shown->declared.shared_bytes) + " |"));
    }
}
