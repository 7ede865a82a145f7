#include <unistd.h>

#include <algorithm>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace {

constexpr const char* results =
    R"({"device": "Card <b>|", "driver": "1", "toolkit": "2", "commit": "3",
 "cases": [{"name": "job-1", "description": "a <!-- end --> & job", "work": 2, "unit": "GB/s"},
           {"name": "job-2", "scaled": "half the size"}],
 "rows": [
  {"case": "job-1", "variant": "slow", "kind": "rung", "verified": true, "median_ms": 800},
  {"case": "job-1", "variant": "fast", "kind": "rung", "verified": true, "median_ms": 2,
   "spread": 0.01},
  {"case": "job-1", "variant": "lib", "kind": "rival", "verified": true, "median_ms": 4},
  {"case": "job-1", "variant": "copy", "kind": "ceiling", "verified": true, "median_ms": 1},
  {"case": "job-2", "variant": "slow", "kind": "rung", "verified": true, "median_ms": 6},
  {"case": "job-2", "variant": "fast", "kind": "rung", "verified": false,
   "skipped": "no room"}],
 "tables": [{"name": "costs", "columns": ["stride", "a predicted", "a measured"],
             "rows": [[1, 1, 0.99], [2, 2, 2.01]]}]})";

Finished run_pages(const std::string& root, const std::vector<std::string>& arguments) {
    std::vector<std::string> words{"env", "WARPBOOK_ROOT=" + root,
                                   WARPBOOK_BIN_DIR "/warpbook-pages"};
    words.insert(words.end(), arguments.begin(), arguments.end());
    return run_program(words);
}

std::string block(const std::string& words) {
    return "<!-- results: " + words + " -->\n<!-- end -->\n";
}

std::string figure(const std::string& words) {
    return "is <!-- figure: " + words + " -->old<!-- end -->.\n";
}

struct Course : ScratchFolder {
    explicit Course(const std::string& text) {
        write("docs/results/h100.json", results);
        write("docs/page.md", text);
    }

    Finished run(const std::vector<std::string>& words = {}) const {
        return run_pages(path(), words);
    }
    [[nodiscard]] std::string page() const { return read_whole_file(file("docs/page.md")); }
    [[nodiscard]] bool has(const std::string& name) const {
        return access(file(name).c_str(), F_OK) == 0;
    }
};

// The page that some regions become, without the padding of its tables.
std::string filled(const Course& course) {
    succeeded(course.run());
    std::string page = course.page();
    const auto both_spaces = [](char a, char b) { return a == ' ' && b == ' '; };
    page.erase(std::unique(page.begin(), page.end(), both_spaces), page.end());
    return page;
}

}  // namespace

TEST_CASE("the course's tables and charts are up to date") {
    succeeded(run_pages(WARPBOOK_SOURCE_DIR, {"--check"}));
}

TEST_CASE("a stale page or chart fails the check until it is rewritten") {
    const Course course(figure("job-1 fast ms") + block("chart ladder job-1"));
    const std::string before = course.page();
    CHECK_THAT(course.run({"--check"}).out, mentions("stale docs/page.md"));
    CHECK(course.run({"--check"}).status == 1);
    CHECK(course.page() == before);
    CHECK_THAT(filled(course), mentions("](../docs/results/charts/ladder-job-1.svg)"));
    succeeded(course.run({"--check"}));
    CHECK(course.run().out == "Nothing is stale.\n");

    const std::string chart = GENERATE("ladder-job-1.svg", "unused.svg");
    course.write("docs/results/charts/" + chart, "<svg/>");
    CHECK(course.run({"--check"}).status == 1);
    CHECK_THAT(course.run().out, mentions(chart));
    succeeded(course.run({"--check"}));
}

