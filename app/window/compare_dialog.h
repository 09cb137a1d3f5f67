// The dialog that asks what to compare.
#pragma once

#include "core/client/session/comparison_spec.h"

#include <QWidget>

namespace lanescope {

void askWhatToCompare(const ComparisonSpec& proposal, QWidget* window,
                      const std::function<void(const ComparisonSpec&)>& compare);

} // namespace lanescope
