// What grade writes.

#include <seccomp.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>

#include "common/base/error.hpp"
#include "tests/exercise/lab.hpp"
#include "tools/marker/runner.hpp"

using namespace warpbook;
using namespace warpbook::exercise;
namespace fs = std::filesystem;

namespace {

// Marks that need no compiler: a first release's results, into which nobody hands anything new.
constexpr const char* old_gradebook =
    "student,seven correct,seven safe,seven efficient,seven,total,out of,warnings,feedback\n"
    "Élève Un_11_assignsubmission_file,4,2,1,7,7,7,0,feedback/Élève "
    "Un_11_assignsubmission_file.txt\n"
    "Élève Un_11_assignsubmission_onlinetext,0,0,0,0,0,7,1,feedback/Élève "
    "Un_11_assignsubmission_onlinetext.txt\n"
    "onestudent_123,4,0,0,4,4,7,0,feedback/onestudent_123.txt\n"
    "Lab_1_s_three,4,2,0,6,6,7,0,feedback/Lab_1_s_three.txt\n";

// Returns import.csv, without its byte-order mark.
std::string filled(const Lab& lab, const std::string& roster, const std::string& column = "") {
    lab.hand_in("onestudent_123_text.html");
    lab.scratch.write("class-results/gradebook.csv", old_gradebook);
    grade(lab.root, {.submissions = lab.submissions,
                     .names = {"seven"},
                     .roster = lab.scratch.write("roster.csv", roster),
                     .column = column});
    return lab.result("import.csv").substr(3);
}

// It is built into the marker, so no trial finds it out before the marking.
const AddProblem throwing("test-throwing",
                          [](Extent, Random&) -> Call { throw InputError("oh dear"); });

}  // namespace

TEST_CASE("a class is graded, and a bad submission costs only its own marks") {
    const Lab lab;
    lab.hand_in("=cmd(),\"x\"/seven.cu", answer_of(7));
    lab.hand_in("=cmd(),\"x\"/big-seven.cu", "#error");
    lab.hand_in("a<&\n\xff/seven.cu", "#error ]]> \x01 <b>\n");
    lab.hand_in("w:/seven.cu", std::string(2 << 20, ' '));
    lab.hand_in("W?/notes.txt");
    lab.hand_in("\u674e/seven.cu", answer_of(8));
    REQUIRE(grade(lab.root, {.submissions = lab.submissions + "/", .seed = 42}) == 0);

    CHECK(lab.result("gradebook.csv") ==
          "\ufeffstudent,name,ID,late,big-seven correct,big-seven safe,big-seven "
          "efficient,big-seven,seven "
          "correct,seven safe,"
          "seven efficient,seven,total,out of,warnings,feedback\n"
          "\"'=cmd(),\"\"x\"\"\",,,,0,0,0,0,4,2,1,7,7,14,0,\"feedback/=cmd(),_x_.txt\"\n"
          "W?,,,,0,0,0,0,0,0,0,0,0,14,1,feedback/W_.txt\n"
          "a<&\\x0a\\xff,,,,0,0,0,0,0,0,0,0,0,14,0,feedback/a_&_x0a_xff.txt\n"
          "w:,,,,0,0,0,0,0,0,0,0,0,14,1,feedback/w_ (2).txt\n"
          "\u674e,,,,0,0,0,0,0,0,0,0,0,14,0,feedback/\u674e.txt\n");
    CHECK_THAT(lab.result("feedback/\u674e.txt"), mentions("is 8, expected 7"));
    CHECK_THAT(lab.result("feedback/W_.txt"), mentions("no seven.cu was handed in"));
    CHECK_THAT(lab.result("feedback/w_ (2).txt"), mentions("too large"));
    CHECK_THAT(lab.result("summary.txt"), mentions("--seed 42"));
    CHECK_THAT(lab.result("summary.txt"),
               mentions(confinement().sandboxed ? "were confined" : "were NOT confined"));
    const std::string xml = lab.result("junit.xml");
    CHECK_THAT(xml, mentions(R"(<testsuite name="a&lt;&amp;\x0a\xff" tests="6" failures="6")"));
    CHECK_THAT(xml, mentions(R"(name="seven: efficient"/>)"));
    CHECK_THAT(xml, mentions("]]&gt;"));
    CHECK(xml.find_first_of("\x01\xff") == xml.npos);
}