TEST_CASE("each kind of region shows the recorded figures") {
    const auto [region, expected] = GENERATE(table<std::string, std::string>({
        {block("ladder job-1"), "| fast | yes | 2.00 | 1.0% | 1000 | 50.0% | 2.00x |"},
        {block("ladder job-1 rows=best columns=ratio"), "-:|\n| fast | 2.00x |\n| lib (rival) |"},
        {block("sweep fast,slow job-1"), "| job-1 | 2.00 | 800 | 400 |"},
        {block("table costs rows=2 columns=\"a measured\""), "-:|\n| 2 | 2.01 |\n\n"},
        {block("headline job-1"), "| job-1 | fast | lib | 2.00 | 2.00 | 50.0% |"},
        {block("chart sweep fast,slow job-1"), "![Chart: Time of fast, slow]"},
        {block("chart table costs"), "table-costs.svg"},
        {figure("job-1 fast over slow"), "-->400<!--"},
        {figure("job-1 lib ceiling"), "-->25.0<!--"},
        {figure("job-1 best name"), "-->fast<!--"},
        {figure("table costs 1 3"), "-->0.990<!--"},
        {"<!-- figure: job-1 slow throughput --><!-- end -->", "&NoBreak;<!-- figure"},
    }));
    const Course course(region);
    CHECK_THAT(filled(course), mentions(expected));
    succeeded(course.run({"--check"}));
}

TEST_CASE("a listing shows a marked part of the source, and goes stale with it") {
    const Course course("<!-- listing: new.cu body against=old.cu:body -->\n<!-- end -->\n");
    course.write("old.cu", "// [body]\none();\ngone();\ntwo();\n// [/body]\n");
    const std::string source =
        "before\r\n  // [body]\r\n  one();\r\n  if (a) {\r\n    // [inner]\r\n    two();\r\n"
        "    // [/inner]\r\n\r\n    // <!-- end --> ```\r\n  }\r\n  // [/body]\r\nafter";
    course.write("new.cu", source);
    succeeded(course.run());
    CHECK_THAT(course.page(), mentions("-->\n````cpp {2,5-6}\none();\nif (a) {\n  two();\n\n"
                                       "  // <!-- end --> ```\n}\n````\n\n<!-- end -->"));
    course.write("new.cu", "// Outside the part.\n" + source);
    succeeded(course.run({"--check"}));

    course.write(GENERATE("new.cu", "old.cu"), "// [body]\nother();\n// [/body]\n");
    const Finished run = course.run({"--check"});
    CHECK(run.status == 1);
    CHECK_THAT(run.out, mentions("stale docs/page.md"));
}

TEST_CASE("a listing marks the lines that it is told to, or says what is wrong") {
    const auto [words, status, expected] = GENERATE(table<std::string, int, std::string>({
        {"a.cu part", 0, "```cpp\nx = 1;"},
        {"a.cu part mark=\"x = |z\"", 0, "```cpp {1,3}\n"},
        {"a.cu part mark=w", 2, "no line here holds 'w'"},
        {"a.cu part from=y", 0, "```cpp\ny = 2;\nz = 3;\n```"},
        {"a.cu part to=y", 0, "```cpp\nx = 1;\ny = 2;\n```"},
        {"a.cu part only=x|z", 0, "```cpp\nx = 1;\n...\nz = 3;\n```"},
        {"a.cu from=y lines=1", 0, "```cpp\ny = 2;\n```"},
        {"a.cu from=z", 0, "```cpp\nz = 3;\n```"},
        {"a.cu part from=w", 2, "no line here holds 'w'"},
        {"a.cu part lines=many", 2, "needs a whole number"},
        {"a.cu absent()", 2, "one function called absent"},
        {"a.cu absent", 2, "one line // [absent]"},
        {"a.cu open", 2, "one // [/open]"},
        {"a.cu twice", 2, "one line // [twice]"},
        {"a.cu empty", 2, "1 to 1000 lines"},
        {"a.cu part against=a.cu", 2, "against=FILE:NAME"},
        {"b.cu part", 2, "b.cu"},
        {"../a.cu part", 2, "within the course"},
    }));
    const Course course("<!-- listing: " + words + " -->\nold\n<!-- end -->\n");
    course.write("a.cu",
                 "// [part]\nx = 1;\ny = 2;\nz = 3;\n// [/part]\n// [empty]\n\n// [/empty]\n"
                 "// [twice]\na\n// [/twice]\n// [twice]\nb\n// [/twice]\n// [open]\nc\n");
    const Finished run = course.run();
    CHECK(run.status == status);
    CHECK_THAT(status == 0 ? course.page() : run.err, mentions(expected));
    if (status != 0) CHECK_THAT(course.page(), mentions("\nold\n"));
}

