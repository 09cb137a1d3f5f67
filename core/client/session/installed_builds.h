#pragma once

#include <QStringList>

namespace lanescope {

/// The major version.
extern const int linkedRelease;

/// As `Options::llvm` takes them: the other versions with an llc, newest first, and then ROCm's folders.
QStringList installedBuilds();

} // namespace lanescope
