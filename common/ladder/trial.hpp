#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/base/extent.hpp"
#include "common/display/device_image.hpp"
#include "common/display/panel.hpp"
#include "common/ladder/compare.hpp"
#include "common/ladder/selection.hpp"

namespace warpbook {

// What one run gets done: amount / seconds is its throughput in `unit`.
struct Work {
    double amount = 0;
    const char* unit = "";
};

// One input on the device, together with the way to tell a right answer from a wrong one. A problem
// derives its own from PictureTrial or CheckedTrial, below.
class Trial {
public:
    Trial() = default;
    Trial(const Trial&) = delete;  // entries point into it
    Trial& operator=(const Trial&) = delete;
    virtual ~Trial() = default;

    [[nodiscard]] virtual std::string description() const = 0;
    [[nodiscard]] virtual Work work() const = 0;

    // The rungs and rivals.
    virtual std::vector<Entry> entries() = 0;

    // The least that any rung must do, as a kernel of its own (see ceiling.hpp).
    virtual Entry ceiling() = 0;

    // Puts the inputs back and poisons the outputs, so that no rung can pass on another's answer.
    virtual void reset() = 0;

    // How the output differs from the CPU reference, or "" if it agrees.
    virtual std::string verify() = 0;

    // The output as a picture, once a rung has run. It is empty if there is nothing to look at.
    virtual DeviceImage result() { return {}; }

    // For the window's panel. Returns true if the user has changed the job.
    virtual bool controls(Panel& /*panel*/) { return false; }

    // The two halves of --output. A long job overrides the first to show its progress, and a result
    // that is more than a picture overrides the second.
    virtual void solve(const Selection& rung) { rung.run_and_wait(); }
    virtual void save(const std::string& path, const std::string& extension) {
        save_image(result(), path, extension);
    }
};

// Computes the CPU's answer when it is first needed, and only once however many rungs there are.
template <class Expected>
class CheckedTrial : public Trial {
public:
    std::string verify() final {
        if (!expected_) {
            expected_ = expected();
        }
        return differences(*expected_);
    }

private:
    virtual Expected expected() = 0;
    virtual std::string differences(const Expected& answer) = 0;

    std::optional<Expected> expected_;
};

// For an output that is the picture of result() itself. Value is float or, for grey and colour,
// std::uint8_t.
template <class Value>
class PictureTrial : public CheckedTrial<std::vector<Value>> {
    [[nodiscard]] virtual Tolerance tolerance() const { return {}; }

    std::string differences(const std::vector<Value>& answer) final {
        const DeviceImage image = this->result();
        const ArrayLayout layout{static_cast<std::size_t>(image.size.width),
                                 image.format == PixelFormat::rgba8 ? 4 : 1,
                                 static_cast<std::size_t>(image.pitch)};
        return compare(static_cast<const Value*>(image.pixels), answer, layout, tolerance());
    }
};

using MakeTrial = std::function<std::unique_ptr<Trial>()>;

// A named input for the benchmark. It is built only when its turn comes: some take gigabytes.
struct Case {
    std::string name;

    // Each side is divided by `divisor`, a power of two, for a small card or a quick run.
    std::function<std::unique_ptr<Trial>(int divisor)> make;
    bool scalable = false;  // if not, it is only ever asked for the full size, with 1

    // Roughly the most memory that the full size takes, on the card or on the host.
    std::size_t bytes = 0;
};

// A case whose `make` is told what to divide each side by: 1 for the full size.
inline Case scalable_case(const std::string& name, std::size_t bytes,
                          const std::function<std::unique_ptr<Trial>(int divisor)>& make) {
    return {name, make, true, bytes};
}

// Each side divided, but to no less than 32: a smaller input would leave most of a kernel idle.
inline Extent divided(Extent size, int divisor) {
    const auto side = [divisor](int full) {
        const int least = full < 32 ? full : 32;
        return full / divisor > least ? full / divisor : least;
    };
    return {side(size.width), side(size.height)};
}

}  // namespace warpbook
