// Pointers on the wrong side, and other mistakes that end a run. The argument chooses one.

#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

struct List {
    int* values;
    int* on_host;
};

__device__ int on_device[4];

struct Shape {
    __host__ __device__ virtual int sides() const { return 3; }
};

__global__ void sum_late(int* sum) {
    int total = 0;
    for (int i = 0; i < 300000; ++i) total = total * 5 + i;
    *sum = total;
}

__global__ void add_one(List list) {
    list.values[threadIdx.x] += 1;
}

__global__ void add_one_to(const List* list) {
    list->values[threadIdx.x] += 1;
}

__global__ void count_sides(const Shape* shape, int* sides) {
    *sides = shape->sides();
}

__global__ void overrun(int* values) {
    values[blockIdx.x * blockDim.x + threadIdx.x] = 1;
}

__global__ void overrun_arrays(int reach) {
    __shared__ int cells[4];
    for (int i = -reach; i < reach; ++i) on_device[i] = cells[i] = -1;
    __syncthreads();
    on_device[0] = cells[reach % 4];
}

template <class T>
T* copy_of(const T& value) {
    T* copy = nullptr;
    cudaMalloc(&copy, sizeof value);
    cudaMemcpy(copy, static_cast<const void*>(&value), sizeof value, cudaMemcpyHostToDevice);
    return copy;
}

int main(int /*count*/, char** arguments) {
    const auto is = [&](const char* name) { return strcmp(arguments[1], name) == 0; };
    std::vector<int> host(1 << 20);
    int* device = copy_of(0);
    if (is("argument")) sum_late<<<1, 1>>>(host.data());
    if (is("variable")) sum_late<<<1, 1>>>(on_device);
    if (is("member")) add_one<<<1, 1>>>({host.data(), nullptr});
    if (is("shallow-copy")) add_one_to<<<1, 1>>>(copy_of(List{host.data(), nullptr}));
    if (is("virtual")) count_sides<<<1, 1>>>(copy_of(Shape()), device);
    if (is("overrun")) overrun<<<1 << 14, 1024>>>(device);
    if (is("arrays")) overrun_arrays<<<2, 1>>>(10000);
    if (is("host")) printf("%d", *device);
    if (is("assert")) {
        add_one<<<1, 2000>>>({device, nullptr});
        assert(host[0] == 1);
    }
    if (is("none")) add_one_to<<<1, 1>>>(copy_of(List{device, host.data()}));
    int result = 0;
    const cudaError_t status = cudaMemcpy(&result, device, sizeof result, cudaMemcpyDeviceToHost);
    printf("%s %d %d", cudaGetErrorName(status), result, host[0]);
}
