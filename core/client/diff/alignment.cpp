#include "core/client/diff/alignment.h"

#include "core/model/code_text.h"
#include "core/model/matching/block_matching.h"
#include "core/model/matching/instruction_keys.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace lanescope {
namespace {

enum Family : std::uint8_t { Original, Flow, Guard, Added, FirstOfItsOwn };

/// A file that was saved after the structurizer has its Flow blocks as original ones.
Family familyOf(const Block& block) {
    const std::string_view name = block.irName.empty() ? block.name : block.irName;
    if (block.role == Role::Flow ||
        (name.starts_with("Flow") && (name.size() == 4 || isNumber(name.substr(4)))))
        return Flow;
    if (block.role == Role::IrreducibleGuard || block.role == Role::LoopExitGuard)
        return Guard;
    return block.role == Role::Original ? Original : Added;
}

/// Finished code does not tell what its blocks were made for.
bool hasNoHistory(const Snapshot& snapshot) {
    return snapshot.level == Level::Assembly && std::ranges::all_of(snapshot.blocks, [](const Block& block) {
               return block.madeBy.empty() && block.origin == block.id;
           });
}

std::vector<BlockSketch> sketch(const Snapshot& snapshot, bool hasFamilies) {
    std::vector<BlockSketch> sketches;
    for (const Block& block : snapshot.blocks) {
        const Family family = hasFamilies ? familyOf(block) : Original;
        const bool isCounted = isNumber(block.name) ||
                               (family != Original && isNumber(block.name.substr(block.name.size() - 1)));
        BlockSketch& each = sketches.emplace_back(BlockSketch{
            block.name, snapshot.level == Level::Ir && family != Flow && family != Guard && !isCounted,
            family});
        for (const Instruction& instruction : block.instructions)
            each.addLine(snapshot.text(instruction), instruction);
        for (const Successor& successor : block.successors)
            each.successors.push_back(successor.block);
    }
    return sketches;
}

bool isSameOutline(const Block& one, const Block& other) {
    return one.name == other.name && one.irName == other.irName &&
           std::ranges::equal(one.successors, other.successors, {}, &Successor::block, &Successor::block);
}

std::vector<int> partnersIn(const Sides<Snapshot>& snapshots, const BlockPairing& pairing) {
    std::vector<int> known(snapshots.after.blocks.size(), none);
    if (std::ranges::equal(snapshots.before.blocks, snapshots.after.blocks, isSameOutline)) {
        std::iota(known.begin(), known.end(), 0);
        return known;
    }
    const auto indexBefore = snapshots.before.indexById();
    const bool hasFamilies = !hasNoHistory(snapshots.before) && !hasNoHistory(snapshots.after);
    std::vector<BlockSketch> after = sketch(snapshots.after, hasFamilies);
    for (int block = 0; block < known.size(); ++block)
        if (const auto kin = pairing.find(snapshots.after.blocks[block].id);
            kin != pairing.end() && after[block].family == Original) {
            // Where its partner is gone, no other block takes that one's place.
            after[block].family = FirstOfItsOwn;
            if (const auto partner = indexBefore.find(kin->second); partner != indexBefore.end())
                known[block] = partner->second;
        }
    return matchBlocks(sketch(snapshots.before, hasFamilies), after, std::move(known));
}

void addKeys(Snapshot& snapshot) {
    std::string label;
    keyByText(snapshot, [&](int block, int index) {
        const std::string_view text = snapshot.text(snapshot.at({block, index}));
        // A label of the assembly has its function's number in it.
        const std::size_t at = snapshot.level == Level::Assembly ? text.find(".LBB") : std::string_view::npos;
        if (at == std::string_view::npos)
            return text;
        label.assign(text.substr(0, at)).append(text.substr(std::min(text.find('_', at), text.size())));
        return std::string_view(label);
    });
}

std::set<BlockId> targetsOf(const Snapshot& snapshot, const Block& block) {
    std::set<BlockId> targets;
    for (const Successor& successor : block.successors)
        targets.insert(snapshot.blocks[successor.block].id);
    return targets;
}

void shareIdentities(Sides<Snapshot>& snapshots, const BlockPairing& pairing) {
    const std::vector<int> partners = partnersIn(snapshots, pairing);
    constexpr std::uint32_t onlyBefore = 1U << 31;
    for (Block& block : snapshots.before.blocks)
        block.id = block.origin = static_cast<BlockId>(static_cast<std::uint32_t>(block.id) | onlyBefore);
    for (int block = 0; block < partners.size(); ++block)
        if (partners[block] != none) {
            snapshots.before.blocks[partners[block]].id = snapshots.after.blocks[block].id;
            snapshots.before.blocks[partners[block]].origin = snapshots.after.blocks[block].origin;
        }
}

} // namespace

