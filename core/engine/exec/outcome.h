// What a dispatch did.
#pragma once

#include "core/engine/exec/memory.h"

#include <deque>

namespace lanescope::exec {

/// One lane's scalar.
struct Datum {
    Word word = 0;
    Scalar type;
    std::uint8_t state = 0; ///< `ByteState`s.
    Word high = 0;          ///< If it is bounded.

    bool isPoison() const { return (state & PoisonByte) != 0; }
    bool isIndefinite() const { return (state & indefiniteByte) != 0; }
};

/// One lane of a value.
Datum datumOf(const LaneValue& value, Scalar type, int lane);

/// The bytes around a pointer that an unknown call was given.
struct Pointee {
    int argument = 0;
    int first = 0; ///< From the pointer.
    std::vector<std::uint8_t> data;
    std::vector<std::uint8_t> state;
};

/// What a work-item shows the outside, besides the memory that it leaves. Only its own order is fixed.
struct Event {
    enum class Kind : std::uint8_t { Call, VolatileLoad, VolatileStore, Return };

    Kind kind;
    WorkItem item;
    Location location;
    llvm::StringRef callee;               ///< Lasts as long as the process.
    llvm::SmallVector<Datum, 2> operands; ///< For an access, the address and the value.
    std::vector<Pointee> pointees;
};

/// The lanes that executed a convergent operation together.
struct ConvergentExecution {
    Word operation; ///< A hash of the callee's name and the wave.
    LaneMask lanes;
    int wave;
    Location location;
};

/// What became of a result: an instruction that the outside sees. Each bit is one of its scalars.
struct ResultUse {
    std::uint32_t compared = 0; ///< Some lane gave it a value that other steps have to refine.
    std::uint32_t open = 0;     ///< Some lane gave it one that could have been any.

    bool isCompared() const { return compared != 0 && (open & ~compared) == 0; }
    void add(ResultUse other) {
        compared |= other.compared;
        open |= other.open;
    }
};
using ResultUses = llvm::DenseMap<Word, ResultUse>; ///< By `Location::key`, of those that were reached.

/// Why some lanes of a wave could not go on.
struct Stop {
    Ending ending = Ending::Finished;
    std::string reason;
    Location location;
    int wave = 0;
    LaneMask lanes = 0;
    bool isTooLarge = false; ///< It is unsupported only for the size of this input.
};

struct Outcome {
    explicit Outcome(Memory initial) : memory(std::move(initial)) {}
    bool hasFinished() const { return stop.ending == Ending::Finished; }

    Stop stop;
    /// Where faults drop lanes: the lanes of any wave that were dropped, and why the first were.
    LaneMask droppedLanes = 0;
    Stop firstDrop;

    Memory memory;
    std::deque<Event> events; ///< A vector would copy them as it grows.
    std::vector<ConvergentExecution> convergent;
    ResultUses results;
    std::vector<llvm::StringRef> seededCalls;

    Word steps = 0;
    Word visits = 0;
    Word barriers = 0;
    Word waveBarriers = 0;
    Word waveInstructions = 0;
    Word laneInstructions = 0;
};

} // namespace lanescope::exec
