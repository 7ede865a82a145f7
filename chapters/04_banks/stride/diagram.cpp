#include <fmt/core.h>

#include <algorithm>

#include "chapters/04_banks/stride/problem.hpp"

namespace banks::stride {
namespace {

using warpsim::warp_lanes;

constexpr Extent picture_size{1280, 800};
constexpr float left = 112;
constexpr float span = 1152;
constexpr float box_height = 34;
constexpr float lanes_top = 150;
constexpr float banks_top = 342;
constexpr float words_top = banks_top + box_height + 8;
constexpr float words_height = 384;

class Diagram {
public:
    Diagram(const Access& access, int step)
        : access_(access), request_(access.request()), schedule_(access.schedule()), step_(step) {}

    Canvas draw() {
        draw_code();
        draw_verdict();
        draw_banks();
        // The chosen wavefront goes last, so that its lines lie on top.
        for (const bool lit : {false, true}) {
            for (int lane = 0; lane < warp_lanes; ++lane) {
                if (is_lit(schedule_.wavefront_of[lane]) == lit) {
                    draw_lane(lane);
                }
            }
        }
        draw_margin();
        return std::move(canvas_);
    }

private:
    [[nodiscard]] int bank_count() const { return static_cast<int>(access_.banks); }
    [[nodiscard]] bool is_lit(int wavefront) const { return step_ == 0 || step_ == wavefront + 1; }

    static Rect column(int place, int count, float top, float height) {
        const float width = span / count;
        return {left + place * width + 1, top, width - 2, height};
    }

    // The rows share the room, but the chosen one always stays large enough to read.
    [[nodiscard]] Rect word_box(int bank, int wavefront) const {
        constexpr int full = 38;
        const int chosen = step_ > 0 ? 1 : 0;
        const int others = std::max(schedule_.wavefronts - chosen, 1);
        const int usual = std::min<int>(full, (words_height - chosen * full) / others);
        const int pushed = step_ > 0 && wavefront >= step_ ? full - usual : 0;
        const int height = wavefront + 1 == step_ ? full : usual;
        return column(bank, bank_count(), words_top + wavefront * usual + pushed,
                      height - (height > 20 ? 2 : 1));
    }

    void write_number(Rect box, int number, Colour colour) {
        const std::string digits = std::to_string(number);
        TextStyle style{std::min(23.0f, box.height + 2), colour, Align::centre, Face::bold};
        while (text_width(digits, style) > box.width - 2) {
            --style.size;
        }
        canvas_.text(box.centre(), digits, style);
    }

    void draw_box(Rect box, int number, int wavefront) {
        const bool lit = is_lit(wavefront);
        canvas_.fill(box, palette::panel);
        canvas_.fill(box, palette::series(wavefront).faded(lit ? 1 : 0.25f));
        write_number(box, number, lit ? palette::margin : palette::quiet);
    }

    void draw_code() {
        canvas_.text({20, 34}, access_.declaration(),
                     {30, palette::quiet, Align::left, Face::mono});
        TextStyle style{40, palette::text, Align::left, Face::mono};
        while (text_width(access_.statement(), style) > 780) {
            --style.size;
        }
        canvas_.text({20, 78}, access_.statement(), style);
        canvas_.text(
            {20, 120},
            fmt::format("x, y: threadIdx in the first warp of a {0}x{0} block", access_.side),
            {22, palette::quiet});
    }

    void draw_verdict() {
        const int count = schedule_.wavefronts;
        const bool conflict = count > schedule_.ideal;
        const float right = left + span;
        canvas_.text({right, 38},
                     step_ > 0 ? fmt::format("wavefront {} of {}", step_, count)
                               : fmt::format("{} wavefront{}", count, count == 1 ? "" : "s"),
                     {44, palette::text, Align::right, Face::bold});
        canvas_.text({right, 82},
                     conflict ? fmt::format("{}-way conflict; {} would do", schedule_.degree,
                                            schedule_.ideal)
                              : "no conflict",
                     {30, conflict ? palette::warning : palette::series(2), Align::right});
        if (schedule_.group_lanes < warp_lanes) {
            canvas_.text({right, 120},
                         fmt::format("served {} lanes at a time", schedule_.group_lanes),
                         {22, palette::quiet, Align::right});
        }
    }

    void draw_banks() {
        for (int bank = 0; bank < bank_count(); ++bank) {
            const Rect box = column(bank, bank_count(), banks_top, box_height);
            canvas_.fill(box, palette::grid);
            write_number(box, bank, palette::text);
            canvas_.fill(column(bank, bank_count(), words_top, words_height), palette::panel);
        }
        for (int lane = schedule_.group_lanes; lane < warp_lanes; lane += schedule_.group_lanes) {
            canvas_.fill({left + span * lane / warp_lanes - 1, lanes_top - 12, 2, box_height + 24},
                         palette::text);
        }
    }

    // Its box, the words that it touches, and a line to the middle of their banks.
    void draw_lane(int lane) {
        const int wavefront = schedule_.wavefront_of[lane];
        const int first = static_cast<int>(request_.address[lane] / warpsim::bank_bytes);
        const int words = std::max(1, request_.width / warpsim::bank_bytes);
        for (int word = first; word < first + words; ++word) {
            draw_box(word_box(word % bank_count(), wavefront), word, wavefront);
        }
        const Rect box = column(lane, warp_lanes, lanes_top, box_height);
        const Point end{left + span * (first % bank_count() + words / 2.0f) / bank_count(),
                        banks_top - 5};
        const bool lit = is_lit(wavefront);
        const Colour colour = palette::series(wavefront).faded(lit ? 1 : 0.18f);
        canvas_.line({box.centre().x, box.bottom()}, end, colour, lit ? 3 : 2);
        if (lit) {
            canvas_.disc(end, 5, colour);
        }
        draw_box(box, lane, wavefront);
    }

    void draw_margin() {
        const TextStyle style{26, palette::quiet};
        canvas_.text({20, lanes_top + box_height / 2}, "lane", style);
        canvas_.text({20, banks_top + box_height / 2}, "bank", style);
        canvas_.text({20, words_top + 14}, "wave-", {22, palette::quiet});
        canvas_.text({20, words_top + 36}, "front", {22, palette::quiet});
        canvas_.text({left + span / 2, words_top + words_height + 15},
                     "the 4-byte words that each bank serves, one a wavefront",
                     {22, palette::quiet, Align::centre});
        for (int wavefront = 0; wavefront < schedule_.wavefronts; ++wavefront) {
            const Rect row = word_box(0, wavefront);
            const Colour colour = palette::series(wavefront).faded(is_lit(wavefront) ? 1 : 0.4f);
            write_number({left - 30, row.y, 26, row.height}, wavefront + 1, colour);
        }
    }

    Access access_;
    warpsim::WarpRequest request_;
    warpsim::BankSchedule schedule_;
    int step_;
    Canvas canvas_{picture_size, palette::margin};
};

}  // namespace

Canvas draw_access(const Access& access, int step) {
    return Diagram(access, step).draw();
}

}  // namespace banks::stride
