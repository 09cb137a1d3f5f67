#include "core/exec/ir/source_names.h"

namespace lanescope::exec::ir {

void addSourceNames(const llvm::Argument&, Parameter&) {}

} // namespace lanescope::exec::ir
