#include "tools/ladder/commands.hpp"
#include "tools/shared/run_tool.hpp"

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
    if (request.explain) return explain_rungs(call);
    if (problem.report && problem.report(request)) return true;
    if (request.check && !check_rungs(call)) return false;
    if (request.bench) return bench_rungs(call);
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
    return run_tool(program.c_str(), [&] {
        CommandLine line(program, chapter.summary);
        Invocation call{chapter, "", {}};
        add_options(line, call);
        if (!line.parse(argc, argv)) return 0;
        call.request.program = program;
        call.request.typed = line.given();
        return run(call, argv) ? 0 : 1;
    });
}

}  // namespace warpbook
