#pragma once

#include "views/export/report.h"

namespace lanescope {

/// The folders that say where on the author's machine these files and builds lie.
QStringList foldersAround(const Sides<QString>& paths, const Options& options);
/// For other people to read: a path loses the working folder, or else one of the report's `ownFolders`.
Report withoutOwnPaths(Report report);

} // namespace lanescope
