// Writes the report of a finding, as `reduce --report` does, and by running just that.
#pragma once

#include "views/state/workspace.h"

#include <QMenu>

namespace lanescope {

class Reporter : public QObject {
    Q_OBJECT

public:
    Reporter(Workspace& workspace, QWidget* window)
        : QObject(window), workspace_(workspace), window_(window) {}

    QAction* fill(QMenu& menu);

Q_SIGNALS:
    void written(const QString& folder);
    void failed(const QString& message);

private:
    void start(const SavedView& view, const std::string& key, const QString& folder);

    Workspace& workspace_;
    QWidget* window_;
};

} // namespace lanescope
