#include "common/program/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <cmath>

#include "common/base/error.hpp"
#include "common/io/input_file.hpp"

namespace warpbook {
namespace {

// Stricter than CLI11's own conversion, which reads "010" as eight.
template <class Number>
std::optional<Number> parse_number(const std::string& text) {
    Number number{};
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    return error == std::errc{} && stop == end ? std::optional(number) : std::nullopt;
}

template <class Real>
Real parse_finite(const std::string& text) {
    const std::optional<Real> number = parse_number<Real>(text);
    if (!number || !std::isfinite(*number)) {
        throw InputError(fmt::format("'{}' is not a finite number, such as 0.25", text));
    }
    return *number;
}

}  // namespace

CommandLine::CommandLine(const std::string& program, const std::string& summary)
    : app_(std::make_unique<CLI::App>(summary, program)) {}

CommandLine::~CommandLine() = default;

void CommandLine::flag(const std::string& name, bool& value, const std::string& help) {
    app_->add_flag_callback(name, [&value] { value = true; }, help)->group(section_);
}

void CommandLine::option(const std::string& usage,
                         const std::function<void(const std::string&)>& take,
                         const std::string& help) {
    const std::string name = usage.substr(0, usage.find(' '));
    const auto take_and_name_option = [name, take](const CLI::results_t& values) {
        try {
            take(values.back());
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: {}", name, error.what()));
        }
        return true;
    };
    app_->add_option(name, take_and_name_option, help)
        ->type_name(usage.substr(name.size() + 1))
        ->take_last()
        ->group(section_);
}

void CommandLine::text(const std::string& usage, std::string& value, const std::string& help) {
    const auto take = [&value](const std::string& given) {
        if (given.empty()) {
            throw InputError("the value is empty");
        }
        value = given;
    };
    option(usage, take, help);
}

// Noted now, so that an output of the same name is refused before any work is done.
void CommandLine::input_file(const std::string& usage, std::string& path, const std::string& help) {
    text(usage, path, help);
    app_->get_option(usage.substr(0, usage.find(' ')))->each(note_input);
}

void CommandLine::choice(const std::string& usage, std::string& value,
                         const std::vector<std::string>& names, const std::string& help) {
    const std::string list = fmt::format("{}", fmt::join(names, ", "));
    const auto take = [&value, names, list](const std::string& given) {
        if (std::find(names.begin(), names.end(), given) == names.end()) {
            throw InputError(fmt::format("'{}' is not one of: {}", given, list));
        }
        value = given;
    };
    option(usage, take, fmt::format("{}: {}", help, list));
}

void CommandLine::integer(const std::string& usage, std::optional<int>& value, int low, int high,
                          const std::string& help) {
    const auto take = [&value, low, high](const std::string& given) {
        value = parse_number<int>(given);
        if (!value || *value < low || *value > high) {
            throw InputError(
                fmt::format("'{}' is not a whole number from {} to {}", given, low, high));
        }
    };
    option(usage, take, help);
}

void CommandLine::integer(const std::string& usage, std::uint64_t& value, const std::string& help) {
    const auto take = [&value](const std::string& given) {
        const auto number = parse_number<std::uint64_t>(given);
        if (!number) {
            throw InputError(fmt::format("'{}' is not a whole number from 0 to 2^64 - 1", given));
        }
        value = *number;
    };
    option(usage, take, help);
}

void CommandLine::real(const std::string& usage, std::optional<float>& value,
                       const std::string& help) {
    option(usage, [&value](const std::string& given) { value = parse_finite<float>(given); }, help);
}

void CommandLine::real(const std::string& usage, std::optional<double>& value,
                       const std::string& help) {
    option(
        usage, [&value](const std::string& given) { value = parse_finite<double>(given); }, help);
}

bool CommandLine::any_given(const std::string& heading) const {
    const std::vector<CLI::Option*>& given = app_->parse_order();
    return std::any_of(given.begin(), given.end(),
                       [&](const CLI::Option* option) { return option->get_group() == heading; });
}

std::vector<std::string> CommandLine::given() const {
    std::vector<std::string> names;
    for (const CLI::Option* option : app_->get_options()) {
        if (option->count() > 0) names.push_back(option->get_name());
    }
    return names;
}

void CommandLine::note_unused(const std::vector<std::string>& names, const std::string& why) const {
    for (const std::string& name : names) {
        if (app_->count(name) > 0) {
            fmt::print(stderr, "{}: {} has no effect here: {}\n", app_->get_name(), name, why);
        }
    }
}

bool CommandLine::parse(int argc, char** argv) {
    try {
        app_->parse(argc, argv);
        return true;
    } catch (const CLI::CallForHelp&) {
        fmt::print("{}", app_->help());
        return false;
    } catch (const CLI::ParseError& error) {
        throw InputError(fmt::format("{} (--help lists the options)", error.what()));
    }
}

}  // namespace warpbook
