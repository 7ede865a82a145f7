#include "tools/marker/rubric.hpp"

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "tools/marker/runner/trace.hpp"

namespace warpbook::exercise {
namespace {

// Tracing takes about a second for every ten million accesses, and a timed input is held in
// memory several times over.
constexpr Extent largest_traced{1024, 1024};
constexpr Extent largest_counted{2048, 2048};
constexpr Extent largest_timed{8192, 8192};

Extent read_size(const Json& field, Extent largest) {
    const std::string text = field.text();
    Extent size;
    try {
        size = parse_extent(text);
    } catch (const InputError&) {
        field.refuse("must be a size such as \"17x33\"");
    }
    if (size.area() > largest.area()) {
        field.refuse("has more elements than " + to_string(largest));
    }
    return size;
}

Goal read_bound(const Json& field) {
    field.allow_only({"count", "per", "at_least", "at_most", "size", "advice"});
    Goal goal{count_names()[field["count"].one_of(count_names())]};
    if (field.has("per")) {
        goal.per = static_cast<Goal::Per>(
            field["per"].one_of({"call", "element", "ideal", "block", "barrier"}));
    }
    if (field.has("at_least")) {
        goal.at_least = field["at_least"].number();
    }
    if (field.has("at_most")) {
        goal.at_most = field["at_most"].number();
    }
    goal.at_large_size = field.has("size") && field["size"].one_of({"measured", "large"}) == 1;
    if (goal.at_large_size && goal.count.ends_with("_data_bytes")) {
        field.refuse("follows data, which is done only at the measured size");
    }
    if (!goal.at_least && !goal.at_most) {
        field.refuse(R"(needs "at_least" or "at_most")");
    }
    if (goal.per == Goal::Per::ideal && (goal.at_least || ideal_of(goal.count).empty())) {
        field.refuse(R"(is per ideal, so it needs a cost such as global_load_sectors, and only )"
                     R"("at_most")");
    }
    return goal;
}

Goal read_goal(const Json& field, const Rubric& rubric) {
    Goal goal;
    if (field.has("grid_grows")) {
        field.allow_only({"grid_grows", "advice"});
        if (!field["grid_grows"].flag()) field["grid_grows"].refuse("can only be true");
        goal.grid_grows = goal.at_large_size = true;
    } else {
        goal = read_bound(field);
    }
    if (goal.at_large_size && !rubric.large_size) {
        field.refuse(R"(needs a "large_size" in the rubric)");
    }
    if (field.has("advice")) {
        goal.advice = field["advice"].text();
    }
    return goal;
}

}  // namespace

ExpectedFailure read_expected_failure(const Json& field) {
    field.allow_only({"mark", "saying"});
    return {static_cast<Aspect>(field["mark"].one_of({aspect_names.begin(), aspect_names.end()})),
            field["saying"].text()};
}

Rubric read_rubric(const std::string& path) {
    const Json file = Json::read(path);
    file.allow_only({"title", "kind", "order", "problem", "sizes", "measured_size", "large_size",
                     "timed_size", "points", "goals", "starter_fails"});
    const std::vector<std::string> kinds = {"write", "debug", "tune"};

    Rubric rubric;
    rubric.title = file["title"].text();
    rubric.kind = kinds[file["kind"].one_of(kinds)];
    rubric.order = file["order"].integer(0, 1000);
    rubric.problem = file["problem"].text();
    for (const Json& size : file["sizes"].items()) {
        rubric.sizes.push_back(read_size(size, largest_traced));
    }
    if (rubric.sizes.empty()) {
        file["sizes"].refuse("needs at least one size");
    }
    rubric.measured_size = read_size(file["measured_size"], largest_traced);
    if (file.has("large_size")) {
        rubric.large_size = read_size(file["large_size"], largest_counted);
    }
    rubric.timed_size = read_size(file["timed_size"], largest_timed);
    file["points"].allow_only({aspect_names[0], aspect_names[1], aspect_names[2]});
    for (std::size_t i = 0; i < aspect_names.size(); ++i) {
        rubric.points[i] = file["points"][aspect_names[i]].integer(0, 1000);
    }
    for (const Json& goal : file["goals"].items()) {
        rubric.goals.push_back(read_goal(goal, rubric));
    }
    rubric.starter_fails = read_expected_failure(file["starter_fails"]);
    return rubric;
}

}  // namespace warpbook::exercise
