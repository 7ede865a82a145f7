#include "common/io/png_writer.hpp"

#include <fmt/core.h>

#include <new>

#include "common/base/error.hpp"
#include "common/io/output_file.hpp"
#include "common/io/png_calls.hpp"

namespace warpbook {
namespace {

void write_bytes(png_structp png, png_bytep bytes, std::size_t count) {
    auto* file = static_cast<OutputFile*>(png_get_io_ptr(png));
    PngCalls::callback(png, [&] { file->write(bytes, count); });
}

void flush_at_commit(png_structp /*png*/) {}

}  // namespace

struct PngWriter::State {
    explicit State(const std::string& target) : path(target), file(target) {}
    ~State() { png_destroy_write_struct(&png, &info); }

    [[noreturn]] void fail(const std::string& cause) const {
        throw Failure("cannot write '{}': {}", path, cause);
    }

    template <class Calls>
    void run(Calls work) {
        if (!calls.run(png, work)) fail(calls.message());
    }

    std::string path;
    OutputFile file;
    PngCalls calls;
    png_structp png = nullptr;
    png_infop info = nullptr;
    std::size_t row_bytes = 0;
    int rows_left = 0;
};

PngWriter::PngWriter(const std::string& path, Extent size, int channels)
    : state_(std::make_unique<State>(path)) {
    State& state = *state_;
    if (size.width < 1 || size.height < 1 || (channels != 1 && channels != 3)) {
        state.fail(
            fmt::format("no picture is {}x{} with {} channels", size.width, size.height, channels));
    }
    state.row_bytes = static_cast<std::size_t>(size.width) * channels;
    state.rows_left = size.height;
    state.png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &state.calls, PngCalls::on_error,
                                        PngCalls::on_warning);
    state.info = png_create_info_struct(state.png);
    if (state.info == nullptr) throw std::bad_alloc();
    state.run([&] {
        png_set_write_fn(state.png, &state.file, write_bytes, flush_at_commit);
        png_set_user_limits(state.png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        // By default libpng tries five filters on every row and compresses hard, which takes far
        // longer than the kernel that made the picture.
        png_set_filter(state.png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
        png_set_compression_level(state.png, 1);
        png_set_IHDR(state.png, state.info, size.width, size.height, 8,
                     channels == 1 ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                     PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        png_write_info(state.png, state.info);
    });
}

PngWriter::~PngWriter() = default;

void PngWriter::write_rows(const std::uint8_t* rows, int count) {
    State& state = *state_;
    if (count < 0 || count > state.rows_left) state.fail("more rows than the picture has");
    state.run([&] {
        for (int row = 0; row < count; ++row)
            png_write_row(state.png, rows + row * state.row_bytes);
    });
    state.rows_left -= count;
}

void PngWriter::commit() {
    State& state = *state_;
    if (state.rows_left > 0) state.fail(fmt::format("{} rows are missing", state.rows_left));
    state.run([&] { png_write_end(state.png, nullptr); });
    state.file.commit();
}

void write_png(const std::string& path, Extent size, int channels, const std::uint8_t* pixels) {
    PngWriter writer(path, size, channels);
    writer.write_rows(pixels, size.height);
    writer.commit();
}

}  // namespace warpbook
