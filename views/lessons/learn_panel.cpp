#include "views/lessons/learn_panel.h"

#include "views/paint/painter_canvas.h"
#include "views/state/named.h"
#include "views/state/rich_text.h"

#include <QFileInfo>
#include <QHBoxLayout>
#include <QScrollBar>
#include <QShortcut>
#include <QTextBlock>

namespace lanescope {
namespace {

/// A lesson's text is someone else's: it loads nothing.
struct SealedBrowser : QTextBrowser {
    QVariant loadResource(int, const QUrl&) override { return {}; }
};

/// Markdown comes with no style sheet.
void dress(QTextDocument& page, const Theme& theme) {
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat shape = block.blockFormat();
        const bool isCode = shape.hasProperty(QTextFormat::BlockCodeFence);
        shape.setTopMargin(isCode ? 0 : block.textList() ? 2 : 7);
        shape.setBottomMargin(isCode ? 0 : block.textList() ? 2 : 7);
        shape.setLineHeight(isCode ? 100 : 112, QTextBlockFormat::ProportionalHeight);
        shape.setNonBreakableLines(false);
        if (isCode || shape.hasProperty(QTextFormat::BlockQuoteLevel)) {
            shape.setBackground(isCode ? theme.window : wash(theme.panel, theme.accent, 0.1));
            shape.setLeftMargin(0);
            shape.setRightMargin(0);
        }
        QTextCursor(block).setBlockFormat(shape);
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            QTextCharFormat look;
            if (range.format.isAnchor())
                look.setForeground(theme.accent);
            if (isCode || range.format.fontFixedPitch())
                look.setFont(codeFont(12), QTextCharFormat::FontPropertiesSpecifiedOnly);
            QTextCursor words(block);
            words.setPosition(block.position() + range.start);
            words.setPosition(block.position() + range.start + range.length, QTextCursor::KeepAnchor);
            words.mergeCharFormat(look);
        }
    }
}

} // namespace

