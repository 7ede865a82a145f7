#pragma once

#include "common/display/gl/theme.hpp"
#include "common/display/layout.hpp"
#include "common/display/player.hpp"

// The panel beside the picture. It comes in two halves because a frame is computed between them:
// the controls decide what to compute, and the colour bar describes what came out.
namespace warpbook {

struct FrameStatus {
    const char* route;
    double frames_a_second;  // 0 if not known yet
};

// The title, the ladder, the kernel time and the chapter's controls.
void begin_side_panel(Player& player, const Layout& layout, const FrameStatus& status,
                      const Fonts& fonts);

// The colour bar and the keys.
void end_side_panel(Demo& demo, const DeviceImage& image, const Fonts& fonts);

}  // namespace warpbook
