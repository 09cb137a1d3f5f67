#include "core/client/profile/cost_wording.h"
#include "core/model/wording.h"

#include <algorithm>
#include <format>
#include <ranges>

namespace lanescope {
namespace {

using std::format;

constexpr std::size_t maxCauses = 3;

std::string shareOf(std::uint64_t part, std::uint64_t whole) {
    return percent(static_cast<double>(part) / static_cast<double>(std::max<std::uint64_t>(whole, 1)));
}

std::string many(std::uint64_t number, std::string_view noun) {
    return format("{} {}{}", withCommas(number), noun, number == 1 ? "" : "s");
}

std::string describeKinds(const Cost& cost) {
    std::vector<std::string> parts;
    for (std::size_t kind = 0; kind < instructionKindCount; ++kind)
        if (cost.byKind[kind] > 0)
            parts.push_back(
                format("{} {}", withCommas(cost.byKind[kind]),
                       std::array{"VALU", "VMEM", "LDS", "SALU", "SMEM", "branch", "other"}[kind]));
    return format("{} issued{}{}.", many(cost.instructions, "instruction"), parts.empty() ? "" : ": ",
                  joined(parts));
}

} // namespace

std::string_view nameOf(InstructionKind kind) {
    return std::array{"valu", "vmem", "lds", "salu", "smem", "branch", "other"}[std::to_underlying(kind)];
}

std::string describePrice(const CostReport& before, const CostReport& after) {
    if (before.profile->ending != Ending::Finished || after.profile->ending != Ending::Finished)
        return {};
    std::vector<std::string> parts;
    for (const auto& [name, figures, change, loss] : compareCosts(before, after))
        if (figures.before != figures.after || parts.empty())
            parts.push_back(format("{} {} → {}{}", name, figures.before, figures.after,
                                   change.empty() ? "" : " (" + change + ')'));
    return "Counted on one input: " + joined(parts, "; ") + '.';
}

std::string CostWording::totals() const {
    const Cost& total = report_.total;
    return format("{} {} of the lanes were on, and {} stood idle.", describeKinds(total),
                  percent(total.utilisation()), many(total.idleSlots, "lane slot"));
}

std::string CostWording::caveat() const {
    const Profile& profile = *report_.profile;
    if (profile.ending == Ending::Finished)
        return {};
    return format("The run did not finish{}: {}.",
                  report_.total.instructions == 0 ? "" : ", so these are the counts so far", profile.reason);
}

std::string CostWording::nameOfCause(int branch) const {
    return branch == none ? "lanes that the launch left off"
                          : "the branch at " + nameOf(report_.branches[branch].place);
}

std::vector<std::string> CostWording::headlines() const {
    std::vector<const CostRow*> rows;
    for (const CostRow& row : report_.lines.empty() ? report_.blocks : report_.lines)
        if (report_.lines.empty() || row.place.line != 0)
            rows.push_back(&row);
    if (rows.empty())
        return {};
    const Cost& total = report_.total;
    const CostRow& idlest = *rows.front();
    const CostRow& busiest =
        *std::ranges::max(rows, {}, [](const CostRow* row) { return row->cost.instructions; });
    return {idlest.causes.empty()
                ? "No lane was ever idle there."
                : format("{} wastes most lanes, {} of all idle slots, mostly because of {}.",
                         nameOf(idlest.place), shareOf(idlest.cost.idleSlots, total.idleSlots),
                         nameOfCause(idlest.causes.front().branch)),
            format("{} issues most, {} of all instructions.", nameOf(busiest.place),
                   shareOf(busiest.cost.instructions, total.instructions))};
}

std::string CostWording::claimsPreface() const {
    if (report_.claimsStep.empty())
        return "There is no IR with uniformity here, so no claim was tested.";
    const auto branches = std::ranges::count(report_.agreed, true, &UnconfirmedClaim::isBranch);
    return format("At {}, LLVM calls {} {} and {} divergent in which no two lanes differed on {}. That is "
                  "observed, not proved. {} more never ran with two lanes.",
                  report_.claimsStep, branches, branches == 1 ? "branch" : "branches",
                  counted(std::ssize(report_.agreed) - branches, "value"),
                  counted(report_.profile->claimsInputs, "input"), report_.untested.size());
}

void CostWording::addChain(const std::vector<ChainNote>& chain, std::vector<CostNote>& notes) const {
    const std::string& file = report_.snapshot.sourceFile;
    for (const ChainNote& link : chain) {
        const std::string_view source = source_.at(file, link.line);
        const bool staysOnLine =
            !notes.empty() && notes.back().isLink && link.line != 0 && notes.back().line == link.line;
        // Beside the source's own words, the name of an operand tells nothing.
        const std::string why =
            link.cause == Cause::Operand && !source.empty() && chain.size() > 1 ? "" : link.why;
        if (staysOnLine && !source.empty() && (why.empty() || notes.back().text.empty()))
            notes.back().text += why;
        else
            notes.push_back({why, link.line == 0 ? link.block : sourcePlace(file, link.line), link.line,
                             source.empty() ? link.code : std::string(source), true});
    }
}

std::vector<CostNote> CostWording::notesOn(const CostRow& row) const {
    std::vector<CostNote> notes{{describeKinds(row.cost)}};
    if (row.causes.empty())
        notes.push_back({"No lane was idle here."});
    // Unrolling and inlining make many branches of one in the source.
    struct Merged {
        int branch;
        std::uint64_t slots = 0;
        std::uint64_t diverged = 0;
        std::uint64_t executions = 0;
    };
    std::vector<Merged> causes;
    for (const auto& [branch, slots] : row.causes) {
        const auto same = std::ranges::find(causes, nameOfCause(branch),
                                            [&](const Merged& each) { return nameOfCause(each.branch); });
        Merged& merged = same == causes.end() ? causes.emplace_back(branch) : *same;
        merged.slots += slots;
        merged.diverged += branch == none ? 0 : report_.branches[branch].diverged;
        merged.executions += branch == none ? 0 : report_.branches[branch].executions;
    }
    std::ranges::stable_sort(causes, std::greater(), &Merged::slots);
    for (const auto& [branch, slots, diverged, executions] : causes | std::views::take(maxCauses)) {
        notes.push_back(
            {format("{} of its idle slots are those of {}{}.", shareOf(slots, row.cost.idleSlots),
                    nameOfCause(branch),
                    branch == none ? ""
                                   : format(", at which lanes parted in {} of {}", withCommas(diverged),
                                            many(executions, "execution")))});
        if (branch != none && branch == causes.front().branch)
            addChain(abridged(report_.branches[branch].chain), notes);
    }
    return notes;
}

std::vector<CostNote> CostWording::notesOn(const BranchCost& branch) const {
    std::vector<CostNote> notes{
        {format("At {}, lanes parted in {} of {}, which left {} idle, {} of all.", nameOf(branch.place),
                withCommas(branch.diverged), many(branch.executions, "execution"),
                many(branch.idleSlots, "lane slot"), shareOf(branch.idleSlots, report_.total.idleSlots))}};
    if (!branch.isDivergent)
        notes.push_back({"LLVM takes it for uniform, so the whole wave goes one way."});
    addChain(abridged(branch.chain), notes);
    return notes;
}

std::vector<CostNote> CostWording::notesOn(const AccessCost& access) const {
    const MemoryCounts& counts = access.counts;
    std::vector<CostNote> notes{{.place = nameOf(access.place),
                                 .code = access.place.at.block == none
                                             ? access.name
                                             : std::string(report_.snapshot.textAt(access.place.at))}};
    if (counts.cached > 0)
        notes.push_back({format("In {} it touched {} of {} bytes. The same bytes side by side would take {}.",
                                many(counts.cached, "execution"), many(counts.cacheLines, "cache line"),
                                report_.profile->cacheLineBytes, withCommas(counts.leastCacheLines))});
    if (counts.inLds > 0)
        notes.push_back(
            {format("In {} it took {} for lanes that wanted different dwords of one bank of LDS.",
                    many(counts.inLds, "execution"), many(counts.bankConflicts, "further turn"))});
    return notes;
}

std::vector<CostNote> CostWording::notesOn(const UnconfirmedClaim& claim) const {
    std::vector<CostNote> notes;
    if (claim.maskInstructions > 0)
        notes.push_back({format("The claim costs {}, issued {} in all.",
                                counted(claim.maskInstructions, "mask instruction"),
                                many(claim.issuedMaskInstructions, "time"))});
    if (claim.vgprs > 0)
        notes.push_back({format("The claim keeps {} in {}. A float may need as many anyway.", claim.name,
                                counted(claim.vgprs, "VGPR"))});
    notes.push_back({"It starts here:"});
    notes.push_back(
        {claim.start.why,
         claim.start.line == 0 ? claim.start.block : sourcePlace(claim.place.file, claim.start.line),
         claim.start.line, claim.start.code, true});
    notes.push_back({claimsPreface()});
    return notes;
}

std::vector<CostNote> CostWording::notesOn(CostTopic topic, std::size_t row) const {
    const std::size_t agreed = report_.agreed.size();
    switch (topic) {
    case CostTopic::Branches: return notesOn(report_.branches.at(row));
    case CostTopic::Memory: return notesOn(report_.accesses.at(row));
    case CostTopic::Claims:
        return notesOn(row < agreed ? report_.agreed[row] : report_.untested.at(row - agreed));
    default: return notesOn(rowsOf(topic).at(row));
    }
}

} // namespace lanescope
