// Every HIP source gets this first: HIP's own runtime, and what its older releases lack.
#pragma once
#pragma clang system_header

#include <hip/hip_runtime.h>

// It is a keyword now, and the macro breaks the C++ library's attributes.
#if __has_feature(cuda_noinline_keyword)
#undef __noinline__
#endif

#if HIP_VERSION_MAJOR == 5 && HIP_VERSION_MINOR < 7
// These headers leave these functions to device libraries or to a clang that no longer has them.
extern "C" __device__ inline void __atomic_work_item_fence(__cl_mem_fence_flags, __memory_order order,
                                                           __memory_scope scope) {
#define LANESCOPE_FENCE(name)                                                                                \
    (order == __memory_order_acquire   ? __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, name)                      \
     : order == __memory_order_release ? __builtin_amdgcn_fence(__ATOMIC_RELEASE, name)                      \
                                       : __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, name))
    if (scope == __memory_scope_work_group)
        LANESCOPE_FENCE("workgroup");
    else if (scope == __memory_scope_device)
        LANESCOPE_FENCE("agent");
    else
        LANESCOPE_FENCE("");
#undef LANESCOPE_FENCE
}

extern "C" __device__ inline _Float16 __llvm_amdgcn_rcp_f16(_Float16 value) {
    return __builtin_amdgcn_rcph(value);
}
extern "C" __device__ inline auto __llvm_amdgcn_rcp_2f16(_Float16 __attribute__((ext_vector_type(2))) pair)
    -> decltype(pair) {
    return {__builtin_amdgcn_rcph(pair.x), __builtin_amdgcn_rcph(pair.y)};
}
#endif

#if HIP_VERSION_MAJOR < 7
#if !defined(HIP_ENABLE_WARP_SYNC_BUILTINS) || !__has_include(<hip/amd_detail/amd_warp_sync_functions.h>)
#include "warp_sync.h"
#endif
#endif

/// Host code that does not compile is replaced by a call of this, which device code may not make.
struct __lanescope_anything {
    template <typename Type>
    operator Type() const;
};
__lanescope_anything __lanescope_skipped();