TEST_CASE("a broken exercise gives nobody 0, and the others are marked") {
    const Lab lab;
    lab.add_exercise("throws", "test-throwing");
    lab.add_exercise("unknown", "absent");
    lab.hand_in("a/seven.cu", answer_of(7));
    lab.hand_in("a/throws.cu", answer_of(7));
    lab.hand_in("b/unknown.cu", answer_of(7));

    CHECK_THROWS_WITH(grade(lab.root, {.submissions = lab.submissions, .names = {"unknown"}}),
                      mentions("no problem 'absent'"));
    CHECK_THROWS_WITH(grade(lab.root, {.submissions = lab.submissions,
                                       .roster = lab.scratch.write("roster.csv", "ID\na\n")}),
                      mentions("no marks were written"));
    CHECK_FALSE(fs::exists(lab.submissions + "-results/gradebook.csv"));

    CHECK(grade(lab.root, {.submissions = lab.submissions}) == 2);
    CHECK(lab.result("gradebook.csv")
              .ends_with("late,seven correct,seven safe,seven efficient,seven,total,out "
                         "of,warnings,feedback\n"
                         "a,,,,4,2,1,7,7,7,2,feedback/a.txt\nb,,,,0,0,0,0,0,7,1,feedback/b.txt\n"));
    CHECK_THAT(lab.result("summary.txt"), mentions("oh dear") && mentions("no problem 'absent'") &&
                                              mentions("'b/unknown.cu' was not marked"));

    lab.add_exercise("seven", "test-sevens", "course/chapters/02_b/exercises");
    CHECK_THROWS_WITH(grade(lab.root, {.submissions = lab.submissions, .names = {"seven"}}),
                      mentions("the same name"));
}

TEST_CASE("results are never mixed with submissions") {
    const Lab lab;
    lab.hand_in("a/notes.txt");
    const auto grade_into = [&](const std::string& inner) {
        return grade(lab.root, {lab.submissions, lab.submissions + inner, {"seven"}});
    };
    for (const char* inner : {"", "/a", "/a/marks", "/a/notes.txt/marks"}) {
        CHECK_THROWS_AS(grade_into(inner), InputError);
    }
    CHECK(grade_into("/marks") == 0);
    CHECK(grade_into("/marks/") == 0);
    CHECK(lab.found({"seven"}).starts_with("a: -; \n"));
    CHECK_THROWS_WITH(grade(lab.root, {lab.submissions}), mentions("--exercise"));
}

TEST_CASE("a late student joins the class's results, and nothing earlier is lost") {
    Lab lab;
    lab.download({{"a_1_9001_seven.cu", answer_of(7)}, {"b_2_9002_seven.cu", answer_of(8)}});
    REQUIRE(grade(lab.root, {.submissions = lab.submissions}) == 0);
    // The teacher adds a column in a spreadsheet that saves with semicolons, and writes to a
    // student.
    const std::string edited =
        "student;name;ID;late;seven correct;seven safe;seven efficient;seven;total;out "
        "of;warnings;feedback;remark\r\n"
        "a_1;a;1;no;4;2;1;7;7;7;0;feedback/a_1.txt;good\r\nb_2;b;2;no;0;0;0;2,5;2,5;7;0;feedback/"
        "b_2.txt\r\n";
    lab.scratch.write("class-results/gradebook.csv", edited);
    const std::string written = lab.result("feedback/a_1.txt") + "Well done.\n";
    lab.scratch.write("class-results/feedback/a_1.txt", written);

    lab.download(
        {{"a_1_9003_big-seven.cu", answer_of(7)}, {"c_LATE_3_9004_seven.cu", answer_of(7)}});
    REQUIRE(grade(lab.root, {.submissions = lab.submissions}) == 0);
    CHECK(lab.result("gradebook.csv") ==
          "\ufeffstudent;name;ID;late;seven correct;seven safe;seven efficient;seven;big-seven "
          "correct;"
          "big-seven safe;big-seven efficient;big-seven;total;out of;warnings;feedback;remark\n"
          "a_1;a;1;no;4;2;1;7;4;2;1;7;14;14;0;feedback/a_1.txt;good\n"
          "b_2;b;2;no;0;0;0;\"2,5\";;;;;\"2,5\";14;0;feedback/b_2.txt;\n"
          "c_3;c;3;yes;4;2;1;7;0;0;0;0;7;14;0;feedback/c_3.txt;\n");
    CHECK(lab.result("old/gradebook.1.csv") == edited);
    CHECK(lab.result("old/feedback/a_1.1.txt") == written);
    CHECK_THAT(lab.result("feedback/a_1.txt"), mentions("a_1: 14 of 14 points\n\nseven: T\n") &&
                                                   mentions("\nbig-seven: T\n") &&
                                                   !mentions("was handed in"));
    CHECK_THAT(lab.result("junit.xml"), mentions(R"("a_1" tests="6" failures="0")") &&
                                            mentions(R"("b_2" tests="3" failures="3")") &&
                                            mentions(R"("c_3" tests="6" failures="3")"));
    CHECK_THAT(lab.result("summary.txt"),
               mentions("has 3 rows") && mentions("1 with full marks, class mean 3.5 of 7"));
}

