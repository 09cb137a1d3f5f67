// The operations across lanes that take a mask of the lanes which meet there. A wave's active lanes always
// do, so the mask only picks the lanes of a vote. One of 32 bits, as in CUDA, holds for each half of a wave.
//
// They are templates so that a program's own functions of these names win.
#pragma once

namespace __lanescope {

template <typename Mask>
__device__ inline unsigned long long __lanesIn(Mask mask) {
    return sizeof mask > 4 ? mask : static_cast<unsigned>(mask) * 0x100000001ULL;
}

template <typename Mask, typename... None>
__device__ inline unsigned long long __ballot_sync(Mask mask, int predicate, None...) {
    return __ballot(predicate) & __lanesIn(mask);
}
template <typename Mask, typename... None>
__device__ inline int __any_sync(Mask mask, int predicate, None...) {
    return (__ballot(predicate) & __lanesIn(mask)) != 0;
}
template <typename Mask, typename... None>
__device__ inline int __all_sync(Mask mask, int predicate, None...) {
    return (__ballot(!predicate) & __lanesIn(mask)) == 0;
}

#define LANESCOPE_SHUFFLE(name)                                                                              \
    template <typename Mask, typename Value, typename... Rest>                                               \
    __device__ inline auto name##_sync(Mask, __attribute__((maybe_undef)) Value value, Rest... rest) {       \
        return name(value, rest...);                                                                         \
    }
LANESCOPE_SHUFFLE(__shfl)
LANESCOPE_SHUFFLE(__shfl_up)
LANESCOPE_SHUFFLE(__shfl_down)
LANESCOPE_SHUFFLE(__shfl_xor)
#undef LANESCOPE_SHUFFLE

template <typename... None>
__device__ inline unsigned long long __activemask(None...) {
    return __ballot(true);
}

template <typename... Mask>
__device__ inline void __syncwarp(Mask...) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

template <typename Mask, typename Value, typename... None>
__device__ inline unsigned long long __match_any_sync(Mask mask, Value value, None...) {
    unsigned long long same = 0;
    for (unsigned long long left = __ballot(true); left != 0;) {
        const bool isNext = __shfl(value, __builtin_ctzll(left)) == value;
        const unsigned long long next = __ballot(isNext);
        same = isNext ? next : same;
        left &= ~next & (left - 1);
    }
    return same & __lanesIn(mask);
}

} // namespace __lanescope

using namespace __lanescope;