TEST_CASE("a listing shows a function, or how it differs from another") {
    const auto [words, expected] = GENERATE(table<std::string, std::string>({
        {"slow()", "```cpp\nvoid slow() {\n    a();\n    b();\n    c();\n    d();\n}\n```"},
        {"fast() diff=a.cu:slow()",
         "```diff\n--- slow()\n+++ fast()\n-void slow() {\n+void fast() {\n     a();\n     b();\n"
         "     c();\n-    d();\n+    slow();\n }\n```"},
        {"fast() diff=a.cu:slow() context=0", "+void fast() {\n ...\n-    d();\n+    slow();\n```"},
        {"fast() diff=a.cu:slow() from=c( lines=3", "fast()\n c();\n-d();\n+slow();\n```"},
    }));
    const Course course("<!-- listing: a.cu " + words + " -->\n<!-- end -->\n");
    course.write("a.cu",
                 "// The slow() one.\nvoid slow() {\n    a();\n    b();\n    c();\n    d();\n}\n"
                 "void fast() {\n    a();\n    b();\n    c();\n    slow();\n}\n");
    succeeded(course.run());
    CHECK_THAT(course.page(), mentions(expected));
}

TEST_CASE("one page is filled without touching the others, or their charts") {
    const Course course(figure("job-1 fast ms"));
    course.write("slides/broken.md", block("nonsense"));
    course.write("docs/results/charts/other.svg", "<svg/>");
    succeeded(course.run({"--page", "docs/page.md"}));
    CHECK_THAT(course.page(), mentions("-->2.00<!--"));
    CHECK(course.has("docs/results/charts/other.svg"));
    CHECK(course.run({"--page=slides/absent.md"}).status == 2);
    CHECK(course.run({"--page"}).status == 2);
}

TEST_CASE("a target is met by the fastest rung of a file that names no default") {
    const Course course(block("targets"));
    std::string renamed = results;
    for (const auto& [from, to] :
         {std::pair<std::string, const char*>{"job-1", "matmul-4096"}, {"\"lib", "\"cublas"}}) {
        while (renamed.find(from) != std::string::npos)
            renamed.replace(renamed.find(from), from.size(), to);
    }
    succeeded(course.run({course.write("mine.json", renamed)}));
    CHECK_THAT(course.page(), mentions("| goal met     |  2.00 |"));
}

TEST_CASE("a range spans the default rungs of all of a chapter's cases") {
    const Course course(figure("range c first") + figure("b best name") + block("defaults"));
    course.write("docs/results/h100.json", R"({"device": "Card",
     "cases": [{"name": "a", "chapter": "c", "default": "top"},
               {"name": "b", "chapter": "c", "default": "first"}, {"name": "z", "chapter": "d"}],
     "rows": [{"case": "a", "variant": "first", "kind": "rung", "verified": true, "median_ms": 9},
              {"case": "a", "variant": "top", "kind": "rung", "verified": true, "median_ms": 3},
              {"case": "b", "variant": "first", "kind": "rung", "verified": true, "median_ms": 8},
              {"case": "b", "variant": "top", "kind": "rung", "verified": true, "median_ms": 4},
              {"case": "z", "variant": "first", "kind": "rung", "verified": true, "median_ms": 9},
              {"case": "z", "variant": "top", "kind": "rung", "verified": true, "median_ms": 1}],
     "tables": [{"name": "c-sweep", "columns": ["input", "% slower"], "rows": [["x", 12]]}]})");
    CHECK_THAT(filled(course), mentions("-->1.00 to 3.00<!--") && mentions("-->first<!--") &&
                                   mentions("| c-sweep | x | 12.0 | 1 | 0 |"));
}

TEST_CASE("recorded text stays text") {
    const Course course(block("ladder job-1") + block("chart ladder job-1"));
    CHECK_THAT(filled(course), mentions("a &lt;!-- end --&gt; &amp; job (Card &lt;b&gt;\\|)"));
    CHECK_THAT(read_whole_file(course.file("docs/results/charts/ladder-job-1.svg")),
               mentions(">Card &lt;b&gt;|; longer is faster; log scale<"));
}

TEST_CASE("a chart's axis is logarithmic if its range is wide, and it needs no font") {
    const Course course(block("chart ladder job-1"));
    succeeded(run_program({"env", "WARPBOOK_FONTS=" + course.path(),
                           "WARPBOOK_ROOT=" + course.path(), WARPBOOK_BIN_DIR "/warpbook-pages"}));
    const std::string svg = read_whole_file(course.file("docs/results/charts/ladder-job-1.svg"));
    CHECK_THAT(svg, mentions(">10<") && mentions(">100<") && mentions(">1000<"));
}

