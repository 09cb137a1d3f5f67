// A picture as the bytes of each file format.
#pragma once

#include "views/export/picture.h"

#include <QByteArray>

namespace lanescope {

QByteArray toSvg(const Picture& picture);
QByteArray toPng(const Picture& picture);
QByteArray toPdf(const Picture& picture);
/// The graphs and their facts, for Graphviz to lay out.
QByteArray toDot(const Picture& picture);
/// The geometry.
QByteArray toJson(const Picture& picture);

} // namespace lanescope
