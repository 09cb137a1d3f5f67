#include "core/engine/analysis/live_watcher.h"

#include "core/engine/analysis/classify.h"
#include "core/engine/analysis/fingerprint.h"
#include "core/engine/analysis/outline.h"
#include "core/engine/analysis/source_places.h"
#include "core/engine/analysis/trail.h"
#include "core/model/hash.h"

#include <llvm/IR/CFG.h>

#include <future>

namespace lanescope {

std::optional<State> LiveWatcher::lookAt(llvm::StringRef pass) {
    const Code code = code_();
    const std::uint64_t quick = code.machine ? fingerprint(*code.machine) : quickFingerprint(*code.ir);
    if (quickFingerprint_ == quick)
        return std::nullopt;
    quickFingerprint_ = quick;
    if (code.machine) {
        identities_.update(*code.machine, pass);
        exactFingerprint_ = 0;
        State state = outline(*code.machine, identities_);
        if (registerUsage_)
            state.resources = registerUsage_->measure(*code.machine);
        return state;
    }
    identities_.update(*code.ir, pass);
    const State state = outline(*code.ir, identities_);
    const std::uint64_t exact = hashOf(exactFingerprint(*code.ir), state.orderHash);
    if (exactFingerprint_ == exact)
        return std::nullopt;
    exactFingerprint_ = exact;
    return state;
}

template <typename Classifier, typename Function>
Snapshot LiveWatcher::captureAs(Function& function) {
    const Classifier classifier(function);
    llvm::DenseMap<const void*, int> indexOf(function.size());
    for (const auto& block : function)
        indexOf.try_emplace(&block, indexOf.size());

    Snapshot snapshot{.level = Classifier::level};
    SourcePlaces places(snapshot);
    snapshot.blocks.reserve(indexOf.size());
    Trail& trail = Trail::start();
    for (const auto& source : function) {
        trail.pass(source);
        const Identity& identity = identities_.of(source);
        Block& block = snapshot.blocks.emplace_back(Block{.id = identity.id,
                                                          .origin = identity.origin,
                                                          .role = identity.role,
                                                          .madeBy = identity.madeBy.str()});
        for (const auto [successor, kind] :
             llvm::zip(llvm::successors(&source), classifier.edgeKinds(source)))
            block.successors.push_back({indexOf.lookup(successor), kind});
        block.instructions.reserve(source.size());
        for (const auto& instruction : instructionsOf(source)) {
            trail.pass(instruction);
            places.add(instruction.getDebugLoc(),
                       block.instructions.emplace_back(classifier.classify(instruction)));
        }
    }
    if (registerUsage_)
        for (auto [block, live] : llvm::zip(snapshot.blocks, registerUsage_->live()))
            block.liveRegisters = live;
    // For machine code the two share nothing, and fill other fields. A thread pays only for much of it.
    constexpr std::size_t manyBlocks = 100;
    const bool isBeside = Classifier::level == Level::Mir && snapshot.blocks.size() >= manyBlocks;
    std::future<void> facts = std::async(isBeside ? std::launch::async : std::launch::deferred,
                                         [&] { facts_.addFacts(function, snapshot); });
    printer_.print(function, snapshot);
    facts.get();
    return snapshot;
}

Snapshot LiveWatcher::capture() {
    const Code code = code_();
    return code.machine ? captureAs<MirClassifier>(*code.machine) : captureAs<IrClassifier>(*code.ir);
}

MachineText LiveWatcher::machineText() {
    return printer_.textOf(*code_().machine);
}

} // namespace lanescope
