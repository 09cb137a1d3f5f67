// Loops over the 64 lanes are compiled once for each width of the host's vectors, and chosen at run time.
#pragma once

#include <cstdint>

namespace lanescope::exec {

enum class HostVectors : std::uint8_t { Baseline, Avx2, Avx512 };

#ifdef __x86_64__
#define LANESCOPE_AVX2 [[gnu::flatten, gnu::target("avx2,fma,bmi,bmi2,lzcnt,popcnt")]]
#define LANESCOPE_AVX512                                                                                     \
    [[gnu::flatten, gnu::target("avx512f,avx512vl,avx512bw,avx512dq,fma,bmi,bmi2,lzcnt,popcnt")]]

inline HostVectors hostVectors() {
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") || !__builtin_cpu_supports("bmi2"))
        return HostVectors::Baseline;
    return __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
                   __builtin_cpu_supports("avx512dq")
               ? HostVectors::Avx512
               : HostVectors::Avx2;
}
#else
#define LANESCOPE_AVX2
#define LANESCOPE_AVX512

inline HostVectors hostVectors() {
    return HostVectors::Baseline;
}
#endif

template <typename Loop, typename Result, typename... Arguments>
struct CompiledLoop {
    static Result baseline(Arguments... arguments) { return Loop::run(arguments...); }
    LANESCOPE_AVX2 static Result avx2(Arguments... arguments) { return Loop::run(arguments...); }
    LANESCOPE_AVX512 static Result avx512(Arguments... arguments) { return Loop::run(arguments...); }
};

/// `Loop::run`, which has to be always inlined, as compiled for this host.
template <typename Loop, typename Result, typename... Arguments>
auto forHost(Result (*)(Arguments...)) {
    using Compiled = CompiledLoop<Loop, Result, Arguments...>;
    switch (hostVectors()) {
    case HostVectors::Avx512: return &Compiled::avx512;
    case HostVectors::Avx2: return &Compiled::avx2;
    default: return &Compiled::baseline;
    }
}

template <typename Loop>
auto forHost() {
    return forHost<Loop>(decltype(&Loop::run){});
}

} // namespace lanescope::exec
