#include "common/exercise/problem.hpp"

#include <map>

#include "common/base/error.hpp"

namespace warpbook::exercise {
namespace {

std::multimap<std::string, MakeCall>& problems() {
    static std::multimap<std::string, MakeCall> all;
    return all;
}

}  // namespace

std::vector<std::uint8_t> Call::copy(const void* data, std::size_t bytes) {
    const auto* first = static_cast<const std::uint8_t*>(data);
    return {first, first + bytes};
}

Call& Call::add(Argument argument) {
    const bool updated = argument.role == Argument::Role::updated;
    if (updated || argument.role == Argument::Role::output) {
        const Shape shape = argument.shape;
        const std::size_t values = Extent{shape.width, shape.height}.area() * shape.channels;
        if (values == 0 || values != argument.count ||
            (updated && argument.given.size() != argument.expected.size())) {
            throw InputError("the problem gives '{}' {} values, but a shape of {}x{}x{}",
                             argument.name, argument.count, shape.width, shape.height,
                             shape.channels);
        }
    }
    arguments_.push_back(std::move(argument));
    return *this;
}

AddProblem::AddProblem(const char* name, MakeCall make) {
    problems().emplace(name, make);
}

MakeCall find_problem(const std::string& name) {
    if (problems().count(name) > 1) {
        throw InputError("two problems are named '{}'; rename one", name);
    }
    if (const auto found = problems().find(name); found != problems().end()) return found->second;
    std::string names;
    for (const auto& problem : problems()) {
        names += " " + problem.first;
    }
    throw InputError("there is no problem '{}'; there are:{}", name, names);
}

}  // namespace warpbook::exercise
