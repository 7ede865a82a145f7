#include "tools/ladder/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "common/base/error.hpp"

namespace warpbook {

CommandLine::CommandLine(const std::string& program, const std::string& summary)
    : app_(std::make_unique<CLI::App>(summary, program)) {}

CommandLine::~CommandLine() = default;

void CommandLine::add(const AnyOption& option, const std::function<void(const std::any&)>& take) {
    const std::string name = option.name();
    if (!option.parse) {
        app_->add_flag_callback(name, [take] { take(true); }, option.help)->group(section_);
        return;
    }
    const auto parse_and_take = [name, parse = option.parse, take](const CLI::results_t& texts) {
        try {
            take(parse(texts.back()));
        } catch (const InputError& error) {
            throw InputError("{}: {}", name, error.what());
        }
        return true;
    };
    app_->add_option(name, parse_and_take, option.help)
        ->type_name(option.usage.substr(name.size() + 1))
        ->take_last()
        ->group(section_);
}

std::vector<std::string> CommandLine::given() const {
    std::vector<std::string> names;
    for (const CLI::Option* option : app_->get_options()) {
        if (option->count() > 0) names.push_back(option->get_name());
    }
    return names;
}

bool CommandLine::parse(int argc, char** argv) {
    try {
        app_->parse(argc, argv);
        return true;
    } catch (const CLI::CallForHelp&) {
        fmt::print("{}", app_->help());
        return false;
    } catch (const CLI::ParseError& error) {
        throw InputError("{} (--help lists the options)", error.what());
    }
}

}  // namespace warpbook
