#include "tests/support/process.hpp"

#include <stdexcept>

#include "common/base/system.hpp"
#include "tests/support/catch.hpp"
#include "tools/shared/process.hpp"

Finished run_program(const std::vector<std::string>& arguments) {
    if (warpbook::find_program(arguments[0]).empty())
        return {127, "", "cannot start " + arguments[0]};
    // Files rather than pipes: a program that fills one stream cannot block while we read the
    // other.
    const ScratchFolder streams;
    warpbook::Process program({arguments, {"/dev/null", streams.file("out"), streams.file("err")}});
    return {program.wait(), streams.read("out"), streams.read("err")};
}

Finished succeeded(Finished run) {
    INFO(run.out << run.err);
    REQUIRE(run.status == 0);
    return run;
}

void check_ending(const Finished& run, int status, const std::string& words) {
    CHECK_THAT(run.err, mentions(words));
    CHECK(run.status == status);
}

std::string read_whole_file(const std::string& path) {
    if (access(path.c_str(), R_OK) != 0) throw std::runtime_error("cannot read " + path);
    return warpbook::contents_of(path);
}
