// A microbenchmark's results as a table, a chart and files.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "chapters/04_banks/stride/probe.hpp"
#include "common/base/error.hpp"
#include "common/base/table.hpp"
#include "common/display/device_canvas.hpp"
#include "common/draw/chart.hpp"
#include "common/io/csv.hpp"
#include "common/io/npy.hpp"

namespace banks {
namespace {

using namespace warpbook;

std::string source_of_figures() {
    return on_simulator ? "Predictions only: the simulator has no banks to measure."
                        : "Measured on the " + describe_backend() + ".";
}

std::vector<TableRow> rows_of(const Probe::Plan& plan, const std::vector<Curve>& curves) {
    std::vector<TableRow> rows{{plan.setting}};
    for (const int setting : plan.settings) {
        rows.push_back({std::to_string(setting)});
    }
    for (const Curve& curve : curves) {
        rows[0].push_back(curve.rung + " predicted");
        if (!curve.measured.empty()) {
            rows[0].push_back(curve.rung + " measured");
        }
        for (std::size_t i = 0; i < plan.settings.size(); ++i) {
            rows[i + 1].push_back(fmt::format("{}", curve.predicted[i]));
            if (!curve.measured.empty()) {
                rows[i + 1].push_back(fmt::format("{:.2f}", curve.measured[i]));
            }
        }
    }
    return rows;
}

std::vector<RecordedTable> tables_of(const std::string& name, const Probe::Plan& plan,
                                     const std::vector<Curve>& curves) {
    RecordedTable costs{name, fmt::format("{}, in {}", plan.title, plan.cost), {plan.setting}};
    RecordedTable unit{name + "-unit", "What a cost of 1 takes an SM", {"rung", "ns"}};
    for (const int setting : plan.settings) {
        costs.rows.emplace_back(1, Cell(setting));
    }
    for (const Curve& curve : curves) {
        costs.columns.push_back(curve.rung + " predicted");
        costs.columns.push_back(curve.rung + " measured");
        for (std::size_t i = 0; i < plan.settings.size(); ++i) {
            costs.rows[i].emplace_back(curve.predicted[i]);
            costs.rows[i].push_back(curve.measured.empty() ? Cell() : Cell(curve.measured[i]));
        }
        unit.rows.push_back({curve.rung, device_time(curve.baseline_ns)});
    }
    return {costs, unit};
}

void print_table(const Probe::Plan& plan, const std::vector<Curve>& curves) {
    fmt::print("{}, in {}.\n{}\n\n{}", plan.title, plan.cost, source_of_figures(),
               format_table(rows_of(plan, curves), 0));
    for (const Curve& curve : curves) {
        double worst = 0;
        for (std::size_t i = 0; i < curve.measured.size(); ++i) {
            worst = std::max(worst, std::abs(curve.measured[i] / curve.predicted[i] - 1));
        }
        if (!curve.measured.empty()) {
            fmt::print("{}{}: within {:.1f}% of the prediction; 1 is {} ns a load on each SM\n",
                       &curve == curves.data() ? "\n" : "", curve.rung, 100 * worst,
                       format_figure(curve.baseline_ns));
        }
    }
}

void write_table(const std::string& path, const std::vector<TableRow>& rows) {
    CsvWriter csv(path);
    for (const TableRow& row : rows) {
        csv.write_row(row);
    }
    csv.commit();
}

// (rungs, settings, 3): the setting, the prediction, and the measurement or NaN.
void write_numbers(const std::string& path, const Probe::Plan& plan,
                   const std::vector<Curve>& curves) {
    std::vector<double> numbers;
    for (const Curve& curve : curves) {
        for (std::size_t i = 0; i < plan.settings.size(); ++i) {
            numbers.push_back(plan.settings[i]);
            numbers.push_back(curve.predicted[i]);
            numbers.push_back(curve.measured.empty() ? NAN : curve.measured[i]);
        }
    }
    write_npy(path, {curves.size(), plan.settings.size(), 3}, numbers.data());
}

class ChartDemo : public Demo {
public:
    ChartDemo(const Probe& probe, const Options& options) : probe_(probe), options_(options) {
        sweep();
    }

    Selection* selection() override { return nullptr; }
    [[nodiscard]] bool timed() const override { return false; }
    void compute() override {}
    DeviceImage image() override { return picture_.image(); }
    void reset() override { sweep(); }

    void controls(Panel& panel) override {
        panel.text(source_of_figures());
        if (!on_simulator && panel.button("Measure again")) {
            sweep();
        }
    }

private:
    void sweep() { picture_.upload(draw_curves(probe_.plan, probe_.sweep(options_))); }

    const Probe& probe_;
    const Options& options_;
    DeviceCanvas picture_;
};

}  // namespace

Study probe_study(const std::string& name, std::unique_ptr<Probe> (*make)(), std::uint64_t seed) {
    return {name, [=](bool /*quick*/) {
                Options options;
                options.seed = seed;
                const std::unique_ptr<Probe> probe = make();
                return tables_of(name, probe->plan, probe->sweep(options));
            }};
}

Canvas draw_curves(const Probe::Plan& plan, const std::vector<Curve>& curves) {
    constexpr int width = 1024;
    constexpr int heading = 84;
    const int count = static_cast<int>(curves.size());
    const int height = std::max(190, 680 / std::max(count, 1));
    Canvas canvas({width, heading + count * height + 30});
    canvas.text({14, 28}, fmt::format("{}, in {}", plan.title, plan.cost),
                {26, palette::text, Align::left, Face::bold});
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
        if (!curve.measured.empty()) {
            chart.series.push_back({.name = "measured", .mark = Mark::points, .y = curve.measured});
            chart.y.high = std::max(
                35.0, 1.05 * *std::max_element(curve.measured.begin(), curve.measured.end()));
        }
        draw_chart(canvas, area, chart);
        area.y += height;
    }
    canvas.text({width / 2.0f, area.y + 10}, plan.setting_in_full,
                {20, palette::quiet, Align::centre});
    return canvas;
}

void Probe::write_output(const Request& request, const std::string& extension) const {
    const std::string& path = request.options.output;
    const std::vector<Curve> curves = sweep(request.options);
    if (extension == ".png") {
        draw_curves(plan, curves).write_png(path);
    } else if (extension == ".csv") {
        write_table(path, rows_of(plan, curves));
    } else {
        write_numbers(path, plan, curves);
    }
}

std::unique_ptr<Demo> Probe::demo(const Request& request) const {
    return std::make_unique<ChartDemo>(*this, request.options);
}

bool Probe::run_own_mode(const Request& request) const {
    const Options& options = request.options;
    if (options.size) {
        throw InputError(
            "--size goes with --problem magnitude, transpose or matmul: a microbenchmark has one "
            "fixed input");
    }
    if (!options.bench) {
        return false;
    }
    const std::vector<Curve> curves = sweep(options);
    print_table(plan, curves);
    if (!options.output.empty()) {
        write_table(options.output, rows_of(plan, curves));
    }
    return true;
}

}  // namespace banks
