#include "common/display/input.hpp"

#include <utility>

namespace warpbook {

Input& InputQueue::open_input() {
    if (waiting_.empty() || sealed_) {
        waiting_.push_back({latest_, {}});
        sealed_ = false;
    }
    return waiting_.back();
}

void InputQueue::move(Point to) {
    latest_.at = to;
    open_input().mouse.at = to;
}

void InputQueue::set_buttons(bool left, bool right) {
    latest_.left = left;
    latest_.right = right;
    waiting_.push_back({latest_, {}});
    sealed_ = true;
}

void InputQueue::turn_wheel(float notches) {
    open_input().mouse.wheel += notches;
}

void InputQueue::add(Command command) {
    open_input().commands.push_back(std::move(command));
}

Input InputQueue::next() {
    if (waiting_.empty()) return {latest_, {}};
    Input input = std::move(waiting_.front());
    waiting_.pop_front();
    return input;
}

std::optional<Pointer> PointerTracker::follow(const Mouse& mouse, const Layout& layout,
                                              bool covered) {
    const bool held = mouse.left || mouse.right;
    const bool over = !covered && layout.on_picture(mouse.at);
    if (held && !held_) {
        dragging_ = over;
        previous_.reset();
    }
    const bool ours = dragging_ || (over && !held);  // the demo sees the release too
    held_ = held;
    dragging_ = dragging_ && held;
    if (!ours) {
        previous_.reset();
        return std::nullopt;
    }
    const Point now = layout.to_image(mouse.at);
    const Point before = previous_.value_or(now);
    previous_ = now;
    return Pointer{now.x, now.y, before.x, before.y, mouse.left, mouse.right, mouse.wheel};
}

}  // namespace warpbook
