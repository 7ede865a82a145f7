#pragma once

#include <cstdlib>
#include <string>
#include <vector>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"
#include "tools/marker/commands.hpp"
#include "tools/marker/teacher/submissions.hpp"

using Files = std::vector<std::pair<std::string, std::string>>;  // names, and what they hold

// The bytes of a zip. The names go into it as they are, however odd.
std::string zip_of(const Files& files);

inline std::string answer_of(int value) {
    return "__global__ void put(unsigned* out) { *out = " + std::to_string(value) +
           "; }\nvoid solve(unsigned* out) { put<<<1, 1>>>(out); }\n";
}

// A course of two small exercises, and a class's folder.
struct Lab {
    ScratchFolder scratch;
    std::string root = scratch.file("course");
    std::string submissions = scratch.file("class");

    Lab() {
        // These answers are our own, so they are marked even where nothing can confine them.
        if (run_program({WARPBOOK_BIN_DIR "/warpbook-confine", "--try"}).status != 0) {
            setenv("WARPBOOK_SANDBOX", "off", 1);
        }
        add_exercise("seven", "test-sevens");
        add_exercise("big-seven", "test-sevens");
    }
    void add_exercise(const std::string& name, const std::string& problem,
                      const std::string& parent = "course/chapters/01_a/exercises") const {
        const std::string folder = parent + "/" + name + "/";
        for (const char* file : {"task.md", "hints.md", "starter.cu", "mistakes.json"}) {
            scratch.write(folder + file, "");
        }
        scratch.write(folder + "solution.cu", answer_of(7));
        scratch.write(folder + "rubric.json", R"({"problem": ")" + problem + R"(", "title": "T",
            "kind": "write", "order": 1, "sizes": ["1x1"], "measured_size": "1x1",
            "timed_size": "1x1", "points": {"correct": 4, "safe": 2, "efficient": 1}, "goals": [],
            "starter_fails": {"mark": "correct", "saying": "expected"}})");
    }
    void hand_in(const std::string& path, const std::string& text = "") const {
        scratch.write("class/" + path, text);
    }
    // From now on the submissions are this zip, as a platform gives them.
    void download(const Files& files) { submissions = scratch.write("class.zip", zip_of(files)); }

    [[nodiscard]] std::string result(const std::string& name) const {
        return read_whole_file(scratch.file("class-results/" + name));
    }

    // "STUDENT: FILE FILE; ..." and then every warning.
    [[nodiscard]] std::string found(const std::vector<std::string>& names = {}) const {
        using namespace warpbook::exercise;
        const std::vector<Exercise> catalogue = read_catalogue(root);
        const Submissions all = find_class(submissions, catalogue, names);
        std::string text;
        std::string warnings;
        for (const std::string& warning : all.warnings) warnings += "\n" + warning;
        for (const Student& student : all.students) {
            text += student.key + ":";
            for (const std::optional<Answer>& answer : student.answers) {
                text += " " + (answer ? answer->path : "-");
            }
            text += "; ";
            for (const std::string& note : student.notes) warnings += "\n" + note;
        }
        return text + warnings;
    }
};
