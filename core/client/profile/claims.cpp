#include "core/client/profile/claims.h"

#include "core/client/diff/mask_roles.h"

#include <algorithm>
#include <map>
#include <set>

namespace lanescope {
namespace {

using Lanes = Observation::Lanes;

/// Each costs a search of the function, and few are ever read.
constexpr int maxRegisterChains = 32;

int depthOf(const Snapshot& snapshot, int block) {
    const int cycle = snapshot.blocks[block].cycle;
    return cycle == none ? 0 : snapshot.cycles[cycle].depth;
}

/// The block of the IR whose divergent branch this one was made of. A loop that instruction selection adds
/// has none.
int claimsBlockOf(const CodePlace& branch, const Snapshot& profiled, const Snapshot& claimed,
                  const std::unordered_map<BlockId, int>& indexById) {
    const auto origin = indexById.find(profiled.blocks[branch.at.block].origin);
    const auto fits = [&](int block) {
        return claimed.blocks[block].divergentBranch &&
               depthOf(claimed, block) >= depthOf(profiled, branch.at.block);
    };
    // Later passes merge a block with its only successor.
    for (int block = origin == indexById.end() ? none : origin->second, merged = 0;
         block != none && merged < 4; ++merged) {
        if (fits(block))
            return block;
        block = claimed.blocks[block].successors.size() == 1 ? claimed.blocks[block].successors.front().block
                                                             : none;
    }
    for (int block = 0; branch.line != 0 && block < std::ssize(claimed.blocks); ++block)
        if (fits(block) && claimed.lineNear({block, INT32_MAX}) == branch.line)
            return block;
    return none;
}

Subject branchOf(const Snapshot& snapshot, int block) {
    return {block, static_cast<int>(snapshot.blocks[block].instructions.size()) - 1};
}

/// The instructions that machine code has only because a branch is taken for divergent.
class MaskCosts {
public:
    explicit MaskCosts(const CostReport& report)
        : snapshot_(report.snapshot), roles_(findMaskRoles(snapshot_)) {
        for (const CountedInstruction& counted : report.profile->instructions)
            if (const CountedBlock& block = report.profile->blocks[counted.block]; block.function == 0)
                issued_[{block.index, counted.index}] = counted.issued;
    }

    void add(InstructionRef branch, UnconfirmedClaim& claim) const {
        std::set<std::pair<int, int>> own;
        for (InstructionRef at = branch; at.block != none && own.emplace(at.block, at.instruction).second;) {
            const auto role = std::ranges::find(roles_, at, &MaskRole::at);
            if (role != roles_.end() && role->role == MaskOp::EndCf)
                break;
            for (int index = at.instruction; !snapshot_.textAt({at.block, index}).empty(); ++index)
                if (readsMask(snapshot_.textAt({at.block, index})))
                    own.emplace(at.block, index);
            for (const MaskRole& each : roles_)
                if (each.at.block == at.block && each.role == MaskOp::IfBreak)
                    own.emplace(at.block, each.at.instruction);
            at = role == roles_.end() ? InstructionRef() : role->restoredBy;
        }
        claim.maskInstructions += static_cast<int>(own.size());
        for (const auto& each : own)
            if (const auto found = issued_.find(each); found != issued_.end())
                claim.issuedMaskInstructions += found->second;
    }

private:
    static bool readsMask(std::string_view text) {
        return (text.starts_with("s_") || text.contains("S_")) && text.contains("exec");
    }

    const Snapshot& snapshot_;
    std::vector<MaskRole> roles_;
    std::map<std::pair<int, int>, std::uint64_t> issued_;
};

class ClaimLister {
public:
    ClaimLister(CostReport& report, const Values& values, const Divergence& divergence)
        : report_(report), values_(values), claimed_(values.snapshot), divergence_(divergence) {}

