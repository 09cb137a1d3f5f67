#include "core/engine/pipeline/llc_pass_manager.h"

#include "core/engine/pipeline/function_record.h"
#include "core/model/step_selector.h"

#include <llvm/CodeGen/MachineModuleInfo.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/PassInfo.h>
#include <llvm/PassRegistry.h>

namespace lanescope {

std::vector<std::string> registeredPassNames() {
    struct Collector : llvm::PassRegistrationListener {
        void passEnumerate(const llvm::PassInfo* info) override {
            names.push_back(info->getPassArgument().str());
        }
        std::vector<std::string> names;
    } collector;
    collector.enumeratePasses();
    return collector.names;
}

const llvm::PassInfo* registrationOf(const llvm::Pass& pass) {
    return llvm::Pass::lookupPassInfo(pass.getPassID());
}

bool isMachinePass(const llvm::Pass& pass) {
    llvm::AnalysisUsage usage;
    pass.getAnalysisUsage(usage);
    return llvm::is_contained(usage.getRequiredSet(), &llvm::MachineModuleInfoWrapperPass::ID);
}

bool printsAssembly(const llvm::Pass& pass) {
    return pass.getPassName().ends_with("Assembly Printer");
}

void LlcPassManager::add(llvm::Pass* pass) {
    // llc looks up -stop-after here, before the passes that register on creation exist.
    if (pass->getPassID() == &llvm::TargetPassConfig::ID)
        stoppable_ = registeredPassNames();
    if (orderInside && registrationOf(*pass) &&
        registrationOf(*pass)->getPassArgument() == "unify-loop-exits")
        PassManager::add(std::exchange(orderInside, nullptr));
    const llvm::PassInfo* registration = printsAssembly(*pass) ? nullptr : registrationOf(*pass);
    if (registration && !llvm::is_contained(stoppable_, registration->getPassArgument()))
        registration = nullptr;
    const auto instance = std::ranges::count(added_, pass->getPassID(), &Added::id);
    added_.push_back({pass, pass->getPassID(), registration ? registration->getPassArgument().str() : "",
                      static_cast<int>(instance), isMachinePass(*pass)});
    PassManager::add(pass);
}

std::string LlcPassManager::stopOption(std::size_t index) const {
    const auto spell = [](const Added& each) {
        return each.instance == 0 ? each.name : each.name + ',' + std::to_string(each.instance);
    };
    const Added& added = added_[index];
    // -stop-after also runs the passes that the target inserts behind a machine pass.
    const bool canStopAfter = !added.name.empty() && !added.onMachineCode;
    const bool nextHasName = index + 1 < added_.size() && !added_[index + 1].name.empty();
    if (!canStopAfter && nextHasName)
        return "-stop-before=" + spell(added_[index + 1]);
    return added.name.empty() ? "" : "-stop-after=" + spell(added);
}

PassInfo LlcPassManager::describe(const llvm::Pass& pass) {
    if (printsAssembly(pass))
        return {.name = std::string(assemblyStepName), .title = "The assembly"};
    const llvm::PassInfo* registration = registrationOf(pass);
    PassInfo info{.name = registration ? registration->getPassArgument().str() : slugOf(pass.getPassName()),
                  .title = pass.getPassName().str()};
    const auto found = std::find_if(added_.begin() + nextAdded_, added_.end(), [&](const Added& each) {
        return each.pass == &pass && each.id == pass.getPassID();
    });
    if (found != added_.end()) {
        nextAdded_ = found - added_.begin() + 1;
        info.llcOption = stopOption(nextAdded_ - 1);
    } else if (registration && !registration->isAnalysis()) {
        info.llcOption = "-print-after=" + info.name; // llc cannot stop at a requirement
    } else if (nextAdded_ < added_.size()) {
        info.llcOption = "-print-before=" + added_[nextAdded_].name;
    }
    return info;
}

} // namespace lanescope
