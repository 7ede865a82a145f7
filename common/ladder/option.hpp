#pragma once

#include <any>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace warpbook {

// What an option is about. The program works out from this how it goes with the shared options.
enum class About {
    input,   // it describes the input, so --bench times that instead of the standard cases
    file,    // the same, and the input is read from this file
    view,    // it changes nothing that --bench measures
    report,  // it asks for a report in place of the window
};

struct AnyOption {
    std::string usage;  // the name and a word for its value, as in "--steps N"
    std::string help;
    std::function<std::any(const std::string&)> parse;  // throws InputError; null for a flag
    About about = About::input;
    std::vector<std::string> excludes = {};
    std::string why_excluded = {};

    [[nodiscard]] std::string name() const { return usage.substr(0, usage.find(' ')); }
};

// An option whose value is a T. It only describes the option: a Request holds the value.
template <class T>
struct Option : AnyOption {
    using Value = T;

    [[nodiscard]] Option is_about(About subject) const {
        Option changed = *this;
        changed.about = subject;
        return changed;
    }

    // Refuses a command line that also has one of `others`.
    [[nodiscard]] Option excluding(const std::vector<std::string>& others, const char* why) const {
        Option changed = *this;
        changed.excludes = others;
        changed.why_excluded = why;
        return changed;
    }
};

template <class T>
Option<T> parsed_option(const char* usage, T (*parse)(const std::string&), const char* help) {
    return {{usage, help, parse}};
}

Option<bool> flag_option(const char* name, const char* help);
Option<int> integer_option(const char* usage, int low, int high, const char* help);
Option<std::string> text_option(const char* usage, const char* help);
Option<std::string> file_option(const char* usage, const char* help);
Option<std::string> choice_option(const char* usage, const std::vector<std::string>& names,
                                  const char* help);

// For parsed_option(). Infinity and NaN are refused.
float parse_float(const std::string& text);
double parse_double(const std::string& text);
std::uint64_t parse_seed(const std::string& text);

}  // namespace warpbook
