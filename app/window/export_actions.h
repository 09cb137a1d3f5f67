// Taking things out of the window: pictures, reports, slides and commands.
#pragma once

#include "views/state/workspace.h"

#include <QMenu>

namespace lanescope {

class ExportActions : public QObject {
    Q_OBJECT

public:
    /// `lessonTitle` gives that of the page in view, if a lesson is open.
    ExportActions(Workspace& workspace, QWidget* window, std::function<QString()> lessonTitle)
        : QObject(window), workspace_(workspace), window_(window), lessonTitle_(std::move(lessonTitle)) {}

    void fill(QMenu& menu);
    void copyCommand(int step);
    QAction* folderReportAction() const { return folderReport_; }
    QAction* keepAction() const { return keep_; }
    QAction* slidesAction() const { return slides_; }

Q_SIGNALS:
    void kept();
    void done(const QString& message);
    void failed(const QString& message);

private:
    using Write = std::function<std::optional<QString>(const QString& path)>;
    /// Each filter is a name and an extension. `write` runs on another thread.
    void askWhere(const QString& title, const std::vector<std::pair<QString, QString>>& filters,
                  const std::string& name, const Write& write);
    Report reportOfFunction() const;
    Style style() const;
    /// The function, as the start of a file's name.
    std::string stem() const;
    void keepView();
    void offerSlides();

    Workspace& workspace_;
    QWidget* window_;
    std::function<QString()> lessonTitle_;
    QAction* folderReport_ = nullptr;
    QAction* keep_ = nullptr;
    QAction* slides_ = nullptr;
};

} // namespace lanescope
