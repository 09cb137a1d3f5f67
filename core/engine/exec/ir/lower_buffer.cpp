// Buffer operations, which work on memory through their descriptors.
#include "core/engine/exec/ir/memory_operations.h"
#include "core/engine/exec/ir/resource_intrinsics.h"
#include "core/engine/exec/resources.h"

namespace lanescope::exec::ir {
namespace {

/// The operands are the descriptor's halves, the offset, the scalar offset and any index. The constants are
/// the scalar's own offset and its size.
void runBufferAddress(Wave& wave, const Op& op) {
    const Operands& list = operandsOf(wave, op);
    const Slot result = list.results.front();
    Taint taint;
    for (const Slot slot : list.operands)
        taint |= wave.taint(slot);
    forLanes(wave.exec & ~taint.poison, [&](int lane) {
        const auto operand = [&](int index) { return wave[list.operands[index]][lane]; };
        const std::optional<Word> index = list.operands.size() > 4 ? std::optional(operand(4)) : std::nullopt;
        wave[result][lane] = addressOf(wave,
                                       {{operand(0), operand(1)},
                                        index,
                                        operand(2) + list.constants[0],
                                        operand(3),
                                        static_cast<int>(list.constants[1])},
                                       wave.at(op));
    });
    wave.define(result, taint);
}

} // namespace

Target targetOf(Builder& builder, const BufferAddress& address) {
    const auto addressOf = [&builder, address](Scalar& type) {
        Operands list{.operands = address.descriptor,
                      .results = builder.fresh(1),
                      .constants = {std::exchange(type.offset, 0), static_cast<Word>(type.bytes())}};
        list.operands.append({address.offset, address.scalarOffset});
        if (address.index)
            list.operands.push_back(*address.index);
        return builder.emit(runBufferAddress, std::move(list)).front();
    };
    return {addressOf, {.space = Global, .mayBeDiscarded = true}};
}

std::optional<Slots> lowerBufferOperation(Builder& builder, const llvm::CallBase& call) {
    const auto intrinsic = describeResourceIntrinsic(call);
    if (!intrinsic || intrinsic->kind != ResourceIntrinsic::Kind::Buffer)
        return std::nullopt;
    unsigned next = intrinsic->descriptor;
    const llvm::Value* descriptor = call.getArgOperand(next++);
    BufferAddress address{repack(builder, builder.slotsOf(descriptor), builder.typesOf(descriptor),
                                 {{.bits = 64}, {.bits = 64}})};
    if (intrinsic->shape == "struct")
        address.index = builder.slotOf(call.getArgOperand(next++));
    address.offset = builder.slotOf(call.getArgOperand(next++));
    if (intrinsic->shape != "s")
        address.scalarOffset = builder.slotOf(call.getArgOperand(next++));
    Target target = targetOf(builder, address);
    constexpr int volatileBit = 31;
    target.operation.isVolatile = (immediate(call, next) >> volatileBit & 1) != 0;
    target.operation.isAtomic = call.getCalledFunction()->getName().contains(".atomic.");
    switch (intrinsic->action) {
    case ResourceIntrinsic::Action::Load: return loadValue(builder, target, *call.getType());
    case ResourceIntrinsic::Action::Store:
        storeValue(builder, target, *call.getArgOperand(0));
        return Slots();
    default:
        const auto operation = atomicOperationNamed(intrinsic->variant);
        if (!operation)
            return std::nullopt;
        return updateValue(builder, target, *operation, *call.getArgOperand(0),
                           operation == compareAndSwap ? call.getArgOperand(1) : nullptr);
    }
}

} // namespace lanescope::exec::ir
