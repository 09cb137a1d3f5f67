// A legacy pass manager that can say how to reach each of its passes from llc's command line.
#pragma once

#include "core/model/events.h"

#include <llvm/IR/LegacyPassManager.h>
#include <llvm/Pass.h>

namespace lanescope {

std::vector<std::string> registeredPassNames();
const llvm::PassInfo* registrationOf(const llvm::Pass& pass);
bool isMachinePass(const llvm::Pass& pass);
bool printsAssembly(const llvm::Pass& pass);

class LlcPassManager : public llvm::legacy::PassManager {
public:
    void add(llvm::Pass* pass) override;

    /// Call for the scheduled passes in order, so that the ones added as requirements find their place.
    PassInfo describe(const llvm::Pass& pass);

    /// Goes in before unify-loop-exits, and is null from then on.
    llvm::Pass* orderInside = nullptr;

private:
    /// A pass that was added by name, which is what `-stop-before` and `-stop-after` count.
    struct Added {
        const llvm::Pass* pass;
        llvm::AnalysisID id;
        std::string name; ///< Empty if llc has none for it.
        int instance;
        bool onMachineCode;
    };
    std::string stopOption(std::size_t index) const;

    std::vector<std::string> stoppable_;
    std::vector<Added> added_;
    std::size_t nextAdded_ = 0;
};

} // namespace lanescope
