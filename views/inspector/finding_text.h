// The inspector's words on a finding, as rich text with the links of `inspector_text.h`.
#pragma once

#include "views/state/presenter.h"

namespace lanescope {

QString describeFinding(const Finding& finding, const Shown& shown, const Theme& theme);

} // namespace lanescope
