// What Lanescope is built on, for --version and the About box.
#pragma once

#include <QStringList>

namespace lanescope {

/// "LLVM 22.1.8" and the like. The LLVM is the engine's, as this program links none.
QStringList libraryVersions();

} // namespace lanescope
