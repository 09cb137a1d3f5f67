// The sentences for findings, warnings and places in the code. Nothing reads them back.
#pragma once

#include "core/model/verdict.h"

namespace lanescope {

std::string_view nameOf(Finding::Kind kind);
std::string_view nameOf(Warning::Kind kind);

/// The block's name, followed by its function's if that is a callee.
std::string blockOf(const CodeLocation& location);
/// "at k.hip:7", or "in loop" where there is no source.
std::string placeOf(const CodeLocation& location);
/// Why these lanes of one of the launch's waves did not go on.
std::string describeStop(Ending ending, const symptom::Stop& stop, LaneMask lanes, int wave, int waves);

/// "the poison comes from %x in entry at k.hip:7".
std::string describe(const PoisonOrigin& origin);

std::string messageOf(const Finding& finding);
std::string messageOf(const Warning& warning);
/// Its message, and its source line if that does not say it.
std::string describe(const Finding& finding);
/// "warning [data-race]: ...".
std::string describe(const Warning& warning);

/// "hang:fix-irreducible", as `--expect` takes it.
std::string keyOf(const Finding& finding);
bool matchesKey(const Finding& finding, std::string_view key);

} // namespace lanescope
