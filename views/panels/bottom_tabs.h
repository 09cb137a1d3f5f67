// The tabs under the graphs: the text diff, the source, the lanes, the findings, the profile, comparisons,
// and what LLVM wrote to standard error.
#pragma once

#include "views/source/source_panel.h"
#include "views/state/workspace.h"

#include <QPlainTextEdit>
#include <QTabWidget>

namespace lanescope {

class FindingsPanel;
class FolderPanel;

class BottomTabs : public QTabWidget {
public:
    /// `compare` opens one of a folder's comparisons.
    BottomTabs(Workspace& workspace,
               const std::function<void(const ComparisonSpec&, const std::string&)>& compare);

    SourcePanel& showSource();
    /// "diff", "lanes", ...
    void showTab(const QString& name);
    /// Each gets a button on the tab that it goes with.
    void offerReduction(QAction* action);
    void offerFolderReport(QAction* action);

    /// All but the diff, the findings and the log do.
    bool needsRoom() const;

private:
    void addComparing(Workspace& workspace);
    void refreshLog();

    const Session& session_;
    SourcePanel* source_;
    QWidget* lanes_;
    FindingsPanel* findings_;
    FolderPanel* folder_;
    QPlainTextEdit* log_;
    qsizetype logged_ = 0;
};

} // namespace lanescope
