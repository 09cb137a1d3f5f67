// Says above the graphs why a recording ended early, or what the user should know about it.
#pragma once

#include "views/state/workspace.h"

#include <QFrame>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QToolButton>

namespace lanescope {

class Banner : public QFrame {
public:
    Banner(Workspace& workspace, std::function<void(int line, int column)> showInSource);

    /// Stays until it is closed or the next recording starts.
    void tell(const QString& headline, const QString& details, bool isError);
    /// Adds a button to what was last told.
    void offer(const QString& text, std::function<void()> action);

private:
    void followRecording();
    void offerRemedy(const Failure& failure);
    void recolor();

    Workspace& workspace_;
    std::function<void(int, int)> showInSource_;
    QPushButton* remedy_;
    QToolButton* close_ = nullptr;
    std::function<void()> action_;
    QLabel* headline_;
    QPlainTextEdit* details_;
    bool isError_ = false;
    std::string told_;
};

} // namespace lanescope
