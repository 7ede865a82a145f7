#pragma once

#include <string>
#include <vector>

namespace warpbook {

// The controls beside the picture. A chapter describes its own anew for every frame; each call
// returns true if the user has just changed that value.
class Panel {
public:
    enum class Scale { linear, logarithmic };

    virtual ~Panel() = default;

    virtual bool slider(const char* label, int& value, int low, int high,
                        Scale scale = Scale::linear) = 0;
    virtual bool slider(const char* label, float& value, float low, float high) = 0;
    virtual bool checkbox(const char* label, bool& value) = 0;
    virtual bool choice(const char* label, int& index, const std::vector<std::string>& names) = 0;
    virtual bool button(const char* label) = 0;
    virtual void text(const std::string& words) = 0;
    virtual void warning(const std::string& words) = 0;
};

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
