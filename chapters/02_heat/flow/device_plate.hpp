#pragma once

#include "chapters/02_heat/flow/problem.hpp"
#include "common/cuda/buffer.hpp"
#include "common/display/device_image.hpp"

namespace heat::flow {

// Owns the three grids on the device, and the Job that points into them.
class DevicePlate {
public:
    // Gives up each of the plate's grids as soon as it is on the device. On the simulator, where
    // both are the same memory, there are then never more than three.
    DevicePlate(Plate plate, Physics physics, int steps);

    [[nodiscard]] Plate download() const;
    void set_temperature(const std::vector<float>& temperature);

    // The current grid, coloured from the plate's lowest starting value (or zero) to its highest.
    [[nodiscard]] DeviceImage image() const;

    // Makes a source of every cell within `radius` of the line between two points. A temperature
    // of zero frees those cells instead.
    void paint(float2 from, float2 to, float radius, float temperature);

    Job job;

private:
    DeviceBuffer<float> sources_;
    DeviceBuffer<float> first_;
    DeviceBuffer<float> second_;
    float coldest_ = 0;
    float hottest_ = 0;
};

}  // namespace heat::flow
