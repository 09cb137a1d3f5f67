// A wave that runs machine code.
#pragma once

#include "core/engine/exec/machine/executable.h"
#include "core/engine/exec/wave.h"

namespace lanescope::exec::machine {

class Wave final : public exec::Wave {
public:
    Wave(const Executable& code, Dispatch& dispatch, int number);
    ~Wave() override;
    /// For observers, which are told of any wave.
    static const Wave& from(const exec::Wave& wave) { return static_cast<const Wave&>(wave); }

    void resume() override;
    bool isInEntry() const override { return frames_.size() == 1 && &function() == &executable.entry(); }
    Place placeOf(Word address, unsigned space) const override;

    const Function& function() const { return *frames_.back().function; }
    Location at(const Op& op) const { return {function().symbol, op.instruction}; }
    LaneMask allOfWave() const { return allOfWave_; }

    Register& operator[](Slot slot) const {
        return slot < slots::firstOwn ? physical_[slot] : own_[slot - slots::firstOwn];
    }
    bool isUniform(Ref ref) const {
        return ref.shape != Ref::Shape::Mask && (*this)[ref.slot].isUniform() &&
               (ref.shape == Ref::Shape::Single || (*this)[ref.slot + 1].isUniform());
    }
    Word read(Ref ref, int lane) const {
        const Word low = (*this)[ref.slot].in(lane);
        if (ref.shape == Ref::Shape::Single)
            return low;
        if (ref.shape == Ref::Shape::Pair)
            return low | (*this)[ref.slot + 1].in(lane) << 32;
        return (lane < 32 ? low : (*this)[ref.slot + 1].in(lane)) >> lane % 32 & 1;
    }
    /// Of a scalar operand.
    Word read(Ref ref) const { return read(ref, firstLane(exec)); }
    /// `buffer` is for an operand that has no row of its own.
    const Word* lanesOf(Ref ref, LaneWords& buffer) const {
        return ref.shape == Ref::Shape::Single ? (*this)[ref.slot].lanes() : gather(ref, buffer);
    }
    /// These two write the active lanes, except that the first gives a scalar register the word as a whole.
    void write(Ref ref, Word word);
    void write(Ref ref, const Word* words);

    /// A scalar of the wave's size.
    LaneMask maskIn(Slot slot) const { return read({slot, Ref::Shape::Pair}) & allOfWave_; }
    void readExec() {
        exec = maskIn(slots::exec);
        countLanes();
    }

    void jumpTo(int block) { next_ = &function().ops[function().blocks[block].firstOp]; }
    void enterBlock(const Op& op);
    void call(const Op& op, Word address, Ref returnAddress);
    /// A return, a tail call or a long branch.
    void jumpToAddress(const Op& op, Word address);
    void leaveFunction(const Op& op);
    void waitAtBarrier(const Op& op);
    void end(const Op& op);

    const Executable& executable;

private:
    struct Frame {
        const Function* function;
        std::vector<Register> own;
        const Op* continuation; ///< In the caller.
        Word endOfFrame;
        /// For a function that does not save its callee-saved registers yet.
        std::vector<Register> saved;
    };
    const Word* gather(Ref ref, LaneWords& buffer) const;
    void seedRegisters();
    void takeInputs();
    void takeArguments();
    Word valueOf(const SystemInput& input, int lane) const;
    void enterFunction(const Function& callee, Location from);
    const Function& calleeAt(Word address, Location from);
    /// Gives false if there is none at the address.
    bool callExternalAt(Word address, Location from);
    void recordImplicitOperands(Location location);
    void recordResults(Location location);
    void runObserved();
    void execute(const Op& op);
    void countLanes() { activeLanes_ = std::popcount(exec); }

    LaneMask allOfWave_;
    mutable std::vector<Register> physical_;
    Register* own_ = nullptr;
    std::vector<Frame> frames_;
    mutable Allocation* scratch_ = nullptr;
    const Op* next_ = nullptr;
    bool goesOn_ = true;
    int blocksInTurn_ = 0;
    int activeLanes_ = 0;
};

/// The handler of an operation that has a formula.
void compute(Wave& wave, const Op& op);

} // namespace lanescope::exec::machine
