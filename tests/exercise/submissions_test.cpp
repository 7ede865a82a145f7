// Who handed in what. Nothing is marked here.

#include <sys/stat.h>

#include <filesystem>

#include "tests/exercise/lab.hpp"

using namespace warpbook::exercise;
namespace fs = std::filesystem;

namespace {

// "NAME|ID|LATE " for each student.
std::string identities(const Lab& lab) {
    const std::vector<Exercise> catalogue = read_catalogue(lab.root);
    std::string text;
    for (const Student& student : find_class(lab.submissions, catalogue, {}).students) {
        text += student.name + "|" + student.id + "|" + student.late + " ";
    }
    return text;
}

}  // namespace

TEST_CASE("submissions are found in the layouts that teachers have") {
    const Lab lab;
    lab.hand_in("a/lab 3/Answers/SEVEN.CU");
    lab.hand_in("a/seven.cu");
    lab.hand_in("a/__MACOSX/big-seven.cu");
    lab.hand_in("a/build/big-seven.cu");
    lab.hand_in("a/.big-seven.cu");
    for (const char* file :
         {"course", "chapters/seven.cu", "answers/big_seven (1).cu", "answers/progress.json",
          "answers/old/seven.1.cu", "answers/pictures/seven/actual.png"}) {
        lab.hand_in(std::string("b/copy/") + file);
    }
    lab.hand_in("c_123_45678_seven-1.cu");
    lab.hand_in("c_LATE_123_45699_big-seven.cu");
    lab.hand_in("d.rar");
    lab.hand_in("e.cu");
    CHECK(lab.found() ==
          "a: - a/lab 3/Answers/SEVEN.CU; b: b/copy/answers/big_seven (1).cu -; "
          "c_123: c_LATE_123_45699_big-seven.cu c_123_45678_seven-1.cu; e: - -; \n"
          "'d.rar' was not marked: it is an archive, but no zip; unpack it first\n"
          "'a/seven.cu' was not marked: 'a/lab 3/Answers/SEVEN.CU' was chosen instead\n"
          "'e.cu' was not marked: it is not named after an exercise");
    CHECK_THAT(lab.found({"seven"}), mentions("b: -; c_123: c_123_45678_seven-1.cu; e: e.cu;"));

    const std::vector<Exercise> catalogue = read_catalogue(lab.root);
    CHECK(read_file_name("g_1234_seven", catalogue).student == "g_1234");
    CHECK(read_file_name("notseven", catalogue).exercise.empty());
}

TEST_CASE("links and special files are not submissions") {
    const Lab lab;
    const std::string exercise = lab.root + "/chapters/01_a/exercises/seven";
    lab.hand_in("a/.keep");
    fs::create_symlink(exercise + "/solution.cu", lab.submissions + "/a/seven.cu");
    fs::create_symlink(exercise + "/solution.cu", lab.submissions + "/b.cu");
    fs::create_symlink(exercise, lab.submissions + "/a/answers");
    REQUIRE(mkfifo((lab.submissions + "/c.cu").c_str(), 0600) == 0);
    const std::string found = lab.found({"seven"});
    CHECK(found.starts_with("a: -; \n"));
    CHECK_THAT(found, mentions("'a/seven.cu' was not marked: it is a link"));
    CHECK_THAT(found, mentions("'c.cu' was not marked: it is not an ordinary"));
}

TEST_CASE("a file is marked under the names that students give it") {
    for (const char* name : {"seven.cu.txt", "seven_final.cu", "seven_v2.cu", "seven - 副本.cu",
                             "seven (1)-1.cu", "seven.cu-1.txt", "seven.cu.cu", "Seven2.CU"}) {
        const Lab lab;
        lab.hand_in(std::string("a/") + name);
        lab.hand_in(std::string("b_12_") + name);
        CHECK(lab.found() == "a: a/" + std::string(name) + "; b_12: b_12_" + name + "; ");
    }
}

