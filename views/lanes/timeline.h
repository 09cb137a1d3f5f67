// One side's run: a row for each block that was executed, and a column for each lane.
#pragma once

#include "views/state/workspace.h"

#include <QAbstractScrollArea>

namespace lanescope {

class Timeline : public QAbstractScrollArea {
public:
    Timeline(Workspace& workspace, Side side);

    /// In the viewport.
    QRectF cellRect(int visit, int lane) const;
    /// "After: finished · lane utilisation 62%".
    QString heading() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    const WaveRun* run() const { return workspace_.wave.run(side_); }
    /// By how much all is enlarged for a presentation.
    double scale() const;
    /// Before it is enlarged.
    QRectF plainCellRect(int visit, int lane) const;
    int rowsInView() const;
    int visitAt(QPointF position) const;
    int laneAt(QPointF position) const;
    void refresh();

    Workspace& workspace_;
    Side side_;
};

} // namespace lanescope
