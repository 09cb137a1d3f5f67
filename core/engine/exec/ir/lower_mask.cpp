// The intrinsics that narrow and widen the exec mask.
#include "core/engine/exec/ir/builder.h"

namespace lanescope::exec::ir {
namespace {

namespace id = llvm::Intrinsic;

LaneMask maskIn(Wave& wave, Slot slot, int instruction) {
    if (wave.taint(slot).poison != 0)
        wave.stop(Ending::Undefined, wave.at(instruction), wave.exec != 0 ? wave.exec : wave.alive,
                  "uses an exec mask that is poison");
    return wave[slot][0] & wave.alive;
}

LaneMask conditionIn(Wave& wave, const Op& op) {
    wave.requireDefinite(wave.taint(op.a), wave.at(op), "branches on");
    return wave.trueLanes(op.a);
}

} // namespace

/// `if`, `else` and `loop` give each lane its way; the branch that follows narrows the exec mask.
std::optional<Slots> lowerMaskOperation(Builder& builder, const llvm::CallBase& call) {
    const auto operand = [&](unsigned index) { return builder.slotOf(call.getOperand(index)); };
    const Handler isInMask = [](Wave& wave, const Op& op) {
        const LaneMask lanes = maskIn(wave, op.a, op.instruction) ^ op.immediate;
        forLanes(wave.exec, [&](int lane) { wave[op.result][lane] = lanes >> lane & 1; });
        wave.define(op.result, {});
    };
    switch (call.getIntrinsicID()) {
    case id::amdgcn_if:
        return Slots{operand(0), builder.emit({.run =
                                                   [](Wave& wave, const Op& op) {
                                                       const LaneMask taken = conditionIn(wave, op);
                                                       wave.broadcast(op.result, wave.exec & ~taken);
                                                   },
                                               .a = operand(0)})};
    case id::amdgcn_else: {
        const Slot earlier = builder.slotsOf(&call).front();
        return Slots{
            builder.emit({.run = isInMask, .a = earlier, .immediate = allLanes}),
            builder.emit({.run = [](Wave& wave,
                                    const Op& op) { wave.broadcast(op.result, wave.exec & wave[op.a][0]); },
                          .a = earlier})};
    }
    case id::amdgcn_if_break:
        return Slots{builder.emit({.run =
                                       [](Wave& wave, const Op& op) {
                                           wave.broadcast(op.result, maskIn(wave, op.b, op.instruction) |
                                                                         conditionIn(wave, op));
                                       },
                                   .a = operand(0),
                                   .b = operand(1)})};
    case id::amdgcn_loop: return Slots{builder.emit({.run = isInMask, .a = operand(0)})};
    case id::amdgcn_end_cf:
        builder.append(
            {.run = [](Wave& wave, const Op& op) { wave.exec |= maskIn(wave, op.a, op.instruction); },
             .a = operand(0)});
        return Slots();
    default: return std::nullopt;
    }
}

Slot lowerStartOfElse(Builder& builder, const llvm::CallInst& call) {
    return builder.emit({.run =
                             [](Wave& wave, const Op& op) {
                                 wave.broadcast(op.result, wave.exec);
                                 wave.exec |= maskIn(wave, op.a, op.instruction);
                             },
                         .a = builder.slotOf(call.getOperand(0))});
}

} // namespace lanescope::exec::ir
