#include "views/panels/text_panel.h"

#include "views/paint/painter_canvas.h"
#include "views/panels/diff_view.h"

#include <QCheckBox>

namespace lanescope {

TextPanel::TextPanel(Workspace& workspace) : session_(workspace.session), log_(new QPlainTextEdit) {
    setObjectName("textPanel");
    setDocumentMode(true);
    auto* diff = new DiffView(workspace);
    addTab(diff, "Diff");
    log_->setObjectName("log");
    log_->setAccessibleName("Log");
    log_->setReadOnly(true);
    log_->setFont(codeFont(12));
    log_->setLineWrapMode(QPlainTextEdit::NoWrap);
    log_->setPlaceholderText("LLVM has written nothing.");
    addTab(log_, "Log");

    auto* everything = new QCheckBox("Whole function  ");
    everything->setObjectName("wholeFunction");
    everything->setToolTip("Also show the lines that did not change");
    setCornerWidget(everything);
    connect(everything, &QCheckBox::toggled, diff, &DiffView::setShowsEverything);
    connect(diff, &DiffView::everythingRequested, everything, &QCheckBox::toggle);
    connect(this, &QTabWidget::currentChanged, this, [=, this] {
        everything->setEnabled(currentWidget() == diff);
        refreshLog();
    });
    connect(&session_, &Session::restarted, this, [this] {
        log_->clear();
        logged_ = 0;
    });
    connect(&session_, &Session::updated, this, &TextPanel::refreshLog);
}

void TextPanel::refreshLog() {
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
