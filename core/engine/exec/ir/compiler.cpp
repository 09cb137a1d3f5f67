#include "core/engine/exec/ir/compiler.h"

#include "core/engine/analysis/global_key.h"
#include "core/engine/analysis/source_places.h"
#include "core/engine/exec/ir/function_compiler.h"
#include "core/engine/exec/ir/launch_queries.h"
#include "core/engine/exec/ir/registers.h"

#include <llvm/IR/Module.h>

namespace lanescope::exec::ir {
namespace {

llvm::Function* definitionIn(llvm::Module& module, const std::string& key) {
    llvm::Function* function = module.getFunction(key);
    if (!function) {
        const auto unnamed =
            llvm::find_if(module, [&](const llvm::Function& each) { return keyOf(each) == key; });
        function = unnamed == module.end() ? nullptr : &*unnamed;
    }
    return function && !function->isDeclaration() ? function : nullptr;
}

} // namespace

Compiler::Compiler(const llvm::TargetMachine& machine, ClaimsOf claimsOf)
    : machine_(machine), claimsOf_(std::move(claimsOf)), pool_(std::make_shared<RegisterPool>()) {}

int Compiler::symbolOf(llvm::StringRef key) {
    const auto [known, isNew] = symbolOfKey_.try_emplace(key, symbols_.size());
    if (isNew)
        symbols_.push_back({key.str()});
    return known->second;
}

void Compiler::forgetAll() {
    for (Symbol& symbol : symbols_)
        symbol.compiled.reset();
}

void Compiler::useExecMask(llvm::StringRef key) {
    symbols_[symbolOf(key)].isAnnotated = true;
    forget(key);
}

bool Compiler::notePass(llvm::StringRef key, llvm::StringRef pass) {
    if (pass != "si-annotate-control-flow" || symbols_[symbolOf(key)].isAnnotated)
        return false;
    useExecMask(key);
    return true;
}

SharedFunction Compiler::compileAlone(llvm::Function& function) {
    const int number = symbolOf(keyOf(function));
    Symbol& symbol = symbols_[number];
    if (!symbol.compiled) {
        auto compiled = std::make_shared<Function>(Function{.name = function.getName().str(),
                                                            .sourceFile = sourceFileOf(function),
                                                            .symbol = number,
                                                            .serial = ++serial_,
                                                            .usesExecMask = symbol.isAnnotated,
                                                            .ldsKernelId = ldsKernelIdOf(function)});
        Linker linker(*this, function, *compiled);
        compileFunction(linker, function, *compiled);
        symbol.compiled = std::move(compiled);
    }
    return symbol.compiled;
}

Executable Compiler::compile(llvm::Function& entry) {
    Executable executable(compileAlone(entry), pool_);
    std::vector<int> wanted = executable.entry().callees;
    while (!wanted.empty()) {
        const Symbol& symbol = symbols_[wanted.back()];
        const bool isSettled = symbol.isInvalid || executable.find(wanted.back());
        wanted.pop_back();
        if (isSettled)
            continue;
        if (llvm::Function* source = symbol.compiled ? nullptr : definitionIn(*entry.getParent(), symbol.key))
            compileAlone(*source);
        if (!symbol.compiled)
            continue;
        executable.put(symbol.compiled);
        llvm::append_range(wanted, symbol.compiled->callees);
    }
    return executable;
}

} // namespace lanescope::exec::ir
