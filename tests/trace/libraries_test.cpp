// cuRAND and half precision against an H100, in each way that a file is compiled.

#include "traced.hpp"

namespace {

const std::string libraries_program = tests + "simulator/hardware/libraries.cu";

std::string printed_by_card() {
    return read_whole_file(tests + "simulator/hardware/h100-libraries.out");
}

}  // namespace

TEST_CASE("cuRAND and halves give the H100's values, run or traced, and no finding") {
    NEED_TRACE()
    CHECK(succeeded(run_program({warpsim, "run", libraries_program})).out == printed_by_card());
    const Traced traced = trace(libraries_program);
    CHECK(traced.out == printed_by_card());
    CHECK(verdicts(traced).empty());
    // A half is one request of 2 bytes a lane, and a half2 one of 4.
    CHECK_THAT(traced.err, mentions("1 request   2 sectors") && mentions("1 request   4 sectors"));
}

TEST_CASE("translated, cuRAND and halves give the H100's values, but no product is fused") {
    const std::string card = printed_by_card();
    const Finished run =
        succeeded(run_program({"env", "WARPSIM_CLANG=off", warpsim, "run", libraries_program}));
    CHECK(run.out == card.substr(0, card.rfind("fused:")) + "fused: 00000000 00000000\n");
}
