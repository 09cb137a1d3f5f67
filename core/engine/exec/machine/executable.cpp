#include "core/engine/exec/machine/executable.h"

#include "core/engine/exec/machine/wave.h"
#include "core/engine/exec/narrow_addresses.h"
#include "core/model/nearest_line.h"

#include <llvm/ADT/StringMap.h>

namespace lanescope::exec::machine {

Executable::Executable(std::vector<SharedFunction> entryAndCallees, Abi convention,
                       std::shared_ptr<const Program> ir)
    : abi(std::move(convention)), functions_(std::move(entryAndCallees)), ir_(std::move(ir)) {
    llvm::StringMap<const Function*> byName;
    for (const SharedFunction& function : functions_)
        byName[function->name] = bySymbol_[function->symbol] = function.get();
    for (const SharedFunction& function : functions_)
        for (const auto& [address, name] : function->symbols)
            byAddress_[address] = byName.lookup(name);
}

Word Executable::size() const {
    Word size = 0;
    for (const SharedFunction& function : functions_)
        size += function->instructions.size();
    return size;
}

void Executable::defineObjects(Memory& memory, const Launch& launch) const {
    static const SharedObject lds =
        std::make_shared<Object>(Object{.name = "LDS",
                                        .kind = Object::Kind::Lds,
                                        .size = std::int64_t{1} << narrowOffsetBits,
                                        .placement = Object::Placement::Merged});
    for (const SharedObject& constant : constants)
        memory.define(constant);
    ir_->defineObjects(memory, launch);
    if (data)
        data->defineObjects(memory, launch);
    memory.define(lds);
}

std::unique_ptr<exec::Wave> Executable::createWave(Dispatch& dispatch, int index) const {
    return std::make_unique<Wave>(*this, dispatch, index);
}

CodeLocation Executable::describe(Location location) const {
    const Function& function = functionOf(location);
    if (location.instruction == none || function.instructions.empty())
        return {function.name, "its entry", "", 0, none, !isInEntry(location)};
    const InstructionInfo& instruction = function.instructions[location.instruction];
    return {function.name,
            function.code.text->blocks[instruction.block].name,
            instruction.source->opcode.str(),
            nearestLine(function.code.text->blocks[instruction.block].lines, instruction.index,
                        &MachineText::Line::sourceLine),
            instruction.block,
            !isInEntry(location),
            instruction.index,
            function.sourceFile};
}

} // namespace lanescope::exec::machine
