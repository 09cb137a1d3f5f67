#include "core/engine/pipeline/machine_passes.h"

#include "core/engine/input/input_error.h"
#include "core/engine/pipeline/llc_pass_manager.h"
#include "core/model/step_selector.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/CodeGen/Passes.h>
#include <llvm/PassInfo.h>
#include <llvm/Passes/PassBuilder.h>

namespace lanescope {
namespace {

using llvm::StringRef;

/// Where the names differ by more than their hyphens.
StringRef legacyNameOf(StringRef name) {
    static const llvm::StringMap<StringRef> names{
        {"verify", "machineverifier"},

        {"reg-usage-collector", "RegUsageInfoCollector"},

        {"amdgpu-rewrite-partial-reg-uses", "rewrite-partial-reg-uses"}};
    return names.contains(name) ? names.lookup(name) : name;
}

/// The passes of register allocation take "<vgpr>" or "<filter=sgpr;no-clear-vregs>".
llvm::Expected<llvm::Pass*> createWithParameters(StringRef name, StringRef parameters,
                                                 llvm::TargetMachine& machine) {
    llvm::RegAllocFilterFunc filter;
    bool clearsVirtualRegisters = true;
    const bool isRewriter = isSamePass(name, "virtregrewriter");
    for (StringRef parameter : llvm::split(parameters, ';')) {
        parameter.consume_front("filter=");
        const auto named = llvm::PassBuilder(&machine).parseRegAllocFilter(parameter);
        if (named && (name == "greedy" || name == "regallocfast"))
            filter = *named;
        else if (parameter.ends_with("clear-vregs") && (isRewriter || name == "regallocfast"))
            clearsVirtualRegisters = !parameter.starts_with("no-");
        else
            return refuse("the machine pass '" + name + "' cannot be given '" + parameter + "' here");
    }
    if (isRewriter)
        return llvm::createVirtRegRewriter(clearsVirtualRegisters);
    return name == "greedy" ? llvm::createGreedyRegisterAllocator(filter)
                            : llvm::createFastRegisterAllocator(filter, clearsVirtualRegisters);
}

} // namespace

llvm::Expected<llvm::Pass*> createMachinePass(StringRef typed, llvm::TargetMachine& machine) {
    // The new pass manager nests them: "function(machine-function(a,b))".
    typed = typed.substr(typed.rfind('(') + 1).trim(" )");
    const auto [name, parameters] = typed.split('<');
    // LLVM schedules analyses itself, and what a printer would say is drawn.
    if (llvm::is_contained({"", "none", "require", "invalidate", "print", "no-op-machine-function"}, name))
        return nullptr;
    if (!parameters.empty())
        return createWithParameters(name, parameters.rtrim('>'), machine);
    const std::vector<std::string> known = registeredPassNames();
    const auto found =
        llvm::find_if(known, [&](const auto& each) { return isSamePass(each, legacyNameOf(name)); });
    const llvm::PassInfo* info = found == known.end() ? nullptr : llvm::Pass::lookupPassInfo(*found);
    if (!info || !info->getNormalCtor())
        return refuse("unknown machine pass '" + name + "'" + suggestion(name, known));
    llvm::Pass* pass = info->createPass();
    if (!isMachinePass(*pass))
        return refuse("'" + name + "' is a pass over IR, but the input is MIR");
    return pass;
}

} // namespace lanescope
