#include "views/source/code_editor.h"

#include "views/paint/painter_canvas.h"
#include "views/source/line_colours.h"

#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QToolTip>

namespace lanescope {
namespace {

constexpr qsizetype longestColouredLine = 2000;
constexpr int barWidth = 56;
constexpr int markWidth = 16;

} // namespace

CodeEditor::CodeEditor() : gutter_(new QWidget(this)) {
    setLineWrapMode(NoWrap);
    setTabChangesFocus(true);
    gutter_->installEventFilter(this);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeEditor::placeGutter);
    connect(this, &QPlainTextEdit::updateRequest, gutter_, qOverload<>(&QWidget::update));
}

void CodeEditor::setText(QTextDocument& text) {
    setDocument(&text);
    startsInComment_.clear();
    connect(&text, &QTextDocument::contentsChange, this, [this](int position) {
        const std::size_t unchanged = std::max(document()->findBlock(position).blockNumber(), 0);
        startsInComment_.resize(std::min(startsInComment_.size(), unchanged));
        viewport()->update(); // a comment that opens here colours the lines below
    });
}

void CodeEditor::setLook(const Theme& theme, bool isC) {
    theme_ = &theme;
    isC_ = isC;
    setFont(codeFont(12));
    document()->setDefaultFont(font());
    setTabStopDistance(4 * fontMetrics().horizontalAdvance(' '));
    placeGutter();
    showMarks();
}

void CodeEditor::setDiagnostics(const std::vector<Diagnostic>& diagnostics) {
    diagnostics_.clear();
    for (const Diagnostic& each : diagnostics)
        if (const auto [known, isNew] = diagnostics_.try_emplace(each.line, each);
            each.isError && !known->second.isError)
            known->second = each;
    showMarks();
}

void CodeEditor::setLitLines(std::vector<int> lines) {
    if (litLines_ == lines)
        return;
    litLines_ = std::move(lines);
    showMarks();
}

void CodeEditor::setWaveLines(std::vector<int> lines) {
    if (waveLines_ == lines)
        return;
    waveLines_ = std::move(lines);
    showMarks();
}

void CodeEditor::setHeat(std::map<int, LineHeat> lines) {
    heat_ = std::move(lines);
    placeGutter();
    viewport()->update();
}

void CodeEditor::goTo(int line, int column) {
    const QTextBlock block = document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1);
    QTextCursor cursor(block);
    cursor.setPosition(block.position() + std::clamp(column, 1, block.length()) - 1);
    setTextCursor(cursor);
    centerCursor();
    setFocus();
}

void CodeEditor::toggleComment() {
    const QString sign = isC_ ? "//" : ";";
    QTextCursor cursor = textCursor();
    const int end = cursor.selectionEnd() - (cursor.hasSelection() ? 1 : 0);
    std::vector<QTextBlock> lines;
    for (QTextBlock line = document()->findBlock(cursor.selectionStart());
         line.isValid() && line.position() <= end; line = line.next())
        if (!line.text().trimmed().isEmpty())
            lines.push_back(line);
    const bool removes = std::ranges::all_of(
        lines, [&](const QTextBlock& line) { return line.text().trimmed().startsWith(sign); });
    cursor.beginEditBlock();
    for (const QTextBlock& line : isReadOnly() ? std::vector<QTextBlock>() : lines) {
        cursor.setPosition(line.position() + static_cast<int>(removes ? line.text().indexOf(sign) : 0));
        if (removes)
            cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor,
                                static_cast<int>(sign.size()) + line.text().trimmed().startsWith(sign + ' '));
        cursor.insertText(removes ? "" : sign + ' ');
    }
    cursor.endEditBlock();
}

void CodeEditor::reveal(int line) {
    const int first = firstVisibleBlock().blockNumber() + 1;
    const int rows = viewport()->height() / fontMetrics().lineSpacing();
    if (line < first || line >= first + rows - 1)
        verticalScrollBar()->setValue(line - 1 - rows / 4);
}

void CodeEditor::showMarks() {
    QList<QTextEdit::ExtraSelection> marks;
    const auto markLine = [&](int line, const QColor& color) {
        marks.append({QTextCursor(document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1)), {}});
        marks.back().format.setBackground(wash(theme_->panel, color, 0.14));
        marks.back().format.setProperty(QTextFormat::FullWidthSelection, true);
    };
    for (const int line : litLines_)
        markLine(line, theme_->accent);
    for (const int line : waveLines_) {
        markLine(line, theme_->match);
        marks.back().format.setBackground(wash(theme_->panel, theme_->match, 0.4));
    }
    for (const auto& [line, diagnostic] : diagnostics_) {
        const QColor color = diagnostic.isError ? theme_->removed : theme_->guard;
        markLine(line, color);
        QTextEdit::ExtraSelection word{marks.back().cursor, {}};
        word.cursor.setPosition(word.cursor.position() +
                                std::clamp(diagnostic.column, 1, word.cursor.block().length()) - 1);
        word.cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
        word.cursor.movePosition(QTextCursor::EndOfWord, QTextCursor::KeepAnchor);
        word.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        word.format.setUnderlineColor(color);
        marks.append(word);
    }
    setExtraSelections(marks);
    viewport()->update();
}

