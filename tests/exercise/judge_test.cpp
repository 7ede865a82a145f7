#include "tools/marker/judge.hpp"

#include <cmath>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"
#include "tools/marker/commands.hpp"
#include "tools/marker/goals.hpp"
#include "tools/marker/mismatch.hpp"

using namespace warpbook;
using namespace warpbook::exercise;

namespace {

Call make_doubling(Extent size, Random& random) {
    std::vector<float> in(size.area());
    std::vector<float> out(size.area());
    for (std::size_t i = 0; i < in.size(); ++i) {
        in[i] = random.uniform(1, 2);
        out[i] = 2 * in[i];
    }
    return Call()
        .input("in", in)
        .output("out", out, {size.width, size.height})
        .value("count", static_cast<int>(in.size()));
}
const AddProblem doubling("test-doubling", make_doubling);

std::string doubling_rubric() {
    return R"({"title": "Doubling", "kind": "write", "order": 1, "problem": "test-doubling",
        "sizes": ["1x1", "17x3"], "measured_size": "32x4", "timed_size": "64x64",
        "points": {"correct": 5, "safe": 2, "efficient": 3},
        "goals": [{"count": "global_load_sectors", "per": "ideal", "at_most": 1}],
        "starter_fails": {"mark": "correct", "saying": "expected"}})";
}

std::string doubling_answer(const std::string& statement) {
    return "__global__ void twice(const float* in, float* out, int count) {\n"
           "    const int i = threadIdx.x;\n"
           "    if (i < count) { " +
           statement +
           " }\n"
           "}\n"
           "void solve(const float* in, float* out, int count) {\n"
           "    twice<<<1, 128>>>(in, out, count);\n"
           "}\n";
}

// A course with one exercise, as a teacher would add it.
struct Course {
    ScratchFolder root;

    explicit Course(const std::string& rubric = doubling_rubric()) {
        write("task.md", "# Doubling\n");
        write("hints.md", "# Hints\r\n\r\n## One\r\n\r\nLook.\r\n\r\n## Two\r\nMultiply.");
        write("starter.cu", doubling_answer(""));
        write("rubric.json", rubric);
    }
    void write(const std::string& name, const std::string& text,
               const std::string& exercise = "doubling") const {
        root.write("chapters/09_extra/exercises/" + exercise + "/" + name, text);
    }
    [[nodiscard]] Exercise exercise() const {
        return survey_exercises(root.path()).find("doubling");
    }
};

std::vector<std::uint8_t> bytes_of(const std::vector<float>& values) {
    return Call().input("", values).arguments()[0].given;
}

}  // namespace

TEST_CASE("verify fails when a starter is right or a solution is wrong") {
    const Course course;
    course.write("starter.cu", doubling_answer("out[i] = 2 * in[i];"));
    course.write("solution.cu", doubling_answer("out[i] = 2 * in[i];"));
    CHECK(verify(course.root.path(), {}) == 1);
    course.write("starter.cu", doubling_answer(""));
    CHECK(verify(course.root.path(), {}) == 0);
    course.write("solution.cu", doubling_answer("out[i] = in[i];"));
    CHECK(verify(course.root.path(), {}) == 1);
}

TEST_CASE("verify fails for a starter that solves another exercise, and for a mis-marked answer") {
    SKIP_UNLESS_LONG();
    const Course course;
    course.write("solution.cu", doubling_answer("out[i] = 2 * in[i];"));
    course.write("answers/idle.cu", "// expect: less, saying was changed\n" + doubling_answer(""));
    CHECK(verify(course.root.path(), {}) == 1);
    course.write("answers/idle.cu",
                 "// expect: less, saying never written\n" + doubling_answer(""));
    CHECK(verify(course.root.path(), {}) == 0);

    for (const char* file : {"task.md", "hints.md"}) course.write(file, "## Hint\n", "later");
    course.write("rubric.json", doubling_rubric(), "later");
    course.write("starter.cu", doubling_answer("out[i] = 2 * in[i];"), "later");
    CHECK(verify(course.root.path(), {.names = {"doubling"}}) == 1);
}

TEST_CASE("a mismatch is named by its place, and NaN matches nothing") {
    const Argument out =
        Call()
            .output("out", std::vector<float>{1, 2, 3, 4}, {2, 2}, {.absolute = 0.1})
            .arguments()[0];
    CHECK(first_mismatch(out, bytes_of({1, 2.05f, 3, 4})).empty());
    CHECK(first_mismatch(out, bytes_of({1, 2, 5, 7})) ==
          "out[2] (column 0, row 1) is 5, expected 3 (2 of 4 values differ)");
    CHECK_THAT(first_mismatch(out, bytes_of({1, NAN, 3, 4})), mentions("out[1]"));
    CHECK_THAT(first_mismatch(out, std::vector<std::uint8_t>(16, 0xcd)), mentions("never written"));
    CHECK_THAT(first_mismatch(out, bytes_of({1})), mentions("whole"));

    const Argument whole = Call().output("n", std::vector<int>{-3}, {1}).arguments()[0];
    CHECK(first_mismatch(whole, Call().input("", std::vector<int>{-4}).arguments()[0].given) ==
          "n[0] is -4, expected -3 (1 of 1 values differ)");

    const Argument in = Call().input("in", std::vector<float>{1}).arguments()[0];
    CHECK_THAT(first_mismatch(in, bytes_of({2})), mentions("was changed"));
    CHECK_THROWS_WITH(Call().output("out", std::vector<float>{1}, {2, 2}), mentions("shape"));
}

