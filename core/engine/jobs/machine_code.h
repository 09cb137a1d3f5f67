// Keeps the machine code of each function as the pipeline goes by, since LLVM frees it before a caller comes.
#pragma once

#include "core/engine/check/machine_history.h"
#include "core/engine/jobs/wave_jobs.h"

namespace lanescope {

class MachineCode {
public:
    /// `compiler` has given the global variables their addresses.
    MachineCode(const WaveJob& job, exec::ir::Compiler& compiler)
        : machine_(job.machine), compiler_(compiler), readsDumps_(job.readsDumps()) {}

    enum class Keep : std::uint8_t { Nothing, Assembly, ThisStep, EveryStep };
    /// For each step of MIR and assembly.
    void add(const EndedStep& step, const check::Blame& blame, Keep keep);
    void forget(int symbol) { functions_.erase(symbol); }

    bool hasAssemblyOfCallees(const exec::ir::Executable& ir) const;
    /// The entry's steps end with this one. Gives nothing if none of them was kept.
    std::optional<check::MachineHistory> historyOf(const exec::ir::Executable& ir, int lastStep) const;

private:
    struct Kept {
        int number;
        check::MachineStep step;
    };
    struct Function {
        exec::machine::Function blank; ///< All but its code.
        exec::machine::Abi abi;
        std::string kernelInputs;                           ///< The text that tells them.
        llvm::StringMap<exec::machine::External> externals; ///< Those that it calls, without their effects.
        std::vector<Kept> steps;
        std::map<int, std::string> passes; ///< By step.
        bool hasWaits = false;
        bool hasEveryStep = true;
    };
    Function describe(const EndedStep& step) const;

    const llvm::TargetMachine& machine_;
    exec::ir::Compiler& compiler_;
    bool readsDumps_;
    std::map<int, Function> functions_; ///< By symbol.
};

} // namespace lanescope
