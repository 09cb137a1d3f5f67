#pragma once

#include "core/model/request.h"

#include <QWidget>

#include <functional>

namespace lanescope {

/// `review` gets the options with the tree and the diff that were chosen, or with neither.
void askForPatch(const Options& current, QWidget* window, const std::function<void(const Options&)>& review);

} // namespace lanescope
