#include "core/engine/exec/ir/wave.h"
#include "core/engine/profile/counter.h"
#include "core/engine/profile/profile.h"

namespace lanescope::profile {
namespace {

using namespace exec;
using Exit = ir::BasicBlock::Exit;
using Decision = CountedInstruction::Decision;

Decision decisionOf(const ir::BasicBlock& block) {
    if (block.exit < Exit::Branch || block.isElse)
        return Decision::None;
    return block.uniformBranch == Claim::None ? Decision::Divergent : Decision::Uniform;
}

class IrCounter : public Counter {
public:
    using Counter::Counter;

    void enteredBlock(const Wave& wave, int block) override {
        ++profile.blocks[blockOf(ir::Wave::from(wave).function(), block)].visits;
    }

    void executed(const Wave& wave, int index) override {
        const ir::Function& function = ir::Wave::from(wave).function();
        // As in the utilisation of `run`, so that steps can be compared.
        if (const ir::InstructionInfo& info = function.instructions[index]; info.isPhi || info.isMask)
            return;
        last_ = instructionAt({function.symbol, index}, [&] { return describe(function, index); });
        if (CountedInstruction& counted = profile.instructions[last_]; !memory.isEmpty()) {
            memory.settle(counted.memory);
            counted.kind =
                counted.memory.inLds > counted.memory.cached ? InstructionKind::Lds : InstructionKind::Vmem;
        }
        issue(wave, last_, wave.exec);
    }

    void leavingBlock(const Wave&, int) override { ways_ = 0; }

    void tookEdge(const Wave& wave, int edge, LaneMask) override {
        const ir::Function& function = ir::Wave::from(wave).function();
        if (++ways_ == 2 && !function.blocks[function.edges[edge].from].isElse) {
            ++profile.instructions[last_].diverged;
            idleLanesOf(wave).part(last_, wave.exec);
        }
    }

private:
    int blockOf(const ir::Function& function, int block) {
        return blockAt(function.symbol, block, [&] {
            return std::pair(ProfiledFunction{function.name, function.sourceFile},
                             function.blocks[block].name);
        });
    }

    CountedInstruction describe(const ir::Function& function, int index) {
        const ir::InstructionInfo& info = function.instructions[index];
        const ir::BasicBlock& block = function.blocks[info.block];
        const bool isLast = index == block.terminator();
        return {.block = blockOf(function, info.block),
                .index = index - block.firstInstruction,
                .line = info.line,
                .name = info.name,
                .kind = isLast ? InstructionKind::Branch : InstructionKind::Valu,
                .decision = isLast ? decisionOf(block) : Decision::None};
    }

    int last_ = none; ///< When lanes leave a block, its terminator.
    int ways_ = 0;
};

} // namespace

Profile profileOf(const ir::Executable& executable, const Launch& launch, const Rules& rules,
                  int cacheLineBytes) {
    return IrCounter(launch, cacheLineBytes).count(executable, rules);
}

} // namespace lanescope::profile
