#include "tracer.hpp"

#include <cstring>

#include "checker.hpp"
#include "follower.hpp"
#include "report/sums.hpp"

namespace warpsim::trace {
namespace {

using engine::address_of;
using engine::Form;
using Mode = Settings::Mode;

// After Ctrl-C, the blocks that were checked are counted for at most this long.
constexpr long long last_count_nanoseconds = 1'000'000'000;

}  // namespace

// For one launch, an allocation takes the name and the elements of the parameter that points to
// it. Returns the regions as they were.
std::vector<Region> Tracer::name_arguments(const engine::Task& task) {
    const engine::Version& version = task.unit[Form::written];
    const auto* const* arguments = static_cast<const char* const*>(task.launch.closure);
    std::vector<Region> before;
    for (const ir::PointerParameter& parameter :
         version.debug.pointers_of(version.module.functions.at(task.kernel))) {
        const void* target = nullptr;
        std::memcpy(static_cast<void*>(&target), arguments[parameter.parameter] + parameter.offset,
                    sizeof target);
        Region* region = program_.memory.near(address_of(target));
        if (region == nullptr) {
            findings_.suspect_parameter(parameter, address_of(target));
        } else if (region->start == address_of(target) && region->shape.element_bytes == 0 &&
                   std::ranges::count(before, region->start, &Region::start) == 0) {
            before.push_back(
                {.start = region->start, .name = std::exchange(region->name, parameter.name)});
            region->shape.element_bytes = parameter.element_bytes;
        }
    }
    return before;
}

void Tracer::add_to_report(LaunchReport launch, Counter& counter) {
    launch.blocks_traced = counter.blocks_counted;
    launch.tally = counter.tally;
    launch.estimated =
        launch.blocks_traced != 0 && launch.blocks_traced < launch.blocks && !launch.stopped;
    const double scale =
        launch.estimated ? static_cast<double>(launch.blocks) / launch.blocks_traced : 1;
    size_t index = report_.launches.size();
    if (index >= most_listed_launches) {
        index =
            merged_
                .try_emplace(launch.kernel + ' ' + launch.file + ' ' + std::to_string(launch.line),
                             index)
                .first->second;
    }
    if (index == report_.launches.size()) {
        report_.launches.push_back(std::move(launch));
    } else {
        report::add_launches(report_.launches[index], launch);
    }
    for (auto& [id, line] : counter.lines) {
        line.file = program_.line(id).file;
        line.line = program_.line(id).line;
        report::add_line(report_.launches[index].lines, line, scale);
        report::add_counts(report_.launches[index].totals, line.counts, scale);
    }
}

// Leaves the task as the second run is to do it.
cudaError_t Tracer::check(engine::Task& task, const Pass::Setting& setting) {
    task.form = Form::written;
    Checker checker(setting, program_.memory, work());
    cudaError_t error = cudaSuccess;
    {
        engine::Machine machine(program_, task, checker);
        error = machine.run();
        task.blocks = machine.blocks_begun();
    }
    checker.undo();
    for (const Footprint& footprint : work().footprints) {
        const Region* region = program_.memory.find(footprint.region);
        if (region != nullptr && region->host_can_use()) {
            tell_watch("kernel " + work().kernel + " shares " + region->name +
                       " with the host: it is managed, mapped or pinned memory");
        }
    }
    // There is no need to wait for an endless loop twice.
    task.step_limit = checker.met_step_limit ? std::min<std::uint64_t>(task.step_limit, 1'000'000)
                                             : task.step_limit;
    return error;
}

cudaError_t Tracer::check_and_count(engine::Task task, LaunchReport& launch) {
    const Sample sample(task.blocks, settings_.sample);
    long long deadline = 0;

    const auto goes_on = [&](std::uint64_t block) {
        progress_.show(launch.kernel, launches_, is_counting_, block, launch.blocks);
        if (interruption == 0 || !is_counting_) return interruption == 0;
        deadline = deadline != 0 ? deadline : __warpsim_clock() + last_count_nanoseconds;
        return __warpsim_clock() < deadline;
    };
    task.step_limit = settings_.limit;
    if (settings_.mode == Mode::skip) task.blocks = 0;
    const bool checks = settings_.mode == Mode::check || settings_.mode == Mode::follow;
    cudaError_t error =
        checks ? check(task, {&findings_, sample, task.step_limit, goes_on}) : cudaSuccess;

    task.form = Form::optimised;
    task.follows_data = launch.follows_data = settings_.mode == Mode::follow;
    const Pass::Setting setting{error == cudaSuccess ? &findings_ : nullptr, sample,
                                task.step_limit, goes_on};
    const std::unique_ptr<Counter> counter =
        task.follows_data ? std::make_unique<Follower>(setting, launch.grid, checks)
                          : std::make_unique<Counter>(setting, launch.grid, checks);
    is_counting_ = true;
    const cudaError_t second_error = engine::Machine(program_, task, *counter).run();
    is_counting_ = false;
    error = error != cudaSuccess ? error : second_error;
    launch.stopped = error != cudaSuccess;
    add_to_report(launch, *counter);
    return error;
}

cudaError_t Tracer::interpret(const engine::Task& task) {
    const Launch& given = task.launch;
    LaunchReport launch;
    launch.kernel = given.name;
    launch.file = program_.line(program_.line_id({given.site.file, given.site.line})).file;
    launch.line = given.site.line;
    launch.grid = engine::extent_of(given.grid);
    launch.block = engine::extent_of(given.block);
    launch.dynamic_shared_bytes = given.shared_bytes;
    launch.blocks = task.blocks;
    ++launches_;
    is_launching = true;
    work().kernel = launch.kernel;
    findings_.begin_launch(launch);
    const std::vector<Region> renamed = name_arguments(task);

    const cudaError_t error = check_and_count(task, launch);

    for (const Region& before : renamed) {
        if (Region* region = program_.memory.find(before.start)) {
            region->name = before.name;
            region->shape = {};
        }
    }
    findings_.end_launch(failed_calls_.has_unread());
    progress_.hide();
    is_launching = false;
    if (interruption != 0) give_up_(interruption);
    return error;
}

const Report& Tracer::report() {
    host_checker_.report(failed_calls_);
    if (interruption != 0)
        findings_.note(0, "the program was interrupted, so this report is only of what had run");
    return report_;
}

}  // namespace warpsim::trace
