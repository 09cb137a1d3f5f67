// Taking things out of the window: pictures, reports, slides and commands.
#pragma once

#include "views/state/workspace.h"

#include <QMenu>

namespace lanescope {

class ExportActions : public QObject {
    Q_OBJECT

public:
    ExportActions(Workspace& workspace, QWidget* window)
        : QObject(window), workspace_(workspace), window_(window) {}

    void fill(QMenu& menu);
    void copyCommand(int step);

Q_SIGNALS:
    void done(const QString& message);
    void failed(const QString& message);

private:
    using Write = std::function<std::optional<QString>(const QString& path)>;
    /// Each filter is a name and an extension. `write` runs on another thread.
    void askWhere(const QString& title, const std::vector<std::pair<QString, QString>>& filters,
                  const std::string& name, const Write& write);
    Report reportOfFunction() const;

    Workspace& workspace_;
    QWidget* window_;
};

} // namespace lanescope
