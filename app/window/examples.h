// The kernels that come with Lanescope. They are real files, so that a copied llc command can read them.
#pragma once

#include <QString>

#include <string>
#include <vector>

namespace lanescope {

struct Example {
    QString title;
    QString path;
    std::string step; ///< Where its point is in the code of that step, and not in the structurizer's graph.
};

/// The first is the one to open when no file is given.
std::vector<Example> bundledExamples();

/// The folder with all that comes with Lanescope.
QString bundledFolder();
/// Such a file is never written to.
bool isBundled(const QString& path);

} // namespace lanescope
