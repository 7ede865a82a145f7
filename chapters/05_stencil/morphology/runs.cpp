#include "chapters/05_stencil/morphology/runs.hpp"

#include <algorithm>
#include <span>

namespace stencil::morphology {
namespace {

// To make a table costs about as much as this many reads for each result.
constexpr int cost_of_table = 6;

// A run takes at most four reads, apart from the few that a last table would have saved. Each
// table may also have one read that lacks a partner.
constexpr int most_runs = (2 * most_pairs - cost_of_table - most_tables) / 4;

struct MaskRun {
    int x = 0;  // of its first place, from the mask's centre
    int y = 0;
    int length = 0;
};

// Row by row, like the offsets.
std::vector<MaskRun> runs_of(const std::vector<int2>& offsets) {
    std::vector<MaskRun> runs;
    for (const int2 offset : offsets) {
        if (runs.empty() || runs.back().y != offset.y ||
            runs.back().x + runs.back().length != offset.x) {
            runs.push_back({offset.x, offset.y, 0});
        }
        ++runs.back().length;
    }
    return runs;
}

// The smallest tile that holds all that these runs reach.
Slice tile_for(std::span<const MaskRun> runs, Extent results) {
    int left = runs.front().x;
    int right = left;
    for (const MaskRun& run : runs) {
        left = std::min(left, run.x);
        right = std::max(right, run.x + run.length - 1);
    }
    Slice slice;
    slice.corner = make_int2(left & ~3, runs.front().y);
    slice.pitch = ceil_div(results.width + right - slice.corner.x, 4) * 4;
    slice.rows = results.height + runs.back().y - runs.front().y;
    return slice;
}

// The length of the table that follows one of `length`, or 0 if it would not repay its cost. It is
// as long as it can be without passing a run that needs more than two reads.
int next_length(const std::vector<MaskRun>& runs, int length) {
    int next = length == 1 ? second_length : 3 * length - 2;
    int saved_reads = 0;
    for (const MaskRun& run : runs) {
        if (run.length > 2 * length && run.length >= second_length) {
            next = std::min(next, (run.length - 1) / 4 * 4 + 1);
        }
    }
    for (const MaskRun& run : runs) {
        if (run.length >= next) {
            saved_reads += ceil_div(run.length, length) - (run.length == next ? 1 : 2);
        }
    }
    return saved_reads > cost_of_table ? next : 0;
}

// Covers each run with stretches of `length`. Its last stretch may overlap the one before.
std::vector<int> reads_for(const std::vector<MaskRun>& runs, int length, const Slice& slice) {
    std::vector<int> reads;
    for (const MaskRun& run : runs) {
        const int first = (run.y - slice.corner.y) * slice.pitch + run.x - slice.corner.x;
        for (int covered = 0; covered < run.length; covered += length) {
            reads.push_back(first + std::min(covered, run.length - length));
        }
    }
    return reads;
}

Slice slice_for(std::vector<MaskRun> runs, Extent results) {
    Slice slice = tile_for(runs, results);
    int pairs = 0;
    for (int before = 1, length = 1; !runs.empty();) {
        Table& table = slice.tables[slice.table_count++];
        table.last = (length - before) / 4;
        table.middle = table.last / 2;
        table.first_row = runs.front().y - slice.corner.y;
        table.rows = results.height + runs.back().y - runs.front().y;

        // This table serves the runs that are too short for the next.
        const int next = next_length(runs, length);
        std::vector<MaskRun> served;
        std::vector<MaskRun> longer;
        for (const MaskRun& run : runs) {
            (next == 0 || run.length < next ? served : longer).push_back(run);
        }
        runs = longer;
        const std::vector<int> reads = reads_for(served, length, slice);
        for (std::size_t i = 0; i < reads.size(); i += 2) {
            slice.pairs[pairs++] = make_ushort2(reads[i], reads[std::min(i + 1, reads.size() - 1)]);
        }
        table.end_pair = pairs;
        before = length;
        length = next;
    }
    return slice;
}

}  // namespace

std::vector<Slice> slices_of(const Step& step, Extent results, int room) {
    const std::vector<MaskRun> runs = runs_of(step.offsets);
    std::vector<Slice> slices;
    for (auto first = runs.begin(); first != runs.end();) {
        // A slice takes as many runs as fit.
        const auto limit = first + std::min<std::ptrdiff_t>(most_runs, runs.end() - first);
        const auto end = std::partition_point(first + 1, limit, [&](const MaskRun& last) {
            const Slice tile = tile_for({&*first, &last + 1}, results);
            return tile.pitch * tile.rows <= room;
        });
        slices.push_back(slice_for({first, end}, results));
        slices.back().is_first = first == runs.begin();
        first = end;
    }
    return slices;
}

}  // namespace stencil::morphology
