// The tabs under the graphs: the text diff, and what LLVM wrote to standard error.
#pragma once

#include "views/state/workspace.h"

#include <QPlainTextEdit>
#include <QTabWidget>

namespace lanescope {

class TextPanel : public QTabWidget {
public:
    explicit TextPanel(Workspace& workspace);

private:
    void refreshLog();

    const Session& session_;
    QPlainTextEdit* log_;
    qsizetype logged_ = 0;
};

} // namespace lanescope
