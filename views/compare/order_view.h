// The order in which a wave visits the blocks on each side, as two linked columns.
#pragma once

#include "views/state/workspace.h"

#include <QAbstractScrollArea>

namespace lanescope {

class OrderView : public QAbstractScrollArea {
public:
    explicit OrderView(Workspace& workspace);

    /// In the viewport; `turn` counts from 1.
    QRectF rowRect(Side side, int turn) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    const Ordering* ordering() const;
    void followPicture();
    void reveal(int turn);
    void paintRow(Canvas& canvas, Side side, int block) const;

    Workspace& workspace_;
};

} // namespace lanescope
