#include "core/engine/analysis/numbering.h"

namespace lanescope {

void Numbering::numberWholeModule() {
    for (const llvm::Function& function : *slots_.getModule())
        if (!function.empty())
            of(function).getLocalSlot(&function.front());
}

llvm::ModuleSlotTracker& Numbering::of(const llvm::Function& function) {
    // The tracker forgets a function's numbers only when it turns to another one.
    if (!bystander_) {
        auto* type = llvm::FunctionType::get(llvm::Type::getVoidTy(function.getContext()), false);
        bystander_.reset(llvm::Function::Create(type, llvm::GlobalValue::ExternalLinkage, 0));
    }
    slots_.incorporateFunction(*bystander_);
    slots_.incorporateFunction(function);
    return slots_;
}

std::string Numbering::nameOf(const llvm::Value& value) {
    std::string operand;
    llvm::raw_string_ostream out(operand);
    value.printAsOperand(out, false, slots_);
    return operand.substr(1);
}

} // namespace lanescope
