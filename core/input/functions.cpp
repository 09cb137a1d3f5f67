#include "core/input/functions.h"

#include "core/input/refusal.h"
#include "core/model/code_text.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/Support/AMDGPUAddrSpace.h>

namespace lanescope {

namespace {

/// "void ns::fill<int>(int*)" may be called with or without its type, namespace and arguments of either kind.
bool isCalled(llvm::StringRef demangled, llvm::StringRef name) {
    const llvm::StringRef head = demangled.split('(').first;
    return demangled == name ||
           llvm::any_of(std::array{head, head.split('<').first}, [&](llvm::StringRef each) {
               return each.consume_back(name) &&
                      (each.empty() || each.ends_with(" ") || each.ends_with("::"));
           });
}

} // namespace

FunctionInfo describeFunction(const llvm::Function& function, llvm::ModuleSlotTracker& slots) {
    std::string operand;
    llvm::raw_string_ostream out(operand);
    function.printAsOperand(out, false, slots);
    FunctionInfo info{.name = operand.substr(1)};
    info.demangled = function.hasName() ? llvm::demangle(function.getName()) : info.name;
    info.isKernel = function.getCallingConv() == llvm::CallingConv::AMDGPU_KERNEL ||
                    function.getCallingConv() == llvm::CallingConv::SPIR_KERNEL;
    info.isUnusedTwin = function.getName().starts_with("__clang_ocl_kern_imp_") && function.use_empty();
    return info;
}

FunctionInfo describeFunction(llvm::StringRef definition) {
    const auto [attributes, rest] = definition.split('@');
    const std::string name(leadingName(rest));
    return {name, llvm::demangle(plainName(name)), attributes.contains("_kernel "),
            name.starts_with("__clang_ocl_kern_imp_")};
}

llvm::Expected<int> chooseFunction(llvm::ArrayRef<FunctionInfo> functions, llvm::StringRef name) {
    if (functions.empty())
        return refuse("the input has no function with a body");
    const auto indexOf = [&](const auto& test) { return llvm::find_if(functions, test) - functions.begin(); };
    if (name.empty())
        return indexOf([](const FunctionInfo& each) { return each.isKernel; }) % functions.size();

    name.consume_front("@");
    if (const auto exact = indexOf([&](const FunctionInfo& each) { return each.name == name; });
        exact < functions.size())
        return exact;
    std::vector<std::string> all;
    std::vector<std::string> matching;
    int found = 0;
    for (const auto& [index, each] : llvm::enumerate(functions)) {
        all.push_back(each.name);
        if (isCalled(each.demangled, name)) {
            matching.push_back(each.name + " is " + each.demangled);
            found = static_cast<int>(index);
        }
    }
    if (matching.empty())
        return refuse("no function is called '" + name + "'" + suggestion(name, all));
    if (matching.size() > 1)
        return refuse("several functions are called '" + name + "'\n" + llvm::join(matching, "\n"));
    return found;
}

namespace {

llvm::SetVector<llvm::Constant*> reachedFrom(llvm::ArrayRef<llvm::Function*> functions) {
    llvm::SetVector<llvm::Constant*> reached(functions.begin(), functions.end());
    const auto reachOperands = [&](llvm::User& user) {
        for (llvm::Value* operand : user.operands())
            if (auto* constant = llvm::dyn_cast_or_null<llvm::Constant>(operand))
                reached.insert(constant);
    };
    for (std::size_t next = 0; next < reached.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
        reachOperands(*reached[next]);
        if (auto* function = llvm::dyn_cast<llvm::Function>(reached[next]))
            llvm::for_each(llvm::instructions(*function), reachOperands);
    }
    return reached;
}

} // namespace

bool compilesAlike(llvm::Function& function) {
    // Local memory is laid out, and printf's strings are numbered, for the whole module at once.
    const auto involvesOthers = [](const llvm::Constant* constant) {
        if (const auto* callee = llvm::dyn_cast<llvm::Function>(constant))
            return callee->getName() == "printf" ||
                   llvm::any_of(llvm::instructions(*callee), [](const llvm::Instruction& each) {
                       return llvm::isa<llvm::CallBase>(each) &&
                              llvm::cast<llvm::CallBase>(each).isIndirectCall();
                   });
        const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(constant);
        return variable && variable->getAddressSpace() == llvm::AMDGPUAS::LOCAL_ADDRESS;
    };
    return function.use_empty() && !function.isDiscardableIfUnused() &&
           llvm::none_of(reachedFrom(&function), involvesOthers);
}

void isolate(llvm::ArrayRef<llvm::Function*> kept) {
    const llvm::SetVector<llvm::Constant*> reached = reachedFrom(kept);
    llvm::Module& module = *kept.front()->getParent();
    const auto isNeeded = [&](llvm::Function& function) {
        // An alias has to point at a definition.
        return reached.contains(&function) ||
               llvm::any_of(function.users(), llvm::IsaPred<llvm::GlobalAlias>);
    };
    for (llvm::Function& function : module)
        if (!isNeeded(function) && !function.isDeclaration()) {
            function.deleteBody();
            function.setComdat(nullptr);
        }
    for (llvm::Function& function : llvm::make_early_inc_range(module))
        if (!isNeeded(function) && function.use_empty())
            function.eraseFromParent();
    // Without its callers, a local function would be deleted as dead.
    for (llvm::Function* function : kept)
        if (function->isDiscardableIfUnused())
            function->setLinkage(llvm::GlobalValue::ExternalLinkage);
}

} // namespace lanescope
