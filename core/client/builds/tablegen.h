#pragma once

#include "core/client/builds/kit.h"
#include "core/client/builds/workshop.h"

namespace lanescope::builds {

/// Makes those of the back end's generated headers that are among `names`, once for each state of its .td
/// files. Gives their folder.
QString generateHeaders(const QStringList& names, const QString& root, const Kit& kit,
                        const Workshop& workshop);

} // namespace lanescope::builds