LearnPanel::LearnPanel(Workspace& workspace, Offers offers)
    : view(workspace), workspace_(workspace), offers_(std::move(offers)), folder_(offers_.course),
      text_(named(new SealedBrowser, "learn", "Welcome page and lessons", "")), buttons_(new QWidget),
      next_(named(new QPushButton, "nextPage", "Next page", "Go on (Ctrl+PgDown)")),
      position_(named(new QLabel, "lessonPosition", "Page", "")) {
    setObjectName("learnPanel");
    text_->setOpenLinks(false);
    text_->setFocusPolicy(Qt::TabFocus);
    text_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    text_->document()->setDocumentMargin(12);
    text_->document()->setIndentWidth(20);
    auto* contents = named(new QPushButton("Contents"), "lessonContents", "Contents",
                           "Back to the welcome page and the list of lessons");
    auto* back =
        named(new QPushButton("Back"), "previousPage", "Previous page", "Go back a page (Ctrl+PgUp)");
    // A button's own shortcut would be lost with each new text.
    new QShortcut(Qt::CTRL | Qt::Key_PageDown, next_, next_, &QPushButton::click);
    new QShortcut(Qt::CTRL | Qt::Key_PageUp, back, back, &QPushButton::click);
    position_->setAlignment(Qt::AlignCenter);
    auto* row = new QHBoxLayout(buttons_);
    row->setContentsMargins(8, 6, 8, 6);
    row->addWidget(contents);
    row->addWidget(position_, 1);
    row->addWidget(back);
    row->addWidget(next_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(text_, 1);
    layout->addWidget(buttons_);

    connect(text_, &QTextBrowser::anchorClicked, this, &LearnPanel::follow, Qt::QueuedConnection);
    connect(contents, &QPushButton::clicked, this, &LearnPanel::showWelcome);
    connect(back, &QPushButton::clicked, this, [this] { turn(-1); });
    connect(next_, &QPushButton::clicked, this, [this] { isAsking_ ? reveal({}) : turn(1); });
    connect(&view, &ViewRequest::failed, this, &LearnPanel::failed);
    connect(&workspace.selection, &Selection::picked, this, &LearnPanel::judgeClick);
    connect(&workspace.options, &ViewOptions::lookChanged, this, [this] {
        lesson_ ? showPage() : isVisible() ? showWelcome() : void();
    });
    // Another file takes the lesson's place.
    connect(&workspace.session, &Session::sourceReplaced, this, [this] {
        if (workspace_.document.hasFile() && (lesson_ || isVisible()))
            showWelcome();
    });
}

void LearnPanel::showWelcome() {
    if (std::exchange(lesson_, std::nullopt))
        Q_EMIT turned(false);
    isAsking_ = false;
    targets_.clear();
    buttons_->hide();
    const auto link = [&](const char* scheme, const QString& target, const QString& title) {
        targets_ << target;
        return QString("<a href='%1:%2'>").arg(scheme).arg(targets_.size() - 1) + title.toHtmlEscaped() +
               "</a>";
    };
    const auto heading = [](const QString& title) {
        return "<p class=muted style='margin-top: 14px; font-size: 11px'><b>" +
               title.toUpper().toHtmlEscaped() + "</b></p>";
    };
    QString html =
        "<h2 style='margin: 0'>Lanescope</h2><p class=muted>See what LLVM's passes do to a GPU kernel, and "
        "what its lanes do in it.</p><p><b>" +
        link("open", {}, "Open a file…") +
        "</b><br><span class=muted>IR, MIR, OpenCL C, HIP or a log. You can also drop or paste "
        "one.</span></p>" +
        heading(folder_ == offers_.course ? "A course in divergence" : QFileInfo(folder_).fileName()) +
        "<table cellspacing=0 cellpadding=2>";
    for (int number = 1; const QString& path : lessonsIn(folder_)) {
        const auto lesson = Lesson::read(path);
        html += QString("<tr><td align=right class=muted>%1&nbsp;</td><td>").arg(number++) +
                link("lesson", path,
                     lesson.index() == 0 ? std::get<Lesson>(lesson).title : QFileInfo(path).fileName()) +
                "</td></tr>";
    }
    html += "</table><p>" + link("folder", {}, "Open a folder of lessons…") +
            (folder_ == offers_.course ? "" : "<br>" + link("folder", offers_.course, "Back to the course")) +
            "</p>";
    if (const QStringList recent = offers_.recentFiles().mid(0, 5); !recent.isEmpty()) {
        html += heading("Recent files");
        for (const QString& path : recent)
            html += "<p title='" + path.toHtmlEscaped().replace('\'', "&#39;") + "'>" +
                    link("open", path, QFileInfo(path).fileName()) + "</p>";
    }
    html += heading("Examples");
    for (const auto& [title, path] : offers_.examples)
        html += "<p>" + link("open", path, title) + "</p>";
    text_->document()->setDefaultStyleSheet(richTextStyle(workspace_.options.theme()));
    text_->setHtml(html);
}

void LearnPanel::openFolder(const QString& folder) {
    if (lessonsIn(folder).isEmpty())
        return Q_EMIT failed("There is no lesson in " + folder + ". Each is a .md file.");
    folder_ = folder;
    showWelcome();
}

void LearnPanel::follow(const QUrl& link) {
    const QString target = targets_.value(link.path().toInt());
    if (lesson_ && link.scheme() == "show")
        view.start(QUrlQuery(link.path()), /*isFresh=*/false);
    else if (lesson_ && link.scheme() == "answer" && isAsking_)
        reveal(link.path() == "right" ? "**Right.**" : "**Not quite.**");
    else if (!lesson_ && link.scheme() == "open")
        offers_.open(target);
    else if (!lesson_ && link.scheme() == "lesson")
        openLesson(target);
    else if (!lesson_ && link.scheme() == "folder")
        target.isEmpty() ? Q_EMIT folderWanted() : openFolder(target);
}

void LearnPanel::openLesson(const QString& path) {
    const auto lesson = Lesson::read(path);
    if (const auto* problem = std::get_if<QString>(&lesson))
        return Q_EMIT failed(*problem);
    offers_.settleEdits([this, lesson] {
        workspace_.document.text().setModified(false);
        lesson_ = std::get<Lesson>(lesson);
        turnTo(0);
    });
}

void LearnPanel::turn(int direction) {
    const QStringList paths = lessonsIn(folder_);
    if (const int wanted = page_ + direction; wanted >= 0 && wanted < lesson_->pages.size())
        offers_.settleEdits([this, wanted] { turnTo(wanted); });
    else if (const QString next = paths.value(paths.indexOf(lesson_->path) + 1);
             direction > 0 && !next.isEmpty())
        openLesson(next);
    else
        showWelcome();
}

void LearnPanel::turnTo(int index) {
    page_ = index;
    verdict_.clear();
    isAsking_ = !page()->answer.isEmpty();
    if (const Session& session = workspace_.session;
        !page()->kernel.isEmpty() &&
        (!session.path().isEmpty() || session.source().bytes != page()->kernel.toStdString()))
        workspace_.session.openText(page()->kernel, {}, lesson_->title);
    view.start(page()->view, /*isFresh=*/true);
    Q_EMIT turned(true);
    showPage();
}

void LearnPanel::showPage() {
    const LessonPage& shown = *page();
    const QString rest = isAsking_ ? verdict_ : verdict_ + ' ' + shown.answer.trimmed();
    const int scrolled = text_->verticalScrollBar()->value();
    text_->document()->setMarkdown(QString("*%1*\n\n### %2\n\n").arg(lesson_->title, shown.title) +
                                       shown.text + "\n\n" + rest.trimmed(),
                                   {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
    dress(*text_->document(), workspace_.options.theme());
    const bool hasGrown = !verdict_.isEmpty() || (!isAsking_ && !shown.answer.isEmpty());
    text_->verticalScrollBar()->setValue(hasGrown ? std::max(scrolled, text_->verticalScrollBar()->maximum())
                                                  : 0);
    position_->setText(QString("%1 of %2").arg(page_ + 1).arg(lesson_->pages.size()));
    const bool isLastLesson = lessonsIn(folder_).endsWith(lesson_->path);
    next_->setText(isAsking_                           ? "Show me"
                   : page_ + 1 < lesson_->pages.size() ? "Next"
                   : isLastLesson                      ? "Finish"
                                                       : "Next lesson");
    buttons_->show();
}

void LearnPanel::judgeClick() {
    const Selection& selection = workspace_.selection;
    const int block = selection.block(selection.side());
    if (!isAsking_ || page()->blocks.isEmpty() || !view.isSettled() || block == none)
        return;
    const QString name = QString::fromStdString(
        workspace_.presenter.comparison()->snapshots[selection.side()].blocks[block].name);
    if (page()->blocks.contains(name))
        return reveal("**Right.**");
    verdict_ = "**Not** `" + QString(name).remove('`') + "`**.** Try another block, or press *Show me*.";
    showPage();
}

void LearnPanel::reveal(const QString& verdict) {
    isAsking_ = false;
    verdict_ = verdict;
    showPage();
    view.start(page()->answerView, /*isFresh=*/false);
}

} // namespace lanescope
