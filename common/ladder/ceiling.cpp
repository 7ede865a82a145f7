#include "common/ladder/ceiling.hpp"

#include <fmt/core.h>

#include <memory>

#include "common/cuda/buffer.hpp"
#include "common/cuda/grid.hpp"

namespace warpbook {
namespace {

constexpr unsigned pattern = 0x9e3779b1;  // odd, so that every word changes the sum

struct Buffers {
    std::size_t bytes = 0;
    DeviceBuffer<char> source;
    DeviceBuffer<char> target;
    DeviceBuffer<unsigned> sum;
};

// A ceiling that skipped some bytes would look too high, so it is verified like any rung: by the
// sum of the words that it wrote, or else of those that it read.
std::string verify_sum(Buffers& buffers) {
    add_up_words(buffers.target.data(), buffers.target.bytes(), buffers.sum.data());
    const unsigned expected = static_cast<unsigned>(buffers.bytes / sizeof(unsigned)) * pattern;
    const unsigned actual = buffers.sum.download()[0];
    return actual == expected ? "" : fmt::format("words sum to {}, not {}", actual, expected);
}

Entry make_ceiling(const char* name, const char* idea, std::size_t bytes, bool reads, bool writes,
                   const std::function<void(Buffers&)>& move) {
    const auto buffers = std::make_shared<Buffers>();
    buffers->bytes = ceil_div(bytes, 16) * 16;
    Entry entry{name, idea, Kind::ceiling};
    entry.prepare = [=]() -> Run {
        *buffers = {buffers->bytes, {}, {}, DeviceBuffer<unsigned>(1)};
        buffers->sum.fill_bytes(0);
        if (reads) {
            buffers->source = DeviceBuffer<char>(buffers->bytes);
            fill_words(buffers->source.data(), buffers->bytes, pattern);
        }
        if (writes) {
            buffers->target = DeviceBuffer<char>(buffers->bytes);
            buffers->target.poison();
        }
        return [=] { move(*buffers); };
    };
    entry.verify = [=] { return verify_sum(*buffers); };
    return entry;
}

}  // namespace

Entry copy_ceiling(std::size_t bytes, int times) {
    return make_ceiling(
        "copy", "read and write as many bytes", bytes, true, true, [times](Buffers& buffers) {
            int done = 0;
            do {
                copy_words(buffers.target.data(), buffers.source.data(), buffers.bytes);
            } while (++done < times);
        });
}

Entry read_ceiling(std::size_t bytes) {
    return make_ceiling("read", "read as many bytes", bytes, true, false, [](Buffers& buffers) {
        add_up_words(buffers.source.data(), buffers.bytes, buffers.sum.data());
    });
}

Entry write_ceiling(std::size_t bytes) {
    return make_ceiling("write", "write as many bytes", bytes, false, true, [](Buffers& buffers) {
        fill_words(buffers.target.data(), buffers.bytes, pattern);
    });
}

}  // namespace warpbook
