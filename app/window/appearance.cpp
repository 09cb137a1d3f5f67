#include "app/window/appearance.h"

#include <QApplication>
#include <QBuffer>
#include <QFile>
#include <QImageReader>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>

namespace lanescope {
namespace {

bool systemIsDark = false;

/// Fusion draws a check box's outline from the window's colour, which leaves none to see in a dark palette.
class WidgetStyle : public QProxyStyle {
public:
    WidgetStyle() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        if (element != PE_IndicatorCheckBox && element != PE_IndicatorItemViewItemCheck)
            return QProxyStyle::drawPrimitive(element, option, painter, widget);
        const QPalette palette = QApplication::palette();
        const bool checked = option->state.testFlag(State_On);
        const QRectF box(QRectF(option->rect).center() - QPointF(6.5, 6.5), QSizeF(13, 13));
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setOpacity(option->state.testFlag(State_Enabled) ? 1 : 0.45);
        painter->setPen(palette.color(QPalette::PlaceholderText));
        painter->setBrush(palette.base());
        painter->drawRoundedRect(box, 3, 3);
        painter->setPen(QPen(palette.link(), 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        if (checked)
            painter->drawPolyline(
                QPolygonF(QList<QPointF>{{3.2, 6.8}, {5.6, 9.2}, {9.8, 4}}).translated(box.topLeft()));
        painter->restore();
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override {
        // Fusion's own drop-down ignores a limit on its height.
        return hint == SH_ComboBox_Popup ? 0 : QProxyStyle::styleHint(hint, option, widget, data);
    }
};

} // namespace

void setUpStyle() {
    systemIsDark = QApplication::palette().color(QPalette::Window).lightness() < 128;
    QApplication::setStyle(new WidgetStyle);
    QFont font = QApplication::font();
    font.setFamilies({"Inter", font.family()});
    QApplication::setFont(font);
}

const Theme& themeFor(Appearance appearance) {
    return appearance == Appearance::Dark || (appearance == Appearance::System && systemIsDark)
               ? Theme::dark()
               : Theme::light();
}

void applyToWidgets(const Theme& theme) {
    const QColor selected = wash(theme.panel, theme.accent, 0.18);
    QPalette palette(theme.panel, theme.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText,
                            QPalette::HighlightedText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.faint);
    }
    palette.setColor(QPalette::Base, theme.panel);
    palette.setColor(QPalette::AlternateBase, theme.window);
    palette.setColor(QPalette::Highlight, wash(theme.panel, theme.accent, 0.3));
    palette.setColor(QPalette::Link, theme.accent);
    palette.setColor(QPalette::PlaceholderText, theme.muted);
    QApplication::setPalette(palette);

    QFile file(":/style.qss");
    file.open(QIODevice::ReadOnly);
    QString sheet = file.readAll();
    for (const auto& [name, color] : std::initializer_list<std::pair<const char*, QColor>>{
             {"@window", theme.window},
             {"@panel", theme.panel},
             {"@rule", theme.rule},
             {"@text", theme.text},
             {"@muted", theme.muted},
             {"@faint", theme.faint},
             {"@accent", theme.accent},
             {"@selected", selected},
             {"@hover", tint(theme.window, theme.text, 0.08)}})
        sheet.replace(name, color.name());
    qApp->setStyleSheet(sheet);
}

QIcon applicationIcon() {
    return QIcon(":/packaging/lanescope.svg");
}

QIcon toolIcon(const QString& name, const Theme& theme) {
    QFile file(":/icons/" + name + ".svg");
    file.open(QIODevice::ReadOnly);
    QByteArray drawing = file.readAll()
                             .replace("currentColor", theme.text.name().toLatin1())
                             .replace("orange", theme.divergent.name().toLatin1());
    QBuffer buffer(&drawing);
    QImageReader reader(&buffer, "svg");
    reader.setScaledSize(QSize(16, 16) * qApp->devicePixelRatio());
    return QPixmap::fromImageReader(&reader);
}

} // namespace lanescope