TEST_CASE("one costly line misses a goal, however many cheap ones there are") {
    Trace trace;
    trace.totals = {{"texture_fetches", 50}};
    trace.lines[9] = {{"shared_load_wavefronts", 1e6}, {"shared_load_ideal", 1e6}};
    trace.lines[14] = {{"shared_load_wavefronts", 64}, {"shared_load_ideal", 2}};
    Goal conflicts{.count = "shared_load_wavefronts", .per = Goal::Per::ideal, .at_most = 1};
    CHECK(shortfall(conflicts, {trace, {10, 10}}) ==
          "line 14 is a 32-way bank conflict; the goal is 1");
    conflicts.at_most = 32;
    CHECK(shortfall(conflicts, {trace, {10, 10}}).empty());

    const Goal fetches{"texture_fetches", Goal::Per::element, 1, {}, "Use it."};
    CHECK(shortfall(fetches, {trace, {10, 10}}) ==
          "texture fetches: 0.5 per element; the goal is at least 1\nUse it.");
    CHECK(shortfall(fetches, {trace, {10, 5}}).empty());
}

TEST_CASE("only data that another thread reads has passed through shared memory") {
    const auto passed = [](const std::string& stored, const std::string& place) {
        const Program program(doubling_answer("__shared__ volatile float tile[128]; tile[i] = " +
                                              stored + "; __syncthreads(); out[i] = tile[" + place +
                                              "] + tile[" + place + "];"),
                              "a.cu", Program::Target::tracer);
        Random random(1);
        const Counts totals = program.run(make_doubling({128, 1}, random), Trial::follow)
                                  .trace.value_or(Trace{})
                                  .totals;
        CHECK(totals.at("barriers") == 1);
        return totals.at("shared_data_bytes");
    };
    CHECK(passed("in[i] + 1", "i ^ 1") == 512);
    CHECK(passed("in[i] + 1", "i < 64 ? i : 0") == 4);
    CHECK(passed("i", "i ^ 1") == 0);
}

TEST_CASE("a bad rubric is refused with its field") {
    const auto with = [](const std::string& old, const std::string& replacement) {
        std::string rubric = doubling_rubric();
        return Course(rubric.replace(rubric.find(old), old.size(), replacement)).exercise();
    };
    CHECK_THROWS_WITH(with("at_most", "atmost"), mentions("goals[0] has an unknown field"));
    CHECK_THROWS_WITH(with("global_load_sectors", "sectors"), mentions("goals[0].count is"));
    CHECK_THROWS_WITH(with("global_load_sectors", "launches"), mentions("needs a cost"));
    CHECK_THROWS_WITH(with("\"per\"", "\"size\": \"large\", \"per\""), mentions("large_size"));
    CHECK_THROWS_WITH(with("17x3", "9000x9000"), mentions("sizes[1] has more elements"));
    CHECK_THROWS_WITH(with("\"safe\": 2", "\"safe\": 2.5"),
                      mentions("points.safe must be a whole"));
    CHECK_THROWS_WITH(with("}}", "}"), mentions("rubric.json is not JSON"));
    CHECK(with("{", "\xef\xbb\xbf{").rubric.title == "Doubling");
    CHECK(read_hints(Course().exercise()) == std::vector<std::string>{"Look.", "Multiply."});
}

TEST_CASE("a wrong answer gets pictures and no points") {
    const Course course;
    const Marks marks =
        judge(course.exercise(), doubling_answer("out[i] = i == 40 ? 0 : 2 * in[i];"),
              {7, "mine.cu", course.root.file("pictures")});
    CHECK(marks.points() == 0);
    CHECK(marks.of(Aspect::safe).status == Mark::Status::passed);
    CHECK_THAT(describe(course.exercise(), marks),
               mentions("at size 17x3: out[40] (column 6, row 2) is 0, expected"));
    const std::string expected = read_whole_file(course.root.file("pictures/expected.png"));
    CHECK(expected.substr(1, 3) == "PNG");
    CHECK(expected != read_whole_file(course.root.file("pictures/actual.png")));
    CHECK(expected != read_whole_file(course.root.file("pictures/difference.png")));
}

TEST_CASE("a right answer with a race earns only the first mark") {
    const Course course;
    const Marks marks = judge(
        course.exercise(), doubling_answer("__shared__ int last; last = i; out[i] = 2 * in[last];"),
        {7, "a.cu"});
    CHECK(marks.points() == 5);
    CHECK_THAT(describe(course.exercise(), marks), mentions("a.cu:3: race"));
}
