// Enough of HIP for a simple kernel, where ROCm is not installed. Only device code is compiled, so the
// host's functions are declared and no more.
#pragma once

#include <assert.h>
#include <stddef.h>
#include <stdint.h>

#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __forceinline__ inline __attribute__((always_inline))
#define __launch_bounds__(most, ...) __attribute__((amdgpu_flat_work_group_size(1, most)))
#define __LANESCOPE_INLINE __device__ inline __attribute__((always_inline))

#define __LANESCOPE_VECTORS(name, T)                                                                         \
    struct name##2 {                                                                                         \
        T x, y;                                                                                              \
    };                                                                                                       \
    struct name##3 {                                                                                         \
        T x, y, z;                                                                                           \
    };                                                                                                       \
    struct name##4 {                                                                                         \
        T x, y, z, w;                                                                                        \
    };                                                                                                       \
    __host__ __device__ inline name##2 make_##name##2(T x, T y) {                                            \
        return {x, y};                                                                                       \
    }                                                                                                        \
    __host__ __device__ inline name##3 make_##name##3(T x, T y, T z) {                                       \
        return {x, y, z};                                                                                    \
    }                                                                                                        \
    __host__ __device__ inline name##4 make_##name##4(T x, T y, T z, T w) {                                  \
        return {x, y, z, w};                                                                                 \
    }
__LANESCOPE_VECTORS(int, int)
__LANESCOPE_VECTORS(uint, unsigned)
__LANESCOPE_VECTORS(float, float)
__LANESCOPE_VECTORS(double, double)

struct dim3 {
    unsigned x, y, z;
    __host__ __device__ constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};

#define __LANESCOPE_AXIS(axis, value)                                                                        \
    __declspec(property(get = get_##axis)) unsigned axis;                                                    \
    static __LANESCOPE_INLINE unsigned get_##axis() {                                                        \
        return value(axis);                                                                                  \
    }
#define __LANESCOPE_AXES(name, value)                                                                        \
    struct __lanescope_##name {                                                                              \
        __LANESCOPE_AXIS(x, value) __LANESCOPE_AXIS(y, value) __LANESCOPE_AXIS(z, value)                     \
    };                                                                                                       \
    extern const __device__ __attribute__((weak)) __lanescope_##name name;
#define __LANESCOPE_THREAD(axis) __builtin_amdgcn_workitem_id_##axis()
#define __LANESCOPE_BLOCK(axis) __builtin_amdgcn_workgroup_id_##axis()
#define __LANESCOPE_SIZE(axis) __builtin_amdgcn_workgroup_size_##axis()
#define __LANESCOPE_GRID(axis) (__builtin_amdgcn_grid_size_##axis() / __LANESCOPE_SIZE(axis))
__LANESCOPE_AXES(threadIdx, __LANESCOPE_THREAD)
__LANESCOPE_AXES(blockIdx, __LANESCOPE_BLOCK)
__LANESCOPE_AXES(blockDim, __LANESCOPE_SIZE)
__LANESCOPE_AXES(gridDim, __LANESCOPE_GRID)
#define hipThreadIdx_x threadIdx.x
#define hipBlockIdx_x blockIdx.x
#define hipBlockDim_x blockDim.x
#define hipGridDim_x gridDim.x
#if __has_builtin(__builtin_amdgcn_wavefrontsize)
#define warpSize ((int)__builtin_amdgcn_wavefrontsize())
#else
#define warpSize __AMDGCN_WAVEFRONT_SIZE
#endif

__LANESCOPE_INLINE void __threadfence() {
    __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent");
}
__LANESCOPE_INLINE void __syncthreads() {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

__LANESCOPE_INLINE unsigned __lane_id() {
    return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0));
}
__LANESCOPE_INLINE unsigned long long __ballot(int vote) {
#if __has_builtin(__builtin_amdgcn_ballot_w64)
    return __builtin_amdgcn_ballot_w64(vote != 0);
#else
    return __builtin_amdgcn_uicmp(vote, 0, /*not equal*/ 33);
#endif
}
__LANESCOPE_INLINE unsigned long long __activemask() {
    return __ballot(1);
}
__LANESCOPE_INLINE int __any(int vote) {
    return __ballot(vote) != 0;
}
__LANESCOPE_INLINE int __all(int vote) {
    return __ballot(!vote) == 0;
}
template <typename T>
__LANESCOPE_INLINE T __shfl(T value, int lane, int width = warpSize) {
    const int from = (lane & (width - 1)) + (__lane_id() & ~(width - 1));
    return __builtin_bit_cast(T, __builtin_amdgcn_ds_bpermute(from << 2, __builtin_bit_cast(int, value)));
}
template <typename T>
__LANESCOPE_INLINE T __shfl_xor(T value, int mask, int width = warpSize) {
    const int own = __lane_id() & (width - 1);
    return __shfl(value, (own ^ mask) < width ? own ^ mask : own, width);
}
template <typename T>
__LANESCOPE_INLINE T __shfl_down(T value, int distance, int width = warpSize) {
    const int own = __lane_id() & (width - 1);
    return __shfl(value, own + distance < width ? own + distance : own, width);
}
template <typename T>
__LANESCOPE_INLINE T __shfl_up(T value, int distance, int width = warpSize) {
    const int own = __lane_id() & (width - 1);
    return __shfl(value, own >= distance ? own - distance : own, width);
}

