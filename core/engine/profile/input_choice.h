// On most seeds a kernel's first test of its bounds switches nearly all lanes off, and a profile would tell
// of nothing else.
#pragma once

#include "core/engine/exec/dispatch.h"

namespace lanescope::profile {

constexpr std::uint32_t seedsToTry = 8;

/// For one workgroup: short enough that all tries together cost a part of what `llc` does.
exec::Word budgetForTry(exec::Word programSize);
/// Only the first workgroup, unless the user has named one.
WaveInput withOneGroup(WaveInput input);

/// Of some seeds, and of those with one integer after another made large, the input that ends well and brings
/// most lanes to most blocks. It keeps all else that is `given`. Gives nothing if none ends well.
std::optional<WaveInput> chooseInput(const exec::Program& program, exec::Word programSize,
                                     const exec::Signature& signature, const WaveInput& given);

} // namespace lanescope::profile
