#include "core/engine/exec/machine/wave.h"
#include "core/engine/profile/counter.h"
#include "core/engine/profile/machine_instructions.h"
#include "core/engine/profile/profile.h"

namespace lanescope::profile {
namespace {

using namespace exec;

class MachineCounter : public Counter {
public:
    using Counter::Counter;

    void enteredBlock(const exec::Wave& wave, int block) override {
        ++profile.blocks[blockOf(machine::Wave::from(wave).function(), block)].visits;
    }

    void executing(const exec::Wave& wave, int index) override {
        const machine::Function& function = machine::Wave::from(wave).function();
        current_ = instructionAt({function.symbol, index}, [&] { return describe(function, index); });
        execBefore_ = wave.exec;
        if (facts_[current_].isIssued)
            issue(wave, current_, wave.exec);
    }

    void executed(const exec::Wave& wave, int) override {
        const Facts& facts = facts_[current_];
        CountedInstruction& counted = profile.instructions[current_];
        if (!memory.isEmpty()) {
            MemoryCounts scalar;
            memory.settle(isVector(counted.kind) ? counted.memory : scalar, facts.addresses);
        } else if (facts.loads && isVector(counted.kind) && execBefore_ != 0) {
            // The interpreter tells no observer of a load for which all lanes have the same address.
            const bool isLds = counted.kind == InstructionKind::Lds;
            counted.memory.inLds += isLds;
            for (std::uint64_t* count :
                 {&counted.memory.cached, &counted.memory.cacheLines, &counted.memory.leastCacheLines})
                *count += !isLds;
        }
        const LaneMask lost = execBefore_ & ~wave.exec & wave.alive;
        // An `else` that finds no lanes waiting is the only one that parts any.
        if (lost == 0 ||
            (facts.role != BranchRole::Narrows && (facts.role != BranchRole::Else || wave.exec != 0)))
            return;
        counted.diverged += wave.exec != 0;
        idleLanesOf(wave).part(current_, execBefore_);
    }

private:
    struct Facts {
        bool isIssued;
        bool loads;
        int addresses;
        BranchRole role;
    };

    int blockOf(const machine::Function& function, int block) {
        return blockAt(function.symbol, block, [&] {
            return std::pair(ProfiledFunction{function.name, function.sourceFile},
                             function.code.text->blocks[block].name);
        });
    }

    CountedInstruction describe(const machine::Function& function, int index) {
        using enum CountedInstruction::Decision;
        const machine::InstructionInfo& info = function.instructions[index];
        const std::string& name = info.source->name;
        const std::optional<InstructionKind> kind = kindOf(info);
        const BranchRole role = branchRoleOf(function, index);
        const bool hasTwoAddresses = name.starts_with("ds_read2") || name.starts_with("ds_write2");
        facts_.push_back({kind.has_value(), info.loads, hasTwoAddresses ? 2 : 1, role});
        return {.block = blockOf(function, info.block),
                .index = info.index,
                .line = static_cast<int>(function.lineOf(index).sourceLine),
                .name = info.source->opcode.str(),
                .kind = kind.value_or(InstructionKind::Other),
                .decision = std::array{None, Uniform, Divergent, None}[std::to_underlying(role)]};
    }

    std::vector<Facts> facts_; ///< For each counted instruction.
    int current_ = none;
    LaneMask execBefore_ = 0;
};

} // namespace

Profile profileOf(const machine::Executable& executable, const Launch& launch, const Rules& rules) {
    Profile profile =
        MachineCounter(launch, cacheLineBytesOf(executable.entry().subtarget)).count(executable, rules);
    profile.registerUses = registerUsesOf(executable.entry());
    return profile;
}

} // namespace lanescope::profile
