// Lays a picture out on a 16:9 page.
#pragma once

#include "views/export/report.h"

#include <QImage>
#include <QJsonArray>

namespace lanescope {

struct Page {
    /// In points.
    static constexpr QSizeF size{960, 540};

    /// `visible` has the part of each graph that was on screen. Without it, they are shown whole.
    static Page of(const Slide& slide, const std::optional<Sides<QRectF>>& visible = std::nullopt);

    void paint(QPainter& painter) const;
    QImage preview(int width) const;
    bool operator==(const Page&) const = default;

    QString title; ///< It is not in the drawing, so that it can be changed.
    QJsonArray drawing;
};

std::vector<Page> pagesOf(const std::vector<Slide>& slides);
QByteArray toPdf(const std::string& title, const std::vector<Page>& pages);

} // namespace lanescope
