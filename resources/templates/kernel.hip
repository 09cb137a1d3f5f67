#include <hip/hip_runtime.h>

__global__ void halve(int* values) {
    const int item = blockIdx.x * blockDim.x + threadIdx.x;
    if (values[item] % 2 == 0)
        values[item] /= 2;
}
