// expect: refused
float squared(float x) {
    return x * x;
}
__global__ void square(float* x) {
    *x = squared(*x);  // here
}
int main() {}
