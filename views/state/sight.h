// Which part of each graph is on screen. The panes report it, and a saved view asks for it.
#pragma once

#include "core/client/diff/sides.h"

#include <QObject>
#include <QRectF>

namespace lanescope {

class Sight : public QObject {
    Q_OBJECT

public:
    Sides<QRectF> visible;

Q_SIGNALS:
    void wanted(const lanescope::Sides<QRectF>& parts);
};

} // namespace lanescope
