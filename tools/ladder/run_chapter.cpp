#include <fmt/core.h>

#include <new>

#include "common/base/error.hpp"
#include "tools/ladder/commands.hpp"
#include "tools/ladder/outputs.hpp"

namespace warpbook {
namespace {

// Returns whether all results were right.
bool run(Invocation& call, char** argv) {
    const Problem& problem = call.problem();
    Request& request = call.request;
    check_options(call);
    if (request.list) {
        note_unused_options(call);
        (request.all ? list_cases : list_rungs)(call);
        return true;
    }
    prepare_outputs(request);
    if (request.explain) {
        become_traced_program(call, argv);
    }
    if (problem.check) {
        problem.check(request);
    }
    note_unused_options(call);
    if (request.explain) {
        return explain_rungs(call);
    }
    if (problem.report && problem.report(request)) {
        return true;
    }
    if (request.check && !check_rungs(call)) {
        return false;
    }
    if (request.bench) {
        return bench_rungs(call);
    }
    if (!request.output.empty()) {
        write_output(call);
    } else if (!request.check) {
        show_demo(call);
    }
    return true;
}

}  // namespace

int run_chapter(const Chapter& chapter, int argc, char** argv) {
    const std::string program = "warpbook-" + chapter.name;
    const auto fail = [&](const char* message, int status) {
        fmt::print(stderr, "{}: {}\n", program, message);
        return status;
    };
    try {
        CommandLine line(program, chapter.summary);
        Invocation call{chapter, "", {}};
        add_options(line, call);
        if (!line.parse(argc, argv)) return 0;
        call.request.program = program;
        call.request.typed = line.given();
        return run(call, argv) ? 0 : 1;
    } catch (const InputError& error) {
        return fail(error.what(), 2);
    } catch (const std::bad_alloc&) {
        return fail("out of host memory. Try a smaller input.", 1);
    } catch (const std::exception& error) {
        return fail(error.what(), 1);
    }
}

}  // namespace warpbook
