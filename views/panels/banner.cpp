#include "views/panels/banner.h"

#include "core/model/failure_wording.h"
#include "core/model/wording.h"
#include "views/controls/panel_focus.h"
#include "views/paint/painter_canvas.h"

#include <QGridLayout>
#include <QToolButton>

namespace lanescope {
namespace {

constexpr int maxDetailLines = 5;

} // namespace

Banner::Banner(Workspace& workspace, std::function<void(int, int)> showInSource)
    : workspace_(workspace), showInSource_(std::move(showInSource)), remedy_(new QPushButton),
      headline_(new QLabel), details_(new QPlainTextEdit) {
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
    close_ = new QToolButton;
    close_->setText("Close");
    close_->setToolTip("Hide this message");
    connect(close_, &QToolButton::clicked, this, &QWidget::hide);

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(12, 6, 6, 6);
    layout->setSpacing(2);
    layout->addWidget(headline_, 0, 0);
    layout->addWidget(remedy_, 0, 1);
    layout->addWidget(close_, 0, 2);
    layout->addWidget(details_, 1, 0, 1, 3);
    remedy_->setObjectName("remedy");
    // A copy, because the deed may bring another message.
    connect(remedy_, &QPushButton::clicked, this, [this] {
        const auto action = action_;
        action();
    });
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
    const Session& session = workspace_.session;
    if (session.attempt() && !session.attempt()->trace().failure())
        return;
    const Trace& trace = (session.attempt() ? session.attempt() : session.recording())->trace();
    const auto& failure = trace.failure();
    std::string first;
    if (failure)
        first = (session.attempt() ? "The graphs are of the last text that compiled. " : "") +
                headline(trace, *failure);
    else if (trace.opened())
        first = joined(trace.opened()->notes, " ");
    // While typing, the error shows in the editor, and the graphs are to stay where they are.
    const std::string more = failure && !(session.attempt() && failure->location) ? details(*failure) : "";
    if (first.empty() || told_ == first + more)
        return;
    told_ = first + more;
    // The last line names an option that the button stands for.
    const bool hasButton = failure && (failure->remedy == Failure::Remedy::DrawInvalid ||
                                       failure->remedy == Failure::Remedy::OverrideTriple);
    tell(QString::fromStdString(first), QString::fromStdString(more).section('\n', 0, hasButton ? -2 : -1),
         failure && failure->kind != Failure::Kind::Cancelled);
    if (failure)
        offerRemedy(*failure);
}

void Banner::offerRemedy(const Failure& failure) {
    Session& session = workspace_.session;
    Options options = session.options();
    options.drawsInvalid |= failure.remedy == Failure::Remedy::DrawInvalid;
    if (failure.remedy == Failure::Remedy::OverrideTriple)
        options.triple = "amdgcn-amd-amdhsa";
    if (options != session.options())
        offer(failure.remedy == Failure::Remedy::DrawInvalid ? "Draw it anyway" : "Compile for AMDGPU anyway",
              [&session, options] { session.setOptions(options); });
    else if (const auto& at = failure.location; at && workspace_.document.whyNotEditable().isEmpty())
        offer("Show in the source", [this, at = *at, isOwn = at->path == session.source().path] {
            showInSource_(isOwn ? at.line : 1, at.column);
        });
}

void Banner::offer(const QString& text, std::function<void()> action) {
    action_ = std::move(action);
    remedy_->setText(text);
    remedy_->setToolTip(text);
    remedy_->show();
    focusFirstIn(*this, remedy_);
}

void Banner::tell(const QString& headline, const QString& details, bool isError) {
    isError_ = isError;
    remedy_->hide();
    focusFirstIn(*this, close_);
    headline_->setText(headline);
    details_->setPlainText(details);
    details_->setVisible(!details.isEmpty());
    const int lines = std::min<int>(static_cast<int>(details.count('\n')) + 1, maxDetailLines);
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
