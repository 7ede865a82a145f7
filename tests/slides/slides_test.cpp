// What the lessons and decks tell their readers to type must work, and the code and the output that
// they show must be the real thing. `./course results --run --check` is the judge of that.

#include <filesystem>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace {

namespace fs = std::filesystem;

constexpr const char* pages_program = WARPBOOK_BIN_DIR "/warpbook-pages";
constexpr const char* needs_simulator =
    "the pages' commands need the simulator's build, where warpsim can trace";

// A number to a test, so that they can run side by side.
constexpr int last_number = 5;

// The pages in the chapters or decks with this number. The last number also takes any later ones.
std::vector<std::string> pages_in(const std::string& folder, int number) {
    std::vector<std::string> pages;
    for (const auto& entry : fs::recursive_directory_iterator(WARPBOOK_SOURCE_DIR "/" + folder)) {
        const std::string page = entry.path().lexically_relative(WARPBOOK_SOURCE_DIR);
        if (!page.ends_with(".md") || page.find("/exercises/") != std::string::npos) continue;
        const long own_number = std::strtol(&page[folder.size() + 1], nullptr, 10);
        if (std::min<long>(own_number, last_number) == number) pages.push_back(page);
    }
    return pages;
}

void check_pages(const std::string& folder, int number) {
    if (!WARPBOOK_TRACES) return skip(needs_simulator);
    if (!fs::exists(WARPBOOK_SOURCE_DIR "/.ci")) {
        return skip("a handout may leave out exercises that the pages use");
    }
    const std::vector<std::string> pages = pages_in(folder, number);
    REQUIRE_FALSE(pages.empty());
    for (const std::string& page : pages) {
        succeeded(run_program(
            {"env", "-u", "WARPBOOK_ROOT", pages_program, "--run", "--check", "--page", page}));
    }
}

// A course with the real scripts and one lesson.
struct Course : ScratchFolder {
    explicit Course(const std::string& lesson) {
        write("chapters/lesson.md", lesson);
        write("slides/empty.md", "");
        for (const char* name : {"scripts", "tools", "docs"}) {
            fs::create_directory_symlink(fs::path(WARPBOOK_SOURCE_DIR) / name, file(name));
        }
    }

    [[nodiscard]] Finished run(const std::string& options) const {
        return run_program({"sh", "-c",
                            R"(WARPBOOK_ROOT=$1 "$2" --page chapters/lesson.md )" + options, "-",
                            path(), pages_program});
    }
};

}  // namespace

TEMPLATE_TEST_CASE_SIG("a lesson works", "", ((int number), number), 0, 1, 2, 3, 4, 5) {
    SKIP_UNLESS_LONG();
    check_pages("chapters", number);
}

TEMPLATE_TEST_CASE_SIG("a deck works", "", ((int number), number), 0, 1, 2, 3, 4, 5) {
    SKIP_UNLESS_LONG();
    check_pages("slides", number);
}

TEST_CASE("what a command prints reaches the page, and goes stale with it") {
    if (!WARPBOOK_TRACES) return skip(needs_simulator);
    const Course course(
        "```sh\necho 'cost:   1,024 sectors, ideal 8.' > note\n"
        "cat note chapters/words; \\\necho \"$PWD/late\" >&2\necho other\n```\n"
        "<!-- output: of=cat -->\n<!-- end -->\n"
        "It is <!-- count: \"cost: # sectors\" of=cat -->?<!-- end -->, "
        "not <!-- count: \"ideal #\" of=cat -->?<!-- end -->.\n");
    course.write("chapters/words", "one\n");
    succeeded(course.run("--run"));
    const std::string page = course.read("chapters/lesson.md");
    CHECK_THAT(page, mentions("```text\ncost:   1,024 sectors, ideal 8.\none\nlate\n```") &&
                         mentions("-->1,024<!--") && mentions("-->8<!--"));
    CHECK_FALSE(fs::exists(course.file("note")));
    succeeded(course.run("--run --check"));

    course.write("chapters/words", "two\n");
    succeeded(course.run(""));  // it runs nothing unless it is asked to
    CHECK(course.read("chapters/lesson.md") == page);
    check_ending(course.run("--run --check"), 1, "./course results --run brings");
}

TEST_CASE("a command that no longer works is noticed, and so is pasted code or output") {
    if (!WARPBOOK_TRACES) return skip(needs_simulator);
    const auto [text, complaint] = GENERATE(table<std::string, std::string>({
        {"```sh\n./course warpsim --no-such-option\n```", "ended with 2"},
        {"```sh\n./course warpsim --no-such-option | cat\n```", "ended with 2"},
        {"```sh\n./course warpsim \\\n--no-such-option\n```", "ended with 2"},
        {"```sh\n./course run no-such-chapter\n```", "there is no chapter"},
        {"```sh\nexit 141\n```", "ended with 141"},
        {"```sh\n./course no-such-command\n```", "ended with 1"},
        {"```sh\ntrue  # exits 1\n```", "ended with 0"},
        {"<!-- output: of=absent -->\n<!-- end -->", "no command above holds 'absent'"},
        {"<!-- output: from=absent -->\n<!-- end -->", "no line here holds 'absent'"},
        {"A <!-- count: \"# apples\" --><!-- end -->", "in the place of '# apples'"},
        {"```cpp\nint pasted;\n```", "mark it as a sketch"},
        {"- item\r\n  ~~~\r\n  typed output\r\n  ~~~\r\n", "mark it as a sketch"},
    }));
    const Course course("```sh\necho 3 pears; false  # exits 1\n```\n```cpp sketch\nidea\n```\n" +
                        text + "\n");
    const Finished run = course.run("--run");
    check_ending(run, 2, complaint);
    CHECK_THAT(run.err, !mentions("lesson.md:1:") && !mentions("lesson.md:4:"));
}
