#include <filesystem>

#include "common/base/text.hpp"
#include "tests/exercise/lab.hpp"
#include "tools/marker/files.hpp"
#include "tools/marker/teacher/printable.hpp"
#include "tools/shared/json.hpp"

using namespace warpbook;
using namespace warpbook::exercise;
namespace fs = std::filesystem;

TEST_CASE("only whole, showable characters are printable") {
    CHECK(printable("\u00e9\u674e\U0001f600") == "\u00e9\u674e\U0001f600");
    CHECK(printable("\xc0\x80 \xed\xa0\x80 \xef\xbf\xbf \xc2\x9b \xe6\x9d") ==
          R"(\xc0\x80 \xed\xa0\x80 \xef\xbf\xbf \xc2\x9b \xe6\x9d)");
    CHECK(printable_lines("a\n\tb\x1b") == "a\n\tb\\x1b");
}

TEST_CASE("the Gradescope zip unpacks and marks a submission") {
    const Exercise exercise = read_catalogue(WARPBOOK_SOURCE_DIR).front();
    if (!fs::exists(exercise.solution_file())) return skip("a handout has no solutions");
    const ScratchFolder home;
    const std::string source = home.file("source");
    REQUIRE(write_autograder(WARPBOOK_SOURCE_DIR, home.file("a.zip"), {exercise.name}) == 0);
    CHECK(write_autograder(WARPBOOK_SOURCE_DIR, home.file("a.zip"), {exercise.name}) == 0);
    const std::string class_zip = home.write("class.zip", zip_of({{"a/seven.cu", ""}}));
    CHECK_THROWS_WITH(write_autograder(WARPBOOK_SOURCE_DIR, class_zip, {}),
                      mentions("not an earlier autograder"));
    fs::create_directory(source);
    succeeded(run_program({"env", "-C", source, "cmake", "-E", "tar", "xf", "../a.zip"}));
    CHECK_THAT(listed(files_under(source)),
               !mentions("solution.cu") && !mentions("mistakes.json") && !mentions("/answers/"));
    succeeded(run_program({"test", "-x", source + "/setup.sh"}));
    home.write("submission/answers/" + exercise.name + ".cu",
               read_whole_file(exercise.solution_file()));
    const auto run_autograder = [&] {
        const std::string moved = "WARPBOOK_AUTOGRADER_DIR=" + home.path();
        succeeded(run_program({"env", moved, source + "/run_autograder"}));
        return Json::read(home.file("results/results.json"));
    };
    CHECK_THAT(run_autograder()["output"].text(), mentions("did not finish"));

    // This build stands in for the one that setup.sh takes minutes to make.
    fs::create_directory(source + "/build");
    fs::create_symlink(WARPBOOK_BIN_DIR, source + "/build/bin");
    const std::vector<Json> tests = run_autograder()["tests"].items();
    REQUIRE(tests.size() == 3);
    for (std::size_t i = 0; i < tests.size(); ++i) {
        CHECK(tests[i]["name"].text() == exercise.name + ": " + aspect_names[i]);
        CHECK(tests[i]["score"].integer(0, 1000) == exercise.rubric.points[i]);
        CHECK(tests[i]["max_score"].integer(0, 1000) == exercise.rubric.points[i]);
        CHECK(tests[i]["status"].text() == "passed");
        CHECK(tests[i]["visibility"].text() == "visible");
        CHECK(!tests[i]["output"].text().empty());
    }
}
