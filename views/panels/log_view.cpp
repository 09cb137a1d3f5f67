#include "views/panels/log_view.h"

#include "views/paint/painter_canvas.h"

namespace lanescope {

LogView::LogView(const Session& session) : session_(session) {
    setObjectName("log");
    setAccessibleName("Log");
    setReadOnly(true);
    setFont(codeFont(12));
    setLineWrapMode(NoWrap);
    setPlaceholderText("LLVM has written nothing.");
    connect(&session, &Session::restarted, this, [this] {
        clear();
        logged_ = 0;
    });
    connect(&session, &Session::updated, this, &LogView::refresh);
}

void LogView::showEvent(QShowEvent* event) {
    QPlainTextEdit::showEvent(event);
    refresh();
}

void LogView::refresh() {
    const QString text = session_.recording() ? session_.recording()->log() : QString();
    // A log can run to megabytes, which are only worth laying out while someone is looking.
    if (!isVisible() || text.size() == logged_)
        return;
    if (text.size() < logged_) {
        setPlainText(text);
    } else {
        QTextCursor end(document());
        end.movePosition(QTextCursor::End);
        end.insertText(text.sliced(logged_));
    }
    logged_ = text.size();
}

} // namespace lanescope
