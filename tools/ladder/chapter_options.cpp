#include "tools/ladder/chapter_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>

#include "common/base/error.hpp"
#include "common/base/text.hpp"

namespace warpbook {
namespace {

using Names = std::vector<std::string>;

// The options of all its problems, each once.
std::vector<const AnyOption*> options_of(const Chapter& chapter) {
    std::vector<const AnyOption*> all;
    for (const Problem& problem : chapter.problems) {
        for (const AnyOption* option : problem.options) {
            if (std::ranges::count(all, option) == 0) all.push_back(option);
        }
    }
    return all;
}

// The problems that take an option.
Names owners_of(const AnyOption* option, const Chapter& chapter) {
    Names owners;
    for (const Problem& problem : chapter.problems) {
        if (std::ranges::count(problem.options, option) > 0) {
            owners.push_back(problem.name);
        }
    }
    return owners;
}

Option<std::string> chooser_of(const Chapter& chapter) {
    return choice_option(chapter.chooser, mapped(chapter.problems, &Problem::name),
                         "What to compute (default: the first)");
}

void add_shared_options(CommandLine& line, Request& request) {
    line.section("Every chapter");
    line.bind(request.list, flag_option("--list", "List the rungs, each with its idea"));
    line.bind(request.variant,
              text_option("--variant NAME", "The rung to run (default: the best one here)"));
    line.bind(request.size,
              parsed_option("--size WxH", parse_extent, "The size of the built-in input"));
    line.bind(request.seed,
              parsed_option("--seed N", parse_seed, "The seed of the built-in input (default 1)"));
    line.bind(
        request.output,
        text_option("--output FILE",
                    "No window: write the picture (.png), the numbers (.npy) or a table (.csv)"));
    line.bind(request.format, choice_option("--format KIND", {"png", "npy", "csv"},
                                            "What --output writes to a pipe or to /dev/stdout"));
    line.bind(request.check,
              flag_option("--check", "Compare every rung, or the named one, with the CPU"));
    line.bind(
        request.bench,
        flag_option("--bench", "Verify and time the ladder; with no GPU, show recorded figures"));
    line.bind(request.bench_case,
              text_option("--case NAMES", "With --bench: only these standard cases"));
    line.bind(request.all,
              flag_option("--all", "With --bench: every case and study; --list names them"));
    line.bind(request.quick,
              flag_option("--quick", "With --bench: the standard cases at a small size"));
    line.bind(request.explain,
              flag_option("--explain",
                          "Trace a rung on a small input, with no GPU; with --check, every rung"));
    line.bind(request.json,
              text_option("--json FILE", "With --explain or --bench: also write JSON"));
    line.bind(request.html,
              text_option("--html FILE", "With --explain: also write the trace as a web page"));
    line.bind(request.frames,
              integer_option("--frames N", 1, INT_MAX, "Close the window after N frames"));
    line.bind(request.paused, flag_option("--paused", "Show the first frame, then wait"));
}

// Names all the options that have the same owners, since the user may well have given several.
[[noreturn]] void refuse_for_owners(const Names& owners, const Chapter& chapter) {
    Names names;
    for (const AnyOption* option : options_of(chapter)) {
        if (owners_of(option, chapter) == owners) names.push_back(option->name());
    }
    throw InputError("{} {} with {} {}", listed(names, " and "), names.size() == 1 ? "goes" : "go",
                     chooser_of(chapter).name(), listed(owners, " or "));
}

void check_own_options(const Invocation& call) {
    for (const AnyOption* option : options_of(call.chapter)) {
        if (!call.request.has(*option)) continue;
        if (const Names owners = owners_of(option, call.chapter);
            !contains(owners, call.problem().name)) {
            refuse_for_owners(owners, call.chapter);
        }
        for (const std::string& other : option->excludes) {
            if (contains(call.request.typed, other)) {
                throw InputError("{} cannot go with {}: {}", option->name(), other,
                                 option->why_excluded);
            }
        }
    }
}

void check_shared_options(const Request& request) {
    if (!request.bench && (!request.bench_case.empty() || request.all || request.quick)) {
        throw InputError("{} goes with --bench", request.all     ? "--all"
                                                 : request.quick ? "--quick"
                                                                 : "--case");
    }
    if (request.explain && (request.bench || !request.output.empty())) {
        throw InputError(
            "--explain cannot go with --bench or --output; --json and --html save its report");
    }
    if (!request.explain && !(request.html.empty() && (request.bench || request.json.empty()))) {
        throw InputError("--json and --html go with --explain, and --json also with --bench");
    }
}

void note_unused_by_list(const Invocation& call) {
    Names used{"--list", chooser_of(call.chapter).name()};
    if (call.request.all) {
        used.insert(used.end(), {"--all", "--bench", "--case"});
    }
    Names others = call.request.typed;
    std::erase_if(others, [&](const std::string& name) { return contains(used, name); });
    call.request.note_unused(others, "--list only prints names");
}

}  // namespace

const Problem& Invocation::problem(const std::string& name) const {
    const auto named = std::ranges::find(chapter.problems, name, &Problem::name);
    return named != chapter.problems.end() ? *named : chapter.problems.front();
}

void add_options(CommandLine& line, Invocation& call) {
    const Chapter& chapter = call.chapter;
    if (chapter.problems.size() > 1) {
        line.bind(call.problem_name, chooser_of(chapter));
    }
    for (const AnyOption* option : options_of(chapter)) {
        AnyOption shown = *option;
        if (const Names owners = owners_of(option, chapter);
            owners.size() < chapter.problems.size()) {
            shown.help = fmt::format("[{}] {}", listed(owners), shown.help);
        }
        line.add(shown, [&call, option](const std::any& value) {
            call.request.values[option->name()] = value;
        });
    }
    add_shared_options(line, call.request);
}

void fill_in(Request& request, const Problem& problem, const Typed& values) {
    if (!request.size && values.contains("--size")) {
        request.size = parse_extent(values.at("--size"));
    }
    for (const AnyOption* option : problem.options) {
        if (const std::string name = option->name(); values.contains(name)) {
            request.values.try_emplace(name, option->parse(values.at(name)));
        }
    }
}

void check_options(const Invocation& call) {
    const Request& request = call.request;
    if (request.all && (request.size || !request.values.empty() || !call.problem_name.empty())) {
        throw InputError("--all runs every standard case, so no option may describe an input");
    }
    if (request.list) return;
    check_own_options(call);
    check_shared_options(request);
    if (!request.variant.empty()) {
        find_entry(call.problem().rungs, request.variant);
    }
}

void note_unused_options(const Invocation& call) {
    const Request& request = call.request;
    const Problem& problem = call.problem();
    if (request.list) {
        note_unused_by_list(call);
        return;
    }
    if (!request.wants_window() || problem.given_about(About::report, request) != nullptr) {
        request.note_unused({"--frames", "--paused"}, "this run opens no window");
    }
    if (request.output.empty()) {
        request.note_unused({"--format"}, "there is no --output");
    }
    if (const AnyOption* file = problem.given_about(About::file, request)) {
        request.note_unused({"--seed"}, "the input comes from " + file->name());
    }
    for (const AnyOption* option : problem.options) {
        if (request.explain && option->about == About::report) {
            request.note_unused({option->name()}, "--explain prints a trace instead");
        }
    }
}

}  // namespace warpbook