TEST_CASE("no roster is filled while an exercise that the class answered is unknown") {
    const Lab lab;
    lab.hand_in("a/answers/seven.cu", answer_of(7));
    lab.hand_in("a/answers/private.cu");
    const GradeOptions options{.submissions = lab.submissions,
                               .roster = lab.scratch.write("roster.csv", "ID\na\n")};
    CHECK_THROWS_WITH(grade(lab.root, options), mentions("WARPBOOK_EXERCISES"));
}

TEST_CASE("a gradebook of the first release opens whole") {
    const Lab lab;
    lab.scratch.write("class-results/gradebook.csv", old_gradebook);
    lab.hand_in("Élève Un_11_assignsubmission_onlinetext/onlinetext.html");
    REQUIRE(grade(lab.root, {.submissions = lab.submissions, .names = {"seven"}}) == 0);
    CHECK(lab.result("gradebook.csv") ==
          "\ufeffstudent,name,ID,late,seven correct,seven safe,seven efficient,seven,total,out "
          "of,warnings,feedback\n"
          "Élève Un_11,Élève Un,11,,4,2,1,7,7,7,1,feedback/Élève Un_11_assignsubmission_file.txt\n"
          "onestudent_123,,,,4,0,0,4,4,7,0,feedback/onestudent_123.txt\n"
          "Lab_1_s_three,,,,4,2,0,6,6,7,0,feedback/Lab_1_s_three.txt\n");
    CHECK(lab.result("old/gradebook.1.csv") == old_gradebook);
}

TEST_CASE("grade replaces no file that it did not write") {
    for (const std::string name :
         {"gradebook.csv", "summary.txt", "junit.xml", "import.csv", "feedback/a.txt"}) {
        const Lab lab;
        lab.hand_in("a/notes.txt");
        lab.scratch.write("class-results/" + name, "student,mine\n");
        const GradeOptions options{.submissions = lab.submissions,
                                   .names = {"seven"},
                                   .roster = lab.scratch.write("roster.csv", "ID\na\n")};
        if (name == "feedback/a.txt") {
            CHECK(grade(lab.root, options) == 0);
            CHECK_THAT(lab.result("feedback/a (2).txt"), mentions("a: 0 of 7 points"));
        } else {
            CHECK_THROWS_AS(grade(lab.root, options), InputError);
        }
        CHECK(lab.result(name) == "student,mine\n");
    }
    const Lab lab;
    for (const std::string name : {"seven.cu", "seven.cu.txt", "notes.pdf"}) {
        lab.hand_in(name, "mine");
        const std::string path = lab.submissions + "/" + name;
        CHECK_THROWS_WITH(grade(lab.root, {.submissions = lab.submissions, .results_json = path}),
                          mentions("would replace the input"));
        CHECK(read_whole_file(path) == "mine");
    }
}

