// Exercises outside the course, with problems of their own, and broken ones.

#include <filesystem>

#include "common/base/text.hpp"
#include "tests/exercise/lab.hpp"
#include "tools/marker/files.hpp"
#include "tools/marker/judge.hpp"
#include "tools/marker/zip_file.hpp"

using namespace warpbook;
using namespace warpbook::exercise;
namespace fs = std::filesystem;

namespace {

// A lab whose teacher has two folders of their own.
struct PrivateLab : Lab {
    const std::string own = "my \"own\" #1 $folder";

    PrivateLab() {
        fs::create_directory(scratch.file(own));
        fs::create_directory(scratch.file("more"));
        setenv("WARPBOOK_EXERCISES", (scratch.file(own) + "::" + scratch.file("more/")).c_str(), 1);
    }
    ~PrivateLab() { unsetenv("WARPBOOK_EXERCISES"); }

    // The problem expects the value of `expression`.
    void add_problem(const std::string& folder, const std::string& name,
                     const std::string& expression, const std::string& first_line = "") const {
        scratch.write(own + "/" + folder + "/problem.cpp", first_line + R"(
            #include "common/exercise/problem.hpp"
            using namespace warpbook;
            using namespace warpbook::exercise;
            Call make(Extent size, Random&) {
                return Call().output("out", std::vector<unsigned>(1, )" +
                                                               expression + R"(), {1});
            }
            const AddProblem problem(")" + name + R"(", make);)");
    }
};

std::string names_of(const Catalogue& catalogue) {
    return listed(mapped(catalogue.exercises, &Exercise::name));
}

int expected_by(const Catalogue& catalogue, const std::string& name) {
    return make_call(catalogue.find(name).rubric, {{1, 1}}).arguments().at(0).expected.at(0);
}

}  // namespace

TEST_CASE("a broken folder costs only itself") {
    const PrivateLab lab;
    const std::string parent = GENERATE("course/chapters/02_b/exercises", "more");
    for (const char* name : {"bad-rubric", "no-task", "Bad Name", "seven", "good"}) {
        lab.add_exercise(name, "test-sevens", parent);
    }
    lab.add_exercise("no-problem", "absent", parent);
    lab.scratch.write(parent + "/bad-rubric/rubric.json", "{");
    lab.scratch.write(parent + "/notes/a.txt", "");
    fs::remove(lab.scratch.file(parent + "/no-task/task.md"));
    fs::remove(lab.scratch.file(lab.own));

    const Catalogue catalogue = survey_exercises(lab.root);
    CHECK(names_of(catalogue) == "big-seven, seven, good");
    CHECK(catalogue.broken.size() == 6);
    CHECK(catalogue.find("seven").chapter == "a");
    CHECK_THROWS_WITH(catalogue.require_only("seven"), mentions("has the same name as"));
    CHECK_THROWS_WITH(catalogue.find("bad-rubric"), mentions("rubric.json"));
    CHECK_THROWS_WITH(catalogue.find("no-task"), mentions("task.md is missing"));
    CHECK_THROWS_WITH(catalogue.find("Bad Name"), mentions("small letters"));
    CHECK_THROWS_WITH(catalogue.find("no-problem"), mentions("no problem 'absent'"));
    CHECK_THROWS_WITH(grade(lab.root, {lab.scratch.path()}), mentions("WARPBOOK_EXERCISES names"));
}

TEST_CASE("a problem.cpp that does not compile, throws or crashes costs only its exercise") {
    SKIP_UNLESS_LONG();
    const PrivateLab lab;
    for (const char* name : {"typo", "throws", "crashes"}) lab.add_exercise(name, name, lab.own);
    lab.scratch.write(lab.own + "/typo/problem.cpp", "#error oops\n");
    lab.add_problem("throws", "throws", "std::vector<int>().at(size.width)");
    lab.add_problem("crashes", "crashes", "(__builtin_trap(), 0)");
    lab.add_exercise("turn", "transpose", "more");

    const std::string marker = WARPBOOK_BIN_DIR "/warpbook-exercise";
    const auto run = [&](const std::vector<std::string>& words) {
        std::vector<std::string> command = {"env", "WARPBOOK_ROOT=" + lab.root,
                                            "WARPBOOK_ANSWERS=" + lab.scratch.file("answers"),
                                            marker};
        command.insert(command.end(), words.begin(), words.end());
        return run_program(command);
    };
    CHECK_THAT(succeeded(run({"list"})).out,
               mentions("problem.cpp does not compile") && mentions("#error oops") &&
                   mentions("'throws' fails at size 1x1: vector") &&
                   mentions("'crashes' fails at size 1x1: it crashed") &&
                   mentions("Next: ./course exercise start turn"));
    check_ending(run({"check", "crashes"}), 2, "it crashed");
    lab.scratch.write("answers/typo.cu", "work");
    CHECK_THAT(succeeded(run({"submit", "--output", lab.scratch.file("a.zip")})).out,
               mentions("is broken here"));
    CHECK(paths_in_zip(lab.scratch.file("a.zip")).back() == "answers/typo.cu");
}

TEST_CASE("private exercises have problems of their own, and are marked and handed out") {
    SKIP_UNLESS_LONG();
    const PrivateLab lab;
    lab.add_exercise("owner", "own", lab.own);
    lab.add_exercise("borrower", "own", "more");
    lab.add_exercise("namesake", "test-sevens", lab.own);
    lab.scratch.write(lab.own + "/number.h", "const int number = 8;");
    lab.add_problem("owner", "own", "number", "#include \"../number.h\"");
    lab.add_problem("namesake", "test-sevens", "3");
    Catalogue catalogue = survey_exercises(lab.root);
    CHECK(names_of(catalogue) == "big-seven, seven, namesake, owner, borrower");
    CHECK(expected_by(catalogue, "seven") == 7);
    CHECK(expected_by(catalogue, "namesake") == 3);
    CHECK(expected_by(catalogue, "borrower") == 8);

    lab.scratch.write(lab.own + "/number.h", "const int number = 9;");
    lab.hand_in("a/borrower.cu", answer_of(9));
    lab.hand_in("b/borrower.cu", answer_of(8));
    REQUIRE(grade(lab.root, {.submissions = lab.submissions, .jobs = 2}) == 0);
    CHECK_THAT(lab.result("gradebook.csv"), mentions("a,,,,4,2,1,7,") && mentions("b,,,,0,0,0,0,"));

    const std::string handout = lab.scratch.file("handout");
    REQUIRE(write_handout(lab.root, handout, {"borrower"}) == 0);
    CHECK(listed(files_under(handout + "/" + lab_folder)) ==
          "borrower/hints.md, borrower/rubric.json, borrower/starter.cu, borrower/task.md, "
          "number.h, owner/problem.cpp");
    unsetenv("WARPBOOK_EXERCISES");
    catalogue = survey_exercises(handout);
    CHECK(names_of(catalogue) == "borrower");
    CHECK(catalogue.broken.empty());
    CHECK(expected_by(catalogue, "borrower") == 9);
}
