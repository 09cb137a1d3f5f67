#include "views/panels/banner.h"

#include "core/model/wording.h"
#include "views/paint/painter_canvas.h"

#include <QGridLayout>
#include <QToolButton>

namespace lanescope {
namespace {

constexpr int mostDetailLines = 5;

} // namespace

Banner::Banner(Workspace& workspace)
    : workspace_(workspace), headline_(new QLabel), details_(new QPlainTextEdit) {
    setObjectName("banner");
    headline_->setObjectName("bannerHeadline");
    headline_->setTextFormat(Qt::PlainText);
    headline_->setWordWrap(true);
    headline_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // A long path must not widen the window.
    headline_->setMinimumWidth(1);
    details_->setObjectName("bannerDetails");
    details_->setAccessibleName("Details");
    details_->setReadOnly(true);
    details_->setFont(codeFont(12));
    details_->setLineWrapMode(QPlainTextEdit::NoWrap);
    details_->document()->setDocumentMargin(0);
    auto* close = new QToolButton;
    close->setText("Close");
    close->setToolTip("Hide this message");
    connect(close, &QToolButton::clicked, this, &QWidget::hide);

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(12, 6, 6, 6);
    layout->setSpacing(2);
    layout->addWidget(headline_, 0, 0);
    layout->addWidget(close, 0, 1);
    layout->addWidget(details_, 1, 0, 1, 2);
    layout->setColumnStretch(0, 1);
    hide();

    connect(&workspace.session, &Session::restarted, this, [this] {
        told_.clear();
        hide();
    });
    connect(&workspace.session, &Session::updated, this, &Banner::followRecording);
    connect(&workspace.options, &ViewOptions::lookChanged, this, &Banner::recolor);
}

void Banner::followRecording() {
    const Trace& trace = workspace_.session.recording()->trace();
    const auto& failure = trace.failure();
    const std::string first = failure          ? headline(trace, *failure)
                              : trace.opened() ? joined(trace.opened()->notes, " ")
                                               : "";
    const std::string more = failure ? details(*failure) : "";
    if (!first.empty() && std::exchange(told_, first + more) != first + more)
        tell(QString::fromStdString(first), QString::fromStdString(more),
             failure && failure->kind != Failure::Kind::Cancelled);
}

void Banner::tell(const QString& headline, const QString& details, bool isError) {
    isError_ = isError;
    headline_->setText(headline);
    details_->setPlainText(details);
    details_->setVisible(!details.isEmpty());
    const int lines = std::min<int>(static_cast<int>(details.count('\n')) + 1, mostDetailLines);
    details_->setFixedHeight(lines * (details_->fontMetrics().lineSpacing() + 1) + 12);
    show();
    recolor();
}

void Banner::recolor() {
    if (isHidden())
        return;
    const Theme& theme = workspace_.options.theme();
    const QColor ink = isError_ ? theme.removed : theme.guard;
    setStyleSheet(
        QString("#banner { background: %1; border-bottom: 1px solid %2 } #bannerHeadline { font-weight: 600 }"
                "#bannerDetails { background: transparent }")
            .arg(wash(theme.panel, ink, 0.12).name(), tint(theme.panel, ink, 0.5).name()));
}

} // namespace lanescope
