// Makes the chosen function ready to run at each selected step, whatever the level of its code there.
#pragma once

#include "core/engine/jobs/machine_code.h"

namespace lanescope {

class StepRunner : public StepListener {
public:
    explicit StepRunner(const WaveJob& wanted)
        : job(wanted), compiler(wanted.machine, wanted.claimsOf), machineCode_(wanted, compiler) {}

    void watch(FunctionId function) override { subject = function; }
    llvm::Error stepEnded(const EndedStep& step) override;
    void finish() override;

protected:
    /// With the function's input, if that is valid IR. `signature` has been read from it.
    virtual void start(llvm::Function&) {}
    virtual void run(const EndedStep& step, const exec::ir::Executable& code, const exec::Launch& launch) = 0;
    virtual void run(int step, const exec::machine::Executable& code, const exec::Launch& launch) = 0;
    /// `launch` is null if not even the input could be read.
    virtual void giveUp(int step, const exec::Launch* launch, const char* obstacle) = 0;

    WaveJob job;
    exec::ir::Compiler compiler;
    FunctionId subject{INT32_MAX};
    std::optional<exec::Signature> signature;

private:
    struct Waiting {
        int step;
        exec::ir::Executable ir;
        exec::Launch launch;
    };
    MachineCode::Keep keepingFor(const EndedStep& step, bool isSelected) const;
    const char* obstacleAt(const llvm::Function* function) const;

    MachineCode machineCode_;
    std::vector<Waiting> waiting_;
    std::string type_;
};

} // namespace lanescope
