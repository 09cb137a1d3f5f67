// Passes that do nothing but call back, for placing between the passes of a legacy pass manager.
#pragma once

#include <llvm/IR/LegacyPassManagers.h>

#include <functional>

namespace lanescope {

/// Gets each function that the manager is working on, or null for the whole module.
using ProbeCallback = std::function<void(llvm::Function*)>;

/// A probe of the kind that `manager` runs. The manager takes ownership when it is put among its passes.
llvm::Pass* createProbe(const llvm::PMDataManager& manager, ProbeCallback callback);

} // namespace lanescope
