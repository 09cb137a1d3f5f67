#pragma once

#include <QStringList>

namespace lanescope {

/// As `Options::llvm` takes them: the versions with an llc, newest first, and then ROCm's folders.
QStringList installedBuilds();

} // namespace lanescope