TEST_CASE("Canvas's gradebook is filled, and who handed in nothing is listed") {
    const Lab lab;
    const std::string header = "Student,ID,Section,Lab 1 (501),Lab 10 (502),Current Score\n";
    const std::string roster = header +
                               "    Points Possible,,,7.00,7.00,(read only)\n\"Ône, "
                               "Student\",123,A,,5,50\n\"Two, Student\",23,A,,6,60\n";
    CHECK_THROWS_WITH(filled(lab, roster), mentions("--column") && mentions("Lab 10 (502)"));
    CHECK(filled(lab, roster, "lab 1") ==
          header +
              "Points Possible,,,7.00,7.00,(read only)\n\"Ône, Student\",123,A,4,5,50\n\"Two, "
              "Student\",23,A,,6,60\n");
    CHECK_THAT(lab.result("gradebook.csv"), mentions("onestudent_123,\"Ône, Student\",123,no,4,"));
    CHECK_THAT(lab.result("summary.txt"), mentions("handed in nothing:\n  Two, Student 23\n") &&
                                              mentions("Lab_1_s_three is not in the roster"));
}

TEST_CASE("Moodle's and Blackboard's gradebooks are filled on their own scales") {
    const Lab lab;
    const std::string moodle =
        "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade)\n";
    CHECK(filled(
              lab,
              moodle + "Participant 11,Élève Un,Submitted for grading - 2 days late,,100.00,-\n") ==
          moodle + "Participant 11,Élève Un,Submitted for grading - 2 days late,100,100.00,-\n");
    CHECK_THAT(lab.result("gradebook.csv"), mentions("Élève Un_11,Élève Un,11,yes,"));
    CHECK_THAT(lab.result("summary.txt"), mentions("scaled from 7 points to its 100"));

    const std::string blackboard =
        "Last Name\tFirst Name\tUsername\tLab 1 [Total Pts: 10 Score] |77\n";
    CHECK(filled(lab, blackboard +
                          "Other\tStudent\tthree\t\nThree\tStudent\ts_three\tNeeds Grading\n") ==
          blackboard + "Other\tStudent\tthree\t\nThree\tStudent\ts_three\t8.57\n");
    CHECK_THROWS_WITH(filled(lab, "ID,Quiz (5)\n123,9\n"), mentions("--column"));
    CHECK_THROWS_WITH(filled(lab, "a,b\n1,2\n"), mentions("lists no students"));
    CHECK_THROWS_WITH(filled(lab, "ID,Name\n1,\xc9l\xe8ve\n"), mentions("not UTF-8"));
}

// The filter below lasts as long as the process, so this runs alone, started by the next test.
TEST_CASE("as on a kernel without Landlock", "[.]") {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS),
                     seccomp_syscall_resolve_name("landlock_create_ruleset"), 0);
    REQUIRE(seccomp_load(filter) == 0);
    const Lab lab;
    lab.hand_in("a/" + read_catalogue(WARPBOOK_SOURCE_DIR).front().name + ".cu", "#error");
    const std::string marker = WARPBOOK_BIN_DIR "/warpbook-exercise";
    const auto run_grade = [&](const char* setting) {
        return run_program({"env", setting, marker, "grade", lab.submissions});
    };
    const Finished stopped = run_grade("WARPBOOK_SANDBOX=");
    CHECK(stopped.status == 1);
    CHECK_THAT(stopped.err, mentions("Linux 5.13") && mentions("WARPBOOK_SANDBOX=off"));
    CHECK_FALSE(fs::exists(lab.submissions + "-results"));
    succeeded(run_grade("WARPBOOK_SANDBOX=off"));
    CHECK_THAT(lab.result("summary.txt"), mentions("were NOT confined"));
    CHECK_THAT(run_program({WARPBOOK_SOURCE_DIR "/course", "doctor"}).out,
               mentions("sandbox   this system has no Landlock"));
}

TEST_CASE("where nothing can confine, grade stops and doctor says why") {
    succeeded(run_program({WARPBOOK_BIN_DIR "/test-exercise", "as on a kernel without Landlock"}));
}
