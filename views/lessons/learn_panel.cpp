#include "views/lessons/learn_panel.h"

#include "views/controls/named.h"
#include "views/controls/panel_focus.h"
#include "views/controls/rich_text.h"
#include "views/lessons/markdown_style.h"

#include <QApplication>
#include <QHBoxLayout>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QShortcut>

namespace lanescope {
namespace {

/// A lesson's text is someone else's: it loads nothing.
struct SealedBrowser : QTextBrowser {
    QVariant loadResource(int, const QUrl&) override { return {}; }
};

} // namespace

LearnPanel::LearnPanel(Workspace& workspace, Offers offers)
    : view(workspace), workspace_(workspace), offers_(std::move(offers)), folder_(offers_.course),
      text_(named(new SealedBrowser, "learn", "Welcome page and lessons", "")),
      source_(new LessonSource(workspace, offers_.copyKernel)), buttons_(new QWidget),
      next_(named(new QPushButton, "nextPage", "Next page", "Go on (Ctrl+PgDown)")),
      position_(named(new QLabel, "lessonPosition", "Page", "")) {
    setObjectName("learnPanel");
    focusFirstIn(*this, text_);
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
    layout->addWidget(source_);
    layout->addWidget(buttons_);

    connect(text_, &QTextBrowser::anchorClicked, this, &LearnPanel::follow, Qt::QueuedConnection);
    connect(contents, &QPushButton::clicked, this, &LearnPanel::showWelcome);
    connect(back, &QPushButton::clicked, this, [this] { turn(-1); });
    connect(next_, &QPushButton::clicked, this, [this] { advance(1); });
    connect(&workspace.options, &ViewOptions::presentsChanged, this, [this] {
        QFont type = QApplication::font();
        type.setPointSizeF(type.pointSizeF() * (workspace_.options.presents() ? 1.4 : 1));
        text_->setFont(type);
        if (page())
            dress(*text_->document(), workspace_.options.theme());
    });
    connect(&view, &ViewRequest::failed, this, &LearnPanel::failed);
    connect(&workspace.selection, &Selection::picked, this, &LearnPanel::judgeClick);
    connect(&workspace.options, &ViewOptions::lookChanged, this, [this] {
        if (lesson_)
            showPage();
        else if (isVisible())
            showWelcome();
    });
    // Another file takes the lesson's place.
    connect(&workspace.session, &Session::sourceReplaced, this, [this] {
        if (!isOpening_ && (lesson_ || isVisible()))
            showWelcome();
    });
    connect(&workspace.document, &Document::stateChanged, this, [this] {
        if (lesson_ && !page()->kernel.isEmpty() && !isOpening_ && workspace_.document.hasFile())
            showWelcome();
    });
}

void LearnPanel::showEvent(QShowEvent*) {
    if (!lesson_)
        showWelcome();
}

void LearnPanel::showWelcome() {
    if (lesson_) {
        lesson_ = std::nullopt;
        Q_EMIT turned(false);
    }
    isAsking_ = false;

    source_->hide();
    buttons_->hide();
    text_->document()->setDefaultStyleSheet(richTextStyle(workspace_.options.theme()));
    text_->setHtml(welcomePage(offers_, folder_, targets_));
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
        reveal(link.path() == "right" ? "**Right.**" : "**Not quite.**", link.fragment().toInt());
    else if (!lesson_ && link.scheme() == "resume")
        offers_.resume()->trigger();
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
        const QScopedValueRollback guard(isOpening_, true);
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
    const QScopedValueRollback guard(isOpening_, true);
    page_ = index;
    choice_ = none;
    verdict_.clear();
    isAsking_ = !page()->answer.isEmpty();
    if (const Session& session = workspace_.session;
        !page()->kernel.isEmpty() &&
        (!session.path().isEmpty() || session.source().bytes != page()->kernel.toStdString()))
        workspace_.session.openText(page()->kernel, {}, "kernel");
    view.start(page()->view, /*isFresh=*/true);
    Q_EMIT turned(true);
    showPage();
}

/// While it asks, each choice's link gets its number. Then the right one is ticked, and a wrong guess
/// crossed.
QString LearnPanel::withChoicesMarked(QString text) const {
    static const QRegularExpression choice(R"(\[((?:[^][`]|`[^`]*`)*)\]\(answer:(right|wrong)\))");
    qsizetype shift = 0;
    for (int number = 0; const QRegularExpressionMatch& match : choice.globalMatch(QString(text))) {
        QString marked = match.captured(1);
        if (isAsking_)
            marked = match.captured().chopped(1) + '#' + QString::number(number) + ')';
        else if (match.captured(2) == "right")
            marked = "**✓ " + marked + "**";
        else if (number == choice_)
            marked = "✗ ~~" + marked + "~~";
        text.replace(match.capturedStart() + shift, match.capturedLength(), marked);
        shift += marked.size() - match.capturedLength();
        ++number;
    }
    return text;
}

void LearnPanel::showPage() {
    const LessonPage& shown = *page();
    const QString rest = isAsking_ ? verdict_ : verdict_ + ' ' + shown.answer.trimmed();
    const int scrolled = text_->verticalScrollBar()->value();
    text_->document()->setMarkdown(QString("*%1*\n\n### %2\n\n").arg(lesson_->title, shown.title) +
                                       withChoicesMarked(shown.text) + "\n\n" + rest.trimmed(),
                                   {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
    dress(*text_->document(), workspace_.options.theme());
    const bool hasGrown = !verdict_.isEmpty() || (!isAsking_ && !shown.answer.isEmpty());
    text_->verticalScrollBar()->setValue(hasGrown ? std::max(scrolled, text_->verticalScrollBar()->maximum())
                                                  : 0);
    position_->setText(QString("%1 of %2").arg(page_ + 1).arg(lesson_->pages.size()));
    const bool isLastLesson = lessonsIn(folder_).endsWith(lesson_->path);
    if (isAsking_)
        next_->setText("Show me");
    else if (page_ + 1 < lesson_->pages.size())
        next_->setText("Next");
    else
        next_->setText(isLastLesson ? "Finish" : "Next lesson");
    source_->setCode(shown.source);
    source_->show();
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
    verdict_ = "**Not** `" + QString(name).remove('`') +
               "`**.** Try another block, by mouse or with ↓ and ↑, or press *Show me*.";
    showPage();
}

void LearnPanel::reveal(const QString& verdict, int choice) {
    choice_ = choice;
    isAsking_ = false;
    verdict_ = verdict;
    showPage();
    view.start(page()->answerView, /*isFresh=*/false);
}

} // namespace lanescope
