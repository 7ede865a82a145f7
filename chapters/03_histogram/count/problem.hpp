#pragma once

#include "chapters/03_histogram/count/job.hpp"
#include "common/cuda/buffer.hpp"
#include "common/draw/chart.hpp"
#include "common/io/image.hpp"
#include "common/ladder/problem.hpp"

namespace histogram::count {

// An image on the host, of bytes or of floats.
struct Input {
    std::string name;  // the pattern's, or the file's
    Samples samples;

    [[nodiscard]] bool floats() const { return samples.index() == 1; }
    [[nodiscard]] Extent size() const;
    [[nodiscard]] const void* data() const;
    [[nodiscard]] std::size_t bytes() const {
        return size().area() * (floats() ? sizeof(float) : 1);
    }

    // "504x501 bytes, picture"
    [[nodiscard]] std::string description() const;
};

// An image and its bins on the device, and the job that points at them.
class DeviceInput {
public:
    // Only allocates. The pixels start `offset` pixels into their allocation.
    DeviceInput(Extent size, bool floats, int offset = 0)
        : pixel_bytes_(floats ? sizeof(float) : sizeof(Byte)),
          skipped_bytes_(offset * pixel_bytes_),
          memory_(skipped_bytes_ + size.area() * pixel_bytes_) {
        const Byte* first = memory_.data() + skipped_bytes_;
        job = {size, floats ? nullptr : first,
               floats ? reinterpret_cast<const float*>(first) : nullptr, bins.data()};
    }

    explicit DeviceInput(const Input& input, int offset = 0)
        : DeviceInput(input.size(), input.floats(), offset) {
        upload(input.data());
    }

    DeviceInput(const DeviceInput&) = delete;  // entries point at the job
    DeviceInput& operator=(const DeviceInput&) = delete;

    void upload(const void* pixels) {
        memory_.upload(static_cast<const Byte*>(pixels), bytes(), skipped_bytes_);
    }

    [[nodiscard]] std::size_t bytes() const { return job.size.area() * pixel_bytes_; }

    DeviceBuffer<Count> bins{bin_count};
    Job job;

private:
    std::size_t pixel_bytes_;
    std::size_t skipped_bytes_;
    DeviceBuffer<Byte> memory_;
};

inline const std::vector<std::string> pattern_names{"picture", "random", "constant"};

// As floats, each pixel gains a fraction, so the counts are those of the bytes.
Input built_in_input(const std::string& pattern, Extent size, std::uint64_t seed,
                     bool floats = false);

Input read_input(const std::string& path);

// The request's input, and a pattern of the size and type that it asks for.
Input input_for(const Request& request);
Input pattern_for(const Request& request, const std::string& pattern);

// The 256 counts, computed on the CPU.
std::vector<Count> reference(const Input& input);

// The pixels start `offset` pixels into their allocation, which spoils their alignment.
std::unique_ptr<Trial> make_trial(Input input, int offset = 0);
std::unique_ptr<Demo> make_demo(const Request& request, bool live);

// A bar for each bin, and their running sum, scaled so that it ends level with the tallest bar.
Chart chart_of(const std::vector<Count>& counts, const std::string& title);

// The text of --timeline: one whole call of a rung, step by step on the host's clock. It shows what
// the context costs only if nothing has used the device yet. Throws Failure if a count is wrong.
std::string timeline_report(const Input& input, const std::string& variant);

// The same steps with the default rung, for the results file.
RecordedTable timeline_table(const Input& input);

Problem problem();

}  // namespace histogram::count