    void run() {
        for (int block = 0; block < std::ssize(claimed_.blocks); ++block)
            for (int index = 0; index < std::ssize(claimed_.blocks[block].instructions); ++index)
                if (const Lanes lanes = observationAt({block, index}).lanes;
                    lanes != Lanes::Differed && isClaim({block, index}))
                    (lanes == Lanes::Agreed ? report_.agreed : report_.untested)
                        .push_back(claimAt({block, index}));
        std::ranges::stable_sort(report_.agreed, std::greater(), [](const UnconfirmedClaim& each) {
            return std::tuple(each.issuedMaskInstructions, each.isBranch, each.vgprs);
        });
    }

private:
    /// An argument has none, and counts as divergent.
    Observation observationAt(Subject subject) const {
        const auto& blocks = report_.profile->observations;
        const bool isThere =
            subject.block != none && subject.block < std::ssize(blocks) &&
            blocks[subject.block].size() == claimed_.blocks[subject.block].instructions.size();
        return isThere ? blocks[subject.block][subject.instruction] : Observation{Lanes::Differed};
    }

    bool isClaim(Subject subject) const {
        const Instruction& instruction = claimed_.at(subject);
        if (instruction.is(Instruction::Terminator))
            return claimed_.blocks[subject.block].divergentBranch;
        return instruction.is(Instruction::Divergent) && instruction.maskOp == MaskOp::None &&
               !values_.namesIn(subject).defined.empty();
    }

    UnconfirmedClaim claimAt(Subject subject) {
        UnconfirmedClaim claim{
            .name = divergence_.nameOf(subject),
            .place = {claimed_.sourceFile, claimed_.lineNear(subject), claimed_.blocks[subject.block].name},
            .isBranch = claimed_.at(subject).is(Instruction::Terminator),
            .vgprs = observationAt(subject).dwords};
        if (const auto block =
                std::ranges::find(report_.snapshot.blocks, claimed_.blocks[subject.block].id, &Block::origin);
            block != report_.snapshot.blocks.end())
            claim.place.at.block = static_cast<int>(block - report_.snapshot.blocks.begin());
        const std::vector<Link> chain = divergence_.chainOf(subject);
        const auto confirmed = std::ranges::find(
            chain, Lanes::Differed, [&](const Link& link) { return observationAt(link.subject).lanes; });
        claim.start = noteOn(confirmed[-1], divergence_);
        for (const BranchCost& branch : report_.branches)
            if (claim.isBranch && branch.claimsBlock == subject.block && report_.snapshot.level != Level::Ir)
                (maskCosts_ ? *maskCosts_ : maskCosts_.emplace(report_)).add(branch.place.at, claim);
        return claim;
    }

    CostReport& report_;
    const Values& values_;
    const Snapshot& claimed_;
    const Divergence& divergence_;
    std::optional<MaskCosts> maskCosts_;
};

} // namespace

void addChainsAndClaims(CostReport& report, const Snapshot& claimed) {
    const Values values(claimed);
    const Divergence divergence(values);
    const RegisterFlow flow(report.snapshot, *report.profile, report.function.isKernel);
    const auto indexById = claimed.indexById();
    for (int searches = 0; BranchCost& branch : report.branches) {
        if (!branch.isDivergent || branch.place.at.block == none)
            continue;
        branch.claimsBlock = claimsBlockOf(branch.place, report.snapshot, claimed, indexById);
        if (branch.claimsBlock != none)
            branch.chain = notesOn(divergence.chainOf(branchOf(claimed, branch.claimsBlock)), divergence);
        else if (searches++ < maxRegisterChains)
            branch.chain = notesOn(flow.chainOf(branch.place.at), flow, report.snapshot);
        // A Flow block's branch often has no line, and goes by the decision of one that has.
        if (const auto known = std::ranges::find_if(branch.chain, &ChainNote::line);
            branch.place.line == 0 && known != branch.chain.end())
            branch.place.line = known->line;
    }
    if (claimed.hasUniformity)
        ClaimLister(report, values, divergence).run();
}

} // namespace lanescope
