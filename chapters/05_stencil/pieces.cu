#include "chapters/05_stencil/pieces.hpp"

namespace stencil {
namespace {

constexpr int square_side = 256;

__global__ void copy_piece(Pixel* piece, Extent size, int pitch, Source in, int left, int top) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < size.width && y < size.height) {
        piece[y * pitch + x] = in.at(left + x, top + y);
    }
}

}  // namespace

DevicePicture cut_out(const Source& in, int left, int top, Extent size) {
    DevicePicture piece(size);
    const dim3 block(32, 8);
    copy_piece<<<grid_for(size, block), block>>>(piece.data(), size, piece.pitch(), in, left, top);
    return piece;
}

Parts squares_of(Extent image) {
    return {ceil_div(image.width, square_side) * ceil_div(image.height, square_side),
            std::size_t{square_side} * square_side};
}

void solve_squares(const Source& in, Pixel* out, Extent mask, int first, int count,
                   const std::function<void(const Source&, Pixel*)>& solve) {
    const int across = ceil_div(in.size.width, square_side);
    while (count > 0) {
        const int columns = min(count, across - first % across);
        const int rows = columns == across ? min(count / across, tallest_piece / square_side) : 1;
        const int left = first % across * square_side;
        const int top = first / across * square_side;
        const int width = min(columns * square_side, in.size.width - left);
        const int height = min(rows * square_side, in.size.height - top);

        const DevicePicture piece = cut_out(in, left - mask.width / 2, top - mask.height / 2,
                                            with_reach({width, height}, mask));
        const DevicePicture result(piece.size());
        solve(piece.source(Border::clamp), result.data());
        const Pixel* middle = result.data() + mask.height / 2 * result.pitch() + mask.width / 2;
        CUDA_CHECK(cudaMemcpy2D(out + top * in.pitch + left, in.pitch, middle, result.pitch(),
                                width, height, cudaMemcpyDeviceToDevice));
        first += columns * rows;
        count -= columns * rows;
    }
}

}  // namespace stencil
