// The one way to watch a run. A run pays only for what its observers ask to be told.
#pragma once

#include "core/engine/exec/access.h"
#include "core/model/finding.h"

namespace lanescope::exec {

class Wave;

struct Synchronization {
    enum class Kind : std::uint8_t { Barrier, WaveBarrier, Fence };
    Kind kind;
    Location location;
    bool releases = false;
    bool acquires = false;
    bool reachesOtherGroups = false;
};

class Observer {
public:
    enum Topic : std::uint8_t { Edges, Instructions, Choices, Accesses, Claims, Faults };
    static constexpr int topicCount = 6;

    explicit Observer(std::initializer_list<Topic> wanted) : topics(wanted) {}
    virtual ~Observer() = default;

    // Edges. Blocks and edges are numbered within the wave's current function.
    virtual void enteredBlock(const Wave&, int /*block*/) {}
    virtual void leavingBlock(const Wave&, int /*block*/) {}
    /// Before the values on the edge are passed.
    virtual void tookEdge(const Wave&, int /*edge*/, LaneMask) {}

    // Instructions. A terminator has been executed just before the lanes leave.
    virtual void executed(const Wave&, int /*instruction*/) {}
    /// Only in machine code, whose instructions overwrite what they read.
    virtual void executing(const Wave&, int /*instruction*/) {}
    /// Machine code asks before each turn of a wave, and runs faster if no one follows it.
    virtual bool follows(const Wave&) const { return true; }

    // Choices: an instruction such as `select` gave these of the active lanes its first operand.
    virtual void chose(const Wave&, int /*instruction*/, LaneMask) {}

    // Accesses. Each is told before it takes effect.
    virtual void accessed(const Wave&, const Access&) {}
    virtual void synchronized(const Wave&, const Synchronization&) {}
    /// All waves of the workgroup have reached a barrier or their end, and go on.
    virtual void passedBarrier(llvm::ArrayRef<std::unique_ptr<Wave>>) {}

    // Claims.
    virtual void claimedUniform(const Wave&, Location, Claim, const LaneValue&, Scalar) {}

    // Faults.
    /// `place` has no allocation if the address is in no object.
    virtual void leftBounds(const Wave&, const Access&, int /*lane*/, Place) {}
    /// `use` goes on from "lane 0": "branches on".
    virtual void usedUninitialized(const Wave&, Location, LaneMask, const char* /*use*/) {}
    virtual void readUninitialized(const Wave&, const Access&, LaneMask) {}

    const llvm::SmallVector<Topic, 3> topics;
};

} // namespace lanescope::exec
