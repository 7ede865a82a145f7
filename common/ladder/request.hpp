#pragma once

#include <map>
#include <optional>

#include "common/base/extent.hpp"
#include "common/ladder/option.hpp"

namespace warpbook {

// What the user asked for: the options of every chapter, and the values of the problem's own.
struct Request {
    std::string variant;  // "" means the best rung for this back end
    std::optional<Extent> size;
    std::uint64_t seed = 1;
    std::string output;
    std::string format;  // of the output: png, npy or csv
    bool list = false;
    bool check = false;
    bool bench = false;
    std::string bench_case;  // names, with commas between
    bool all = false;
    bool quick = false;
    bool explain = false;
    std::string json;  // where --explain or --bench also writes its report
    std::string html;
    std::optional<int> frames;
    bool paused = false;

    std::map<std::string, std::any> values;  // by the option's name
    std::string program;                     // its name, for messages
    std::vector<std::string> typed;          // the names of the options on the command line

    [[nodiscard]] bool has(const AnyOption& option) const { return values.contains(option.name()); }

    // The option's value, or `usual` if it has none.
    template <class T>
    [[nodiscard]] T get(const Option<T>& option,
                        const typename Option<T>::Value& usual = {}) const {
        return has(option) ? std::any_cast<T>(values.at(option.name())) : usual;
    }

    template <class T>
    void set(const Option<T>& option, typename Option<T>::Value value) {
        values[option.name()] = std::move(value);
    }

    [[nodiscard]] bool wants_window() const {
        return output.empty() && !check && !bench && !explain;
    }

    // Whether --bench shows recorded figures, given that no option describes an input: there is no
    // GPU, and nothing that is asked for needs a run.
    [[nodiscard]] bool prefers_recording() const;

    // Tells the user, in a line for each of these options that they typed, that it has no effect.
    void note_unused(const std::vector<std::string>& names, const std::string& why) const;
};

}  // namespace warpbook
