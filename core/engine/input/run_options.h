// Turns a RUN line into options.
#pragma once

#include "core/engine/input/run_lines.h"
#include "core/model/request.h"

#include <llvm/Support/Error.h>

namespace lanescope {

/// An option of LLVM's that a file may give, as it does no more than tune the passes.
bool isTuningOption(llvm::StringRef option);

/// Fills what `options` leaves open from the line that it names. The notes say what was left out.
llvm::Error followRunLine(const std::vector<RunLine>& lines, Options& options,
                          std::vector<std::string>& notes);

} // namespace lanescope
