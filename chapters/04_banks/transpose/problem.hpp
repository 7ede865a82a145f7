#pragma once

#include "chapters/04_banks/transpose/job.hpp"
#include "common/io/image.hpp"
#include "common/ladder/problem.hpp"

namespace banks::transpose {

using Matrix = Image<float>;

// The built-in picture on a scale of 0..1, with a little noise so that no two neighbours are equal.
Matrix default_matrix(Extent size, std::uint64_t seed);

// The transposed matrix, computed on the CPU.
std::vector<float> reference(const Matrix& in);

std::unique_ptr<Trial> make_trial(Matrix matrix);

Problem problem();

}  // namespace banks::transpose
