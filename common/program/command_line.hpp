#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace warpbook {

// Declares options and parses them with CLI11. That header takes longer to compile than a whole
// chapter, so only command_line.cpp includes it.
//
// `usage` is the option and a word for its value, as in "--steps N". A value is left as it was
// unless the user gives the option.
class CommandLine {
public:
    CommandLine(const std::string& program, const std::string& summary);
    ~CommandLine();

    static constexpr const char* first_section = "Options";

    // Options declared from now on are listed under this heading by --help.
    void section(const std::string& heading) { section_ = heading; }

    void flag(const std::string& name, bool& value, const std::string& help);
    void text(const std::string& usage, std::string& value, const std::string& help);
    void input_file(const std::string& usage, std::string& path, const std::string& help);
    void choice(const std::string& usage, std::string& value, const std::vector<std::string>& names,
                const std::string& help);
    void integer(const std::string& usage, std::optional<int>& value, int low, int high,
                 const std::string& help);
    void integer(const std::string& usage, std::uint64_t& value, const std::string& help);
    void real(const std::string& usage, std::optional<float>& value, const std::string& help);
    void real(const std::string& usage, std::optional<double>& value, const std::string& help);

    // For any other kind of value. `take` throws InputError if it does not like the text.
    void option(const std::string& usage, const std::function<void(const std::string&)>& take,
                const std::string& help);

    // Returns false if the user only asked for --help. Throws InputError for bad usage.
    bool parse(int argc, char** argv);

    // Whether the user gave any option that is listed under this heading.
    [[nodiscard]] bool any_given(const std::string& heading) const;

    // The options that the user gave, each once.
    [[nodiscard]] std::vector<std::string> given() const;

    // Tells the user, in a line for each of these options that they gave, that it has no effect.
    void note_unused(const std::vector<std::string>& names, const std::string& why) const;

private:
    std::unique_ptr<CLI::App> app_;
    std::string section_ = first_section;
};

}  // namespace warpbook
