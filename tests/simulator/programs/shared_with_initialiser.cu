// expect: refused
__global__ void count(int* out) {
    __shared__ int bins[256] = {0};  // here
    *out = bins[threadIdx.x];
}
int main() {}
