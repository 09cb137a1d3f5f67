// The welcome page: files to open, and the list of lessons.
#pragma once

#include <QAction>
#include <QStringList>

#include <functional>
#include <vector>

namespace lanescope {

/// What the welcome page offers, and how the window opens it.
struct Offers {
    QString course;
    std::vector<std::pair<QString, QString>> examples; ///< Titles and paths.
    std::function<QStringList()> recentFiles;
    std::function<void(const QString& path)> open; ///< With no path, it asks for one.
    std::function<void(const std::function<void()>& proceed)> settleEdits;
    std::function<void()> copyKernel;
    std::function<QAction*()> resume;
};

/// As rich text, with the lessons of `folder`. Each link is "open:", "resume:", "lesson:" or "folder:" with
/// an index into `targets`.
QString welcomePage(const Offers& offers, const QString& folder, QStringList& targets);

} // namespace lanescope
