// Says above the graphs why a recording ended early, or what the user should know about it.
#pragma once

#include "views/state/workspace.h"

#include <QFrame>
#include <QLabel>
#include <QPlainTextEdit>

namespace lanescope {

class Banner : public QFrame {
public:
    explicit Banner(Workspace& workspace);

    /// Stays until it is closed or the next recording starts.
    void tell(const QString& headline, const QString& details, bool isError);

private:
    void followRecording();
    void recolor();

    const Workspace& workspace_;
    QLabel* headline_;
    QPlainTextEdit* details_;
    bool isError_ = false;
    std::string told_;
};

} // namespace lanescope
