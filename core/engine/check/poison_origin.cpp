#include "core/engine/check/poison_origin.h"

#include "core/engine/check/lane_path.h"

namespace lanescope::check {
namespace {

using namespace exec;
using Entry = LanePath::Entry;

/// The time before `end` at which the slot last got a value, if that was poison; else `none`.
int poisoningOf(const LanePath& path, ir::Slot slot, int instruction, int end) {
    if (instruction == none)
        return none;
    const ir::InstructionInfo& info = path.function.instructions[instruction];
    const auto part = llvm::find(info.results, slot) - info.results.begin();
    const int time = info.isPhi ? path.deliveryOf(slot, end) : path.lastBefore(end, [&](const Entry& each) {
        return each.kind == Entry::Kind::Instruction && each.instruction == instruction;
    });
    if (time == none || part == std::ssize(info.results))
        return none;
    return (info.isPhi ? path.entries[time].operands.front() : path.entries[time].results[part]).isPoison()
               ? time
               : none;
}

int poisonedOperandOf(const LanePath& path, int instruction, int end) {
    for (const ir::InstructionInfo::Operand& operand : path.function.instructions[instruction].operands)
        if (const int time = poisoningOf(path, operand.slot, operand.instruction, end); time != none)
            return time;
    return none;
}

} // namespace

std::optional<PoisonOrigin> findPoisonOrigin(const ir::Executable& executable, const Launch& launch,
                                             const Rules& rules) {
    const Stop stop = run(executable, launch, rules).stop;
    if (stop.ending != Ending::Undefined || !executable.isInEntry(stop.location))
        return std::nullopt;
    const LanePath path(executable, launch, {stop.wave, firstLane(stop.lanes)}, rules);
    if (path.entries.size() >= LanePath::maxEntries)
        return std::nullopt;
    const Entry* origin = nullptr;
    for (int time = poisonedOperandOf(path, stop.location.instruction, static_cast<int>(path.entries.size()));
         time != none;) {
        origin = &path.entries[time];
        time = origin->kind == Entry::Kind::Phi
                   ? poisoningOf(path, origin->move.from, origin->move.source, path.edgeOf(time))
                   : poisonedOperandOf(path, origin->instruction, time);
    }
    if (!origin)
        return std::nullopt;
    return PoisonOrigin{executable.describe({path.function.symbol, origin->instruction}),
                        origin->kind == Entry::Kind::Phi ? path.function.blocks[origin->from].name : ""};
}

} // namespace lanescope::check
