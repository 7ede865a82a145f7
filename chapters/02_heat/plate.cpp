#include "chapters/02_heat/plate.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "common/base/error.hpp"
#include "common/base/random.hpp"
#include "common/base/text.hpp"
#include "common/cuda/memory.hpp"
#include "common/io/image.hpp"

namespace heat {
namespace {

// Positions run from 0 to 1 across the plate.
int cell_at(float position, int cells) {
    return std::clamp(static_cast<int>(static_cast<double>(position) * cells), 0, cells - 1);
}

void add_block(Plate& plate, Point centre, float width, float height, float temperature) {
    const Extent size = plate.size;
    const int left = cell_at(centre.x - width / 2, size.width);
    const int right = cell_at(centre.x + width / 2, size.width);
    const int bottom = cell_at(centre.y + height / 2, size.height);
    for (int y = cell_at(centre.y - height / 2, size.height); y <= bottom; ++y) {
        std::fill_n(&plate.sources[y * size.width + left], right - left + 1, temperature);
    }
}

void add_warm_patch(Plate& plate, Point centre, float radius, float temperature) {
    const Extent size = plate.size;
    for (int y = 0; y < size.height; ++y) {
        const float dy = (y + 0.5f) / size.height - centre.y;
        for (int x = 0; x < size.width; ++x) {
            const float dx = (x + 0.5f) / size.width - centre.x;
            if (dx * dx + dy * dy < radius * radius) {
                plate.temperature[y * size.width + x] = temperature;
            }
        }
    }
}

// Sums of four neighbours must stay far from the largest float.
constexpr float highest_temperature = 1e30f;

Image<float> read_grid(const std::string& path) {
    if (path.empty()) {
        return {};
    }
    Image<float> grid = read_field(path);
    for (std::size_t i = 0; i < grid.pixels.size(); ++i) {
        if (!(std::abs(grid.pixels[i]) <= highest_temperature)) {
            throw InputError(
                "{}: column {}, row {} holds {}; temperatures must be finite and within {}", path,
                i % grid.size.width, i / grid.size.width, grid.pixels[i], highest_temperature);
        }
    }
    return grid;
}

}  // namespace

const Option<std::string> sources_option =
    file_option("--sources FILE", "Fixed temperatures, 0 where free (.npy or an image)");
const Option<std::string> initial_option =
    file_option("--initial FILE", "Starting temperatures (.npy or an image)");

Plate default_plate(Extent size, std::uint64_t seed) {
    constexpr float room_temperature = 0.2f;
    Plate plate{size, std::vector<float>(size.area(), 0.0f),
                std::vector<float>(size.area(), room_temperature)};
    Random random(seed);

    // Each thing gets a square of its own on a 4x4 board, so that none covers another.
    std::array<int, 16> squares{};
    std::iota(squares.begin(), squares.end(), 0);
    for (int i = 15; i > 0; --i) {
        std::swap(squares[i], squares[random.integer(0, i)]);
    }
    const auto somewhere_in = [&](int square, float play) {
        const int column = square % 4;
        const int row = square / 4;
        return Point{(column + 0.5f) / 4 + random.uniform(-play, play),
                     (row + 0.5f) / 4 + random.uniform(-play, play)};
    };

    constexpr int blocks = 8;
    for (int i = 0; i < blocks; ++i) {
        const float width = random.uniform(0.07f, 0.18f);
        const float height = 0.1f / blocks / width;
        const float temperature =
            i % 3 == 2 ? random.uniform(0.001f, 0.02f) : random.uniform(0.7f, 1.0f);
        add_block(plate, somewhere_in(squares[i], 0.03f), width, height, temperature);
    }
    add_warm_patch(plate, somewhere_in(squares[blocks], 0.01f), 0.1f, 0.85f);
    for (int i = 0; i < 14; ++i) {
        add_block(plate, somewhere_in(squares[blocks + 1 + i / 2], 0.11f), 0, 0, 1.0f);
    }
    return plate;
}

Plate read_plate(const std::string& sources_path, const std::string& initial_path) {
    Image<float> sources = read_grid(sources_path);
    Image<float> initial = read_grid(initial_path);
    if (!sources_path.empty() && !initial_path.empty() && sources.size != initial.size) {
        throw InputError("{} is {} but {} is {}; they must be the same size", sources_path,
                         to_string(sources.size), initial_path, to_string(initial.size));
    }
    const Extent size = sources_path.empty() ? initial.size : sources.size;
    sources.pixels.resize(size.area());
    initial.pixels.resize(size.area());
    return {size, std::move(sources.pixels), std::move(initial.pixels)};
}

bool from_files(const Request& request) {
    return request.has(sources_option) || request.has(initial_option);
}

Plate plate_for(const Request& request, Extent usual_size) {
    const Extent size = request.size.value_or(usual_size);
    if (!from_files(request)) {
        // A plate that the card has no room for is refused before the host spends any on it.
        require_device_memory(3 * size.area() * sizeof(float));
        return default_plate(size, request.seed);
    }
    Plate plate = read_plate(request.get(sources_option), request.get(initial_option));
    if (contains(request.typed, "--size") && size != plate.size) {
        throw InputError("--size is {}, but the plate in the file is {}", to_string(size),
                         to_string(plate.size));
    }
    return plate;
}

}  // namespace heat
