// What if the structurizer ordered a loop's exit block inside the loop? The real pass does so when the block
// has an edge back to the header, which it then folds away because it is never taken.
#pragma once

#include "core/engine/pipeline/channel.h"
#include "core/model/request.h"

#include <llvm/IR/Module.h>
#include <llvm/IR/ValueHandle.h>
#include <llvm/Pass.h>

namespace lanescope {

constexpr std::string_view orderInsideName = "order-inside-loop";

class OrderInside {
public:
    /// Takes hold of the blocks that the input has, since passes renumber unnamed ones.
    static llvm::Expected<std::unique_ptr<OrderInside>> create(llvm::Module& module, const Options& options,
                                                               Channel& channel);

    /// Ends the engine, with the reason, at a block that cannot be moved.
    bool run(llvm::Function& function);
    llvm::Pass* createLegacyPass();
    /// The pipeline with this pass in its place.
    static llvm::Expected<std::string> placeIn(llvm::StringRef pipeline);

private:
    struct Wanted {
        std::string name;
        bool isOfInput;
        llvm::WeakVH block;
    };
    explicit OrderInside(Channel& channel) : channel_(channel) {}

    Channel& channel_;
    std::string function_;
    std::vector<Wanted> wanted_;
};

} // namespace lanescope
