#include "views/graph/pane_header.h"

#include "views/controls/rich_text.h"

#include <QApplication>
#include <QHBoxLayout>
#include <QPainter>

namespace lanescope {
namespace {

constexpr int indent = 12;

} // namespace

PaneHeader::PaneHeader(Workspace& workspace, Side side)
    : workspace_(workspace), side_(side), pin_(new QToolButton) {
    setObjectName(side == Side::Before ? "beforeHeader" : "afterHeader");
    const auto fitType = [this] {
        QFont type = QApplication::font();
        type.setPointSizeF(type.pointSizeF() * (workspace_.options.presents() ? 1.8 : 1));
        setFont(type);
        setFixedHeight(2 * fontMetrics().height() + 14);
    };
    fitType();
    connect(&workspace.options, &ViewOptions::presentsChanged, this, fitType);
    pin_->setObjectName(side == Side::Before ? "pinBeforeButton" : "pinAfterButton");
    pin_->setCheckable(true);
    pin_->setFocusPolicy(Qt::TabFocus);
    pin_->setToolTip("Keep this side at its step while the other one moves");
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(indent, 0, indent / 2, 0);
    layout->addStretch();
    layout->addWidget(pin_);

    connect(pin_, &QToolButton::clicked, this, [this](bool pinned) {
        StepCursor& cursor = workspace_.cursor;
        cursor.pin(side_, pinned && cursor.current() != none ? cursor.pairAt(cursor.current())[side_] : none);
    });
    connect(&workspace.presenter, &Presenter::shownChanged, this, &PaneHeader::refresh);
    connect(&workspace.cursor, &StepCursor::changed, this, &PaneHeader::refresh);
    refresh();
}

void PaneHeader::refresh() {
    const Shown& shown = workspace_.presenter.shown();
    const bool hasStep = shown.comparison && (side_ == Side::After || shown.hasBefore);
    const bool pinned = workspace_.cursor.pinned(side_) != none;
    pin_->setVisible(hasStep && shown.captions[side_].sideLabel.empty());
    pin_->setChecked(pinned);
    pin_->setText(pinned ? "Pinned" : "Pin");

    const QString step = hasStep ? QString::fromStdString(shown.captions[side_].step) : "";
    const QString caveat =
        hasStep ? QString::fromStdString(caveatOf(shown.comparison->snapshots[side_])) : "";
    const std::string& sideLabel = shown.captions[side_].sideLabel;
    const QString facts = hasStep ? QString::fromStdString((sideLabel.empty() ? "" : sideLabel + " · ") +
                                                           shown.captions[side_].facts) +
                                        (caveat.isEmpty() ? "" : " · " + caveat)
                                  : "";
    update();
    if (step == step_ && facts == facts_)
        return;
    step_ = step;
    facts_ = facts;
    setAccessibleName(step_);
    setAccessibleDescription(facts_);
    setToolTip(tooltipOf(facts_));
}

void PaneHeader::paintEvent(QPaintEvent*) {
    const Theme& theme = workspace_.options.theme();
    QPainter painter(this);
    painter.fillRect(rect(), theme.panel);
    painter.fillRect(0, height() - 1, width(), 1, theme.rule);
    const int line = fontMetrics().height();
    const int right = pin_->isVisible() ? pin_->x() - 4 : width() - indent;
    const auto write = [&](int x, int row, const QString& text, const QColor& color) {
        painter.setPen(color);
        painter.drawText(QRect(x, 6 + row * (line + 1), right - x, line), Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(text, Qt::ElideRight, right - x));
    };
    const Caption& caption = workspace_.presenter.shown().captions[side_];
    const QString lead = QString::fromStdString(step_.isEmpty() ? "" : caption.lead) + "  ";
    write(indent, 0, lead, theme.muted);
    write(indent, 1, facts_, theme.muted);
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    painter.setFont(bold);
    write(indent + fontMetrics().horizontalAdvance(lead), 0,
          step_.isEmpty() ? "" : QString::fromStdString(caption.subject), theme.text);
}

} // namespace lanescope
