#include "core/wave/builder.h"

#include "core/model/hash.h"
#include "core/wave/made_up.h"

namespace lanescope::wave {

Slots Builder::slotsOf(const llvm::Value* value) {
    if (const auto known = slots_.find(value); known != slots_.end())
        return known->second;
    Slots slots;
    if (llvm::isa<llvm::UndefValue>(value) && !llvm::isa<llvm::PoisonValue>(value))
        for (const Scalar type : typesOf(value))
            slots.push_back(routine.undefs.emplace_back(fresh(), type.bits).first);
    else if (const auto* parts = llvm::dyn_cast<llvm::ConstantAggregate>(value);
             parts && !typesOf(value).empty())
        for (const llvm::Value* part : parts->operand_values())
            slots.append(slotsOf(part));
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
    const auto [known, isNew] = constants_.try_emplace(word, routine.slotCount);
    if (isNew)
        routine.constants.emplace_back(fresh(), word);
    return known->second;
}

Slot Builder::emit(Op op) {
    op.result = fresh();
    append(op);
    return op.result;
}

void Builder::append(Op op) {
    op.site = site;
    routine.ops.push_back(op);
}

Word Builder::addExtra(Extra extra) {
    routine.extras.push_back(std::move(extra));
    return routine.extras.size() - 1;
}

void Builder::loosen(Slot result) {
    append({.run =
                [](Wave& wave, const Op& op) {
                    if (wave.rules.stance == Stance::Loose)
                        wave.define(op.result, allLanes);
                },
            .result = result});
}

void Builder::loosen(Slot result, Word kind) {
    linker.executable.looseOperations += randomWord(kind, 0);
    loosen(result);
}

void Builder::noteMeeting(llvm::StringRef callee) {
    append({.run =
                [](Wave& wave, const Op& op) {
                    if (!wave.convergenceIsUndefined(op.site) && wave.exec != 0)
                        wave.outcome.meetings.push_back({op.detail, wave.exec, wave.where(op.site)});
                },
            .detail = hashOf(std::string_view(callee))});
}

} // namespace lanescope::wave
