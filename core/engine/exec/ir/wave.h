// A wave that runs IR: by maximal convergence, or with an exec mask once control flow is annotated.
#pragma once

#include "core/engine/exec/ir/repetition.h"
#include "core/engine/exec/wave.h"

#include <llvm/ADT/BitVector.h>

namespace lanescope::exec::ir {

class Wave : public exec::Wave {
public:
    Wave(const Executable& code, Dispatch& dispatch, int number);
    ~Wave() override;
    /// What an observer of IR is given.
    static const Wave& from(const exec::Wave& wave) { return static_cast<const Wave&>(wave); }

    void resume() override;
    bool isInEntry() const override { return frames_.size() == 1; }
    int depth() const { return static_cast<int>(frames_.size()); }

    Word* operator[](Slot slot) const { return rows_[slot].words.data(); }
    Taint& taint(Slot slot) const { return taints_[slot]; }
    LaneValue value(Slot slot) const { return valueIn(*frames_.back().registers, slot); }
    /// Sets the taint of the active lanes, for a result that was computed with no regard to intervals.
    void define(Slot slot, const Taint& inherited) const {
        taints_[slot].assign(inherited.inherited(), exec);
    }
    /// Gives every lane, active or not, the same word.
    void broadcast(Slot slot, Word word, const Taint& taint = {}) const;
    void copy(Slot to, Slot from, LaneMask lanes) const;
    LaneMask trueLanes(Slot slot) const { return lanesUnlike((*this)[slot], 0, exec); }

    const Function& function() const { return *frames_.back().function; }
    Location at(int instruction) const { return {function().symbol, instruction}; }
    Location at(const Op& op) const { return at(op.instruction); }
    bool convergenceIsUndefined(int instruction) const;
    /// The call that the current function is running for.
    const Call& currentCall() const;

    /// The active lanes call the function that each has in `op.a`, or else the call's own callee.
    void call(const Op& op);
    /// A private object, which lasts until the function returns. Gives its address.
    Word allocate(const Object& like, Word bytes, Location location);
    int stackDepth() const { return static_cast<int>(stack_.size()); }
    void popStack(int depth);
    /// Has no allocation if the address is in no object.
    Place placeOf(Word address, unsigned space) const final;

    const Executable& executable;
    LaneMask ordinaryExec = 0; ///< While it is in whole-wave or whole-quad mode.
    bool mayBeWaiting = false; ///< It has looked at memory that another wave could change.

private:
    struct Frame {
        const Function* function;
        std::unique_ptr<Registers> registers;
        int stackBase = 0;
        bool convergenceIsUndefined = false;

        int block = 0;
        int nextOp = none; ///< `none` before the block is entered.
        int nextInstruction = 0;
        // By maximal convergence: where it is in the schedule, and who waits where.
        int position = 0;
        std::vector<LaneMask> waiting;
        llvm::BitVector occupied;
        // While it calls.
        const Op* call = nullptr;
        LaneMask callers = 0;
        LaneMask yetToCall = 0;
        LaneMask calling = 0;
    };
    static LaneValue valueIn(Registers& registers, Slot slot) {
        return {registers.rows[slot].words.data(),
                slot < registers.highs.size() ? registers.highs[slot].words.data() : nullptr,
                registers.taints[slot]};
    }
    void pushFrame(const Function& callee, Location from);
    void popFrame();
    void callNext();
    void finishCall();

    void enterBlock(Frame& frame);
    /// Both give false if a call or a barrier came before the block's end.
    bool runOps(Frame& frame);
    bool runOpsOneByOne(Frame& frame);
    void compute(const Op& op) const;

    using Ways = llvm::SmallVector<std::pair<int, LaneMask>, 2>;
    /// Sends each active lane along its own edge, and gives the edges that were taken.
    Ways leave(const BasicBlock& block);
    void giveResults(const BasicBlock& block);
    /// Both choose the next block, or give false if the function has ended.
    bool goOnByConvergence(Frame& frame, const Ways& ways);
    bool goOnWithExecMask(Frame& frame, const Ways& ways);

    std::deque<Frame> frames_;
    Registers::Row* rows_ = nullptr; ///< Of the last frame.
    Taint* taints_ = nullptr;
    std::vector<Allocation*> stack_;
    bool hasNewFrame_ = false;
    Repetition repetition_;
};

/// The part of a call whose target is no function of the module.
void callUnknown(Wave& wave, const Op& op);
/// Gives a formula's result the interval that its operands and its tolerance allow.
void bound(Wave& wave, const Op& op);

} // namespace lanescope::exec::ir
