// A whole program, with the headers that such programs have.
#include <hip/hip_runtime.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <numeric>
#include <random>
#include <vector>

__global__ void scale(const int* in, int* out, int count) {
    for (int index = blockIdx.x * blockDim.x + threadIdx.x; index < count; index += blockDim.x * gridDim.x)
        if (const int value = in[index]; value > 0)
            out[index] = value * 12345;
}

int main() {
    std::vector<int> values(1 << 16);
    std::iota(values.begin(), values.end(), -100);
    std::shuffle(values.begin(), values.end(), std::mt19937());
    int* buffer = nullptr;
    const std::size_t bytes = values.size() * sizeof(int);
    if (hipMalloc(&buffer, bytes) != hipSuccess || hipMemcpy(buffer, values.data(), bytes, hipMemcpyHostToDevice) != hipSuccess)
        return 1;
    const auto start = std::chrono::steady_clock::now();
    scale<<<16, 256>>>(buffer, buffer, static_cast<int>(values.size()));
    std::cout << hipDeviceSynchronize() << ' ' << (std::chrono::steady_clock::now() - start).count() << '\n';
}