TEST_CASE("loose files are neither joined into one student nor split into two") {
    const Lab lab;
    for (const char* name :
         {"seven_a.cu", "seven_b.cu", "seven-1001.cu", "seven-1002.cu", "cs_101_2030_c.cu",
          "cs_101_2030_d.cu", "e_5_seven.cu", "e_5_scratch.cu"}) {
        lab.hand_in(name);
    }
    CHECK(lab.found({"seven"}) ==
          "cs_101_2030_c: cs_101_2030_c.cu; cs_101_2030_d: cs_101_2030_d.cu; e_5: e_5_seven.cu; "
          "seven-1001: seven-1001.cu; seven-1002: seven-1002.cu; seven_a: seven_a.cu; seven_b: "
          "seven_b.cu; \n"
          "'e_5_scratch.cu' was not marked: it is not named after an exercise");
}

TEST_CASE("Canvas's zip has a row for each student") {
    Lab lab;
    lab.download({{"a_1_9001_seven.cu", ""},
                  {"a_1_10002_seven-1.cu", ""},
                  {"a_1_9003_lab_2_2030_notes.cu", ""},
                  {"b_LATE_2_9004_work.zip", zip_of({{"lab\\answers\\seven.cu", ""}})},
                  {"c_3_9005_homework.cu", ""},
                  {"c_3_9006_homework-1.cu", ""},
                  {"d_4_text.html", ""},
                  {"anon_Xy1z9_9007_seven.cu", ""},
                  {"anon_Xy1z9_9008_report.pdf", ""},
                  {"LATE_anon_77_9009_seven.cu", ""}});
    CHECK(lab.found().starts_with(
        "a_1: a_1_10002_seven-1.cu; anon_77: LATE_anon_77_9009_seven.cu; "
        "anon_Xy1z9: anon_Xy1z9_9007_seven.cu; b_2: b_LATE_2_9004_work.zip/lab/answers/seven.cu; "
        "c_3: c_3_9006_homework-1.cu; d_4: -; \n"));
    CHECK(identities(lab) == "a|1|no |77|yes |Xy1z9|no b|2|yes c|3|no d|4|no ");
}

TEST_CASE("Moodle's zip has a row for each student") {
    Lab lab;
    lab.download({{"Élève Un_11_assignsubmission_file/seven.cu", ""},
                  {"Élève Un_11_assignsubmission_onlinetext/onlinetext.html", ""},
                  {"Élève Un_12_assignsubmission_file_/a.zip", zip_of({{"seven.cu", ""}})},
                  {"学生_13_assignsubmission_file_seven.cu", ""}});
    CHECK(
        lab.found().starts_with("Élève Un_11: Élève Un_11_assignsubmission_file/seven.cu; "
                                "Élève Un_12: Élève Un_12_assignsubmission_file_/a.zip/seven.cu; "
                                "学生_13: 学生_13_assignsubmission_file_seven.cu; \n"));
    CHECK(identities(lab) == "Élève Un|11| Élève Un|12| 学生|13| ");
}

TEST_CASE("Blackboard's zip has a row for each student, with the last attempt") {
    Lab lab;
    lab.download(
        {{"Lab_1_20301_attempt_2030-01-02-10-00-00_seven.cu", ""},
         {"Lab_1_20302_attempt_2030-01-02-10-00-00_seven.cu", ""},
         {"Lab_1_20302_attempt_2030-01-03-09-00-00_seven_v2.cu", ""},
         {"Lab_1_s_three_poging_2030-01-02-10-00-00_seven.cu", ""},
         {"Lab_1_s_three_poging_2030-01-02-10-00-00.txt", "Name: Student Three (s_three)\r\n"}});
    CHECK(lab.found().starts_with(
        "Lab_1_20301: Lab_1_20301_attempt_2030-01-02-10-00-00_seven.cu; "
        "Lab_1_20302: Lab_1_20302_attempt_2030-01-03-09-00-00_seven_v2.cu; "
        "Lab_1_s_three: Lab_1_s_three_poging_2030-01-02-10-00-00_seven.cu; \n"));
    CHECK(identities(lab) == "|20301| |20302| Student Three|s_three| ");
}

