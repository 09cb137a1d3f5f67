#include "core/engine/jobs/step_runner.h"

#include "core/engine/exec/ir/types.h"
#include "core/engine/input/input_error.h"

#include <llvm/IR/Verifier.h>

namespace lanescope {

llvm::Error StepRunner::stepEnded(const EndedStep& step) {
    compiler.notePass(step.key, step.pass);
    const bool isSelected = step.isSelected && step.id == subject;
    if (step.level != Level::Ir)
        machineCode_.add(step, {}, keepingFor(step, isSelected));
    if (step.id != subject || (!isSelected && step.number > 0))
        return llvm::Error::success();
    llvm::Function* function = step.irOf(step.id);
    if (step.number == 0 && function) {
        type_ = exec::ir::nameOf(*function->getFunctionType());
        signature = exec::ir::readSignature(*function, job.machine);
        if (step.level == Level::Ir && !llvm::verifyFunction(*function))
            start(*function);
    }
    if (!isSelected)
        return llvm::Error::success();
    compiler.forgetAll();
    std::optional<exec::Launch> launch;
    if (signature)
        if (llvm::Error error = exec::Launch::create(*signature, job.request.input).moveInto(launch))
            return refuse(llvm::toString(std::move(error)));
    if (const char* obstacle = obstacleAt(function))
        giveUp(step.number, launch ? &*launch : nullptr, obstacle);
    else if (step.level == Level::Ir)
        run(step, compiler.compile(*function), *launch);
    else
        waiting_.push_back({step.number, compiler.compile(*function), *launch});
    // Another build tells where a kernel's inputs are only with its assembly.
    if (!job.readsDumps())
        finish();
    return llvm::Error::success();
}

void StepRunner::finish() {
    for (const auto& [step, ir, launch] : std::exchange(waiting_, {}))
        if (const auto history = machineCode_.historyOf(ir, step))
            run(step, history->link(history->lastSteps()), launch);
}

MachineCode::Keep StepRunner::keepingFor(const EndedStep& step, bool isSelected) const {
    const bool mayLackAssembly = job.isMir || job.readsDumps();
    return isSelected || (mayLackAssembly && step.changed && step.id != subject)
               ? MachineCode::Keep::ThisStep
               : MachineCode::Keep::Assembly;
}

/// Null if the step can be run.
const char* StepRunner::obstacleAt(const llvm::Function* function) const {
    if (!function || !signature)
        return unreadableIr;
    if (llvm::verifyFunction(*function))
        return "the IR is invalid at this step";
    if (exec::ir::nameOf(*function->getFunctionType()) != type_)
        return "the function's signature has changed";
    return nullptr;
}

} // namespace lanescope
