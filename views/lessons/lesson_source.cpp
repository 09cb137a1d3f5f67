#include "views/lessons/lesson_source.h"

#include "views/controls/named.h"
#include "views/paint/painter_canvas.h"
#include "views/source/line_colours.h"

#include <QtWidgets>

namespace lanescope {

LessonSource::LessonSource(Workspace& workspace, const std::function<void()>& copyKernel)
    : workspace_(workspace), view_(named(new QTextEdit, "lessonCode", "The kernel in C", "")) {
    setObjectName("lessonSource");
    view_->setReadOnly(true);
    view_->setFocusPolicy(Qt::NoFocus);
    view_->setLineWrapMode(QTextEdit::NoWrap);
    view_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    view_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    view_->document()->setDocumentMargin(8);
    auto* copy = named(new QToolButton, "copyKernel", "Edit a copy of this kernel",
                       "Leave the lesson, with its kernel in a document of your own");
    copy->setText("Edit a copy of this kernel");
    copy->setFocusPolicy(Qt::TabFocus);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 1, 4, 0);
    layout->setSpacing(0);
    layout->addWidget(view_);
    layout->addWidget(copy, 0, Qt::AlignRight);
    connect(copy, &QToolButton::clicked, this, copyKernel);
    connect(&workspace.selection, &Selection::changed, this, &LessonSource::refresh);
    connect(&workspace.options, &ViewOptions::presentsChanged, this, [this, copy] {
        copy->setVisible(!workspace_.options.presents());
        refresh();
    });
}

void LessonSource::setCode(const QString& code) {
    code_ = code.trimmed();
    view_->setVisible(!code_.isEmpty());
    refresh();
}

void LessonSource::refresh() {
    if (code_.isEmpty())
        return;
    const Theme& theme = workspace_.options.theme();
    const Selection& selection = workspace_.selection;
    QString selected;
    if (const int index = selection.block(selection.side()); index != none) {
        const Block& block = workspace_.presenter.comparison()->snapshots[selection.side()].blocks[index];
        selected = QString::fromStdString(block.irName.empty() ? block.name : block.irName);
    }
    QTextDocument& text = *view_->document();
    text.setDefaultFont(codeFont(workspace_.options.presents() ? 16 : 12));
    text.setPlainText(code_);
    for (QTextBlock line = text.begin(); line.isValid(); line = line.next()) {
        QTextCursor cursor(line);
        QTextBlockFormat shape;
        if (line.text()
                .section("//", 1)
                .split(QRegularExpression("[ ,]"), Qt::SkipEmptyParts)
                .contains(selected))
            shape.setBackground(wash(theme.panel, theme.accent, 0.2));
        cursor.setBlockFormat(shape);
        line.layout()->setFormats(coloursOfC(line.text(), false, theme));
    }
    text.markContentsDirty(0, text.characterCount());
    view_->setFixedHeight(qCeil(text.size().height()));
}

} // namespace lanescope