BlockPairing pairBlocks(const Sides<Snapshot>& inputs) {
    BlockPairing pairing;
    const std::vector<int> partners = partnersIn(inputs, {});
    for (int block = 0; block < partners.size(); ++block)
        if (partners[block] != none)
            pairing[inputs.after.blocks[block].id] = inputs.before.blocks[partners[block]].id;
    return pairing;
}

Sides<Snapshot> align(Sides<Snapshot> snapshots, const BlockPairing& pairing) {
    shareIdentities(snapshots, pairing);

    LineWriter writer;
    // A dump has no line of attributes, and names their group instead.
    const bool hasOneDump = snapshots.before.level == Level::Ir && snapshots.after.level == Level::Ir &&
                            snapshots.before.header.size() + snapshots.after.header.size() == 3;
    for (const Side side : bothSides) {
        Snapshot& snapshot = snapshots[side];
        addKeys(snapshot);
        const auto move = [&](LineId& line) { line = writer.add(snapshot.lines[line]); };
        if (hasOneDump)
            snapshot.header = {writer.add(withoutAttachment(snapshot.lines[snapshot.header.back()], " #"))};
        else
            std::ranges::for_each(snapshot.header, move);
        std::ranges::for_each(snapshot.footer, move);
        for (Block& block : snapshot.blocks) {
            std::ranges::for_each(block.preamble, move);
            std::ranges::for_each(block.instructions, move, &Instruction::line);
        }
    }
    snapshots.before.lines = {};
    snapshots.before.lines.append(writer.takeChunk());
    snapshots.after.lines = snapshots.before.lines;
    return snapshots;
}

bool onlyCarriesOrder(const Block& block) {
    return familyOf(block) == Flow || familyOf(block) == Guard;
}

Similarity similarityOf(Sides<Snapshot> snapshots, const BlockPairing& pairing) {
    auto& [before, after] = snapshots;
    if (before.blocks.size() != after.blocks.size())
        return Similarity::GraphDiffers;
    shareIdentities(snapshots, pairing);
    const auto indexBefore = before.indexById();
    for (const Block& block : after.blocks)
        if (const auto partner = indexBefore.find(block.id);
            partner == indexBefore.end() ||
            targetsOf(before, before.blocks[partner->second]) != targetsOf(after, block))
            return Similarity::GraphDiffers;
    // Keys take longest, so they come last.
    if (!std::ranges::equal(before.blocks, after.blocks, [](const Block& one, const Block& other) {
            return one.id == other.id && one.instructions.size() == other.instructions.size();
        }))
        return Similarity::TextDiffers;
    addKeys(before);
    addKeys(after);
    const bool isSame =
        std::ranges::equal(before.blocks, after.blocks, [](const Block& one, const Block& other) {
            return std::ranges::equal(one.instructions, other.instructions, {}, &Instruction::key,
                                      &Instruction::key);
        });
    return isSame ? Similarity::Same : Similarity::TextDiffers;
}

} // namespace lanescope