TEST_CASE("a class is found inside the folder or the zip that wraps it") {
    Lab lab;
    lab.hand_in("submissions.zip", zip_of({{"a_1_9001_seven.cu", ""}, {"b_2_9002_seven.cu", ""}}));
    lab.hand_in("c.zip", zip_of({{"seven.cu", ""}}));
    CHECK(lab.found() ==
          "a_1: submissions.zip/a_1_9001_seven.cu; b_2: submissions.zip/b_2_9002_seven.cu; c: "
          "c.zip/seven.cu; ");
    lab.download(
        {{"lab/a/answers/seven.cu", ""}, {"lab/b/course", ""}, {"lab/b/chapters/seven.cu", ""}});
    CHECK_THAT(lab.found(), mentions("a: lab/a/answers/seven.cu; b: -; \n'lab/b' is a copy of the "
                                     "course with no answers folder"));
}

TEST_CASE("a bad zip costs only its own marks, and nothing is unpacked") {
    Lab lab;
    std::string deep = zip_of({{"seven.cu", ""}});
    for (int i = 0; i < 3; ++i) deep = zip_of({{"in.zip", deep}});
    Files many;
    for (int i = 0; i <= 5000; ++i) many.emplace_back(std::to_string(i) + "/.keep", "");
    lab.download({{"a.zip", "not a zip"},
                  {"b.zip", deep},
                  {"c.zip", zip_of({{"../../escaped.cu", ""}})},
                  {"d.zip", zip_of({{"seven.cu", std::string(2 << 20, ' ')}})},
                  {"e.zip", zip_of(many)},
                  {"f/seven.cu", "fine"}});
    const std::string found = lab.found({"seven"});
    for (const char* words :
         {"'a.zip' was not marked: it is not a zip", "over 3 zips deep", "leads out of its zip",
          "only the first 5000 files", "f: f/seven.cu"}) {
        CHECK_THAT(found, mentions(words));
    }
    const std::vector<Exercise> catalogue = read_catalogue(lab.root);
    const Submissions all = find_class(lab.submissions, catalogue, {"seven"});
    CHECK_THAT(all.students.at(3).answers.at(0).value_or(Answer{}).error, mentions("too large"));
    CHECK(all.students.at(5).answers.at(0).value_or(Answer{}).text == "fine");
    CHECK(std::distance(fs::directory_iterator(lab.scratch.path()), {}) == 2);

    lab.scratch.write("class.zip", read_whole_file(lab.submissions).substr(0, 999));
    CHECK_THROWS_WITH(lab.found(), mentions("it is not a zip, or it is damaged"));
}

TEST_CASE("the zip from submit is read under any name, in every layout") {
    const std::string name =
        GENERATE("answers.zip", "big-seven.zip", "Ann Lee", "big-seven.cu", "work.pdf", ".zip.txt");
    const std::string place = GENERATE("", "ann/", "ann_1_9001_", "Ann_1_assignsubmission_file/",
                                       "Lab_ann_attempt_2027-01-02-10-00-00_");
    const std::string zip = zip_of({{"answers/.warpbook", "1\n"}, {"answers/seven.cu", ""}});
    Lab lab;
    if (GENERATE(false, true)) {
        lab.download({{place + name, zip}});
    } else {
        lab.hand_in(place + name, zip);
    }
    CHECK_THAT(lab.found(), Catch::Matchers::EndsWith(": " + place + name + "/answers/seven.cu; "));
    // Its only answer is still no answer to another exercise.
    CHECK_THAT(lab.found({"big-seven"}), mentions(": -; "));
}
