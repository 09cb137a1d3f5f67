// Traces a wrong result of machine code back to the register in which a value first goes wrong.
#pragma once

#include "core/engine/exec/ir/executable.h"
#include "core/engine/exec/machine/executable.h"

namespace lanescope::check {

/// Sets the finding's cause and moves its location there, if one is found. `right` is the step before; for
/// the first step of machine code it is null, and the IR stands in for it.
void addMachineProvenance(Finding& finding, const exec::machine::Executable& wrong,
                          const exec::machine::Executable* right, const exec::ir::Executable& ir,
                          const exec::Launch& launch, exec::Word budget);

} // namespace lanescope::check
