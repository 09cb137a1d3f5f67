// The interpreter: one wave, running an executable.
#pragma once

#include "core/wave/launch.h"
#include "core/wave/race_detector.h"

#include <bit>

namespace lanescope::wave {

/// How to take what LLVM leaves open.
enum class Stance : std::uint8_t {
    /// As a machine would: pick some value for uninitialised memory, a frozen poison or a data race.
    Concrete,
    /// As a yardstick for other steps: whatever could be otherwise is poison, and so is compared with
    /// nothing.
    Strict,
    /// Strict, and results that may be rounded differently are poison too.
    Loose,
};

struct Where {
    int routine = 0;
    int site = none;
};

/// The lanes that executed a convergent operation together.
struct Meeting {
    Word operation; ///< A hash of the callee's name.
    LaneMask lanes;
    Where where;
};

/// Two converged lanes that differ where LLVM says that they cannot.
struct Disagreement {
    Where where;
    BasicBlock::Claim claim;
    std::array<int, 2> lanes;
    std::array<std::string, 2> values;
};

struct Datum {
    Word word = 0;
    Scalar type;
    bool isPoison = false;
};

struct Effect {
    int lane;
    Word callee; ///< A hash of its name.
    bool isIntrinsic;
    Where where;
    int extra;
    llvm::SmallVector<Datum, 0> arguments;
};

struct Outcome {
    explicit Outcome(Memory initial) : memory(std::move(initial)) {}

    Ending ending = Ending::Finished;
    std::string reason;
    Where stoppedAt;
    LaneMask lanesAtFault = 0;
    bool isTooLarge = false; ///< It is unsupported only for the size of this input.

    Memory memory;
    Races races;
    std::vector<Effect> effects;
    std::vector<std::pair<int, llvm::SmallVector<Datum, 1>>> returned;
    std::vector<Meeting> meetings;
    /// The first that the analysis is at fault for, and the first against a mark.
    std::optional<Disagreement> withAnalysis;
    std::optional<Disagreement> withMark;
    std::vector<LaneMask> edgeLanes; ///< For the entry routine.

    Word steps = 0;
    Word visits = 0;
    Word waveInstructions = 0;
    Word laneInstructions = 0;
};

/// Sees a run instruction by instruction, at a price.
class Watcher {
public:
    virtual ~Watcher() = default;
    virtual void entered(const Wave& wave, int block) = 0;
    /// For a terminator, just before the lanes leave.
    virtual void executed(const Wave& wave, int site) = 0;
    virtual void moving(const Wave& wave, int from, const Edge& edge, LaneMask lanes) = 0;
};

struct Rules {
    Stance stance = Stance::Concrete;
    Word budget = 0; ///< In operations; a wave that needs more is taken to hang.
    Watcher* watcher = nullptr;
    const Races* races = nullptr; ///< Found by an earlier strict run of the same input.
    std::optional<Word> undef;    ///< The bits that `undef` has. Without any, it is poison.
};

Outcome run(const Executable& executable, const Launch& launch, const Rules& rules);

template <typename Body>
void forLanes(LaneMask lanes, const Body& body) {
    if (lanes == allLanes) {
        for (int lane = 0; lane < mostLanes; ++lane)
            body(lane);
        return;
    }
    for (; lanes != 0; lanes &= lanes - 1)
        body(std::countr_zero(lanes));
}

template <typename Test>
LaneMask lanesWhere(LaneMask lanes, const Test& test) {
    LaneMask found = 0;
    forLanes(lanes, [&](int lane) { found |= LaneMask{test(lane)} << lane; });
    return found;
}

/// The state that operations work on.
class Wave {
public:
    Wave(const Executable& program, const Launch& start, const Rules& howToRun)
        : executable(program), launch(start), rules(howToRun), outcome(start.createMemory(program)),
          exec(start.lanes) {}

    void runEntry();
    /// Runs a routine for the active lanes.
    void call(int routine, const Extra& call);

    Word* operator[](Slot slot) const { return frame_.words + Word{slot} * mostLanes; }
    LaneMask& poison(Slot slot) const { return frame_.poison[slot]; }
    /// Sets which of the active lanes hold poison.
    void define(Slot slot, LaneMask poisoned) const {
        poison(slot) = (poison(slot) & ~exec) | (poisoned & exec);
    }
    /// Gives every lane, active or not, the same word.
    void broadcast(Slot slot, Word word, bool isPoison = false) const;
    LaneMask trueLanes(Slot slot) const {
        return lanesWhere(exec, [words = (*this)[slot]](int lane) { return words[lane] != 0; });
    }

    bool isStrict() const { return rules.stance != Stance::Concrete; }
    const Routine& routine() const { return executable.routines[frame_.routine]; }
    const Extra& extra(const Op& op) const { return routine().extras[op.detail]; }
    Where where(int site) const { return {frame_.routine, site}; }
    bool isInEntry() const { return depth_ == 1; }
    bool convergenceIsUndefined(int site) const;

    [[noreturn]] void stop(Ending ending, int site, LaneMask lanes, std::string reason);
    /// Ends the run if any active lane holds poison there.
    void requireDefined(Slot slot, int site, const char* use);
    void checkUniform(Slot slot, Scalar type, int site, BasicBlock::Claim claim);
    /// Counts work towards the budget.
    void spend(Word steps, int site);
    int allocate(Word bytes, int site);

    const Executable& executable;
    const Launch& launch;
    const Rules& rules;
    Outcome outcome;
    RaceDetector raceDetector;
    LaneMask exec;

private:
    struct Frame {
        int routine = 0;
        Word* words = nullptr;
        LaneMask* poison = nullptr;
        Slot returned = zeroSlot; ///< The first of the slots that gather what each lane returns.
        bool convergenceIsUndefined = false;
    };
    [[noreturn]] void stopAtLimit(int site, std::string limit);
    Frame createFrame(int routine, int site);
    void runFrame();
    void runByConvergence();
    void runWithExecMask();
    void runBlock(int index);
    template <typename Take>
    void leave(int index, const Take& take);
    void move(int from, int edge, LaneMask lanes);

    Frame frame_;
    int depth_ = 0;
    int nextStackObject_ = FirstStackObject;
};

} // namespace lanescope::wave
