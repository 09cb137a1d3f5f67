#include "core/engine/exec/ir/executable.h"

#include "core/engine/exec/ir/variables.h"
#include "core/engine/exec/ir/wave.h"
#include "core/model/invariant.h"
#include "core/model/nearest_line.h"

namespace lanescope::exec::ir {

int BasicBlock::edgeFor(Word conditionValue) const {
    if (exit != Exit::Switch)
        return firstEdge + (conditionValue != 0 ? 0 : 1);
    const auto found = std::ranges::lower_bound(cases, std::pair(conditionValue, 0));
    return found != cases.end() && found->first == conditionValue ? found->second : firstEdge;
}

Executable::Executable(SharedFunction entry, std::shared_ptr<RegisterPool> pool) : pool_(std::move(pool)) {
    put(std::move(entry));
}

const Function* Executable::find(int symbol) const {
    const auto* found = functions_.find(symbol);
    return found == functions_.end() ? nullptr : found->second.get();
}

Word Executable::size() const {
    Word size = 0;
    for (const Function& function : functions())
        size += function.ops.size() + function.blocks.size();
    return size;
}

void Executable::defineObjects(Memory& memory, const Launch& launch) const {
    for (const Function& function : functions())
        for (const SharedObject& global : function.globals) {
            if (memory.find(global->number))
                continue;
            const auto given = std::ranges::find(launch.variables, global->name, &Object::name);
            if (global->size != dynamicSize && given == launch.variables.end()) {
                memory.define(global);
                continue;
            }
            auto own = std::make_shared<Object>(given == launch.variables.end() ? *global : *given);
            own->number = global->number;
            own->size = global->size == dynamicSize ? launch.dynamicLds : global->size;
            memory.define(std::move(own));
        }
}

std::unique_ptr<exec::Wave> Executable::createWave(Dispatch& dispatch, int index) const {
    return std::make_unique<Wave>(*this, dispatch, index);
}

bool Executable::exposesAddresses() const {
    return llvm::any_of(functions(), [](const Function& each) { return each.exposesAddresses; });
}

CodeLocation Executable::describe(Location location) const {
    invariant(find(location.function) && location.instruction != none,
              "a location is an instruction of this program");
    const Function& function = *find(location.function);
    const InstructionInfo& instruction = at(location);
    const BasicBlock& block = function.blocks[instruction.block];
    const auto own = llvm::ArrayRef(function.instructions)
                         .slice(block.firstInstruction, block.endInstruction - block.firstInstruction);
    return {.function = function.name,
            .block = block.name,
            .instruction = instruction.name,
            .line = nearestLine(own, location.instruction - block.firstInstruction, &InstructionInfo::line),
            .blockIndex = instruction.block,
            .isInCallee = !isInEntry(location),
            .file = function.sourceFile};
}

} // namespace lanescope::exec::ir
