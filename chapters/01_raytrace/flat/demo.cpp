#include <algorithm>
#include <numbers>

#include "chapters/01_raytrace/flat/problem.hpp"

namespace raytrace::flat {
namespace {

// Turns the scene about the vertical line through the middle of the picture.
Scene turned(Scene scene, float degrees) {
    const float sine = std::sin(degrees * std::numbers::pi_v<float> / 180);
    const float cosine = std::cos(degrees * std::numbers::pi_v<float> / 180);
    for (Sphere& sphere : scene) {
        const float x = sphere.x;
        sphere.x = cosine * x + sine * sphere.z;
        sphere.z = cosine * sphere.z - sine * x;
    }
    return scene;
}

class Turntable : public Demo {
public:
    explicit Turntable(const Request& request)
        : scene_(scene_for(request)),
          seed_(request.seed),
          trial_(scene_, size_for(request)),
          selection_(trial_.entries(), request.variant) {}

    Selection* selection() override { return &selection_; }
    DeviceImage image() override { return trial_.result(); }
    void advance() override { turn_to(angle_ + speed_); }
    void compute() override { selection_.run(); }
    void reset() override { turn_to(0); }

    void controls(Panel& panel) override {
        // More would make one launch of a low rung long enough to freeze a desktop.
        constexpr int most = on_simulator ? 2000 : 20000;
        int count = static_cast<int>(scene_.size());
        if (panel.slider("spheres", count, 1, std::max(most, count), Panel::Scale::logarithmic)) {
            show(random_scene(count, image().size, seed_));
        }
        panel.slider("degrees a frame", speed_, -3, 3);
        if (panel.button("Another random scene")) {
            show(random_scene(count, image().size, ++seed_));
        }
        panel.text("Drag to turn the scene. Drop a .csv scene here to open it.");
    }

    void point(const Pointer& pointer) override {
        if (pointer.left && pointer.x != pointer.previous_x) {
            turn_to(angle_ + 180 * (pointer.x - pointer.previous_x) / image().size.width);
            compute();
        }
    }

    void open(const std::string& path) override {
        Scene scene = read_scene(path);
        angle_ = 0;
        show(std::move(scene));
    }

private:
    void turn_to(float degrees) {
        angle_ = std::fmod(degrees, 360.0f);
        trial_.set_scene(turned(scene_, angle_));
        selection_.prepare_again();
    }

    // Draws at once, because a paused window would not.
    void show(Scene scene) {
        scene_ = std::move(scene);
        trial_.set_scene(turned(scene_, angle_));
        // Some rungs take small scenes only.
        selection_.switch_to(trial_.entries());
        compute();
    }

    Scene scene_;
    std::uint64_t seed_;
    FlatTrial trial_;
    Selection selection_;
    float angle_ = 0;
    float speed_ = 0.5f;
};

}  // namespace

std::unique_ptr<Demo> make_demo(const Request& request, bool /*live*/) {
    return std::make_unique<Turntable>(request);
}

}  // namespace raytrace::flat
