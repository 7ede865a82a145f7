#pragma once

#include <string>
#include <vector>

namespace warpbook {

// Ways to compute the same picture, such as the rungs of a ladder. The panel lists them.
class Menu {
public:
    struct Item {
        std::string name;
        std::string idea;
        std::string refusal;  // why it cannot be chosen, or ""
    };

    virtual ~Menu() = default;

    [[nodiscard]] virtual std::vector<Item> items() const = 0;
    [[nodiscard]] virtual Item chosen() const = 0;

    // Throws InputError if that item refuses.
    virtual void select(const std::string& name) = 0;
};

}  // namespace warpbook
