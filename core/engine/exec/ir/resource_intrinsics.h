// What the names and the operands of buffer and image intrinsics say. LLVM's own tables of them are private
// to its back end.
#pragma once

#include <llvm/IR/InstrTypes.h>

namespace lanescope::exec::ir {

struct ResourceIntrinsic {
    enum class Kind : std::uint8_t { Buffer, FormattedBuffer, Image };
    enum class Action : std::uint8_t { Load, Store, Update };

    Kind kind;
    Action action;
    unsigned descriptor;     ///< The index of that operand.
    llvm::StringRef variant; ///< Such as "sample.c.l" or "smax".
    llvm::StringRef shape;   ///< "raw", "struct", "s", or an image's, such as "2darray".
};

std::optional<ResourceIntrinsic> describeResourceIntrinsic(const llvm::CallBase& call);

} // namespace lanescope::exec::ir
