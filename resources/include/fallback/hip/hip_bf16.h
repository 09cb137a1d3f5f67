// ROCm has this header from 5.7. Here its types are clang's own, with the usual operations.
#pragma once
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

using __hip_bfloat16 = __bf16;
struct alignas(4) __hip_bfloat162 {
    __bf16 x, y;
};

#define LANESCOPE_BOTH __host__ __device__ inline
LANESCOPE_BOTH float __bfloat162float(__bf16 value) {
    return value;
}
LANESCOPE_BOTH __bf16 __float2bfloat16(float value) {
    return static_cast<__bf16>(value);
}
LANESCOPE_BOTH float2 __bfloat1622float2(__hip_bfloat162 pair) {
    return make_float2(pair.x, pair.y);
}
LANESCOPE_BOTH __hip_bfloat162 __floats2bfloat162_rn(float x, float y) {
    return {static_cast<__bf16>(x), static_cast<__bf16>(y)};
}
LANESCOPE_BOTH __hip_bfloat162 __float22bfloat162_rn(float2 pair) {
    return __floats2bfloat162_rn(pair.x, pair.y);
}
LANESCOPE_BOTH __hip_bfloat162 __float2bfloat162_rn(float value) {
    return __floats2bfloat162_rn(value, value);
}
LANESCOPE_BOTH unsigned short __bfloat16_as_ushort(__bf16 value) {
    return __builtin_bit_cast(unsigned short, value);
}
LANESCOPE_BOTH __bf16 __ushort_as_bfloat16(unsigned short bits) {
    return __builtin_bit_cast(__bf16, bits);
}
LANESCOPE_BOTH __hip_bfloat162 __bfloat162bfloat162(__bf16 value) {
    return {value, value};
}
LANESCOPE_BOTH float __low2float(__hip_bfloat162 pair) {
    return pair.x;
}
LANESCOPE_BOTH float __high2float(__hip_bfloat162 pair) {
    return pair.y;
}

#define LANESCOPE_ARITHMETIC(name, sign)                                                                     \
    LANESCOPE_BOTH __bf16 name(__bf16 one, __bf16 other) {                                                   \
        return one sign other;                                                                               \
    }                                                                                                        \
    LANESCOPE_BOTH __hip_bfloat162 name##2(__hip_bfloat162 one, __hip_bfloat162 other) {                     \
        return {one.x sign other.x, one.y sign other.y};                                                     \
    }                                                                                                        \
    LANESCOPE_BOTH __hip_bfloat162 operator sign(__hip_bfloat162 one, __hip_bfloat162 other) {               \
        return name##2(one, other);                                                                          \
    }
LANESCOPE_ARITHMETIC(__hadd, +)
LANESCOPE_ARITHMETIC(__hsub, -)
LANESCOPE_ARITHMETIC(__hmul, *)
#undef LANESCOPE_ARITHMETIC
#undef LANESCOPE_BOTH
#define __float2bfloat16_rn __float2bfloat16
