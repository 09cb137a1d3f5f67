// Progress with a way to cancel it, and what is being compiled with what.
#pragma once

#include "core/client/session/session.h"
#include "views/state/comparing.h"

#include <QLabel>
#include <QProgressBar>
#include <QStatusBar>
#include <QToolButton>

namespace lanescope {

class StatusBar : public QStatusBar {
public:
    StatusBar(const Session& session, const Comparing& comparing, QAction* cancel);

private:
    void refresh();

    const Session& session_;
    const Comparing& comparing_;
    QLabel* activity_;
    QProgressBar* progress_;
    QToolButton* cancel_;
    QLabel* target_;
    /// Progress arrives a hundred times a second, which nobody can read.
    QTimer pace_;
};

} // namespace lanescope
