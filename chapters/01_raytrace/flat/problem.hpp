#pragma once

#include "chapters/01_raytrace/flat/job.hpp"
#include "chapters/01_raytrace/scene/options.hpp"
#include "common/cuda/buffer.hpp"
#include "common/ladder/problem.hpp"

namespace raytrace::flat {

// Radii from 20 to 120, and centres within 500 of the origin on each axis at the default size. At
// other sizes x and y stretch with the picture. A larger count adds spheres and moves none.
Scene random_scene(int count, Extent size, std::uint64_t seed);

// The picture as the CPU sees it: four bytes a pixel (red, green, blue, 255), top row first.
std::vector<std::uint8_t> reference(const Scene& scene, Extent size);

// The spheres and the picture on the device, and the Job that points to them.
class FlatTrial : public PictureTrial<std::uint8_t> {
public:
    FlatTrial(Scene scene, Extent size);

    // A rung's set-up may copy the spheres, so it must be prepared again after this.
    void set_scene(Scene scene);

    [[nodiscard]] std::string description() const override;
    [[nodiscard]] Work work() const override { return {1e-9 * size_.area(), "Gpixel/s"}; }
    std::vector<Entry> entries() override { return entries_for(job_); }
    Entry ceiling() override;
    void reset() override { image_.poison(); }
    DeviceImage result() override { return {image_.data(), size_}; }
    void solve(const Selection& rung) override;

private:
    std::vector<std::uint8_t> expected() override { return reference(scene_, size_); }

    Extent size_;
    Scene scene_;
    DeviceBuffer<Sphere> spheres_;
    DeviceBuffer<uchar4> image_;
    Job job_;
};

Extent size_for(const Request& request);
Scene scene_for(const Request& request);

std::unique_ptr<Trial> make_trial(Scene scene, Extent size);
std::unique_ptr<Demo> make_demo(const Request& request, bool live);

Problem problem();

}  // namespace raytrace::flat
