#include "views/panels/bottom_tabs.h"

#include "views/compare/compare_panel.h"
#include "views/compare/folder_panel.h"
#include "views/controls/action_button.h"
#include "views/controls/panel_focus.h"
#include "views/lanes/lanes_panel.h"
#include "views/paint/painter_canvas.h"
#include "views/panels/diff_view.h"
#include "views/panels/findings_panel.h"
#include "views/profile/profile_panel.h"

#include <QCheckBox>
#include <QHBoxLayout>

namespace lanescope {

BottomTabs::BottomTabs(Workspace& workspace,
                       const std::function<void(const ComparisonSpec&, const std::string&)>& compare)
    : session_(workspace.session), source_(new SourcePanel(workspace)), lanes_(new LanesPanel(workspace)),
      findings_(new FindingsPanel(workspace)), folder_(new FolderPanel(workspace, compare)),
      log_(new QPlainTextEdit) {
    setObjectName("bottomTabs");
    setDocumentMode(true);
    auto* diff = new DiffView(workspace);
    addTab(diff, "Diff");
    addTab(source_, "Source");
    addTab(lanes_, "Lanes");

    addTab(findings_, "Findings");
    connect(&workspace.checking, &Checking::started, this, [this] { setCurrentWidget(findings_); });
    connect(&workspace.checking, &Checking::resultsChanged, this, [this] {
        setTabText(indexOf(findings_), findings_->findingCount() == 0
                                           ? "Findings"
                                           : QString("Findings (%1)").arg(findings_->findingCount()));
    });
    connect(&workspace.wave, &WavePlayer::runsChanged, this, [diff, this, &wave = workspace.wave] {
        if (!wave.isOn() && currentWidget() == lanes_)
            setCurrentWidget(diff);
    });
    log_->setObjectName("log");
    log_->setAccessibleName("Log");
    log_->setReadOnly(true);
    log_->setFont(codeFont(12));
    log_->setLineWrapMode(QPlainTextEdit::NoWrap);
    log_->setPlaceholderText("LLVM has written nothing.");
    addTab(log_, "Log");
    addComparing(workspace);
    auto* profile = new ProfilePanel(workspace, [this](int line) { showSource().goTo(line, 1); });
    addTab(profile, "Profile");
    connect(&workspace.profiling, &Profiling::changed, this, [=, this, &profiling = workspace.profiling] {
        if (!profiling.isOn() && currentWidget() == profile)
            setCurrentWidget(diff);
    });
    for (int tab = 0;
         const char* tip :
         {"The step as a text diff", "The text, to edit", "A wave's run, lane by lane", "What a check found",
          "What LLVM wrote to standard error", "What differs between the two sides",
          "Every function of the compared folder", "What divergence costs"}) {
        setTabToolTip(tab, QString("%1 (Ctrl+%2)").arg(tip).arg(tab + 1));
        ++tab;
    }

    auto* everything = new QCheckBox("Whole function  ");
    everything->setObjectName("wholeFunction");
    everything->setToolTip("Also show the lines that did not change");
    // Qt draws a line under a corner widget that is hidden.
    auto* corner = new QWidget;
    corner->setLayout(new QHBoxLayout);
    corner->layout()->setContentsMargins({});
    corner->layout()->addWidget(everything);
    setCornerWidget(corner);
    connect(everything, &QCheckBox::toggled, diff, &DiffView::setShowsEverything);
    connect(diff, &DiffView::everythingRequested, everything, &QCheckBox::toggle);
    connect(this, &QTabWidget::currentChanged, this, [=, this] {
        everything->setVisible(currentWidget() == diff);
        refreshLog();
    });
    connect(&session_, &Session::restarted, this, [this] {
        log_->clear();
        logged_ = 0;
    });
    connect(&session_, &Session::updated, this, &BottomTabs::refreshLog);
}

void BottomTabs::addComparing(Workspace& workspace) {
    auto* compare = new ComparePanel(workspace);
    addTab(compare, "Compare");
    addTab(folder_, "Folder");
    const auto showTabs = [=, this, &workspace] {
        if (currentWidget() == compare && !workspace.comparing.isOn())
            setCurrentIndex(workspace.folder.isOn() ? indexOf(folder_) : 0);
        setTabVisible(indexOf(compare), workspace.comparing.isOn());
        setTabVisible(indexOf(folder_), workspace.folder.isOn());
    };
    const auto turnTo = [=, this](QWidget* tab) {
        showTabs();
        // A click in the folder's table is to leave that table at hand.
        if (currentWidget() != folder_)
            setCurrentWidget(tab);
    };
    connect(&workspace.comparing, &Comparing::changed, this, showTabs);
    connect(&workspace.wave, &WavePlayer::reachedFinding, this, [this] { showTab("lanes"); });
    connect(&workspace.comparing, &Comparing::started, this, [=] { turnTo(compare); });
    connect(&workspace.folder, &FolderComparing::started, this, [=, this] {
        turnTo(folder_);
        focusPanel(*folder_, Qt::OtherFocusReason);
    });
    showTabs();
}

void BottomTabs::showTab(const QString& name) {
    parentWidget()->show();
    for (int tab = 0; tab < count(); ++tab)
        if (isTabVisible(tab) && tabText(tab).startsWith(name, Qt::CaseInsensitive))
            setCurrentIndex(tab);
}

void BottomTabs::offerReduction(QAction* action) {
    findings_->addButton(buttonFor(action, "reduceButton", "Reduce…"));
}

void BottomTabs::offerFolderReport(QAction* action) {
    folder_->addButton(buttonFor(action, "folderReportButton", "Export the report…"));
}

SourcePanel& BottomTabs::showSource() {
    parentWidget()->show();
    setCurrentWidget(source_);
    return *source_;
}

bool BottomTabs::needsRoom() const {
    return currentWidget() == lanes_ || currentWidget() == source_ || currentIndex() > indexOf(log_);
}

void BottomTabs::refreshLog() {
    const QString text = session_.recording() ? session_.recording()->log() : QString();
    setTabText(indexOf(log_), text.isEmpty() ? "Log" : "Log •");
    // A log can run to megabytes, which are only worth laying out while someone is looking.
    if (currentWidget() != log_ || text.size() == logged_)
        return;
    if (text.size() < logged_) {
        log_->setPlainText(text);
    } else {
        QTextCursor end(log_->document());
        end.movePosition(QTextCursor::End);
        end.insertText(text.sliced(logged_));
    }
    logged_ = text.size();
}

} // namespace lanescope
