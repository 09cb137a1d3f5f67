// The expressions of which generated kernels are made: single operations, and the idioms that a back end
// looks for.
//
// A pattern is IR in which `[...]` is an instruction that stands for its result. `$T` is the type that is
// asked for, and
// `$t` some value of it; other letters pair up in the same way:
//   B  i1             I  any integer     W  a wider type        N  a narrower one    F  any float
//   E  T's element    V  a vector of E   K  an integer type of T's size in bits      S  integers of T's shape
// B, I, W, N and F have as many elements as T. `$(i16)` is a value of that type. Within a pattern, `$a` and
// `$c` are always the same values of T, and `$g` the same of F.
//
// The rest are constants:
//   $0  any T         $1  a shift        $2  a mask of low bits   $3  a divisor      $4  T's width less one
//   $5  V's index     $6  a shuffle of two V that gives a T       $7  T's index      $8  any I
//   $9  a mask of bytes                  $h  any F                $=-1  that number  $?x|y;  one of the texts
//
// No pattern is undefined or gives poison, whatever its operands are.
#pragma once

#include "core/client/generator/value_type.h"

#include <span>
#include <vector>

namespace lanescope {

/// What a kernel may have. Each kernel has only some, as a rare combination is then less rare.
enum class Feature : std::uint8_t {
    Bits,
    Arithmetic,
    Division,
    OddWidths,
    Vectors,
    Floats,
    Target,
    Branches,
    Loops,
    Pressure,
    Calls,
    PrivateArrays,
    Lds,
    Buffers,
    Atomics,
    CrossLane,
    Count,
};

struct PatternGroup {
    Feature feature;
    bool (*gives)(const ValueType&);
    std::vector<std::string_view> patterns;
};

std::span<const PatternGroup> patternGroups();

} // namespace lanescope
