#include "common/exercise/problem.hpp"

#include <dlfcn.h>

#include <map>
#include <mutex>
#include <utility>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "tools/marker/problem_module.hpp"

namespace warpbook::exercise {
namespace {

using Problems = std::multimap<std::string, MakeCall>;

// Where each AddProblem goes, as the marker starts or as a module is loaded.
Problems& added_problems() {
    static Problems added;
    return added;
}

// With "", the marker's own.
Problems problems_of(const std::string& module_file) {
    static std::mutex mutex;
    static std::map<std::string, Problems> loaded;
    const std::scoped_lock lock(mutex);
    if (loaded.empty()) loaded[""] = std::exchange(added_problems(), {});
    if (!loaded.contains(module_file)) {
        if (dlopen(module_file.c_str(), RTLD_NOW) == nullptr) throw InputError(dlerror());
        loaded[module_file] = std::exchange(added_problems(), {});
    }
    return loaded[module_file];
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
    added_problems().emplace(name, make);
}

std::string name_in_module(const std::string& module_file, const std::string& problem) {
    return module_file + '\n' + problem;
}

std::vector<std::string> problems_in_module(const std::string& module_file) {
    return mapped(problems_of(module_file), [](const auto& problem) { return problem.first; });
}

std::vector<std::string> built_in_problems() {
    return problems_in_module("");
}

MakeCall find_problem(const std::string& name) {
    const std::size_t cut = name.rfind('\n');
    const std::string module_file = cut == name.npos ? "" : name.substr(0, cut);
    const std::string problem = name.substr(cut + 1);
    const Problems problems = problems_of(module_file);
    if (problems.count(problem) > 1) {
        throw InputError("two problems are named '{}'; rename one", problem);
    }
    if (const auto found = problems.find(problem); found != problems.end()) return found->second;
    throw InputError("there is no problem '{}' in a problem.cpp that compiles; the course has: {}",
                     problem, listed(built_in_problems()));
}

}  // namespace warpbook::exercise
