// The inspector's pages, as rich text. Links are "block:SIDE/INDEX" and images "swatch:HIGHLIGHT".
#pragma once

#include "views/state/presenter.h"

#include <QString>

namespace lanescope {

/// For when no block is selected.
QString describeStep(const Shown& shown, const Theme& theme);
QString describeBlock(const Shown& shown, Side side, int block, const Theme& theme);

} // namespace lanescope
