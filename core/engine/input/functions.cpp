#include "core/engine/input/functions.h"

#include "core/engine/input/input_error.h"
#include "core/model/code_text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Path.h>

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

constexpr std::string_view twinPrefix = "__clang_ocl_kern_imp_";

bool hasNameOfLibrary(llvm::StringRef name) {
    return name.starts_with("__ocml") || name.starts_with("__ockl") || name.starts_with("__cxa_") ||
           name.starts_with("__assert") || name.starts_with("__unnamed_") ||
           name.starts_with("_ZN7rocprim") || name.contains("__HIP_");
}

bool isInternal(const llvm::Function& function, bool isKernel) {
    // Without optimization, the kernel only calls its twin, which has the user's code.
    if (function.getName().starts_with(twinPrefix))
        return function.use_empty() || !function.hasFnAttribute(llvm::Attribute::NoInline);
    if (hasNameOfLibrary(function.getName()))
        return true;
    if (const llvm::DISubprogram* subprogram = function.getSubprogram())
        return isSystemHeader(subprogram->getFilename());
    // The device libraries come without line tables, and their private functions without names.
    const llvm::Module& module = *function.getParent();
    return !isKernel && function.isDiscardableIfUnused() &&
           (!module.debug_compile_units().empty() ||
            (!function.hasName() && module.getNamedMetadata("opencl.ocl.version")));
}

} // namespace

bool hasInternalName(llvm::StringRef name) {
    return name.starts_with(twinPrefix) || hasNameOfLibrary(name);
}

bool isSystemHeader(llvm::StringRef path) {
    return path.starts_with("/usr/include/") || path.starts_with("/opt/rocm") ||
           llvm::any_of(std::array{"/include/c++/", "/lib/clang/", "/include/hip/", "/include/rocprim/",
                                   "/lanescope/include/"},
                        [&](const char* part) { return path.contains(part); });
}

FunctionInfo describeFunction(const llvm::Function& function, llvm::ModuleSlotTracker& slots) {
    std::string operand;
    llvm::raw_string_ostream out(operand);
    function.printAsOperand(out, false, slots);
    FunctionInfo info{.name = operand.substr(1)};
    info.demangled = function.hasName() ? llvm::demangle(function.getName()) : info.name;
    info.isKernel = function.getCallingConv() == llvm::CallingConv::AMDGPU_KERNEL ||
                    function.getCallingConv() == llvm::CallingConv::SPIR_KERNEL;
    info.isInternal = isInternal(function, info.isKernel);
    if (const llvm::DISubprogram* subprogram = function.getSubprogram()) {
        info.sourceFile = llvm::sys::path::filename(subprogram->getFilename());
        info.line = static_cast<int>(subprogram->getLine());
    }
    info.size = static_cast<int>(function.getInstructionCount());
    return info;
}

FunctionInfo describeFunction(llvm::StringRef definition) {
    const auto [attributes, rest] = definition.split('@');
    const std::string name(leadingName(rest));
    return {name, llvm::demangle(plainName(name)), attributes.contains("_kernel "), hasInternalName(name)};
}

llvm::Expected<int> chooseFunction(llvm::ArrayRef<FunctionInfo> functions, llvm::StringRef name) {
    if (functions.empty())
        return refuse("the input has no function with a body");
    const auto indexOf = [&](const auto& test) { return llvm::find_if(functions, test) - functions.begin(); };
    if (name.empty())
        return std::ranges::min_element(
                   functions, {},
                   [](const FunctionInfo& each) { return std::pair(each.isInternal, !each.isKernel); }) -
               functions.begin();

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
        return refuse("no function is called '" + name + "'" + suggestion(name, all), {},
                      Failure::Remedy::OtherFunction);
    if (matching.size() > 1)
        return refuse("several functions are called '" + name + "'\n" + llvm::join(matching, "\n"));
    return found;
}

} // namespace lanescope
