#include "views/export/svg_canvas.h"

#include "views/scene/sizes.h"

#include <QString>

#include <array>
#include <charconv>

namespace lanescope {

SvgCanvas::SvgCanvas(QSizeF size, std::string_view title) {
    // Pages that are not written cost nothing, while growing would touch each one twice.
    constexpr double bytesPerPixel = 0.05;
    constexpr double mostReserved = 64 << 20;
    out_.reserve(
        static_cast<std::size_t>(std::min(size.width() * size.height() * bytesPerPixel, mostReserved)));
    write(R"(<?xml version="1.0" encoding="UTF-8"?>)", "\n",
          R"(<svg xmlns="http://www.w3.org/2000/svg" width=")", size.width(), R"(" height=")", size.height(),
          R"(" viewBox="0 0 )", size.width(), " ", size.height(),
          R"(" xml:space="preserve" fill="none" stroke-linejoin="round" style="font-variant-ligatures:none")",
          R"( font-family="'JetBrains Mono','DejaVu Sans Mono',Menlo,monospace">)", "\n<title>", title,
          "</title>\n");
}

QByteArray SvgCanvas::finish() {
    begin("</svg>\n");
    return QByteArray::fromStdString(out_);
}

void SvgCanvas::put(double number) {
    const long long hundredths = std::llround(std::abs(number) * 100);
    out_.append(number < 0 ? "-" : "").append(std::to_string(hundredths / 100));
    if (const int fraction = static_cast<int>(hundredths % 100); fraction != 0)
        out_.append(fraction < 10 ? ".0" : ".")
            .append(std::to_string(fraction % 10 == 0 ? fraction / 10 : fraction));
}

void SvgCanvas::put(const QColor& color) {
    std::array<char, 8> digits{}; // with its alpha in front, the number has all its digits
    std::to_chars(digits.begin(), digits.end(), color.rgb(), 16);
    out_.append("#").append(digits.begin() + 2, digits.end());
}

void SvgCanvas::put(std::string_view text) {
    if (std::ranges::all_of(
            text, [](char c) { return c >= ' ' && c <= '~' && c != '<' && c != '>' && c != '&'; })) {
        out_.append(text);
        return;
    }
    QString string = QString::fromUtf8(text);
    // XML has no way to write most control characters.
    std::ranges::replace_if(string, [](QChar c) { return c < u' ' || c >= QChar(0xfffe); }, u' ');
    out_.append(string.toHtmlEscaped().toStdString());
}

void SvgCanvas::endShape(const QColor& fill, const Stroke& stroke) {
    if (fill.isValid())
        write(R"( fill=")", fill, "\"");
    if (fill.isValid() && fill.alpha() < 255)
        write(R"( fill-opacity=")", static_cast<double>(fill.alphaF()), "\"");
    if (stroke.color.isValid())
        write(R"( stroke=")", stroke.color, R"(" stroke-width=")", stroke.width, "\"");
    if (stroke.dashed)
        write(R"( stroke-dasharray=")", Stroke::dash, " ", Stroke::gap, "\"");
    write("/>\n");
}

void SvgCanvas::box(const QRectF& rect, double radius, const QColor& fill, const Stroke& stroke) {
    begin(R"(<rect x=")", rect.x(), R"(" y=")", rect.y(), R"(" width=")", rect.width(), R"(" height=")",
          rect.height(), "\"");
    if (radius > 0)
        write(R"( rx=")", radius, "\"");
    endShape(fill, stroke);
}

void SvgCanvas::polygon(const QPolygonF& corners, const QColor& fill, const Stroke& stroke) {
    begin(R"(<path d=")");
    for (const QPointF& corner : corners)
        write(&corner == corners.data() ? "M" : "L", corner);
    write("Z\"");
    endShape(fill, stroke);
}

void SvgCanvas::route(const QPolygonF& points, const Stroke& stroke) {
    // Backwards, so that the dashes of edges which share a lane to one target coincide.
    begin(R"(<path d="M)", points.back());
    for (qsizetype index = points.size() - 2; index > 0; --index) {
        const auto [in, out] = roundedCorner(points, index);
        write("L", out, "Q", points[index], " ", in);
    }
    write("L", points.front(), "\"");
    endShape({}, stroke);
}

void SvgCanvas::text(QPointF at, std::string_view utf8, const TextStyle& style) {
    if (lineEnd_ != at || style.size != lineStyle_.size || style.bold != lineStyle_.bold) {
        begin(R"(<text x=")", at.x(), R"(" y=")", at.y() + style.drop(), R"(" font-size=")", style.size,
              R"(" fill=")", style.color, style.bold ? R"(" font-weight="bold">)" : "\">");
        lineStyle_ = style;
    }
    if (style.color == lineStyle_.color)
        write(utf8);
    else
        write(R"(<tspan fill=")", style.color, "\">", utf8, "</tspan>");
    lineEnd_ = at + QPointF(sizes::textWidth(utf8, style.size), 0);
}

void SvgCanvas::push(QPointF offset, double opacity) {
    begin("<g transform=\"translate(", offset, ")\" opacity=\"", opacity, "\">\n");
}

void SvgCanvas::pop() {
    begin("</g>\n");
}

} // namespace lanescope
