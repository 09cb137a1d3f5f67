// Every CUDA source gets this first. The names that differ from HIP's only by their prefix are macros of the
// command line; here are the usual others.
#pragma once

#define HIP_DISABLE_WARP_SYNC_BUILTINS // which insist on masks of 64 bits
// CUDA lacks some of these for floats, so its programs define their own. Those win over a template.
#define atomicAdd __hipAtomicAdd
#define atomicMax __hipAtomicMax
#define atomicMin __hipAtomicMin
#include "../hip_prelude.h"
#undef atomicAdd
#undef atomicMax
#undef atomicMin
#include "../warp_sync.h"

#define __CUDACC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0
#define CUDA_VERSION 12000
#define CUDART_VERSION 12000
#define CUDARTAPI
#define cudaDeviceProp hipDeviceProp_t
#define cudaError hipError_t
#define cudaHostAllocDefault hipHostMallocDefault
#define cudaHostAllocMapped hipHostMallocMapped
#define cudaHostAllocPortable hipHostMallocPortable
#define cudaHostAllocWriteCombined hipHostMallocWriteCombined
#define cudaDevAttrMultiProcessorCount hipDeviceAttributeMultiprocessorCount
#define cudaThreadSynchronize hipDeviceSynchronize
#define cudaThreadExit hipDeviceReset
#define __trap __builtin_trap
#define __grid_constant__

// Newer headers have these two, which then win.
template <typename Value, typename... None>
hipError_t hipMallocHost(Value** pointer, size_t size, None...) {
    return hipHostMalloc(pointer, size);
}

template <typename Value, typename... None>
hipError_t hipHostAlloc(Value** pointer, size_t size, unsigned flags, None...) {
    return hipHostMalloc(pointer, size, flags);
}

#define LANESCOPE_ATOMIC(name)                                                                               \
    template <typename Value, typename Given>                                                                \
    __device__ inline auto atomic##name(Value* pointer, Given value)                                         \
        -> decltype(__hipAtomic##name(pointer, value)) {                                                     \
        return __hipAtomic##name(pointer, value);                                                            \
    }
LANESCOPE_ATOMIC(Add)
LANESCOPE_ATOMIC(Max)
LANESCOPE_ATOMIC(Min)
#undef LANESCOPE_ATOMIC

// Hints to NVIDIA's caches.
#define LANESCOPE_ACCESS(hint)                                                                               \
    template <typename Value>                                                                                \
    __device__ inline Value __ld##hint(const Value* pointer) {                                               \
        return *pointer;                                                                                     \
    }                                                                                                        \
    template <typename Value, typename Given>                                                                \
    __device__ inline void __st##hint(Value* pointer, Given value) {                                         \
        *pointer = value;                                                                                    \
    }
LANESCOPE_ACCESS(cg)
LANESCOPE_ACCESS(cs)
#undef LANESCOPE_ACCESS

// An atomic operation of the whole device is also one of the block.
#define atomicAdd_block atomicAdd
#define atomicCAS_block atomicCAS
#define atomicExch_block atomicExch
#define atomicMax_block atomicMax
#define atomicMin_block atomicMin
#define atomicOr_block atomicOr
