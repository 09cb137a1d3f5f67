// The tabs under the graphs: the text diff, the source, the lanes, the findings, comparisons, and what LLVM
// wrote to standard error.
#pragma once

#include "views/source/source_panel.h"
#include "views/state/workspace.h"

#include <QPlainTextEdit>
#include <QTabWidget>

namespace lanescope {

class BottomTabs : public QTabWidget {
public:
    /// `compare` opens one of a folder's comparisons.
    BottomTabs(Workspace& workspace, const std::function<void(const Rivalry&, const std::string&)>& compare);

    SourcePanel& showSource();
    /// "diff", "lanes", ...
    void showTab(const QString& name);
    /// All but the diff, the findings and the log do.
    bool needsRoom() const;

private:
    void addComparing(Workspace& workspace, QWidget* folder);
    void refreshLog();

    const Session& session_;
    SourcePanel* source_;
    QWidget* lanes_;
    QPlainTextEdit* log_;
    qsizetype logged_ = 0;
};

} // namespace lanescope
