#include "core/engine/jobs/machine_code.h"

#include "core/engine/analysis/source_places.h"
#include "core/engine/exec/ir/launch_queries.h"
#include "core/engine/exec/machine/addresses.h"
#include "core/engine/exec/machine/compiler.h"
#include "core/model/hash.h"
#include "core/model/step_selector.h"

#include <llvm/IR/InstIterator.h>

namespace lanescope {

namespace machine = exec::machine;

namespace {

/// Nothing unless all calls of the function agree on them, as machine code does not tell one from another.
std::optional<exec::CallEffects> effectsOf(llvm::StringRef name, const exec::ir::Executable& ir) {
    std::optional<exec::CallEffects> effects;
    for (const exec::ir::Function& function : ir.functions())
        for (const exec::CallEffects& call : function.calls) {
            if (!call.name.starts_with("@") || call.name.drop_front() != name)
                continue;
            if (effects && effects != call)
                return std::nullopt;
            effects = call;
        }
    return effects;
}

} // namespace

MachineCode::Function MachineCode::describe(const EndedStep& step) const {
    Function function{
        .blank = {.name = step.key, .symbol = compiler_.symbolOf(step.key), .isFrameLowered = false}};
    if (const llvm::Function* ir = step.irOf(step.id)) {
        function.blank.sourceFile = sourceFileOf(*ir);
        function.blank.subtarget = machine::Subtarget::of(*ir, machine_);
        function.abi = machine::Abi::of(*ir, function.blank.subtarget);
        for (const llvm::Instruction& each : llvm::instructions(*ir))
            if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&each))
                if (const llvm::Function* callee = call->getCalledFunction();
                    callee && exec::ir::isOutsideProgram(*callee) && !callee->isIntrinsic())
                    function.externals[callee->getName()] = {
                        machine::Abi::of(*callee, function.blank.subtarget), exec::ir::libraryQueryOf(*call)};
    } else {
        function.abi.unsupported = function.blank.unsupported =
            "a function whose IR the linked LLVM cannot read";
    }
    return function;
}

void MachineCode::add(const EndedStep& step, const check::Blame& blame, Keep keep) {
    if (keep == Keep::Nothing)
        return;
    const int symbol = compiler_.symbolOf(step.key);
    const bool isFirst = !functions_.contains(symbol);
    Function& function = isFirst ? functions_[symbol] = describe(step) : functions_[symbol];
    const bool isAssembly = step.level == Level::Assembly;
    function.blank.isFrameLowered |= isAssembly || isSamePass(step.pass, "prologepilog");
    function.hasWaits |= isAssembly || isSamePass(step.pass, "si-insert-waitcnts");
    function.hasEveryStep &= keep == Keep::EveryStep;
    function.passes[step.number] = isAssembly ? assemblyStepName : step.pass;
    const bool selects =
        step.changed && (isSamePass(step.pass, "amdgpu-isel") || isSamePass(step.pass, "instruction-select"));
    const bool isKept = isAssembly || selects || keep == Keep::ThisStep ||
                        (keep == Keep::EveryStep && (step.changed || isFirst));
    // Only HSA's assembly has a kernel descriptor, and a log has no assembly.
    const bool needsInputs = isFirst && !isAssembly && function.abi.kind == machine::Abi::Kind::Kernel &&
                             (readsDumps_ || machine_.getTargetTriple().getOS() != llvm::Triple::AMDHSA);
    if (!isKept && !needsInputs)
        return;
    const auto text = std::make_shared<const MachineText>(step.machineText());
    if (text->footer.contains(".amdhsa_kernel") || text->footer.contains("argumentInfo"))
        function.kernelInputs = text->footer;
    else if (const llvm::Function* kernel = needsInputs ? step.irOf(step.id) : nullptr)
        function.kernelInputs = inferKernelDescriptor(*kernel, text->header, function.blank.subtarget);
    if (!isKept)
        return;
    const auto compile = [this, text, blank = function.blank,
                          compiled = std::make_shared<machine::SharedFunction>()] {
        const auto addressOf = [&](llvm::StringRef name) {
            const auto known = compiler_.addresses().find(name);
            return known != compiler_.addresses().end()
                       ? known->second
                       : tagged(machine::Tag::Function, hashOf(std::string_view(name)) >> 32);
        };
        if (!*compiled)
            *compiled = machine::compile(blank, text, addressOf);
        return *compiled;
    };
    function.steps.push_back({step.number, {blame, step.level, function.hasWaits, selects, compile}});
}

bool MachineCode::hasAssemblyOfCallees(const exec::ir::Executable& ir) const {
    return llvm::all_of(ir.functions(), [&](const exec::ir::Function& each) {
        const auto found = functions_.find(each.symbol);
        return &each == &ir.entry() || (found != functions_.end() && !found->second.steps.empty() &&
                                        found->second.steps.back().step.level == Level::Assembly);
    });
}

std::optional<check::MachineHistory> MachineCode::historyOf(const exec::ir::Executable& ir,
                                                            int lastStep) const {
    check::MachineHistory history{.ir = std::make_shared<const exec::ir::Executable>(ir)};
    for (const exec::ir::Function& each : ir.functions()) {
        const auto found = functions_.find(each.symbol);
        const bool isEntry = &each == &ir.entry();
        std::vector<check::MachineStep> steps;
        for (const Kept& kept :
             found == functions_.end() ? llvm::ArrayRef<Kept>() : llvm::ArrayRef(found->second.steps))
            if (!isEntry || kept.number <= lastStep)
                steps.push_back(kept.step);
        if (steps.empty() && isEntry)
            return std::nullopt;
        if (steps.empty())
            continue;
        history.functions.push_back(std::move(steps));
        for (const auto& [name, external] : found->second.externals)
            if (const auto effects = effectsOf(name, ir);
                external.abi.unsupported.empty() && (effects || external.query))
                history.externals[name] = {external.abi, external.query, effects};
    }
    const Function& entry = functions_.at(ir.entry().symbol);
    history.abi = entry.abi;
    history.abi.returnsImplicitOperands =
        entry.abi.isSeeded && history.functions.front().back().level == Level::Mir;
    if (entry.abi.kind == machine::Abi::Kind::Kernel &&
        !history.abi.readKernelInputs(entry.kernelInputs, entry.blank.subtarget))
        history.abi.unsupported = "a kernel without its descriptor, which tells the registers of its inputs";
    history.lastPass = std::prev(entry.passes.upper_bound(lastStep))->second;
    history.hasEveryStep = entry.hasEveryStep;
    return history;
}

} // namespace lanescope
