// The students' commands from the outside, on a course of two small exercises.

#include <filesystem>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace {

std::string transpose(const std::string& statement) {
    return "__global__ void turn(const float* in, float* out, int width, int height) {\n"
           "    const int x = threadIdx.x, y = threadIdx.y;\n    " +
           statement +
           "\n}\n"
           "void solve(const float* in, float* out, int width, int height) {\n"
           "    turn<<<1, dim3(width, height)>>>(in, out, width, height);\n"
           "}\n";
}

std::string starter() {
    return transpose("out[y * width + x] = in[y * width + x];");
}

std::string right_answer() {
    return transpose("out[x * height + y] = in[y * width + x];");
}

class Student {
public:
    Student() {
        for (const std::string name : {"first", "second"}) {
            const std::string folder = "chapters/01_turns/exercises/" + name;
            root_.write(folder + "/task.md", "# The " + name + " task\n");
            root_.write(folder + "/hints.md", "## One\nLook closely.\n## Two\nSwap them.\n");
            root_.write(folder + "/starter.cu", starter());
            root_.write(folder + "/rubric.json", R"({"title": "Turn", "kind": "debug", "order": 1,
                "problem": "transpose", "sizes": ["5x3"], "measured_size": "8x4",
                "timed_size": "8x4", "points": {"correct": 5, "safe": 2, "efficient": 3},
                "goals": [], "starter_fails": {"mark": "correct", "saying": "expected"}})");
        }
    }

    // Runs a shell command in the answers folder, where $EXERCISE is the program.
    Finished shell(const std::string& command) const {
        const std::string program = WARPBOOK_BIN_DIR "/warpbook-exercise";
        return run_program({"env", "-C", answers.path(), "-u", "WARPBOOK_NVCC",
                            "WARPBOOK_ROOT=" + root_.path(), "WARPBOOK_ANSWERS=" + answers.path(),
                            "EXERCISE=" + program, "bash", "-c", command});
    }
    Finished run(const std::string& words) const { return shell("\"$EXERCISE\" " + words); }

    [[nodiscard]] std::string read(const std::string& name) const {
        return read_whole_file(answers.file(name));
    }
    [[nodiscard]] bool has(const std::string& name) const {
        return std::filesystem::exists(answers.file(name));
    }

    ScratchFolder answers;

private:
    ScratchFolder root_;
};

void check_says(const Finished& run, int status, const std::string& words) {
    CHECK_THAT(run.out + run.err, mentions(words));
    CHECK(run.status == status);
}

}  // namespace

TEST_CASE("a student's bad usage exits 2 and makes no file") {
    const Student student;
    check_says(student.run(""), 2, "watch");
    check_says(student.run("chek first"), 2, "no command 'chek'");
    check_says(student.run("check"), 2, "NAME is required");
    check_says(student.run("check third"), 2, "first second");
    check_says(student.run("check first absent.cu"), 2, "absent.cu");
    check_says(student.run("check first --seed -1"), 2, "not a whole number");
    check_says(student.run("grade"), 2, "needs a folder");
    check_says(student.run("grade . --gradescope a.zip"), 2, "only with --exercise");
    check_says(student.run("handout --exercise first,third out"), 2, "no exercise 'third'");
    check_says(student.run("check --help"), 0, "--seed");
    CHECK(std::filesystem::is_empty(student.answers.path()));
}

TEST_CASE("start never overwrites an answer, and reset keeps every old one") {
    const Student student;
    check_says(student.run("list"), 0, "Next: ./course exercise start first");
    check_says(student.run("start first"), 0, "The first task");
    CHECK(student.read("first.cu") == starter());
    check_says(student.run("list"), 0, "Turn  started");

    for (const char* text : {"one", "two"}) {
        student.answers.write("first.cu", text);
        student.run("start first");
        check_says(student.run("reset first"), 0, "kept as old/first.");
        CHECK(student.read("first.cu") == starter());
    }
    CHECK(student.read("old/first.1.cu") == "one");
    CHECK(student.read("old/first.2.cu") == "two");
}

