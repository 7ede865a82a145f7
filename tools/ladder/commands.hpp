#pragma once

#include "tools/ladder/chapter_options.hpp"

// What each of the shared options does. Those that return a bool say whether all results were
// right.

namespace warpbook {

void list_rungs(const Invocation& call);
bool check_rungs(const Invocation& call);
void write_output(const Invocation& call);

// In a window if there can be one, and otherwise into a PNG file.
void show_demo(const Invocation& call);

bool bench_rungs(const Invocation& call);

// --bench --all --list: the names of the cases and studies, a line each, in the order of a run.
void list_cases(const Invocation& call);

// --explain needs the chapter's kernels built for warpsim's tracer, which is a program of its own:
// warpbook-NAME-trace. Unless this is that program, it takes our place and this does not return.
void become_traced_program(const Invocation& call, char** argv);

// Runs the chosen rung, or with --check all of them, on a small input. The tracer prints its report
// as the program exits.
bool explain_rungs(Invocation call);

// Settles request.format, and throws InputError now for an --output, --json or --html that would
// be refused after a long run. If the output is stdout, all else that is printed goes to stderr.
void prepare_outputs(Request& request);

}  // namespace warpbook
