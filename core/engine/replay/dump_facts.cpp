#include "core/engine/replay/dump_facts.h"

#include "core/engine/analysis/classify.h"
#include "core/engine/analysis/facts.h"
#include "core/engine/analysis/graph_facts.h"
#include "core/engine/analysis/source_places.h"
#include "core/engine/dump/printed_claims.h"

#include <llvm/Config/llvm-config.h>

namespace lanescope {
namespace {

void addCaveat(Snapshot& snapshot, const std::string& text) {
    snapshot.caveat += (snapshot.caveat.empty() ? "" : " ") + text;
}

} // namespace

void DumpFacts::askAboutInput(llvm::StringRef input) {
    inputClaims_ = readClaims(askBuild_(input));
}

const Claims* DumpFacts::claimsOf(const std::string& function) {
    if (const auto known = inputClaims_.find(function);
        module.version() == inputVersion_ && known != inputClaims_.end())
        return &known->second;
    if (claimsVersion_ != module.version()) {
        claimsVersion_ = module.version();
        claims_.clear();
    }
    if (askBuild_ && !claims_.contains(function))
        for (auto& [name, claims] : readClaims(askBuild_(module.textFor(function))))
            claims_[name] = std::move(claims);
    const auto found = claims_.find(function);
    return found == claims_.end() ? nullptr : &found->second;
}

bool DumpFacts::addLinkedFacts(const std::string& name, Snapshot& snapshot) {
    llvm::Function* function = module.parse(name);
    // Reading old IR upgrades some calls to several instructions, or to none.
    if (!function ||
        !llvm::equal(*function, snapshot.blocks, [](const llvm::BasicBlock& parsed, const Block& block) {
            return parsed.size() == block.instructions.size();
        })) {
        addCaveat(snapshot, "LLVM " + std::to_string(LLVM_VERSION_MAJOR) + " cannot read this IR" +
                                (function ? " as it stands" : " (" + module.errorText() + ")") + ", so " +
                                (askBuild_ ? "" : "uniformity, ") +
                                "convergent operations, temporal divergence and waves are missing.");
        return false;
    }
    const IrClassifier classifier(*function);
    SourcePlaces places(snapshot);
    snapshot.sourceFile = sourceFileOf(*function);
    for (auto [parsed, block] : llvm::zip(*function, snapshot.blocks))
        for (auto [each, instruction] : llvm::zip(parsed, block.instructions)) {
            instruction.flags |=
                classifier.classify(each).flags & (Instruction::Convergent | Instruction::Exit);
            places.add(each.getDebugLoc(), instruction);
        }
    Numbering numbering(*function->getParent());
    numbering.of(*function);
    FactFinder(machine_, numbering).addFacts(*function, snapshot);
    return true;
}

void DumpFacts::addFacts(const std::string& function, Snapshot& snapshot) {
    if (hasOnlyGraphs) // to be compared, and the order of blocks is compared in IR
        return snapshot.level == Level::Ir ? addGraphFacts(machine_, snapshot) : void();
    if (snapshot.level != Level::Ir) {
        addCaveat(snapshot, "A dump of machine code has no uniformity.");
        return addGraphFacts(machine_, snapshot);
    }
    if (!addLinkedFacts(function, snapshot))
        addGraphFacts(machine_, snapshot);
    if (!askBuild_ || !snapshot.invalid.empty())
        return;
    const Claims* claims = claimsOf(function);
    applyClaims(machine_, claims, snapshot);
    if (!snapshot.hasUniformity)
        addCaveat(snapshot, "That build printed no uniformity for this step.");
    else if (!claims->hasCycles && !snapshot.cycles.empty())
        addCaveat(snapshot, "That build's analysis says nothing of cycles.");
}

} // namespace lanescope
