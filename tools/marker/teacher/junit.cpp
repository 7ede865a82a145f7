#include <fmt/core.h>

#include <algorithm>

#include "tools/marker/teacher/gradebook.hpp"
#include "tools/marker/teacher/printable.hpp"
#include "tools/marker/teacher/reports.hpp"
#include "tools/shared/xml.hpp"

namespace warpbook::exercise {
namespace {

constexpr std::string_view opening =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"Warpbook\">\n";

std::string escaped(std::string_view text) {
    return xml_text(printable_lines(text));
}

// Our own XML, cut before each `start` and before `end`. All its text is escaped, so no < in it can
// be anything but a tag.
std::vector<std::string> elements_of(const std::string& xml, const char* start, const char* end) {
    std::vector<std::string> elements;
    for (std::size_t at = xml.find(start); at != xml.npos;) {
        const std::size_t next = xml.find(start, at + 1);
        elements.push_back(xml.substr(at, (next != xml.npos ? next : xml.find(end, at)) - at));
        at = next;
    }
    return elements;
}

std::string name_of(const std::string& element) {
    const std::size_t start = element.find(" name=\"") + 7;
    return element.substr(start, element.find('"', start) - start);
}

// One test suite a student, and one case for each mark. A case fails if it lost points.
std::string test_suite(const ClassMarks& result, std::size_t index, const std::string& earlier) {
    const Student& student = result.submissions.students[index];
    const std::string name = escaped(student.key);
    std::vector<std::string> cases = elements_of(earlier, "    <testcase ", "    <system-out>");
    for (std::size_t i = 0; i < result.marks[index].size(); ++i) {
        const Marks& marks = result.marks[index][i];
        for (std::size_t aspect = 0; aspect < aspect_names.size(); ++aspect) {
            const Mark& mark = marks.aspects[aspect];
            std::string now =
                fmt::format(R"(    <testcase classname="{}" name="{}: {}")", name,
                            escaped(result.submissions.exercises[i]->name), aspect_names[aspect]);
            now += earned(mark)
                       ? "/>\n"
                       : fmt::format(
                             ">\n      <failure message=\"{} of {} points\">{}</failure>\n    "
                             "</testcase>\n",
                             mark.points, mark.max_points, escaped(feedback_on(marks, aspect)));
            const auto before = std::ranges::find_if(
                cases, [&](const std::string& one) { return name_of(one) == name_of(now); });
            if (before == cases.end()) {
                cases.push_back(now);
            } else if (student.answers[i]) {
                *before = now;
            }
        }
    }
    std::string all;
    for (const std::string& one : cases) all += one;
    return fmt::format(R"(  <testsuite name="{}" tests="{}" failures="{}" errors="0">
    <properties>
      <property name="seed" value="{}"/>
      <property name="confined" value="{}"/>
    </properties>
{}    <system-out>{}</system-out>
  </testsuite>
)",
                       name, cases.size(), elements_of(all, "<failure ", "</failure>").size(),
                       result.seed, result.confined, all, escaped(circumstances(result, student)));
}

}  // namespace

std::string junit_text(const ClassMarks& result, const std::string& earlier) {
    std::vector<std::string> suites = elements_of(earlier, "  <testsuite ", "</testsuites>");
    for (std::size_t i = 0; i < result.marks.size(); ++i) {
        const std::string name = escaped(result.submissions.students[i].key);
        const auto is_theirs = [&](const std::string& suite) {
            return current_key(name_of(suite)) == name;
        };
        const auto before = std::ranges::find_if(suites, is_theirs);
        const std::string suite = test_suite(result, i, before != suites.end() ? *before : "");
        std::erase_if(suites, is_theirs);
        suites.push_back(suite);
    }
    std::string xml(opening);
    for (const std::string& suite : suites) xml += suite;
    return xml + "</testsuites>\n";
}

bool is_own_junit(const std::string& text) {
    return text.starts_with(opening);
}

}  // namespace warpbook::exercise
