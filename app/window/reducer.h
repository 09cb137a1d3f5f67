// Shrinks the open file to a test that keeps a finding.
#pragma once

#include "views/state/workspace.h"

#include <QMenu>

namespace lanescope {

class Reducer : public QObject {
    Q_OBJECT

public:
    Reducer(Workspace& workspace, QWidget* window)
        : QObject(window), workspace_(workspace), window_(window) {}

    QAction* fill(QMenu& menu);

Q_SIGNALS:
    void reduced(const QString& path);
    void failed(const QString& message);

private:
    void ask();
    void start(const Request& request, const std::string& key, const QString& output);

    Workspace& workspace_;
    QWidget* window_;
};

} // namespace lanescope
