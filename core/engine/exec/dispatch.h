// Runs a program: a dispatch owns the memory and runs workgroups, and a workgroup takes its waves in turn.
#pragma once

#include "core/engine/exec/launch.h"
#include "core/engine/exec/observer.h"
#include "core/engine/exec/outcome.h"

#include <bitset>

namespace lanescope::exec {

/// The ways in which LLVM leaves a result open, short of poison.
enum Relaxation : std::uint8_t {
    Division,
    Approximation, ///< Square roots and transcendental functions.
    Contraction,
    Reassociation,
    SignOfZero,
    LibraryCall, ///< LLVM knows what it means, and the interpreter does not.
};
constexpr int relaxationCount = 6;
using Relaxations = std::bitset<relaxationCount>;

struct Rules {
    Word budget = 0; ///< In operations; a dispatch that needs more is taken to hang.
    /// Other steps have to refine this run, so whatever could have been otherwise is marked as open. Any
    /// other run picks some value for it, as a machine would.
    bool isReference = false;
    /// Lanes whose behaviour is undefined, or not decided, leave the run and the others go on.
    bool dropsLanes = false;
    const Races* races = nullptr;     ///< Found by an earlier run of the same input.
    Relaxations bounded;              ///< Operations with these give the interval of all that is allowed.
    bool dividesByReciprocal = false; ///< Where that is allowed.
    std::optional<Word> undef;        ///< The bits that `undef` has. Without any, it is poison.
    llvm::SmallVector<Observer*, 4> observers;
};

class Dispatch;

/// The code of one step, at any level.
class Program {
public:
    virtual ~Program() = default;
    /// Its global variables.
    virtual void defineObjects(Memory& memory, const Launch& launch) const = 0;
    virtual std::unique_ptr<Wave> createWave(Dispatch& dispatch, int index) const = 0;
    virtual CodeLocation describe(Location location) const = 0;
    virtual bool isInEntry(Location location) const = 0;
    /// An address that the compiler chose may end up in a result.
    virtual bool exposesAddresses() const = 0;
};

class Dispatch {
public:
    Dispatch(const Program& code, const Launch& start, const Rules& howToRun);
    Outcome run() &&;

    const Program& program;
    const Launch& launch;
    const Rules& rules;
    Outcome outcome;
    std::array<llvm::SmallVector<Observer*, 2>, Observer::topicCount> observers;

private:
    void runWorkgroup(int group);
};

inline Outcome run(const Program& program, const Launch& launch, const Rules& rules) {
    return Dispatch(program, launch, rules).run();
}

} // namespace lanescope::exec
