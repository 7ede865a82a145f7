#pragma once

#include <memory>

#include "common/ladder/option.hpp"

namespace CLI {
class App;
}

namespace warpbook {

// Parses options with CLI11. That header takes longer to compile than a whole chapter, so only
// command_line.cpp includes it.
class CommandLine {
public:
    CommandLine(const std::string& program, const std::string& summary);
    ~CommandLine();

    // Options added from now on are listed under this heading by --help.
    void section(const std::string& heading) { section_ = heading; }

    // If the user gives the option, take() gets its value.
    void add(const AnyOption& option, const std::function<void(const std::any&)>& take);

    // If the user gives the option, its value is stored in `target`.
    template <class T, class Target>
    void bind(Target& target, const Option<T>& option) {
        add(option, [&target](const std::any& value) { target = std::any_cast<T>(value); });
    }

    // Returns false if the user only asked for --help. Throws InputError for bad usage.
    bool parse(int argc, char** argv);

    // The options that the user gave, each once.
    [[nodiscard]] std::vector<std::string> given() const;

private:
    std::unique_ptr<CLI::App> app_;
    std::string section_ = "Options";
};

}  // namespace warpbook
