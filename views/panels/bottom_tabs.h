// The tabs under the graphs: the text diff, the lanes, the findings, and what LLVM wrote to standard error.
#pragma once

#include "views/state/workspace.h"

#include <QPlainTextEdit>
#include <QTabWidget>

namespace lanescope {

class BottomTabs : public QTabWidget {
public:
    explicit BottomTabs(Workspace& workspace);

    void showLanes() { setCurrentWidget(lanes_); }
    bool showsLanes() const { return currentWidget() == lanes_; }

private:
    void refreshLog();

    const Session& session_;
    QWidget* lanes_;
    QPlainTextEdit* log_;
    qsizetype logged_ = 0;
};

} // namespace lanescope
