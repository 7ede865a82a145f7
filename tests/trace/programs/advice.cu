// Each kernel makes one mistake, on however many lines, and must get one finding.

struct Sphere {
    float x, y, z, radius, red, green, blue;
};
struct Record {
    int digits[4];
    int count;
};

__device__ int mutex;
__constant__ Sphere fixed[39];

__device__ float depth(const Sphere& sphere) {
    return sphere.z;
}

__global__ void past_the_spheres(const Sphere* spheres, float* out) {
    out[threadIdx.x] = depth(spheres[threadIdx.x]);
}

__global__ void past_the_constants(float* out) {
    out[threadIdx.x] = fixed[threadIdx.x].radius;
}

__global__ void past_the_row(float* out) {
    __shared__ int bins[4][8];
    bins[threadIdx.y][threadIdx.x] = 0;
    __syncthreads();
    if (threadIdx.y == 1) out[threadIdx.x] = atomicAdd(&bins[1][threadIdx.x + 1], 1);
}

__global__ void past_the_member(Record* records) {
    records[0].digits[threadIdx.x] = 1;
}

__global__ void past_the_window(float* out, int n) {
    float window[3] = {};
    for (int i = 0; i <= n; ++i) window[i] = out[i];
    out[8] = window[1];
}

__global__ void unrolled_last_warp(float* out) {
    __shared__ volatile float cells[64];
    const int me = threadIdx.x;
    cells[me] = 1;
    __syncthreads();
    if (me >= 32) return;
    cells[me] += cells[me + 32];
    cells[me] += cells[me + 16];
    cells[me] += cells[me + 8];
    cells[me] += cells[me + 4];
    if (me == 0) *out = cells[0];
}

__global__ void lock_without_fence(float* out) {
    while (atomicCAS(&mutex, 0, 1) != 0) {
    }
    const float sum = out[0];
    out[0] = sum + 1;
    out[1] += 2;
    atomicExch(&mutex, 0);
}

__global__ void count_in_one_warp(float* out) {
    out[0] += 1;
}

__global__ void neighbour_without_barrier(float* out) {
    __shared__ float cells[64];
    cells[threadIdx.x] = 1;
    out[threadIdx.x] = cells[(threadIdx.x + 1) % 64];
}

__global__ void four_neighbours(float* out) {
    __shared__ float cells[64];
    cells[threadIdx.x] = 1;
    float sum = cells[threadIdx.x ^ 32];
    sum += cells[threadIdx.x ^ 33];
    sum += cells[threadIdx.x ^ 1];
    out[threadIdx.x] = sum;
}

__global__ void partial_sums_of_a_short_warp(float* out) {
    __shared__ float partial[2];
    float sum = 1;
    for (int gap = 16; gap > 0; gap /= 2) sum += __shfl_down_sync(0xffffffff, sum, gap);
    if (threadIdx.x % 32 == 0) partial[threadIdx.x / 32] = sum;
    __syncthreads();
    if (threadIdx.x == 0) *out = partial[0] + partial[1];
}

int main() {
    Sphere* spheres = nullptr;
    float* out = nullptr;
    cudaMalloc(&spheres, 39 * sizeof(Sphere));
    cudaMalloc(&out, 4096);
    cudaMemset(spheres, 0, 39 * sizeof(Sphere));
    cudaMemset(out, 0, 4096);
    past_the_spheres<<<1, 40>>>(spheres, out);
    past_the_constants<<<1, 40>>>(out);
    past_the_row<<<1, dim3(8, 4)>>>(out);
    past_the_member<<<1, 5>>>(reinterpret_cast<Record*>(out));
    past_the_window<<<1, 1>>>(out, 3);
    unrolled_last_warp<<<1, 64>>>(out);
    lock_without_fence<<<2, 40>>>(out);
    count_in_one_warp<<<1, 32>>>(out);
    four_neighbours<<<1, 64>>>(out);
    partial_sums_of_a_short_warp<<<1, 40>>>(out);
    neighbour_without_barrier<<<1, 64>>>(out);
}
