#pragma once

#include <llvm/MC/MCSubtargetInfo.h>

#include <algorithm>

namespace lanescope {

/// LLVM's `checkFeatures` would say yes to a feature that the release does not know.
inline bool hasFeature(const llvm::MCSubtargetInfo& subtarget, llvm::StringRef name) {
    const auto features = subtarget.getAllProcessorFeatures();
    const auto* found = std::ranges::find(features, name, &llvm::SubtargetFeatureKV::Key);
    return found != features.end() && subtarget.hasFeature(found->Value);
}

} // namespace lanescope
