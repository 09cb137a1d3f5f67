#pragma once

#include <QStringList>

namespace lanescope {

/// Each with its name: Lanescope's, and then those of its libraries.
QStringList versions();

} // namespace lanescope
