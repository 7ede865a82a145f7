#include <fmt/core.h>

#include <algorithm>
#include <csetjmp>
#include <cstdio>
#include <exception>
#include <vector>

#include "common/io/decoders.hpp"

// clang-format off: jpeglib.h needs <cstdio> before it, and jerror.h needs jpeglib.h
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

namespace warpbook {
namespace {

// A file of several scans is unpacked whole before its first row is known, at two bytes a sample.
// This admits every RGB picture within the pixel limit.
constexpr std::uint64_t max_coefficient_bytes = max_area * 3 * sizeof(JCOEF);

// Each scan is a pass over the whole picture, however few bytes it has. Encoders write about ten.
constexpr int max_scans = 100;

// Rewrites a row in place. Adobe's programs store the light that each ink leaves, and say so with a
// marker; others store the ink.
void cmyk_to_rgb(std::vector<std::uint8_t>& row, bool adobe) {
    const auto light = [&](unsigned sample) { return adobe ? sample : 255 - sample; };
    for (std::size_t pixel = 0; pixel < row.size(); pixel += 4) {
        for (std::size_t i = pixel; i < pixel + 3; ++i) {
            row[i] = (light(row[i]) * light(row[pixel + 3]) + 127) / 255;
        }
        row[pixel + 3] = 255;  // the sink takes a fourth sample for alpha
    }
}

class JpegDecoder {
public:
    explicit JpegDecoder(InputFile& file) : file_(file), buffer_(1 << 16) {
        jpeg_.err = jpeg_std_error(&errors_);
        jpeg_.client_data = this;
        errors_.error_exit = on_error;
        errors_.emit_message = on_message;
        progress_.progress_monitor = on_progress;
        source_.init_source = source_.term_source = [](j_decompress_ptr) {};
        source_.fill_input_buffer = refill;
        source_.skip_input_data = skip_bytes;
        source_.resync_to_restart = jpeg_resync_to_restart;
    }
    JpegDecoder(const JpegDecoder&) = delete;
    JpegDecoder& operator=(const JpegDecoder&) = delete;
    ~JpegDecoder() { jpeg_destroy_decompress(&jpeg_); }

    void decode(PixelSink& sink) {
        run([&] {
            jpeg_create_decompress(&jpeg_);
            jpeg_.src = &source_;
            jpeg_.progress = &progress_;
            jpeg_save_markers(&jpeg_, JPEG_APP0 + 1, 0xffff);
            jpeg_read_header(&jpeg_, TRUE);
        });
        const Raster raster{.width = jpeg_.image_width,
                            .height = jpeg_.image_height,
                            .channels = jpeg_.num_components,
                            .orientation = orientation()};
        require_readable_size(file_, raster.width, raster.height);
        if (jpeg_.out_color_space == JCS_UNKNOWN) {
            file_.refuse(
                fmt::format("it is a JPEG of {} channels, not 1, 3 or 4", raster.channels));
        }
        const bool one_scan = !jpeg_has_multiple_scans(&jpeg_);
        require_plausible(one_scan);
        end_marker_optional_ = one_scan && !jpeg_.arith_code;

        run([&] { jpeg_start_decompress(&jpeg_); });
        sink.begin(raster);
        std::vector<std::uint8_t> row(raster.width * raster.channels);
        for (std::size_t y = 0; y < raster.height; ++y) {
            JSAMPROW samples = row.data();
            run([&] { jpeg_read_scanlines(&jpeg_, &samples, 1); });
            if (raster.channels == 4) cmyk_to_rgb(row, jpeg_.saw_Adobe_marker);
            sink.put({.y = y, .count = raster.width}, row.data());
        }
    }

private:
    [[nodiscard]] int orientation() const {
        for (jpeg_saved_marker_ptr marker = jpeg_.marker_list; marker; marker = marker->next) {
            const std::string_view data(reinterpret_cast<char*>(marker->data), marker->data_length);
            if (data.starts_with("Exif")) return exif_orientation(data);
        }
        return 1;
    }

