// The dialog that asks what to compare.
#pragma once

#include "core/client/session/rivalry.h"

#include <QWidget>

namespace lanescope {

void askWhatToCompare(const Rivalry& proposal, QWidget* window,
                      const std::function<void(const Rivalry&)>& compare);

} // namespace lanescope
