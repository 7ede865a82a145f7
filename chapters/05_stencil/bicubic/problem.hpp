#pragma once

#include "chapters/05_stencil/bicubic/job.hpp"
#include "chapters/05_stencil/operation.hpp"

namespace stencil::bicubic {

inline constexpr std::size_t max_table_bytes = std::size_t{8} << 30;

// The size of a table for this image. Throws InputError if it is past the limit.
std::size_t table_bytes(Extent size, int channels);

// Each side times the scale, rounded, and at least 1. Throws InputError for a scale that is not
// positive and finite, or a result past max_area.
Extent zoomed_size(Extent size, double scale);

// `gradient` or `coefficients`.
class Table : public Computation {
public:
    Table(GreyImage image, const Settings& settings);

    [[nodiscard]] std::string description() const override;
    [[nodiscard]] warpbook::Work work() const override;
    std::vector<warpbook::Entry> entries() override;
    warpbook::Entry ceiling() override;
    void reset() override { table_.poison(); }
    std::string verify() override;
    [[nodiscard]] const DevicePicture& input() const override { return in_; }
    [[nodiscard]] const warpbook::DeviceBuffer<float>& output() const { return table_; }
    warpbook::DeviceImage result() override;
    void save(const std::string& path, const std::string& extension) override;

private:
    void save_csv(const std::string& path) const;

    GreyImage image_;
    warpbook::DeviceBuffer<float> table_;  // first, so that its limit is met before any allocation
    DevicePicture in_;
    TableJob job_;
    warpbook::DeviceBuffer<uchar4> picture_;
    std::vector<float> expected_;
};

class Zoom : public Computation {
public:
    Zoom(GreyImage image, const Settings& settings);

    [[nodiscard]] std::string description() const override;
    [[nodiscard]] warpbook::Work work() const override;
    std::vector<warpbook::Entry> entries() override;
    warpbook::Entry ceiling() override;
    void reset() override { out_.poison(); }
    std::string verify() override;
    [[nodiscard]] const DevicePicture& input() const override { return in_; }
    [[nodiscard]] const DevicePicture& output() const { return out_; }
    warpbook::DeviceImage result() override { return out_.image(); }

private:
    GreyImage image_;
    double scale_;
    DevicePicture in_;
    DevicePicture out_;
    warpbook::DeviceBuffer<Place> columns_;
    warpbook::DeviceBuffer<Place> rows_;
    ZoomJob job_;
    std::vector<Pixel> expected_;
};

}  // namespace stencil::bicubic
