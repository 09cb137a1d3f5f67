#include "core/engine/exec/ir/resource_intrinsics.h"

#include <llvm/IR/Function.h>

namespace lanescope::exec::ir {
namespace {

using Kind = ResourceIntrinsic::Kind;
using Action = ResourceIntrinsic::Action;

std::optional<ResourceIntrinsic> describeImage(const llvm::CallBase& call, llvm::StringRef name) {
    auto [variant, shape] = name.rsplit('.');
    if (variant.starts_with("bvh") || shape == "nortn")
        return std::nullopt;
    const bool samples =
        variant.starts_with("sample") || variant.starts_with("gather4") || variant == "getlod";
    Action action = variant.starts_with("store") ? Action::Store : Action::Load;
    if (variant.consume_front("atomic."))
        action = Action::Update;
    return ResourceIntrinsic{Kind::Image, action, call.arg_size() - (samples ? 5 : 3), variant, shape};
}

} // namespace

std::optional<ResourceIntrinsic> describeResourceIntrinsic(const llvm::CallBase& call) {
    const llvm::Function* callee = call.getCalledFunction();
    if (!callee || !callee->isTargetIntrinsic())
        return std::nullopt;
    llvm::StringRef name = llvm::Intrinsic::getBaseName(callee->getIntrinsicID());
    name.consume_front("llvm.amdgcn.");
    if (name.consume_front("image."))
        return describeImage(call, name);
    auto [shape, rest] = name.split('.');
    rest.consume_front("ptr.");
    rest.consume_front("atomic.");
    const bool isTyped = rest.consume_front("t");
    if (!llvm::is_contained({"raw", "struct", "s"}, shape) || !rest.consume_front("buffer."))
        return std::nullopt;
    const Kind kind = rest.consume_back(".format") || isTyped ? Kind::FormattedBuffer : Kind::Buffer;
    if (rest == "load" || rest == "store")
        return ResourceIntrinsic{kind, rest == "load" ? Action::Load : Action::Store, rest == "store", rest,
                                 shape};
    if (rest.consume_front("atomic."))
        return ResourceIntrinsic{kind, Action::Update, rest == "cmpswap" ? 2U : 1U, rest, shape};
    return std::nullopt;
}

} // namespace lanescope::exec::ir
