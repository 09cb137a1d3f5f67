#include "core/engine/check/uniformity_check.h"

#include "core/engine/check/difference.h"
#include "core/engine/exec/ir/wave.h"
#include "core/engine/exec/outcome_wording.h"

namespace lanescope::check {

using namespace exec;

void UniformityCheck::claimedUniform(const Wave& wave, Location location, Claim claim, const LaneValue& value,
                                     Scalar type) {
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
    const std::string subject =
        (isBranch ? "the branch of " : info.name + " in ") + blockAt(wave.program(), location);
    std::string message = "the uniformity analysis calls " + subject + " uniform";
    if (claim != Claim::Analysis)
        message = subject + " is marked " +
                  (claim == Claim::AmdgpuUniform ? "!amdgpu.uniform" : "!structurizecfg.uniform");
    const std::string expected = format(value.words[one], type);
    const std::string actual = format(value.words[other], type);
    first = {.kind = Finding::Kind::UnsoundUniformity,
             .message = message + ", yet " + nameOf(wave.launch(), wave.item(one)) + " has " + expected +
                        " and lane " + std::to_string(other) + " has " + actual,
             .lane = other,
             .expected = expected,
             .actual = actual,
             .phi = info.isPhi ? info.name : "",
             .input = wave.launch().input,
             .wave = wave.index};
    setLocation(*first, wave.program().describe(location));
}

} // namespace lanescope::check
