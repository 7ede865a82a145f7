// A microbenchmark's results as a table, a chart and files.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "chapters/04_banks/probe/probe.hpp"
#include "common/base/error.hpp"
#include "common/base/table.hpp"
#include "common/draw/chart.hpp"
#include "common/io/csv.hpp"
#include "common/io/npy.hpp"

namespace banks::probe {
namespace {

std::vector<TableRow> rows_of(const Plan& plan, const std::vector<Curve>& curves) {
    std::vector<TableRow> rows{{plan.setting}};
    for (const int setting : plan.settings) {
        rows.push_back({std::to_string(setting)});
    }
    const auto add_column = [&](std::string heading, const std::vector<double>& costs, int digits) {
        rows[0].push_back(std::move(heading));
        for (std::size_t i = 0; i < costs.size(); ++i) {
            rows[i + 1].push_back(fmt::format("{:.{}f}", costs[i], digits));
        }
    };
    for (const Curve& curve : curves) {
        add_column(curve.rung + " predicted", curve.predicted, 0);
        if (!on_simulator) add_column(curve.rung + " measured", curve.measured, 2);
    }
    return rows;
}

// The sweep of every rung, for the results file. The second table is the baseline's nanoseconds.
Study study(const Plan& plan, std::uint64_t seed) {
    const std::string name = "banks-" + plan.name;
    const auto measure = [&plan, name, seed](bool /*quick*/) {
        RecordedTable costs{name, plan.title, {plan.setting}};
        RecordedTable unit{name + "-unit", "What a cost of 1 takes an SM", {"rung", "ns"}};
        for (const int setting : plan.settings) {
            costs.rows.emplace_back(1, Cell(setting));
        }
        for (const Curve& curve : sweep(plan, "", seed)) {
            costs.columns.push_back(curve.rung + " predicted");
            costs.columns.push_back(curve.rung + " measured");
            for (std::size_t i = 0; i < plan.settings.size(); ++i) {
                costs.rows[i].emplace_back(curve.predicted[i]);
                costs.rows[i].push_back(device_time(curve.measured[i]));
            }
            unit.rows.push_back({curve.rung, device_time(curve.baseline_ns)});
        }
        return std::vector{costs, unit};
    };
    return {name, measure};
}

void print_table(const Plan& plan, const std::vector<Curve>& curves) {
    fmt::print("{}.\n{}\n\n{}", plan.title, source_of_figures(),
               format_table(rows_of(plan, curves), 0));
    if (on_simulator) return;
    fmt::print("\n");
    for (const Curve& curve : curves) {
        double worst = 0;
        for (std::size_t i = 0; i < curve.measured.size(); ++i) {
            worst = std::max(worst, std::abs(curve.measured[i] / curve.predicted[i] - 1));
        }
        fmt::print("{}: within {:.1f}% of the prediction; 1 is {} ns a load on each SM\n",
                   curve.rung, 100 * worst, format_figure(curve.baseline_ns));
    }
}

void save(const Plan& plan, const std::vector<Curve>& curves, const Request& request) {
    if (request.format == "png") {
        draw_curves(plan, curves).write_png(request.output);
    } else if (request.format == "csv") {
        write_csv(request.output, rows_of(plan, curves));
    } else {
        std::vector<double> numbers;
        for (const Curve& curve : curves) {
            for (std::size_t i = 0; i < plan.settings.size(); ++i) {
                numbers.insert(numbers.end(),
                               {1.0 * plan.settings[i], curve.predicted[i], curve.measured[i]});
            }
        }
        write_npy(request.output, {curves.size(), plan.settings.size(), 3}, numbers.data());
    }
}

void check(const Request& request) {
    if (request.explain) {
        request.note_unused({"--size"}, "a microbenchmark has one fixed input");
    } else if (request.size) {
        throw InputError(
            "--size goes with --problem magnitude, transpose or matmul: a microbenchmark has one "
            "fixed input");
    }
    if (!request.check) {
        request.note_unused({"--seed"}, "the cost of a load does not depend on the data");
    }
}

// A study takes neither --variant nor --output, so a plain --bench is answered here.
bool report(const Plan& plan, const Request& request) {
    const bool as_study =
        request.all || request.quick || !request.bench_case.empty() || !request.json.empty();
    if (!request.bench || as_study || request.prefers_recording()) return false;
    const std::vector<Curve> curves = sweep(plan, request.variant, request.seed);
    print_table(plan, curves);
    if (!request.output.empty()) save(plan, curves, request);
    return true;
}

}  // namespace

std::string source_of_figures() {
    return on_simulator ? "Predictions only: the simulator has no banks to measure."
                        : "Measured on the " + describe_backend() + ".";
}

Canvas draw_curves(const Plan& plan, const std::vector<Curve>& curves) {
    constexpr int width = 1024;
    constexpr int heading = 84;
    const int count = static_cast<int>(curves.size());
    const int height = std::max(190, 680 / std::max(count, 1));
    Canvas canvas({width, heading + count * height + 30});
    canvas.text({14, 28}, plan.title, {26, palette::text, Align::left, Face::bold});
    canvas.text({14, 62}, source_of_figures(), {20, palette::accent});

    // The settings stand side by side, whatever the gaps between them.
    Axis settings;
    Axis costs{.high = 35};
    for (std::size_t i = 0; i < plan.settings.size(); ++i) {
        settings.ticks.push_back({static_cast<double>(i), std::to_string(plan.settings[i])});
    }
    for (int cost = 0; cost <= 32; cost += 8) {
        costs.ticks.push_back({static_cast<double>(cost), std::to_string(cost)});
    }
    Rect area{0, heading, width, static_cast<float>(height)};
    for (const Curve& curve : curves) {
        Chart chart{.x = settings, .y = costs, .text_size = 17};
        chart.y.title = curve.rung;
        chart.series.push_back({.name = "predicted", .y = curve.predicted});
        if (!on_simulator) {
            chart.series.push_back({.name = "measured", .mark = Mark::points, .y = curve.measured});
            chart.y.high = std::max(35.0, 1.05 * *std::ranges::max_element(curve.measured));
        }
        draw_chart(canvas, area, chart);
        area.y += height;
    }
    canvas.text({width / 2.0f, area.y + 10}, plan.setting_in_full,
                {20, palette::quiet, Align::centre});
    return canvas;
}

// A sweep has no single time to set beside the other problems', so it has a study and no cases.
Problem problem(const Plan& plan, std::vector<Entry> rungs, decltype(Problem::demo) demo) {
    const auto write = [&plan](const Request& request) {
        save(plan, sweep(plan, request.variant, request.seed), request);
        return true;
    };
    return {.name = plan.name,
            .rungs = std::move(rungs),
            .trial = [&plan](const Request& request) { return make_trial(plan, request.seed); },
            .check = check,
            .demo = std::move(demo),
            .report = [&plan](const Request& request) { return report(plan, request); },
            .write = write,
            .studies = [&plan](std::uint64_t seed) { return std::vector{study(plan, seed)}; }};
}

}  // namespace banks::probe
