// Looks at what was painted.
#pragma once

#include <QImage>

namespace lanescope::test {

/// How many pixels have the colour, or differ from it by at most `slack` over the three channels.
inline int pixelsOf(const QImage& image, const QColor& color, int slack = 0) {
    int count = 0;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x) {
            const QRgb pixel = image.pixel(x, y);
            count += std::abs(qRed(pixel) - color.red()) + std::abs(qGreen(pixel) - color.green()) +
                         std::abs(qBlue(pixel) - color.blue()) <=
                     slack;
        }
    return count;
}

} // namespace lanescope::test
