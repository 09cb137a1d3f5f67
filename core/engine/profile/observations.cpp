#include "core/engine/profile/observations.h"

#include "core/engine/exec/ir/wave.h"
#include "core/engine/profile/input_choice.h"

namespace lanescope::profile {
namespace {

using namespace exec;
using Lanes = Observation::Lanes;

class LaneComparer : public Observer {
public:
    explicit LaneComparer(const ir::Function& function)
        : Observer({Edges}), seen(function.instructions.size()) {}

    // At a block's end, `end.cf` and `else` have switched their lanes on.
    void leavingBlock(const exec::Wave& base, int index) override {
        const ir::Wave& wave = ir::Wave::from(base);
        if (!wave.isInEntry() || wave.exec == 0)
            return;
        const ir::BasicBlock& block = wave.function().blocks[index];
        for (int each = block.firstInstruction; each < block.endInstruction; ++each)
            if (seen[each] != Lanes::Differed)
                seen[each] = std::max(seen[each], compare(wave, wave.function().instructions[each]));
    }

    void tookEdge(const exec::Wave& wave, int edge, LaneMask lanes) override {
        const ir::Function& function = ir::Wave::from(wave).function();
        if (wave.isInEntry() && lanes != wave.exec)
            seen[function.blocks[function.edges[edge].from].terminator()] = Lanes::Differed;
    }

    std::vector<Lanes> seen;

private:
    static Lanes compare(const ir::Wave& wave, const ir::InstructionInfo& info) {
        for (const ir::Slot slot : info.results)
            if (const LaneMask defined = wave.exec & ~wave.taint(slot).poison;
                lanesUnlike(wave[slot], wave[slot][firstLane(defined)], defined) != 0)
                return Lanes::Differed;
        return std::has_single_bit(wave.exec) ? Lanes::RanAlone : Lanes::Agreed;
    }
};

std::uint16_t dwordsOf(const ir::InstructionInfo& info) {
    int bits = 0;
    for (const Scalar type : info.types)
        bits += type.bits > 1 ? type.bits : 0; // a truth value is a mask, in SGPRs
    return static_cast<std::uint16_t>((bits + 31) / 32);
}

} // namespace

Observations observeLanes(const ir::Executable& executable, const Signature& signature, const WaveInput& own,
                          Word budget, const WaveInput& given) {
    const ir::Function& function = executable.entry();
    LaneComparer comparer(function);
    Observations observations;
    // Lanes that differ before a run goes wrong have differed all the same.
    const auto observe = [&](const WaveInput& input, std::optional<Word> operations) {
        if (const auto launch = llvm::expectedToOptional(Launch::create(signature, input))) {
            run(executable, *launch,
                {.budget = operations.value_or(budgetForTry(executable.size()) * launch->waveCount()),
                 .observers = {&comparer}});
            ++observations.inputs;
        }
    };
    observe(own, budget);
    WaveInput other = given;
    for (other.seed = 0; other.seed < seedsToTry; ++other.seed)
        if (other != own)
            observe(withOneGroup(other), std::nullopt);
    observations.byBlock.resize(function.blocks.size());
    for (const auto& [info, lanes] : llvm::zip(function.instructions, comparer.seen))
        observations.byBlock[info.block].push_back({lanes, dwordsOf(info)});
    return observations;
}

} // namespace lanescope::profile
