#include <filesystem>
#include <set>
#include <sstream>

#include "tests/exercise/lab.hpp"
#include "tools/marker/teacher/printable.hpp"
#include "tools/shared/json.hpp"

using namespace warpbook;
using namespace warpbook::exercise;
namespace fs = std::filesystem;

namespace {

std::string files_in(const std::string& folder) {
    std::set<std::string> sorted;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (!entry.is_directory()) sorted.insert(entry.path().lexically_relative(folder));
    }
    std::string text;
    for (const std::string& path : sorted) text += path + "\n";
    return text;
}

}  // namespace

TEST_CASE("only whole, showable characters are printable") {
    CHECK(printable("\u00e9\u674e\U0001f600") == "\u00e9\u674e\U0001f600");
    CHECK(printable("\xc0\x80 \xed\xa0\x80 \xef\xbf\xbf \xc2\x9b \xe6\x9d") ==
          R"(\xc0\x80 \xed\xa0\x80 \xef\xbf\xbf \xc2\x9b \xe6\x9d)");
    CHECK(printable_lines("a\n\tb\x1b") == "a\n\tb\\x1b");
}

TEST_CASE("a handout leaves solutions and private files behind") {
    const Lab lab;
    const std::string exercises = "chapters/01_a/exercises/";
    for (const char* file : {"solution.cu~", ".solution.cu.swp", "#solution.cu#", "old.cu"}) {
        lab.scratch.write("course/" + exercises + "seven/" + file, "");
    }
    for (const char* file :
         {"README.md", "marks.csv", "answers/seven.cu", ".git/config", "build/a.cpp", "docs/a.docx",
          "slides/a.md", "slides/node_modules/a.js", "common/a.cpp", "common/a.cpp.orig",
          "common/my-solution.cu", "common/resolution.cu", "docs/results/a.json",
          "docs/results/a-profile.csv", "docs/results/charts/a.svg", "docs/results/marks.csv",
          "docs/results/profiles.txt", "docs/results/targets.csv"}) {
        lab.scratch.write(std::string("course/") + file, "");
    }
    lab.scratch.write("course/" + exercises + "big-seven/problem.cpp", "\"test-sevens\"");
    lab.scratch.write("course/" + exercises + "broken/problem.cpp", "\"absent\"");
    fs::create_symlink("../" + exercises + "seven/solution.cu", lab.root + "/common/link.cu");

    const std::string handout = lab.scratch.file("handout");
    if (GENERATE(false, true)) fs::create_directory(handout);
    REQUIRE(write_handout(lab.root, handout + "/", {"seven"}) == 0);
    CHECK(files_in(handout) ==
          "README.md\n" + exercises + "big-seven-problem.cpp\n" + exercises + "seven/hints.md\n" +
              exercises + "seven/rubric.json\n" + exercises + "seven/starter.cu\n" + exercises +
              "seven/task.md\ncommon/a.cpp\ncommon/resolution.cu\n"
              "docs/results/a-profile.csv\ndocs/results/a.json\ndocs/results/charts/a.svg\n"
              "docs/results/profiles.txt\ndocs/results/targets.csv\nslides/a.md\n");
    CHECK_THROWS_WITH(write_handout(lab.root, handout, {}), mentions("not empty"));
}

TEST_CASE("a handout has every tracked file but the solutions and the CI scripts") {
    if (!fs::exists(WARPBOOK_SOURCE_DIR "/.git")) return skip("this is not a git checkout");
    const Finished tracked = run_program({"git", "-C", WARPBOOK_SOURCE_DIR, "ls-files"});
    if (tracked.status != 0) return skip("git cannot list the files: " + tracked.err);
    const ScratchFolder handout;
    REQUIRE(write_handout(WARPBOOK_SOURCE_DIR, handout.path(), {}) == 0);
    std::istringstream lines(tracked.out);
    for (std::string path; std::getline(lines, path);) {
        INFO(path << ": the lists are in tools/marker/teacher/course_copy.cpp");
        const bool withheld = path.ends_with("/solution.cu") || path.ends_with("/mistakes.json") ||
                              path.starts_with(".ci/");
        CHECK(fs::exists(handout.file(path)) == !withheld);
    }
    succeeded(run_program({handout.file("course"), "help"}));

    // A student who hands in through git must be able to commit their answers.
    handout.write("answers/seven.cu", "");
    handout.write("answers/pictures/seven/actual.png", "");
    succeeded(run_program({"git", "-C", handout.path(), "init", "--quiet"}));
    CHECK(run_program({"git", "-C", handout.path(), "ls-files", "--others", "--exclude-standard",
                       "answers"})
              .out == "answers/seven.cu\n");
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
    CHECK_THAT(files_in(source), !mentions("solution.cu") && !mentions("mistakes.json"));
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
