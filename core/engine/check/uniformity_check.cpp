#include "core/engine/check/uniformity_check.h"

#include "core/engine/exec/ir/wave.h"

namespace lanescope::check {

using namespace exec;

void UniformityCheck::claimedUniform(const exec::Wave& wave, Location location, Claim claim,
                                     const LaneValue& value, Scalar type) {
    std::optional<Finding>& first = findings[claim == Claim::Analysis ? 0 : 1];
    const LaneMask lanes = wave.exec & ~value.taint.indefinite();
    const int one = firstLane(lanes);
    const LaneMask others = lanesUnlike(value.words, value.words[one], lanes);
    if (first || others == 0)
        return;
    const int other = firstLane(others);
    const ir::Function& function = ir::Wave::from(wave).function();
    const ir::InstructionInfo& info = function.instructions[location.instruction];
    const bool isBranch = location.instruction == function.blocks[info.block].terminator();
    first = {.kind = Finding::Kind::UnsoundUniformity,
             .symptom = symptom::FalseClaim{claim, isBranch, one},
             .location = wave.program().describe(location),
             .lane = other,
             .wave = wave.index,
             .waves = wave.launch().waveCount(),
             .expected = format(value.words[one], type),
             .actual = format(value.words[other], type),
             .input = wave.launch().input,
             .phi = info.isPhi ? info.name : ""};
}

} // namespace lanescope::check
