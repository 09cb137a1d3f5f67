// Loads, stores and atomics, once their addresses are places in memory.
#pragma once

#include "core/engine/exec/memory.h"

#include <llvm/IR/Instructions.h>

namespace lanescope::exec {

class Wave;

/// That of an `atomicrmw`.
using AtomicOperation = llvm::AtomicRMWInst::BinOp;
constexpr AtomicOperation compareAndSwap = llvm::AtomicRMWInst::BAD_BINOP;

/// What the lanes of a wave do to one scalar each.
struct Access {
    enum class Kind : std::uint8_t {
        Load,
        Store,
        Update,
        Peek, ///< An unknown call may read it.
    };

    Access(Kind what, Location where, Scalar scalar) : kind(what), location(where), type(scalar) {}

    Kind kind;
    Location location;
    Scalar type;
    int part = 0; ///< Which of the instruction's scalars it is.
    bool isVolatile = false;
    bool isAtomic = false;
    bool isCopy = false;    ///< It moves bytes and uses no value.
    bool isAssumed = false; ///< It stands for what an unknown call may do.
    AtomicOperation operation = llvm::AtomicRMWInst::Xchg;
    const Word* values = nullptr; ///< Those of a store or an update.
    LaneMask lanes = 0;
    std::array<Place, maxLanes> places;
};

/// "loads from an address that is".
const char* useOfAddress(Access::Kind kind);
/// Sets the places of the access's lanes. Takes away, and gives, those that are misaligned or in no object.
LaneMask findPlaces(Wave& wave, Access& access, const Word* addresses, Word offset, unsigned space,
                    Word alignment);
void faultOnAddresses(Wave& wave, const Access& access, LaneMask lanes);

void load(Wave& wave, const Access& access, const LaneValue& result);
void store(Wave& wave, Access& access, const LaneValue& value);
/// The lanes take their turns from the lowest up. Only a compare-and-swap uses `expected`.
void update(Wave& wave, Access& access, const LaneValue& value, const LaneValue& expected,
            const LaneValue& result);
/// Each lane moves one cell, with all that is known of it.
void copy(Wave& wave, Access& from, Access& to);

/// By the word for it in the names of buffer and image intrinsics: "smin", "cmpswap".
std::optional<AtomicOperation> atomicOperationNamed(llvm::StringRef name);

/// Whether two updates of one place leave the same in either order.
bool commute(AtomicOperation one, AtomicOperation other);

} // namespace lanescope::exec
