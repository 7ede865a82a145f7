#include "chapters/02_heat/flow/device_plate.hpp"

#include <algorithm>

namespace heat::flow {
namespace {

// Every row starts on a multiple of 32 bytes, as 2D textures and 16-byte loads both need.
int pitch_for(Extent size) {
    return ceil_div(size.width, 8) * 8;
}

std::size_t cells_for(Extent size) {
    return static_cast<std::size_t>(pitch_for(size)) * size.height;
}

void upload(float* grid, const std::vector<float>& values, Extent size) {
    const std::size_t row_bytes = size.width * sizeof(float);
    CUDA_CHECK(cudaMemcpy2D(grid, pitch_for(size) * sizeof(float), values.data(), row_bytes,
                            row_bytes, size.height, cudaMemcpyHostToDevice));
}

std::vector<float> download_grid(const float* grid, Extent size) {
    std::vector<float> values(size.area());
    const std::size_t row_bytes = size.width * sizeof(float);
    CUDA_CHECK(cudaMemcpy2D(values.data(), row_bytes, grid, pitch_for(size) * sizeof(float),
                            row_bytes, size.height, cudaMemcpyDeviceToHost));
    return values;
}

DeviceBuffer<float> move_to_device(std::vector<float>& values, Extent size) {
    DeviceBuffer<float> grid(cells_for(size));
    grid.fill_bytes(0);  // a 16-byte load at the end of a row also reads its padding
    upload(grid.data(), values, size);
    values = std::vector<float>();
    return grid;
}

}  // namespace

DevicePlate::DevicePlate(Plate plate, Physics physics, int steps) {
    for (std::size_t i = 0; i < plate.size.area(); ++i) {
        coldest_ = std::min({coldest_, plate.sources[i], plate.temperature[i]});
        hottest_ = std::max({hottest_, plate.sources[i], plate.temperature[i]});
    }
    if (hottest_ == coldest_) {
        hottest_ = 1;
    }
    sources_ = move_to_device(plate.sources, plate.size);
    first_ = move_to_device(plate.temperature, plate.size);
    second_ = DeviceBuffer<float>(cells_for(plate.size));
    job = {plate.size,      pitch_for(plate.size), steps,         physics,
           sources_.data(), first_.data(),         second_.data()};
}

Plate DevicePlate::download() const {
    return {job.size, download_grid(job.sources, job.size), download_grid(job.current, job.size)};
}

void DevicePlate::set_temperature(const std::vector<float>& temperature) {
    first_.poison();
    second_.poison();
    upload(job.current, temperature, job.size);
}

DeviceImage DevicePlate::image() const {
    return {job.current, job.size, PixelFormat::scalar, job.pitch,
            coldest_,    hottest_, "temperature"};
}

int rows_of(const Job& job) {
    return job.size.height;
}

// Heat moves one cell a step, so a band with a margin of n rows can take n steps as a plate of its
// own. The margin is a multiple of 16 rows, so that a texture can start there.
void solve_bands(Job& job, const Solve<Job>& solve) {
    constexpr int most_steps = 1024;
    const auto copy_rows = [&](float* to, const float* from, int rows) {
        CUDA_CHECK(
            cudaMemcpy(to, from, sizeof(float) * job.pitch * rows, cudaMemcpyDeviceToDevice));
    };
    for (int steps_left = job.steps; steps_left > 0; steps_left -= most_steps) {
        const int steps = std::min(steps_left, most_steps);
        const int margin = ceil_div(steps, 16) * 16;
        for_each_band(job.size.height, [&](int first, int count) {
            const int top = std::max(first - margin, 0);
            const Extent size{job.size.width,
                              std::min(first + count + margin, job.size.height) - top};
            const DeviceBuffer<float> current(cells_for(size)), next(cells_for(size));
            const std::size_t pitch = job.pitch;
            Job band{size,           job.pitch,  steps, job.physics, job.sources + top * pitch,
                     current.data(), next.data()};
            copy_rows(band.current, job.current + top * pitch, size.height);
            solve(band);
            copy_rows(job.next + first * pitch, band.current + (first - top) * pitch, count);
        });
        job.swap_grids();
    }
}

}  // namespace heat::flow
