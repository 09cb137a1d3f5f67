#include "core/engine/check/machine_history.h"

namespace lanescope::check {

MachineHistory::Choice MachineHistory::lastSteps() const {
    Choice choice;
    for (const std::vector<MachineStep>& steps : functions)
        choice.push_back(steps.size() - 1);
    return choice;
}

MachineHistory::Choice MachineHistory::backToSelection(Choice choice) const {
    for (const auto [steps, index] : llvm::zip_equal(functions, choice))
        index =
            std::min<std::size_t>(index, std::ranges::find_if(steps, &MachineStep::selects) - steps.begin());
    return choice;
}

exec::machine::Executable MachineHistory::link(const Choice& choice) const {
    std::vector<exec::machine::SharedFunction> chosen;
    for (const auto [steps, index] : llvm::zip_equal(functions, choice))
        chosen.push_back(steps[index].code());
    exec::machine::Executable executable(std::move(chosen), abi, ir);
    executable.externals = externals;
    executable.data = data;
    for (const exec::ir::Function& function : (data ? data : ir)->functions()) {
        for (const auto& [address, symbol] : function.functionAddresses)
            executable.addAddress(address, symbol);
        for (const exec::SharedObject& global : function.globals)
            if (data && global->isConstant && global->start)
                executable.constants.push_back(global);
    }
    return executable;
}

} // namespace lanescope::check
