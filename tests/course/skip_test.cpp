#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

// Hidden, so that only the test below runs them.
TEST_CASE("skips", "[.]") {
    return skip("it is an example");
}

TEST_CASE("fails four times and then skips", "[.]") {
    for (int i = 0; i < WARPBOOK_SKIP_STATUS; ++i) FAIL_CHECK("on purpose");
    return skip("it is an example");
}

TEST_CASE("a test that fails and then skips has failed") {
    const std::string self = WARPBOOK_BIN_DIR "/test-course";
    CHECK(run_program({self, "skips"}).status == WARPBOOK_SKIP_STATUS);
    CHECK(run_program({self, "fails four times and then skips"}).status == 1);
}
