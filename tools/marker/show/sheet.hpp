#pragma once

#include "common/draw/canvas.hpp"
#include "common/exercise/scene.hpp"
#include "tools/marker/mismatch.hpp"

namespace warpbook::exercise {

// Draws an answer's output, and perhaps the expected values beside it. A long list becomes bars,
// and anything else a picture, whose cells hold their numbers if there is room.
Canvas draw_sheet(const Comparison& output, Scene::Beside beside);

}  // namespace warpbook::exercise
