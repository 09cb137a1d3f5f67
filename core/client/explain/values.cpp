#include "core/client/explain/values.h"

namespace lanescope {

Values::Values(const Snapshot& shown) : snapshot(shown) {
    for (int block = 0; block < snapshot.blocks.size(); ++block)
        for (int index = 0; index < snapshot.blocks[block].instructions.size(); ++index) {
            const LocalNames names = namesIn({block, index});
            for (const std::string_view name : names.defined)
                values_[name].definition = {block, index};
            for (const std::string_view name : names.used)
                values_[name].users.push_back({block, index});
        }
}

LocalNames Values::namesIn(InstructionRef instruction) const {
    return localNamesIn(snapshot.text(snapshot.at(instruction)), snapshot.level != Level::Ir);
}

InstructionRef Values::definitionOf(std::string_view name) const {
    const auto found = values_.find(name);
    return found == values_.end() ? InstructionRef() : found->second.definition;
}

std::span<const InstructionRef> Values::usersOf(std::string_view name) const {
    const auto found = values_.find(name);
    return found == values_.end() ? std::span<const InstructionRef>() : found->second.users;
}

bool isInCycle(const Snapshot& snapshot, int block, int cycle) {
    int around = snapshot.blocks[block].cycle;
    while (around != none && around != cycle)
        around = snapshot.cycles[around].parent;
    return around != none;
}

} // namespace lanescope
