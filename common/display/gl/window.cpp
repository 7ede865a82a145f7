#include "common/display/window.hpp"

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <thread>

#include "common/base/error.hpp"
#include "common/base/system.hpp"
#include "common/display/gl/desktop_window.hpp"
#include "common/display/gl/gui.hpp"
#include "common/display/gl/picture.hpp"
#include "common/display/gl/side_panel.hpp"

namespace warpbook {
namespace {

// Counts frames, and holds them to about 60 a second where the driver does not wait for the screen.
class FrameClock {
public:
    // Leaves the time since the last frame out of the count: the window was asleep.
    void resume() { last_ = Clock::now(); }

    void end_frame() {
        // A little under a 60 Hz screen's period, so that we never make it skip a refresh.
        std::this_thread::sleep_until(last_ + std::chrono::microseconds(16000));
        const Clock::time_point now = Clock::now();
        latest_ = std::chrono::duration<double>(now - last_).count();
        last_ = now;
        total_.add(latest_);
        recent_.add(latest_);
        if (recent_.seconds >= 0.5) {
            recent_rate_ = recent_.rate();
            recent_ = {};
        }
    }

    [[nodiscard]] long long frames() const { return total_.frames; }
    [[nodiscard]] double latest_seconds() const { return latest_; }
    [[nodiscard]] double recent_rate() const { return recent_rate_; }
    [[nodiscard]] double overall_rate() const { return total_.rate(); }

private:
    using Clock = std::chrono::steady_clock;
    struct Tally {
        long long frames = 0;
        double seconds = 0;

        void add(double taken) {
            ++frames;
            seconds += taken;
        }
        [[nodiscard]] double rate() const { return frames > 0 ? frames / seconds : 0; }
    };

    Clock::time_point last_ = Clock::now();
    Tally total_;
    Tally recent_;
    double latest_ = 0;
    double recent_rate_ = 0;
};

// The size that the user wants the panel drawn at, if they have said.
std::optional<float> wanted_scale() {
    const std::string words = variable("WARPBOOK_UI_SCALE");
    if (words.empty()) return std::nullopt;
    char* end = nullptr;
    const float scale = std::strtof(words.c_str(), &end);
    if (*end == '\0' && scale >= 0.5f && scale <= 4) return scale;
    throw InputError("WARPBOOK_UI_SCALE is '" + words +
                     "'; it must be a number from 0.5 to 4, such as 1.5");
}

// Clearing costs a software rasteriser far less than drawing a rectangle does.
void clear_columns(int left, int right, int height, Colour colour) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(left, 0, right - left, height);
    glClearColor(colour.red / 255.0f, colour.green / 255.0f, colour.blue / 255.0f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

class DemoWindow {
public:
    DemoWindow(Demo& demo, const WindowOptions& options)
        : frame_limit_(options.frames),
          player_(demo, options),
          image_size_(demo.image().size),
          window_("Warpbook: " + options.name, [this](Extent room, float desktop_scale) {
              return opening_size(image_size_, room, wanted_scale_.value_or(desktop_scale));
          }) {
        window_.show();
        glDisable(GL_DITHER);
        clock_.resume();
    }

    bool next_frame() {
        if (!player_.finished() && !window_.closed() &&
            (frame_limit_ == 0 || clock_.frames() < frame_limit_)) {
            take_events();
            draw_frame(window_.input().next());
            clock_.end_frame();
            return true;
        }
        std::fprintf(stderr, "%lld %s drawn, %.1f frames a second, %s\n", clock_.frames(),
                     clock_.frames() == 1 ? "frame" : "frames", clock_.overall_rate(),
                     picture_.route());
        return false;
    }

private:
    // ImGui shows some effects of an event only a frame or two later.
    static constexpr int frames_to_settle = 3;

    [[nodiscard]] float scale() const { return wanted_scale_.value_or(window_.content_scale()); }

    // Sleeps until the next event if nothing on the screen would change.
    void take_events() {
        const bool still =
            player_.paused() && !pointer_.dragging() && frames_since_event_ >= frames_to_settle;
        if ((still || window_.minimised()) && frame_limit_ == 0 && window_.input().empty()) {
            window_.wait_for_event();
            clock_.resume();
            frames_since_event_ = 0;
        } else {
            window_.poll_events();
            frames_since_event_ = window_.input().empty() ? frames_since_event_ + 1 : 0;
        }
    }

    void draw_frame(const Input& input) {
        const Extent size = window_.size();
        const float ui_scale = scale();
        const Layout before = lay_out(size, image_size_, ui_scale);
        if (const auto pointer = pointer_.follow(input.mouse, before, gui_.menu_is_open())) {
            player_.attempt([&] { player_.demo().point(*pointer); });
        }
        for (const Command& command : input.commands) {
            player_.obey(command);
        }

        gui_.begin_frame(size, ui_scale, input.mouse, clock_.latest_seconds());
        begin_side_panel(player_, before, {picture_.route(), clock_.recent_rate()}, gui_.fonts());
        player_.tick();
        const DeviceImage image = player_.demo().image();
        image_size_ = image.size;
        end_side_panel(player_.demo(), image, gui_.fonts());

        const Layout layout = lay_out(size, image_size_, ui_scale);
        clear_columns(0, layout.panel_left, size.height, palette::margin);
        clear_columns(layout.panel_left, size.width, size.height, palette::panel);
        picture_.draw(image, layout);
        gui_.draw_frame();
        check_gl("drawing a frame");
        window_.swap_buffers();
    }

    int frame_limit_;
    std::optional<float> wanted_scale_ = wanted_scale();
    Player player_;
    Extent image_size_;
    DesktopWindow window_;  // before all that holds GL objects, so that it outlives them
    Picture picture_;
    Gui gui_;
    PointerTracker pointer_;
    FrameClock clock_;
    long long frames_since_event_ = 0;
};

}  // namespace

std::string why_no_window() {
    try {
        const DesktopWindow hidden("Warpbook", [](Extent, float) { return Extent{64, 64}; });
        return "";
    } catch (const Failure& error) {
        return error.what();
    }
}

std::function<bool()> open_window(Demo& demo, const WindowOptions& options) {
    return [window = std::make_shared<DemoWindow>(demo, options)] { return window->next_frame(); };
}

}  // namespace warpbook
