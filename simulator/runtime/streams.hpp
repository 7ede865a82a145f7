#pragma once

// What the rest of the runtime needs of streams.

#include <cstdint>
#include <warpsim/api_types.hpp>

namespace warpsim {

struct Stream {
    // CUDA calls the default stream "legacy". It and the blocking streams wait for each other.
    enum class Kind { legacy, per_thread, blocking, non_blocking };

    Kind kind = Kind::legacy;
    std::uint64_t number = 0;  // In the order of making. No two streams have the same.
};

// Fails unless the stream exists and the device works. The next two take only such a stream.
cudaError_t check_stream(cudaStream_t stream);
Stream stream_of(cudaStream_t stream);
void wait_for(cudaStream_t stream);

void wait_for_device();

}  // namespace warpsim
