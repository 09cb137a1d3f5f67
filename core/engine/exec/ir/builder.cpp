#include "core/engine/exec/ir/builder.h"

#include "core/model/hash.h"

#include <llvm/CodeGen/TargetSubtargetInfo.h>

namespace lanescope::exec::ir {

Slots Builder::slotsOf(const llvm::Value* value) {
    if (const auto known = slots_.find(value); known != slots_.end())
        return known->second;
    Slots slots;
    if (llvm::isa<llvm::UndefValue>(value) && !llvm::isa<llvm::PoisonValue>(value))
        for (const Scalar type : typesOf(value))
            slots.push_back(function.undefs.emplace_back(fresh(), type.bits).first);
    else if (const auto* parts = llvm::dyn_cast<llvm::ConstantAggregate>(value);
             parts && !typesOf(value).empty())
        for (const llvm::Value* part : parts->operand_values())
            slots.append(slotsOf(part));
    else if (llvm::isa<llvm::MetadataAsValue>(value))
        return slots;
    else if (const auto* fixed = llvm::dyn_cast<llvm::Constant>(value))
        for (const std::optional<Word> word : linker.evaluate(*fixed))
            slots.push_back(word ? constant(*word) : poison_);
    else // its instruction is unsupported, so no lane gets this far
        slots.assign(typesOf(value).size(), poison_);
    return slots_[value] = slots;
}

Slot Builder::slotOf(const llvm::Value* value) {
    const Slots slots = slotsOf(value);
    if (slots.size() != 1)
        throw Unsupported("an operand of type " + nameOf(*value->getType()));
    return slots.front();
}

Slots Builder::fresh(std::size_t count) {
    Slots slots(count);
    std::ranges::generate(slots, [&] { return fresh(); });
    return slots;
}

Slot Builder::constant(Word word) {
    if (word == 0)
        return zeroSlot;
    const auto [known, isNew] = constants_.try_emplace(word, function.slotCount);
    if (isNew)
        function.constants.emplace_back(fresh(), word);
    return known->second;
}

Slot Builder::emit(Op op) {
    op.result = fresh();
    append(op);
    return op.result;
}

bool Builder::isUndefined(Slot slot) const {
    return slot == poison_ ||
           std::ranges::binary_search(function.undefs, slot, {}, &std::pair<Slot, int>::first);
}

void Builder::append(Op op) {
    op.instruction = instruction;
    function.ops.push_back(op);
}

Slot Builder::copy(Slot slot) {
    return emit({.run = {[](Wave& wave, const Op& op) { wave.copy(op.result, op.a, wave.exec); },
                         lanewise([](In x) { return x.a; }).formula},
                 .a = slot,
                 .resultBits = 64});
}

Operands Builder::operandsOf(const llvm::Instruction& source, llvm::iterator_range<const llvm::Use*> values) {
    Operands list{.results = fresh(typesOf(&source).size()), .resultTypes = typesOf(&source)};
    for (const llvm::Value* value : values) {
        list.operands.append(slotsOf(value));
        list.operandTypes.append(typesOf(value));
    }
    return list;
}

Slots Builder::emit(Handler run, Operands list) {
    append({.run = run, .index = function.operandLists.size()});
    return function.operandLists.emplace_back(std::move(list)).results;
}

bool Builder::hasFeature(llvm::StringRef feature) const {
    return linker.machine().getSubtargetImpl(*block->getParent())->checkFeatures(feature);
}

llvm::DenormalMode Builder::denormalMode(const llvm::Instruction& source, Scalar type) {
    std::optional<llvm::DenormalMode>& mode = denormalModes_[type.bits == 32];
    if (!mode)
        mode = source.getFunction()->getDenormalMode(semanticsOf(type));
    return *mode;
}

void Builder::noteRelaxation(Relaxation relaxation, Word kind) {
    function.relaxations[relaxation] += randomWord(kind, 0);
}

void Builder::noteConvergent(llvm::StringRef callee) {
    append({.run =
                [](Wave& wave, const Op& op) {
                    // An operation leaves whole-wave mode when the call that asked for it is deleted as
                    // unused.
                    const Word operation = op.immediate + (wave.ordinaryExec != 0);
                    if (!wave.convergenceIsUndefined(op.instruction) && wave.exec != 0)
                        wave.outcome().convergent.push_back(
                            {hashOf(operation, wave.index), wave.exec, wave.index, wave.at(op)});
                },
            .immediate = hashOf(std::string_view(callee))});
}

} // namespace lanescope::exec::ir