TEST_CASE("check records its marks, and keeps only the pictures of the last mismatch") {
    const Student student;
    check_says(student.run("check first --seed 7"), 1, "--seed 7 repeats");
    CHECK(student.has("pictures/first/difference.png"));
    check_says(student.run("list"), 0, "0/10\n");

    student.answers.write("first.cu", right_answer());
    check_says(student.run("check first"), 0, "Next: ./course exercise start second");
    CHECK(!student.has("pictures"));
    check_says(student.run("list"), 0, "1 of 2 passed");

    student.answers.write("first.cu", right_answer() + "\n");
    check_says(student.run("list"), 0, "passed, edited since");
}

TEST_CASE("another file is marked but not recorded, and the GPU changes no mark") {
    const Student student;
    student.answers.write("other.cu", right_answer());
    const Finished run = student.shell(R"(WARPBOOK_NVCC=false "$EXERCISE" check first other.cu)");
    check_says(run, 0, "10 of 10");
    check_says(run, 0, "not timed");
    check_says(run, 0, "no solution to compare");
    CHECK(!student.has("first.cu"));
    CHECK(!student.has("progress.json"));
}

TEST_CASE("hints come one at a time, and entries of the progress file are kept") {
    const Student student;
    student.answers.write("progress.json", R"({"version": 1, "theme": "dark", "exercises":
        {"first": {"mood": "good"}, "retired": {"hints_shown": 3}}})");
    CHECK_THAT(student.run("hint first").out, mentions("Look closely") && !mentions("Swap"));
    CHECK_THAT(student.run("hint first").out, mentions("Look closely") && mentions("Swap"));
    check_says(student.run("hint first"), 0, "no more hints");
    CHECK_THAT(student.read("progress.json"),
               mentions("dark") && mentions("good") && mentions("retired"));
}

TEST_CASE("a damaged progress file is set aside, and a later release's is left alone") {
    const Student student;
    int number = 0;
    for (const char* text : {R"({"version": 1, "exer)", "", "[]",
                             R"({"version": 1, "exercises": {"first": {"last_check": 3}}})"}) {
        student.answers.write("progress.json", text);
        check_says(student.run("list"), 0, "is damaged");
        CHECK(student.read("old/progress." + std::to_string(++number) + ".json") == text);
    }
    student.answers.write("progress.json", R"({"version": 2})");
    check_says(student.run("hint first"), 0, "from a later release");
    CHECK(student.read("progress.json") == R"({"version": 2})");
}

TEST_CASE("watch marks a save by rename, moves on after a pass, and ends at Ctrl-C") {
    const Student student;
    student.answers.write("saved.tmp", right_answer());
    succeeded(student.shell(R"(
        await() {
            until grep -qs "$1" log || ((SECONDS > 120)) || ! kill -0 $!; do sleep 0.05; done
        }
        "$EXERCISE" watch >log &
        await Waiting
        mv saved.tmp first.cu
        await 'second task'
        kill -INT $!
        wait $!)"));
    CHECK_THAT(student.read("log"),
               mentions("first task") && mentions("10 of 10") && mentions("second task"));
    CHECK(student.read("second.cu") == starter());
}

TEST_CASE("submit packs the answers, says what is amiss, and replaces only its own zip") {
    const Student student;
    check_says(student.run("submit"), 2, "nothing to hand in");
    student.run("start first");
    student.answers.write("notes.cu", "");
    CHECK_THAT(succeeded(student.run("submit")).out,
               mentions("still the starter") && mentions("MISSING, with no answer: second") &&
                   mentions("has that name: 'notes.cu'"));

    student.answers.write("first.cu", "wrong");
    check_says(student.run("submit"), 0, "NOT CHECKED yet");
    student.run("check first");
    check_says(student.run("submit"), 0, "NOT PASSED at its last check: 0/10");
    student.answers.write("first.cu", right_answer());
    check_says(student.run("submit --output 'my work'"), 0, "NOT CHECKED since you edited it");
    student.run("check first");
    check_says(student.run("submit --output 'my work'"), 0, " passed\n");
    CHECK(student.read("my work").substr(30, 17) == "answers/.warpbook");
    check_says(student.shell(R"(WARPBOOK_SANDBOX=off "$EXERCISE" grade 'my work')"), 0,
               "first: 1 handed in, 1 with full marks");

    succeeded(student.shell("cmake -E tar cf own.zip --format=zip first.cu"));
    for (const std::string name : {"own.zip", "first.cu", "progress.json"}) {
        const std::string before = student.read(name);
        check_says(student.run("submit --output " + name), 2, "not a zip as submit left it");
        CHECK(student.read(name) == before);
    }
}
