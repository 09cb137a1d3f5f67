#include "core/engine/replay/dump_watcher.h"

#include "core/engine/analysis/outline.h"
#include "core/model/code_text.h"
#include "core/model/hash.h"
#include "core/model/matching/instruction_keys.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace lanescope {
namespace {

std::uint64_t hashOfInstruction(llvm::StringRef line) {
    return hashOf(withoutNumbers(line.trim(), "!#"));
}

/// Where one dump stands for several passes, names are all there is to tell their blocks apart.
llvm::StringRef makerByName(llvm::StringRef block, llvm::StringRef lastPass) {
    for (const auto& [start, pass] : {std::pair("Flow", "structurizecfg"),
                                      {"loop.exit.guard", "unify-loop-exits"},
                                      {"irr.guard", "fix-irreducible"}})
        if (block.starts_with(start))
            return pass;
    return lastPass;
}

bool hasSameGraph(const Listing& one, const Listing& other) {
    return std::ranges::equal(one.blocks, other.blocks, [](const Block& first, const Block& second) {
        return first.irName == second.irName &&
               (first.name == second.name || (isNumber(first.name) && isNumber(second.name))) &&
               std::ranges::equal(first.successors, second.successors, {}, &Successor::block,
                                  &Successor::block);
    });
}

/// Machine blocks are renumbered now and then, so they go by their IR block, in the order that they have.
std::vector<BlockSketch> sketch(const Listing& listing, bool byIrName) {
    std::vector<BlockSketch> sketches;
    std::unordered_map<std::string, int> namesakes;
    for (const Block& block : listing.blocks)
        ++namesakes[block.irName];
    for (const auto [block, text] : llvm::zip(listing.blocks, listing.texts)) {
        BlockSketch& each = sketches.emplace_back(BlockSketch{block.name, !isNumber(block.name)});
        if (listing.level == Level::Mir) {
            each.isNameStable = !byIrName || (!block.irName.empty() && namesakes[block.irName] == 1);
            const std::string& oneName = each.isNameStable ? block.irName : block.name;
            each.name = byIrName ? oneName : block.name + ' ' + block.irName;
        }
        each.family = listing.level == Level::Ir
                          ? each.isNameStable * static_cast<int>(hashOf(block.name) | 1)
                          : static_cast<int>(hashOf(block.irName));
        for (const Successor& successor : block.successors)
            each.successors.push_back(successor.block);
        if (!each.isNameStable || byIrName)
            for (const auto [line, instruction] : llvm::zip(text.instructions, block.instructions))
                each.addLine(line, instruction);
    }
    return sketches;
}

/// Passes that keep the numbers leave each of them with its IR block.
bool isRenumbered(const Listing& earlier, const Listing& next) {
    std::unordered_map<std::string_view, std::string_view> irNames;
    for (const Block& block : earlier.blocks)
        irNames[block.name] = block.irName;
    return llvm::any_of(next.blocks, [&](const Block& block) {
        const auto found = irNames.find(block.name);
        return found != irNames.end() && found->second != block.irName;
    });
}

std::vector<int> partnersOf(const Listing& earlier, const Listing& next) {
    if (earlier.level != next.level) { // instruction selection
        std::unordered_map<std::string, int> unclaimed;
        for (const auto [index, block] : llvm::enumerate(earlier.blocks))
            unclaimed[plainName(block.name)] = static_cast<int>(index);
        std::vector<int> partners;
        for (const Block& block : next.blocks) {
            const auto found = unclaimed.extract(block.irName);
            partners.push_back(found ? found.mapped() : none);
        }
        return partners;
    }
    if (hasSameGraph(earlier, next))
        return {llvm::seq<int>(next.blocks.size()).begin(), llvm::seq<int>(next.blocks.size()).end()};
    const bool byIrName = next.level == Level::Mir && isRenumbered(earlier, next);
    return matchBlocks(sketch(earlier, byIrName), sketch(next, byIrName));
}

} // namespace