    void require_plausible(bool one_scan) const {
        std::uint64_t blocks = 0;
        for (int i = 0; i < jpeg_.num_components; ++i) {
            const jpeg_component_info& channel = jpeg_.comp_info[i];
            blocks += std::uint64_t{channel.width_in_blocks} * channel.height_in_blocks;
        }
        if (!one_scan && blocks * sizeof(JBLOCK) > max_coefficient_bytes) {
            file_.refuse(
                fmt::format("it is too large: a progressive JPEG may take {} MiB to unpack; save "
                            "it as baseline",
                            max_coefficient_bytes >> 20));
        }
        // Huffman coding spends at least a bit on each block.
        if (!jpeg_.arith_code) file_.require(0, blocks / 8);
    }

    // libjpeg is C, so no exception may pass through it. callback() catches one and jumps back to
    // run(), which throws it again. `calls` must hold no objects with destructors.
    template <class Calls>
    void run(Calls calls) {
        if (setjmp(jump_) != 0) std::rethrow_exception(thrown_);
        calls();
    }

    template <class Info, class Work>
    static void callback(Info* info, Work work) {
        JpegDecoder& self = *static_cast<JpegDecoder*>(info->client_data);
        try {
            work(self);
            return;
        } catch (...) {
            self.thrown_ = std::current_exception();
        }
        std::longjmp(self.jump_, 1);
    }

    static void on_error(j_common_ptr info) {
        callback(info, [&](const JpegDecoder& self) {
            if (self.ran_out_) self.file_.require(self.offset_, 1);
            char message[JMSG_LENGTH_MAX];
            info->err->format_message(info, message);
            const int code = info->err->msg_code;
            const bool rare = code == JERR_BAD_PRECISION || code == JERR_SOF_UNSUPPORTED ||
                              code == JERR_IMAGE_TOO_BIG;
            self.file_.refuse(
                rare ? fmt::format("it is a kind of JPEG that is not read: {}", message)
                     : fmt::format("it is a damaged JPEG: {}", message));
        });
    }

    // After most warnings libjpeg would make up the pixels that it lacks. These four leave the
    // picture whole, and cameras and phones do cause them.
    static void on_message(j_common_ptr info, int level) {
        const int code = info->err->msg_code;
        const bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR ||
                              code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL;
        if (level < 0 && !harmless) on_error(info);
    }

    static void on_progress(j_common_ptr info) {
        callback(info, [](const JpegDecoder& self) {
            if (self.jpeg_.input_scan_number <= max_scans) return;
            self.file_.refuse(fmt::format("it is a JPEG of more than {} scans", max_scans));
        });
    }

    static boolean refill(j_decompress_ptr info) {
        callback(info, [](JpegDecoder& self) { self.read_more(); });
        return TRUE;
    }

    void read_more() {
        std::size_t count = 2;
        if (offset_ >= file_.size() && end_marker_optional_) {
            // Supply the marker. If pixels are missing too, libjpeg warns, and that is an error.
            ran_out_ = true;
            buffer_[0] = 0xff;
            buffer_[1] = JPEG_EOI;
        } else {
            file_.require(offset_, 1);
            count = std::min<std::uint64_t>(buffer_.size(), file_.size() - offset_);
            file_.read(offset_, buffer_.data(), count);
            offset_ += count;
        }
        source_.next_input_byte = buffer_.data();
        source_.bytes_in_buffer = count;
    }

    static void skip_bytes(j_decompress_ptr info, long count) {
        if (count <= 0) return;
        const std::size_t buffered = std::min<std::size_t>(count, info->src->bytes_in_buffer);
        info->src->next_input_byte += buffered;
        info->src->bytes_in_buffer -= buffered;
        static_cast<JpegDecoder*>(info->client_data)->offset_ += count - buffered;
    }

    InputFile& file_;
    std::vector<std::uint8_t> buffer_;
    std::uint64_t offset_ = 0;
    bool end_marker_optional_ = false;
    bool ran_out_ = false;
    jpeg_decompress_struct jpeg_ = {};
    jpeg_error_mgr errors_ = {};
    jpeg_source_mgr source_ = {};
    jpeg_progress_mgr progress_ = {};
    std::jmp_buf jump_ = {};
    std::exception_ptr thrown_;
};

}  // namespace

void decode_jpeg(InputFile& file, PixelSink& sink) {
    JpegDecoder(file).decode(sink);
}

}  // namespace warpbook
