#include <array>

#include "chapters/05_stencil/bicubic/problem.hpp"
#include "common/base/parallel.hpp"

namespace stencil::bicubic {
namespace {

// The coefficients of the cubic from b to c whose slopes there are (c - a) / 2 and (d - b) / 2.
std::array<float, 4> cubic_through(float a, float b, float c, float d) {
    return {b, (c - a) / 2, a - 2.5f * b + 2 * c - d / 2, (d - a) / 2 + 1.5f * (b - c)};
}

// Along the rows, then down the columns. The kernels get the same numbers from their matrix, so
// each way checks the other.
void find_patch(const Source& image, int x, int y, float* patch) {
    std::array<float, 4> rows[4];
    for (int j = 0; j < 4; ++j) {
        const int row = y - 1 + j;
        rows[j] = cubic_through(image.at(x - 1, row), image.at(x, row), image.at(x + 1, row),
                                image.at(x + 2, row));
    }
    for (int i = 0; i < 4; ++i) {
        const auto column = cubic_through(rows[0][i], rows[1][i], rows[2][i], rows[3][i]);
        for (int j = 0; j < 4; ++j) {
            patch[4 * j + i] = column[j];
        }
    }
}

void find_gradient(const Source& image, int x, int y, float* gradient) {
    const auto fx = [&](int row) { return (image.at(x + 1, row) - image.at(x - 1, row)) / 2.0f; };
    gradient[0] = fx(y);
    gradient[1] = (image.at(x, y + 1) - image.at(x, y - 1)) / 2.0f;
    gradient[2] = (fx(y + 1) - fx(y - 1)) / 2;
}

float bilinear(const Source& image, Place column, Place row) {
    const auto along = [&](int y) {
        return image.at(column.cell, y) * (1 - column.fraction) +
               image.at(column.cell + 1, y) * column.fraction;
    };
    return along(row.cell) * (1 - row.fraction) + along(row.cell + 1) * row.fraction;
}

}  // namespace

std::vector<float> reference_table(const Source& image, int channels) {
    std::vector<float> table(image.size.area() * channels);
    const TableJob job{image, table.data(), channels};
    const auto find = channels == gradient_channels ? find_gradient : find_patch;
    parallel_for(image.size.height, std::size_t{16} * image.size.width, [&](int y) {
        for (int x = 0; x < image.size.width; ++x) {
            find(image, x, y, job.entry(x, y));
        }
    });
    return table;
}

std::vector<Pixel> reference_zoom(const Source& image, const std::vector<Place>& columns,
                                  const std::vector<Place>& rows) {
    std::vector<Pixel> result(columns.size() * rows.size());
    parallel_for(static_cast<int>(rows.size()), 16 * columns.size(), [&](int y) {
        Pixel* out = &result[y * columns.size()];
        for (const Place column : columns) {
            float patch[patch_channels];
            find_patch(image, column.cell, rows[y].cell, patch);
            *out++ = to_pixel(evaluate(patch, column.fraction, rows[y].fraction));
        }
    });
    return result;
}

std::string compare_with_bilinear(const ZoomJob& job, int tolerance) {
    const GreyImage input = download(job.in);
    const Source image = on_host(input, job.in.border);
    const auto columns = from_device(job.columns, job.out_size.width);
    const auto rows = from_device(job.rows, job.out_size.height);

    std::vector<Pixel> expected(job.out_size.area());
    parallel_for(job.out_size.height, 4 * columns.size(), [&](int y) {
        Pixel* out = &expected[y * columns.size()];
        for (const Place column : columns) {
            *out++ = to_pixel(bilinear(image, column, rows[y]));
        }
    });
    return compare<Pixel>(
        job.out, expected,
        {.width = columns.size(), .pitch = static_cast<std::size_t>(job.out_pitch)},
        {.absolute = static_cast<double>(tolerance)});
}

}  // namespace stencil::bicubic