TEST_CASE("code and line endings are left alone") {
    const std::string code = "````md\n```\n" + block("nonsense") + "````\n~~~\n" + figure("x") +
                             "~~~\nSee `<!-- end -->`. <!-- a note -->\n";
    const Course course(code + "<!-- results: table costs -->\r\n<!-- end -->\r\n");
    const std::string page = filled(course);
    CHECK(page.starts_with(code));
    CHECK(page.ends_with("| 2.01 |\r\n\r\n<!-- end -->\r\n"));
}

TEST_CASE("a badly written region is named, and loses no prose") {
    const std::string text = GENERATE(
        block("ladders job-1"), block("ladder job-1 colums=ms"), block("ladder job-1 columns=x"),
        block("chart job-1"), figure("job-1 fast speed"), block("table \"costs"),
        "<!-- results: table costs -->\nProse.\n" + block("table costs"), "<!-- end -->");
    const Course course("Title\n" + text);
    check_ending(course.run(), 2, "docs/page.md:2: ");
    CHECK(course.page() == "Title\n" + text);
}

TEST_CASE("gaps fail the course's own file, and are marked in a teacher's copies") {
    const auto [region, expected] = GENERATE(table<std::string, std::string>({
        {block("ladder job-3"), "Not recorded: there is no case job-3."},
        {block("ladder job-2"), "job-2 was scaled down: half the size."},
        {block("sweep slow,fast job-1 job-2"), "job-2 has no time for fast: no room"},
        {block("profile absent"), "there is no profile absent"},
        {figure("job-2 fast ms"), "-->(not recorded)<!--"},
    }));
    const Course course(region);
    const std::string mine = course.write("mine.json", results);
    succeeded(course.run({mine, "--out", course.file("copies")}));
    CHECK_THAT(read_whole_file(course.file("copies/docs/page.md")), mentions(expected));
    CHECK_THAT(read_whole_file(course.file("copies/report.md")), mentions("**costs**"));
    CHECK(course.has("copies/docs/results/charts/ladder-job-1.svg"));
    CHECK(course.page() == region);
    CHECK(!course.has("docs/results/charts"));
    CHECK(course.run().status == 1);
    CHECK(course.run({"--check"}).status == 1);
}

TEST_CASE("bad usage and bad files are refused") {
    const Course course("");
    CHECK(course.run({"--out"}).status == 2);
    CHECK(course.run({"--out", course.path()}).status == 2);
    CHECK(course.run({"--chek"}).status == 2);
    CHECK(course.run({course.write("a.json", "[")}).status == 2);
    course.write("docs/results/h100-profile.csv", "name,value\n");
    CHECK_THAT(course.run().err, mentions("must start with profile,kernel"));
}

TEST_CASE("profiles reach a table, whatever became of the other lines") {
    const Course course(block("profile one,two") +
                        figure("profile two step gpu__time_duration.sum/smsp__inst_executed.avg"));
    REQUIRE(symlink(WARPBOOK_SOURCE_DIR "/tests/pages/mock_ncu.sh", course.file("ncu").c_str()) ==
            0);
    const std::string list = course.write("list.txt",
                                          "# comment\none | a, b | -k regex:a|b | heat --check\r\n"
                                          "bad | a | | broken\nidle | a | -k none | heat\n"
                                          "short | a\ntwo | a | | heat");
    const auto profile = [&](const std::string& names) {
        return run_program({"sh", "-c", R"(PATH=$1:$PATH "$2" --list "$3" "$4" )" + names, "sh",
                            course.path(), std::string(WARPBOOK_SOURCE_DIR) + "/scripts/profile.sh",
                            list, course.file("docs/results/h100-profile.csv")});
    };
    const Finished all = profile("");
    CHECK(all.status == 1);
    for (const char* words : {"bad failed", "idle failed", "OPTIONS: short"}) {
        CHECK_THAT(all.err, mentions(words));
    }
    succeeded(profile("one"));
    CHECK(profile("three").status == 2);
    const std::string page = filled(course);
    CHECK_THAT(page, mentions("| step&lt;4, 2&gt;, one | step, two |"));
    CHECK_THAT(page, mentions("| time | 1.23 ms | 1.23 ms |"));
    CHECK_THAT(page, mentions("`smsp__inst_executed.avg`"));
    CHECK_THAT(page, mentions("-->60267%<!--"));
}
