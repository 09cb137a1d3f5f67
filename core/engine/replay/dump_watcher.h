// Observes a function through the dumps of it.
#pragma once

#include "core/engine/analysis/function_watcher.h"
#include "core/engine/dump/listing.h"
#include "core/model/matching/block_matching.h"

#include <functional>

namespace lanescope {

class DumpWatcher : public FunctionWatcher {
public:
    /// Keys serve to tell what a step changed, and a comparison of two sides makes its own.
    explicit DumpWatcher(std::function<void(Snapshot&)> addFacts, bool hasKeys = true)
        : addFacts_(std::move(addFacts)), hasKeys_(hasKeys) {}

    /// Whether the text is the one last seen, byte for byte.
    bool hasSeen(llvm::StringRef text) const;
    /// `caveat` goes with the snapshot, if the text is a change.
    void see(const FunctionText& function, std::string caveat = {});
    Level level() const { return listing_ ? listing_->level : Level::Ir; }
    std::size_t blockCount() const { return listing_->blocks.size(); }
    /// Whether each instruction in this part of the function is one that the function has.
    bool holdsAllOf(llvm::StringRef part);

    std::optional<State> lookAt(llvm::StringRef pass) override;
    Snapshot capture() override;
    MachineText machineText() override;

private:
    void identify(Listing& next, llvm::StringRef pass);

    std::function<void(Snapshot&)> addFacts_;
    bool hasKeys_;
    std::uint64_t textHash_ = 0;
    std::optional<Listing> listing_;
    std::optional<Listing> next_;
    std::string caveat_;
    std::vector<std::uint64_t> lineHashes_;
    std::unordered_map<std::string, BlockId> irBlocks_;
    std::uint32_t nextId_ = 0;
};

} // namespace lanescope
