// A lesson's kernel in C, which stays in view from page to page, and the way to a copy of one's own.
#pragma once

#include "views/state/workspace.h"

#include <QFrame>
#include <QTextEdit>

namespace lanescope {

class LessonSource : public QFrame {
public:
    LessonSource(Workspace& workspace, const std::function<void()>& copyKernel);

    /// A line that ends in `// NAME` is lit while that block is selected.
    void setCode(const QString& code);

private:
    void refresh();

    Workspace& workspace_;
    QTextEdit* view_;
    QString code_;
};

} // namespace lanescope