bool DumpWatcher::hasSeen(llvm::StringRef text) const {
    return llvm::xxh3_64bits(text) == textHash_;
}

void DumpWatcher::see(const FunctionText& function, std::string caveat) {
    const std::uint64_t hash = llvm::xxh3_64bits(function.text);
    if (textHash_ == hash)
        return;
    textHash_ = hash;
    if (Listing listing(function); !listing_ || listing.digest != listing_->digest) {
        next_ = std::move(listing);
        caveat_ = std::move(caveat);
    }
}

bool DumpWatcher::holdsAllOf(llvm::StringRef part) {
    if (!listing_)
        return false;
    if (lineHashes_.empty()) {
        for (const Listing::BlockText& block : listing_->texts)
            llvm::transform(block.instructions, std::back_inserter(lineHashes_), hashOfInstruction);
        llvm::sort(lineHashes_);
    }
    return llvm::all_of(llvm::split(part, '\n'), [&](llvm::StringRef line) {
        const bool isWholeInstruction = line.starts_with("  ") && !line.starts_with("   ") &&
                                        !line.starts_with("  ]") && !line.ends_with("[") &&
                                        !line.contains("@llvm.dbg.");
        return !isWholeInstruction || llvm::binary_search(lineHashes_, hashOfInstruction(line));
    });
}

void DumpWatcher::identify(Listing& next, llvm::StringRef pass) {
    const std::vector<int> partners =
        listing_ ? partnersOf(*listing_, next) : std::vector(next.blocks.size(), none);
    for (auto [block, partner] : llvm::zip(next.blocks, partners)) {
        if (partner != none) {
            const Block& earlier = listing_->blocks[partner];
            std::tie(block.id, block.origin, block.role, block.madeBy) =
                std::tie(earlier.id, earlier.origin, earlier.role, earlier.madeBy);
            continue;
        }
        block.id = block.origin = static_cast<BlockId>(nextId_++);
        block.madeBy = (!caveat_.empty() && !pass.empty()) || pass == "isel-input"
                           ? makerByName(block.name, pass)
                           : pass;
        block.role = roleOfBlockMadeBy(block.madeBy);
        if (const auto source = irBlocks_.find(block.irName);
            !block.irName.empty() && source != irBlocks_.end())
            block.origin = source->second;
    }
    if (next.level != Level::Ir)
        return;
    irBlocks_.clear();
    for (const Block& block : next.blocks)
        irBlocks_[plainName(block.name)] = block.id;
}

std::optional<State> DumpWatcher::lookAt(llvm::StringRef pass) {
    if (!next_)
        return std::nullopt;
    identify(*next_, pass);
    listing_.emplace(std::move(*next_));
    next_.reset();
    lineHashes_.clear();
    return outline(listing_->level, listing_->blocks);
}

Snapshot DumpWatcher::capture() {
    Snapshot snapshot{.level = listing_->level, .caveat = caveat_, .blocks = listing_->blocks};
    for (const std::string& line : listing_->header)
        snapshot.header.push_back(lines.add(line));
    if (snapshot.level == Level::Ir)
        snapshot.footer = {lines.add("}")};
    for (auto [block, text] : llvm::zip(snapshot.blocks, listing_->texts)) {
        for (const std::string& line : text.preamble)
            block.preamble.push_back(lines.add(line));
        for (auto [instruction, line] : llvm::zip(block.instructions, text.instructions))
            instruction.line = lines.add(line);
    }
    if (hasKeys_)
        keyByText(snapshot, [&](int block, int index) -> std::string_view {
            return listing_->texts[block].instructions[index];
        });
    addFacts_(snapshot);
    return snapshot;
}

MachineText DumpWatcher::machineText() {
    MachineText text{.header = llvm::join(listing_->header, "\n")};
    for (const auto& [source, printed] : llvm::zip(listing_->blocks, listing_->texts)) {
        MachineText::Block& block = text.blocks.emplace_back(source.name);
        for (const std::string& line : printed.instructions)
            block.lines.push_back({line});
    }
    return text;
}

} // namespace lanescope
