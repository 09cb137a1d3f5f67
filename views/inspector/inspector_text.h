// The inspector's pages, as rich text. Links are "block:SIDE/BLOCK/INSTRUCTION" and "effects:ON", and images
// "swatch:HIGHLIGHT".
#pragma once

#include "views/state/explaining.h"

#include <QString>

namespace lanescope {

/// Plain `html` where there is no block.
QString linkTo(Side side, InstructionRef at, const QString& html);

/// For when no block is selected.
QString describeStep(const Shown& shown, const Steps& steps, const Theme& theme);
QString describeBlock(const Shown& shown, const Explanation& explanation, bool showsEffects,
                      const Theme& theme);

} // namespace lanescope
