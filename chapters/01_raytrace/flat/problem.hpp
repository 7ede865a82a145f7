#pragma once

#include "chapters/01_raytrace/flat/job.hpp"
#include "chapters/01_raytrace/scene/options.hpp"
#include "common/cuda/buffer.hpp"
#include "common/ladder/problem.hpp"

namespace raytrace::flat {

using warpbook::Extent;

// Radii from 20 to 120, and centres within 500 of the origin on each axis at the default size. At
// other sizes x and y stretch with the picture. A larger count adds spheres and moves none.
Scene random_scene(int count, Extent size, std::uint64_t seed);

// The picture as the CPU sees it: four bytes a pixel (red, green, blue, 255), top row first.
std::vector<std::uint8_t> reference(const Scene& scene, Extent size);

// The spheres and the picture on the device, and the Job that points to them.
class FlatTrial : public warpbook::PictureTrial<std::uint8_t> {
public:
    FlatTrial(Scene scene, Extent size);

    // A rung's set-up may copy the spheres, so it must be prepared again after this.
    void set_scene(Scene scene);

    [[nodiscard]] std::string description() const override;
    [[nodiscard]] warpbook::Work work() const override { return {1e-9 * size_.area(), "Gpixel/s"}; }
    std::vector<warpbook::Entry> entries() override { return warpbook::entries_for(job_); }
    warpbook::Entry ceiling() override;
    void reset() override { image_.poison(); }
    warpbook::DeviceImage result() override { return {image_.data(), size_}; }
    void solve(const warpbook::Selection& rung) override;

private:
    std::vector<std::uint8_t> expected() override { return reference(scene_, size_); }

    Extent size_;
    Scene scene_;
    warpbook::DeviceBuffer<Sphere> spheres_;
    warpbook::DeviceBuffer<uchar4> image_;
    Job job_;
};

Extent size_for(const warpbook::Request& request);
Scene scene_for(const warpbook::Request& request);

std::unique_ptr<warpbook::Trial> make_trial(Scene scene, Extent size);
std::unique_ptr<warpbook::Demo> make_demo(const warpbook::Request& request, bool live);

warpbook::Problem problem();

}  // namespace raytrace::flat
