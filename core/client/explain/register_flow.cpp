#include "core/client/explain/register_flow.h"

#include "core/client/explain/divergence.h"
#include "core/model/code_text.h"

#include <algorithm>
#include <set>

namespace lanescope {

using Bank = PhysicalRegister::Bank;

std::optional<PhysicalRegister> registerNamed(std::string_view name) {
    name.remove_prefix(name.starts_with('$'));
    if (name.starts_with("vcc"))
        return PhysicalRegister{Bank::Vcc, name.ends_with("_hi")};
    const std::size_t letter =
        name.empty() ? std::string_view::npos : std::string_view("s va").find(name.front());
    if (letter == std::string_view::npos)
        return std::nullopt;
    name.remove_prefix(name.substr(1).starts_with("gpr") ? 4 : 1);
    name.remove_prefix(name.starts_with('['));
    const auto number = toNumber<std::uint16_t>(name.substr(0, name.find_first_of(":_]")));
    return number ? std::optional(PhysicalRegister{static_cast<Bank>(letter), *number}) : std::nullopt;
}

std::string nameOf(PhysicalRegister reg) {
    return reg.bank == Bank::Vcc ? "vcc" : "s va"[std::to_underlying(reg.bank)] + std::to_string(reg.number);
}

RegisterFlow::RegisterFlow(const Snapshot& snapshot, const Profile& profile, bool isKernel)
    : snapshot_(snapshot), uses_(profile.registerUses), isKernel_(isKernel),
      predecessors_(snapshot.predecessors()) {}

const RegisterUse* RegisterFlow::useAt(InstructionRef at) const {
    const bool fits = uses_.size() == snapshot_.blocks.size() && at.block != none &&
                      uses_[at.block].size() == snapshot_.blocks[at.block].instructions.size();
    return fits ? &uses_[at.block][at.instruction] : nullptr;
}

std::vector<InstructionRef> RegisterFlow::writersOf(PhysicalRegister reg) const {
    std::vector<InstructionRef> writers;
    for (int block = 0; block < std::ssize(snapshot_.blocks); ++block)
        for (int index = 0; index < std::ssize(snapshot_.blocks[block].instructions); ++index)
            if (const RegisterUse* use = useAt({block, index});
                use && std::ranges::contains(use->writes, reg))
                writers.push_back({block, index});
    return writers;
}

std::vector<RegisterFlow::Link> RegisterFlow::chainOf(InstructionRef start) const {
    struct Reached {
        InstructionRef at;
        int reader;
        PhysicalRegister reg;
    };
    std::vector<Reached> reached{{start, none}};
    std::set<std::pair<int, int>> seen{{start.block, start.instruction}};
    std::set<std::pair<int, PhysicalRegister>> searchedBlocks;
    const auto reachWriters = [&](int reader, PhysicalRegister reg) {
        for (std::vector pending{reached[reader].at}; !pending.empty();) {
            InstructionRef at = pending.back();
            pending.pop_back();
            while (--at.instruction >= 0 && !(useAt(at) && std::ranges::contains(useAt(at)->writes, reg))) {
            }
            if (at.instruction >= 0 && seen.emplace(at.block, at.instruction).second)
                reached.push_back({at, reader, reg});
            if (at.instruction >= 0)
                continue;
            if (at.block == 0 && reg.bank == Bank::Vgpr && (!isKernel_ || reg.number < 3))
                reached.push_back({{}, reader, reg});
            for (const int block : predecessors_[at.block])
                if (searchedBlocks.emplace(block, reg).second)
                    pending.push_back({block, static_cast<int>(snapshot_.blocks[block].instructions.size())});
        }
    };
    for (int index = 0; index < std::ssize(reached); ++index) {
        const RegisterUse* use = useAt(reached[index].at);
        if (reached[index].at.block == none || (use && use->source)) {
            std::vector<Link> chain{
                {reached[index].at, use ? std::nullopt : std::optional(reached[index].reg)}};
            for (int each = index; reached[each].reader != none; each = reached[each].reader)
                chain.push_back({reached[reached[each].reader].at, reached[each].reg});
            std::ranges::reverse(chain);
            return chain;
        }
        if (use && use->isByLane)
            for (const PhysicalRegister reg : use->reads)
                reachWriters(index, reg);
    }
    return {};
}

std::string RegisterFlow::textOf(const Link& link) const {
    return link.at.block == none ? nameOf(link.reg.value()) : std::string(snapshot_.textAt(link.at));
}

std::string RegisterFlow::describe(const Link& link) const {
    if (link.at.block == none)
        return isKernel_ ? "A kernel starts with the work-item's id in it."
                         : "It holds an argument, of which each lane may pass its own.";
    return link.reg ? "It reads " + nameOf(*link.reg) + '.'
                    : std::string(lanescope::describe(useAt(link.at)->source.value()));
}

} // namespace lanescope
