#include "tools/marker/specimens.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/io/text.hpp"
#include "tools/marker/judge.hpp"

namespace warpbook::exercise {
namespace {

std::string edited(std::string source, const Json& edits) {
    std::erase(source, '\r');
    for (const Json& edit : edits.items()) {
        edit.allow_only({"replace", "with"});
        const std::string old = edit["replace"].text();
        const std::size_t at = source.find(old);
        if (at == std::string::npos || at != source.rfind(old)) {
            edit["replace"].refuse("must occur exactly once in solution.cu");
        }
        source.replace(at, old.size(), edit["with"].text());
    }
    return source;
}

bool fails_saying(const Mark& mark, const std::string& words) {
    return mark.status == Mark::Status::failed &&
           std::ranges::any_of(mark.feedback, [&](const std::string& feedback) {
               // A compiler's message quotes the source, and so may say anything.
               return feedback.find(words) != std::string::npos &&
                      feedback.starts_with("it does not compile") == (words == "does not compile");
           });
}

// What the driver asks of each parameter: its kind, and the size of what it points to.
std::vector<std::string> parameters_of(const Exercise& exercise) {
    const Call call = make_call(exercise.rubric, {exercise.rubric.sizes.front()});
    return mapped(call.arguments(), [&](const Argument& argument) -> std::string {
        if (argument.role == Argument::Role::integer) return "int";
        if (argument.role == Argument::Role::real) return "float";
        return (call.is_on_host() ? "host " : "device ") + std::to_string(argument.element_bytes);
    });
}

}  // namespace

Specimen read_specimen(const Exercise& exercise, const std::string& path) {
    Specimen specimen{&exercise, "answer-" + std::filesystem::path(path).stem().string(),
                      read_answer(path)};
    const std::string_view source = specimen.source;
    const std::string_view line = trimmed(source.substr(0, source.find('\n')));
    constexpr std::string_view saying = "// expect: less, saying ";
    if (line == "// expect: less" || line.starts_with(saying)) {
        specimen.fails = {{}, std::string(line.substr(std::min(saying.size(), line.size())))};
    } else if (line != "// expect: full marks") {
        throw InputError(path + R"(: line 1 must be "// expect: full marks", "// expect: less" or )"
                                R"("// expect: less, saying WORDS")");
    }
    return specimen;
}

std::vector<Specimen> read_specimens(const Exercise& exercise) {
    if (!std::filesystem::exists(exercise.solution_file())) {
        throw InputError(exercise.solution_file() + " is missing; a handout cannot be verified");
    }
    const std::string solution = read_answer(exercise.solution_file());
    std::vector<Specimen> all = {
        {&exercise, "starter", read_answer(exercise.starter_file()), exercise.rubric.starter_fails},
        {&exercise, "solution", solution}};
    if (std::filesystem::exists(exercise.mistakes_file())) {
        int number = 0;
        for (const Json& mistake : Json::read(exercise.mistakes_file()).items()) {
            mistake.allow_only({"mistake", "edits", "fails"});
            all.push_back(
                {&exercise, fmt::format("mistake{}", ++number), edited(solution, mistake["edits"]),
                 read_expected_failure(mistake["fails"]), " (" + mistake["mistake"].text() + ")"});
        }
    }
    std::set<std::string> files;
    std::error_code missing;
    for (const auto& file :
         std::filesystem::directory_iterator(exercise.folder + "/answers", missing)) {
        if (file.path().extension() == ".cu" && !file.path().filename().string().starts_with('.')) {
            files.insert(file.path());
        }
    }
    for (const std::string& file : files) all.push_back(read_specimen(exercise, file));
    return all;
}

Verdict mark_specimen(const Specimen& specimen, std::uint64_t seed) {
    const Marks marks = judge(*specimen.exercise, specimen.source, {seed, specimen.file()});
    const std::string details = ", but got:\n" + describe(*specimen.exercise, marks);
    if (!specimen.fails) {
        return {marks.passed(), marks.passed() ? "full marks" : "must get full marks" + details};
    }
    const ExpectedFailure& expected = *specimen.fails;
    const auto is_caught = [&](const Mark& mark) { return fails_saying(mark, expected.saying); };
    const bool caught = expected.aspect ? is_caught(marks.of(*expected.aspect))
                                        : std::ranges::any_of(marks.aspects, is_caught);
    std::string intent = expected.aspect
                             ? fmt::format("'{}'", aspect_names[static_cast<int>(*expected.aspect)])
                             : "a mark";
    if (!expected.saying.empty()) intent += fmt::format(", saying \"{}\"", expected.saying);
    return {caught, caught ? "fails " + intent : "must fail " + intent + details};
}

bool have_same_parameters(const Exercise& one, const Exercise& other) {
    return parameters_of(one) == parameters_of(other);
}

Verdict try_starter_on(const Exercise& owner, const std::vector<const Exercise*>& others,
                       std::uint64_t seed) {
    const Program program(read_answer(owner.starter_file()), "starter.cu", Program::Target::tracer);
    Verdict verdict{true, "gets"};
    for (const Exercise* other : others) {
        const Marks marks = judge(*other, program, {seed});
        verdict.as_intended &= !marks.passed();
        verdict.text += fmt::format("{} {}/{} on {}{}", other == others.front() ? "" : ",",
                                    marks.points(), marks.max_points(), other->name,
                                    marks.passed() ? " (and so gives it away)" : "");
    }
    return verdict;
}

}  // namespace warpbook::exercise