template <typename Visit>
void CodeEditor::forVisibleLines(const Visit& visit) {
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF rect = blockBoundingGeometry(block).translated(contentOffset());
        if (rect.top() > viewport()->height())
            return;
        visit(block, rect);
    }
}

bool CodeEditor::startsInComment(const QTextBlock& block) {
    if (startsInComment_.empty())
        startsInComment_.push_back(false);
    for (QTextBlock line = document()->findBlockByNumber(static_cast<int>(startsInComment_.size()) - 1);
         startsInComment_.size() <= block.blockNumber(); line = line.next())
        startsInComment_.push_back(endsInComment(line.text(), startsInComment_.back()));
    return startsInComment_[block.blockNumber()];
}

// QSyntaxHighlighter would colour the whole file at once, which takes seconds for a large one.
void CodeEditor::colourVisibleLines() {
    forVisibleLines([&](QTextBlock block, const QRectF&) {
        const QString text = block.text().left(longestColouredLine);
        const bool inComment = isC_ && startsInComment(block);
        const int stamp = static_cast<int>(qHashMulti(0, text, theme_, isC_, inComment) >> 33);
        if (block.userState() == stamp && !block.layout()->formats().isEmpty())
            return;
        block.setUserState(stamp);
        block.layout()->setFormats(isC_ ? coloursOfC(text, inComment, *theme_)
                                        : coloursOfLlvm(text, *theme_));
        block.clearLayout();
    });
}

void CodeEditor::paintEvent(QPaintEvent* event) {
    colourVisibleLines();
    QPlainTextEdit::paintEvent(event);
    QPainter painter(viewport());
    forVisibleLines([&](const QTextBlock& block, const QRectF& rect) {
        const auto found = diagnostics_.find(block.blockNumber() + 1);
        const auto heat = heat_.find(block.blockNumber() + 1);
        const bool hasDiagnostic = found != diagnostics_.end();
        if ((!hasDiagnostic && heat == heat_.end()) || block.layout()->lineCount() == 0)
            return;
        painter.setPen(theme_->divergent);
        if (hasDiagnostic)
            painter.setPen(found->second.isError ? theme_->removed : theme_->guard);
        const double left = rect.left() + block.layout()->lineAt(0).naturalTextWidth() + 28;
        painter.drawText(QRectF(left, rect.top(), viewport()->width() - left, rect.height()),
                         Qt::AlignTop | Qt::TextSingleLine,
                         hasDiagnostic ? found->second.message : heat->second.remark);
    });
}

void CodeEditor::placeGutter() {
    const int width = fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 100))) + 16 +
                      (heat_.empty() ? 0 : barWidth + markWidth);
    setViewportMargins(width, 0, 0, 0);
    gutter_->setGeometry(contentsRect().left(), contentsRect().top(), width, contentsRect().height());
}

void CodeEditor::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    placeGutter();
}

bool CodeEditor::eventFilter(QObject* watched, QEvent* event) {
    if (watched == gutter_ && event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const auto found = heat_.find(cursorForPosition({0, help->y()}).blockNumber() + 1);
        QToolTip::showText(help->globalPos(), found == heat_.end() ? "" : found->second.tooltip, gutter_);
        return true;
    }
    if (watched != gutter_ || event->type() != QEvent::Paint)
        return QPlainTextEdit::eventFilter(watched, event);
    paintGutter();
    return true;
}

void CodeEditor::paintHeat(QPainter& painter, const QRectF& row, const LineHeat& heat) const {
    PainterCanvas canvas(painter);
    const QRectF used(3, row.top() + 2, heat.active * barWidth, row.height() - 4);
    canvas.box(used, 0, wash(theme_->window, theme_->accent, 0.7));
    canvas.box({used.right(), used.top(), heat.idle * barWidth, used.height()}, 0,
               wash(theme_->window, theme_->divergent, 0.9));
    const QPointF at(barWidth + 3 + markWidth / 2.0, row.center().y());
    if (heat.branch != LineHeat::Branch::None)
        canvas.polygon(
            QList{at + QPointF(-4.5, 0), at + QPointF(0, -4.5), at + QPointF(4.5, 0), at + QPointF(0, 4.5)},
            heat.branch == LineHeat::Branch::Diverged ? theme_->divergent : QColor(), {theme_->divergent, 1});
}

void CodeEditor::paintGutter() {
    QPainter painter(gutter_);
    painter.fillRect(gutter_->rect(), theme_->window);
    painter.setFont(font());
    forVisibleLines([&](const QTextBlock& block, const QRectF& rect) {
        const int line = block.blockNumber() + 1;
        const QColor plain = block == textCursor().block() ? theme_->text : theme_->faint;
        painter.setPen(diagnostics_.contains(line) ? theme_->removed : plain);
        painter.drawText(QRectF(0, rect.top(), gutter_->width() - 8, rect.height()), Qt::AlignRight,
                         QString::number(line));
        if (const auto heat = heat_.find(line); heat != heat_.end())
            paintHeat(painter, rect, heat->second);
    });
}

void CodeEditor::keyPressEvent(QKeyEvent* event) {
    if (isReadOnly() || (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter))
        return QPlainTextEdit::keyPressEvent(event);
    const QString line = textCursor().block().text().left(textCursor().positionInBlock());
    insertPlainText('\n' + QRegularExpression("^[ \t]*").match(line).captured());
    ensureCursorVisible();
}

} // namespace lanescope
