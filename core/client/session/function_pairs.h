// Pairs the functions of two compilations, and works out what differs in each pair.
#pragma once

#include "core/client/diff/compared_function.h"
#include "core/client/session/file_check.h"

#include <map>

namespace lanescope {

/// Both by the function's name.
using Verdicts = std::map<std::string, Verdict>;
using Checks = std::map<std::string, CheckedFunction>;

/// With their metrics. `isOne` takes only the chosen function of each side.
std::vector<ComparedFunction> pairFunctions(Sides<const Trace*> traces, bool isOne);

/// Though all metrics agree: in a binary's data, or in a callee that is not listed. Both have their output.
bool mayDifferUnseen(Sides<const Trace*> traces);

/// Adds its steps and findings. `equivalences` compare the runs of two different inputs, with one
/// as the reference.
void compareSteps(ComparedFunction& compared, const Sides<Checks>& checks, const Verdicts& equivalences,
                  Side reference);

} // namespace lanescope