#define __LANESCOPE_ATOMIC(name, builtin)                                                                    \
    template <typename T, typename V>                                                                        \
    __LANESCOPE_INLINE T name(T* place, V value) {                                                           \
        return builtin(place, (T)value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);                         \
    }
__LANESCOPE_ATOMIC(atomicAdd, __hip_atomic_fetch_add)
__LANESCOPE_ATOMIC(atomicSub, __hip_atomic_fetch_sub)
__LANESCOPE_ATOMIC(atomicAnd, __hip_atomic_fetch_and)
__LANESCOPE_ATOMIC(atomicOr, __hip_atomic_fetch_or)
__LANESCOPE_ATOMIC(atomicXor, __hip_atomic_fetch_xor)
__LANESCOPE_ATOMIC(atomicMin, __hip_atomic_fetch_min)
__LANESCOPE_ATOMIC(atomicMax, __hip_atomic_fetch_max)
__LANESCOPE_ATOMIC(atomicExch, __hip_atomic_exchange)
template <typename T, typename U, typename V>
__LANESCOPE_INLINE T atomicCAS(T* place, U expected, V value) {
    T seen = expected;
    __hip_atomic_compare_exchange_strong(place, &seen, (T)value, __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                                         __HIP_MEMORY_SCOPE_AGENT);
    return seen;
}

template <typename T, typename U>
__LANESCOPE_INLINE auto min(T one, U other) {
    return other < one ? other : one;
}
template <typename T, typename U>
__LANESCOPE_INLINE auto max(T one, U other) {
    return one < other ? other : one;
}
__LANESCOPE_INLINE unsigned __popc(unsigned bits) {
    return __builtin_popcount(bits);
}
__LANESCOPE_INLINE unsigned __popcll(unsigned long long bits) {
    return __builtin_popcountll(bits);
}
__LANESCOPE_INLINE unsigned __ffs(int bits) {
    return __builtin_ffs(bits);
}
__LANESCOPE_INLINE unsigned __ffsll(long long bits) {
    return __builtin_ffsll(bits);
}
__LANESCOPE_INLINE int __clz(int bits) {
    return bits == 0 ? 32 : __builtin_clz(bits);
}
__LANESCOPE_INLINE int abs(int x) {
    return __builtin_abs(x);
}
__LANESCOPE_INLINE double sqrt(double x) {
    return __builtin_sqrt(x);
}
__LANESCOPE_INLINE double fabs(double x) {
    return __builtin_fabs(x);
}
__LANESCOPE_INLINE float fminf(float x, float y) {
    return __builtin_fminf(x, y);
}
__LANESCOPE_INLINE float fmaxf(float x, float y) {
    return __builtin_fmaxf(x, y);
}
__LANESCOPE_INLINE float fmaf(float x, float y, float z) {
    return __builtin_fmaf(x, y, z);
}
#define __LANESCOPE_UNARY(name)                                                                              \
    __LANESCOPE_INLINE float name(float x) {                                                                 \
        return __builtin_##name(x);                                                                          \
    }
__LANESCOPE_UNARY(sqrtf)
__LANESCOPE_UNARY(fabsf)
__LANESCOPE_UNARY(floorf)
__LANESCOPE_UNARY(ceilf)
__LANESCOPE_UNARY(expf)
__LANESCOPE_UNARY(logf)
__LANESCOPE_UNARY(sinf)
__LANESCOPE_UNARY(cosf)
__LANESCOPE_INLINE float rsqrtf(float x) {
    return __builtin_amdgcn_rsqf(x);
}
extern "C" __LANESCOPE_INLINE void __assert_fail(const char*, const char*, unsigned, const char*) {
    __builtin_trap();
}
extern "C" __device__ int printf(const char*, ...);
extern "C" __device__ void* malloc(size_t);
extern "C" __device__ void free(void*);

enum hipError_t { hipSuccess };
enum hipMemcpyKind {
    hipMemcpyHostToDevice,
    hipMemcpyDeviceToHost,
    hipMemcpyDeviceToDevice,
    hipMemcpyDefault
};
typedef struct ihipStream_t* hipStream_t;
template <typename T>
hipError_t hipMalloc(T** place, size_t size);
template <typename T>
hipError_t hipMallocManaged(T** place, size_t size);
typedef struct ihipEvent_t* hipEvent_t;
hipError_t hipEventCreate(hipEvent_t* event);
hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream = 0);
hipError_t hipEventSynchronize(hipEvent_t event);
hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop);
hipError_t hipEventDestroy(hipEvent_t event);
hipError_t hipFree(void* place);
hipError_t hipMemcpy(void* to, const void* from, size_t size, hipMemcpyKind kind);
hipError_t hipMemset(void* place, int value, size_t size);
hipError_t hipDeviceSynchronize();
hipError_t hipGetLastError();
const char* hipGetErrorString(hipError_t error);
extern "C" hipError_t hipConfigureCall(dim3 grid, dim3 block, size_t shared = 0, hipStream_t stream = 0);
extern "C" hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared = 0,
                                                 hipStream_t stream = 0);
#define hipLaunchKernelGGL(kernel, grid, block, shared, stream, ...)                                         \
    kernel<<<grid, block, shared, stream>>>(__VA_ARGS__)
