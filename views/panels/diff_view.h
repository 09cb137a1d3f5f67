// The step as a text diff. It paints only the rows in view, so a function of any size costs the same.
#pragma once

#include "core/client/diff/diff_listing.h"
#include "views/paint/canvas.h"
#include "views/state/workspace.h"

#include <QAbstractScrollArea>

namespace lanescope {

class DiffView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit DiffView(Workspace& workspace);

    void setShowsEverything(bool on);
    /// The rows now in view, as a unified diff has them.
    QStringList visibleLines() const;
    void copyMarked() const;

Q_SIGNALS:
    void everythingRequested();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void followSelection();
    void relist();
    void updateScrollBars();
    void paintRow(Canvas& canvas, const ListedRow& listed, const QRectF& rect) const;
    ListedRow labelAbove(ListedRow listed) const;

    QStringList lines(int from, int to) const;
    int rowsInView() const;
    int rowAt(QPointF position) const;

    Workspace& workspace_;
    std::shared_ptr<const Comparison> comparison_;
    Sides<int> selected_{none, none};
    bool showsEverything_ = false;
    std::vector<ListedRow> listed_;
    std::pair<int, int> marked_{none, none}; ///< Listed rows dragged over, for copying.
    bool clicking_ = false;
};

} // namespace lanescope
