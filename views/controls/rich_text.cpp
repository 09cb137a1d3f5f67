#include "views/controls/rich_text.h"

#include "views/paint/painter_canvas.h"
#include "views/scene/sizes.h"

namespace lanescope {

QString escaped(std::string_view text) {
    return QString::fromStdString(sizes::shortened(text, 600)).toHtmlEscaped();
}

QString sentence(std::string_view text) {
    const QString html = escaped(text);
    return html.left(1).toUpper() + html.mid(1) + '.';
}

QString tooltipOf(const QString& text) {
    return text.isEmpty() ? "" : "<p>" + text.toHtmlEscaped() + "</p>";
}

QString richTextStyle(const Theme& theme) {
    return QString("a { color: %1; text-decoration: none } p { margin: 4px 0 } .muted { color: %2; margin: "
                   "2px 0 4px 0 }"
                   "h3 { margin: 0 } b { font-weight: 600 } code { font-family: '%3'; font-size: 11px }")
        .arg(theme.accent.name(), theme.muted.name(), QFontInfo(codeFont(11)).family());
}

} // namespace lanescope
