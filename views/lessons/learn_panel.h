// The welcome page, and the lessons that it leads to.
#pragma once

#include "views/lessons/lesson.h"
#include "views/lessons/lesson_source.h"
#include "views/lessons/view_request.h"
#include "views/lessons/welcome_page.h"

#include <QLabel>
#include <QPushButton>
#include <QTextBrowser>

namespace lanescope {

class LearnPanel : public QWidget {
    Q_OBJECT

public:
    LearnPanel(Workspace& workspace, Offers offers);

    void showWelcome();
    /// As its Next and Back buttons do. A lesson is open.
    void advance(int direction) { isAsking_&& direction > 0 ? reveal({}) : turn(direction); }
    void openFolder(const QString& folder);
    /// Null on the welcome page.
    const LessonPage* page() const { return lesson_ ? &lesson_->pages[page_] : nullptr; }

    QString title() const { return lesson_->title; }

    ViewRequest view;

Q_SIGNALS:
    void turned(bool isInLesson);
    void folderWanted();
    void failed(const QString& message);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void follow(const QUrl& link);
    void openLesson(const QString& path);
    void turnTo(int page);
    void turn(int direction);
    void showPage();
    QString withChoicesMarked(QString text) const;
    void judgeClick();
    void reveal(const QString& verdict, int choice = none);

    Workspace& workspace_;
    Offers offers_;
    QString folder_;
    QStringList targets_; ///< Of the welcome page's links.
    std::optional<Lesson> lesson_;
    int page_ = 0;
    bool isAsking_ = false;
    bool isOpening_ = false; ///< The next source is the lesson's own.
    QString verdict_;
    int choice_ = none; ///< Among the page's answers, the reader's.
    QTextBrowser* text_;
    LessonSource* source_;
    QWidget* buttons_;
    QPushButton* next_;
    QLabel* position_;
};

} // namespace lanescope
