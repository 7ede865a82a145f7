// Launch limits, and the API calls that are about kernels.

#include <algorithm>
#include <map>
#include <mutex>
#include <warpsim/api.hpp>

#include "observer.hpp"
#include "status.hpp"
#include "workers.hpp"

extern "C" {
alignas(1024) __thread unsigned char __warpsim_dynamic_shared[warpsim::limits::shared_bytes_opt_in];
}

namespace warpsim {
namespace {

std::mutex launch_mutex;

// The dynamic shared memory that cudaFuncSetAttribute has allowed each kernel.
std::map<const void*, int>& allowances() {
    static auto& by_kernel = *new std::map<const void*, int>;
    return by_kernel;
}

size_t shared_limit(const void* kernel, size_t static_bytes = 0) {
    if (const auto found = allowances().find(kernel); found != allowances().end()) {
        return std::min<size_t>(found->second, limits::shared_bytes_opt_in - static_bytes);
    }
    int limit = limits::shared_bytes - static_bytes;
    if (kernel == nullptr) {
        // Its arguments chose this kernel, so any of the allowances may be its own.
        for (const auto& [other, bytes] : allowances()) {
            limit = std::max(limit, bytes);
        }
    }
    return limit;
}

bool within(dim3 size, unsigned width, unsigned height, unsigned depth) {
    return size.x >= 1 && size.y >= 1 && size.z >= 1 && size.x <= width && size.y <= height &&
           size.z <= depth;
}

uint64_t volume(dim3 size) {
    return uint64_t{size.x} * size.y * size.z;
}

bool is_valid(const Launch& launch) {
    return within(launch.grid, limits::grid_width, limits::grid_height, limits::grid_height) &&
           within(launch.block, limits::threads_per_block, limits::threads_per_block,
                  limits::block_depth) &&
           volume(launch.block) <=
               std::min<unsigned>(launch.most_threads, limits::threads_per_block) &&
           launch.shared_bytes <= shared_limit(launch.kernel, launch.static_shared_bytes);
}

}  // namespace

void run(const Launch& launch) {
    if (Scheduler::active() != nullptr) {
        fail_launch(cudaErrorNotSupported, launch.site,
                    "a launch from inside a kernel (dynamic parallelism) is not simulated");
    }
    const std::lock_guard lock(launch_mutex);
    if (require(is_valid(launch)) != cudaSuccess) {
        observer->refused(launch);
        return;
    }
    // Claims are long enough to keep neighbouring blocks on one core, and short enough to even out.
    const uint64_t blocks = volume(launch.grid);
    Job job{launch, blocks, std::max<uint64_t>(1, blocks / limits::os_threads() / 16)};
    if (launch.interpret != nullptr) {
        job.error = launch.interpret(launch);
    } else {
        const DeviceWork work(nullptr, nullptr);
        run_on_all_cores(job);
        observer->ran_unseen();
    }

    // A block size beyond __launch_bounds__ is a refused launch, not a failed device.
    if (record(job.error) != cudaSuccess && job.error != cudaErrorInvalidValue) {
        set_sticky_error(job.error);
    }
}

void* dynamic_shared_memory() {
    return __warpsim_dynamic_shared;
}

}  // namespace warpsim

using namespace warpsim;

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
    if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout) {
        return require(value >= -1 && value <= 100);
    }
    const cudaError_t error =
        require(kernel != nullptr && value >= 0 && value <= limits::shared_bytes_opt_in);
    if (error == cudaSuccess) {
        const std::lock_guard lock(launch_mutex);
        allowances()[kernel] = value;
    }
    return error;
}

cudaError_t cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache /*preference*/) {
    return require(kernel != nullptr, cudaErrorInvalidDeviceFunction);
}

// Registers and static shared memory are unknown to the simulator, and do not count.
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                          int block_size, size_t shared_bytes) {
    if (kernel == nullptr || block_size < 1) {
        return record(cudaErrorInvalidValue);
    }
    const std::lock_guard lock(launch_mutex);
    if (block_size > limits::threads_per_block || shared_bytes > shared_limit(kernel)) {
        return answer(blocks, 0);
    }
    const int warps = (block_size + warpSize - 1) / warpSize;
    const int by_threads = limits::threads_per_multiprocessor / warpSize / warps;
    const int by_memory =
        limits::shared_bytes_per_multiprocessor / (shared_bytes + limits::shared_bytes_reserved);
    return answer(blocks, std::min({by_threads, by_memory, limits::blocks_per_multiprocessor}));
}
