#include "common/program/chapter.hpp"

#include <fmt/core.h>

#include <climits>
#include <new>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/program/bench_command.hpp"
#include "common/program/commands.hpp"
#include "common/program/explain.hpp"
#include "common/program/outputs.hpp"

namespace warpbook {
namespace {

void add_shared_options(CommandLine& line, Options& options) {
    line.section("Every chapter");
    line.flag("--list", options.list, "List the rungs, each with its idea");
    line.text("--variant NAME", options.variant, "The rung to run (default: the best one here)");
    line.option(
        "--size WxH", [&](const std::string& text) { options.size = parse_extent(text); },
        "The size of the built-in input");
    line.integer("--seed N", options.seed, "The seed of the built-in input (default 1)");
    line.text("--output FILE", options.output,
              "No window: write the picture (.png), the numbers (.npy) or a table (.csv)");
    line.choice("--format KIND", options.format, {"png", "npy", "csv"},
                "What --output writes to a pipe or to /dev/stdout");
    line.flag("--check", options.check, "Compare every rung, or the named one, with the CPU");
    line.flag("--bench", options.bench,
              "Verify and time the ladder; with no GPU, show recorded figures");
    line.text("--case NAMES", options.bench_case, "With --bench: only these standard cases");
    line.flag("--all", options.all, "With --bench: every case and study; --list names them");
    line.flag("--quick", options.quick, "With --bench: the standard cases at a small size");
    line.flag("--explain", options.explain,
              "Trace a rung on a small input, with no GPU; with --check, every rung");
    line.text("--json FILE", options.json, "With --explain or --bench: also write JSON");
    line.text("--html FILE", options.html, "With --explain: also write the trace as a web page");
    line.integer("--frames N", options.frames, 1, INT_MAX, "Close the window after N frames");
    line.flag("--paused", options.paused, "Show the first frame, then wait");
}

// Finds out now what would otherwise fail after a long run.
void validate(const Chapter& chapter) {
    const Options& options = chapter.options;
    if (!options.variant.empty()) {
        find_entry(chapter.rungs(), options.variant);
    }
    if (!options.bench && (!options.bench_case.empty() || options.all || options.quick)) {
        throw InputError(fmt::format("{} goes with --bench", options.all     ? "--all"
                                                             : options.quick ? "--quick"
                                                                             : "--case"));
    }
    if (options.explain && (options.bench || !options.output.empty())) {
        throw InputError(
            "--explain cannot go with --bench or --output; --json and --html save its report");
    }
    if (!options.explain && !(options.html.empty() && (options.bench || options.json.empty()))) {
        throw InputError("--json and --html go with --explain, and --json also with --bench");
    }
}

void list(const Chapter& chapter, const CommandLine& line) {
    const bool cases = chapter.options.all;
    std::vector<std::string> others = line.given();
    std::erase_if(others, [&](const std::string& name) {
        return name == "--list" || name == chapter.ladder_option() ||
               (cases && (name == "--all" || name == "--bench" || name == "--case"));
    });
    line.note_unused(others, "--list only prints names");
    (cases ? list_cases : list_rungs)(chapter);
}

void note_unused_options(const Chapter& chapter, const CommandLine& line) {
    if (!chapter.options.wants_window()) {
        line.note_unused({"--frames", "--paused"}, "this run opens no window");
    }
    if (chapter.options.output.empty()) {
        line.note_unused({"--format"}, "there is no --output");
    }
    chapter.note_unused_options(line);
}

bool run(Chapter& chapter, const CommandLine& line, char** argv) {
    const Options& options = chapter.options;
    if (options.all && (options.size || line.any_given(CommandLine::first_section))) {
        throw InputError("--all runs every standard case, so no option may describe an input");
    }
    if (options.list) {
        list(chapter, line);
        return true;
    }
    chapter.validate();
    validate(chapter);
    prepare_outputs(chapter.options);
    if (options.explain) {
        become_traced_program(chapter, argv);
    }
    note_unused_options(chapter, line);
    if (options.explain) {
        return explain_rungs(chapter);
    }
    if (chapter.run_own_mode()) {
        return true;
    }
    if (options.check && !check_rungs(chapter)) {
        return false;
    }
    if (options.bench) {
        return bench_rungs(chapter);
    }
    if (!options.output.empty()) {
        chapter.write_output("." + options.format);
    } else if (!options.check) {
        show_demo(chapter);
    }
    return true;
}

}  // namespace

int run_chapter(Chapter& chapter, int argc, char** argv) {
    const std::string program = "warpbook-" + chapter.name();
    const auto fail = [&](const char* message, int status) {
        fmt::print(stderr, "{}: {}\n", program, message);
        return status;
    };
    try {
        CommandLine line(program, chapter.summary());
        chapter.add_options(line);
        add_shared_options(line, chapter.options);
        return !line.parse(argc, argv) || run(chapter, line, argv) ? 0 : 1;
    } catch (const InputError& error) {
        return fail(error.what(), 2);
    } catch (const std::bad_alloc&) {
        return fail("out of host memory. Try a smaller input.", 1);
    } catch (const std::exception& error) {
        return fail(error.what(), 1);
    }
}

}  // namespace warpbook
