// Ways to make a module smaller. None keeps its meaning: a trial tells whether the finding is still there.
#pragma once

#include <llvm/IR/Module.h>

#include <functional>
#include <span>

namespace lanescope::shrink {

struct Edit {
    /// `subject` is the function that is checked.
    std::function<bool(llvm::Value& target, const llvm::Function& subject)> applies;
    std::function<void(llvm::Value& target)> apply;
    bool addsInput = false; ///< The finding may then need other values than it had.
};

/// Those that cut most come first.
std::span<const Edit> allEdits();
/// The functions, arguments, blocks and instructions that the edit applies to, last first.
std::vector<llvm::Value*> targetsOf(const Edit& edit, llvm::Function& subject);
/// Removes what no path reaches, and with `removesUnused` what nothing uses.
void tidy(llvm::Module& module, llvm::StringRef subject, bool removesUnused);

} // namespace lanescope::shrink
