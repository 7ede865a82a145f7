#include "chapters/05_stencil/mask.hpp"

#include <algorithm>
#include <charconv>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/io/text.hpp"

namespace stencil {
namespace {

// Sets the places (dx, dy) from the centre for which inside(dx, dy, reach) holds.
Mask shape(Extent size, const std::string& name, bool (*inside)(int, int, int)) {
    check_mask_size(size, name);
    Mask mask{size, {}, name};
    for (int dy = -(size.height / 2); dy <= size.height / 2; ++dy) {
        for (int dx = -(size.width / 2); dx <= size.width / 2; ++dx) {
            mask.weights.push_back(inside(dx, dy, size.width / 2) ? 1 : 0);
        }
    }
    return mask;
}

Extent square_after_colon(const std::string& text) {
    const char* end = text.data() + text.size();
    int side = 0;
    if (std::from_chars(text.data() + text.find(':') + 1, end, side).ptr != end || side < 1) {
        throw InputError("the mask '{}' needs an odd side from 1 to {} after the colon", text,
                         max_mask_side);
    }
    return {side, side};
}

}  // namespace

bool Mask::is_rectangle() const {
    return std::ranges::count(weights, 0.0) == 0;
}

void check_mask_size(Extent size, const std::string& name) {
    if (size.width > max_mask_side || size.height > max_mask_side) {
        throw InputError("the mask '{0}' is past the limit of {1}x{1}", name, max_mask_side);
    }
    if (size.width % 2 == 0 || size.height % 2 == 0) {
        throw InputError(
            "the mask '{}' is {}: an even side has no centre, so both sides must be odd", name,
            to_string(size));
    }
}

Mask parse_mask(const std::string& text) {
    const std::string lower = lower_case(text);
    if (lower.starts_with("cross:")) {
        return shape(square_after_colon(text), text,
                     [](int dx, int dy, int) { return dx * dy == 0; });
    }
    if (lower.starts_with("disk:") || lower.starts_with("disc:")) {
        return shape(square_after_colon(text), text,
                     [](int dx, int dy, int reach) { return dx * dx + dy * dy <= reach * reach; });
    }
    if (lower.find_first_not_of("-0123456789x") == std::string::npos) {
        return shape(parse_extent(text), text, [](int, int, int) { return true; });
    }
    return read_mask_file(text);
}

}  // namespace stencil
