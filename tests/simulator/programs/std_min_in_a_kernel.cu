// expect: refused
#include <algorithm>
__global__ void least(float* x) {
    x[0] = std::min(x[1], x[2]);  // here
}
int main() {}
