#include "views/panels/status_bar.h"

#include "core/model/failure_wording.h"
#include "core/model/wording.h"

namespace lanescope {
namespace {

constexpr int progressSteps = 1000;

} // namespace

StatusBar::StatusBar(const Session& session, const Comparing& comparing, QAction* cancel)
    : session_(session), comparing_(comparing), activity_(new QLabel), progress_(new QProgressBar),
      cancel_(new QToolButton), target_(new QLabel) {
    setSizeGripEnabled(false);
    activity_->setObjectName("activity");
    activity_->setTextFormat(Qt::PlainText);
    activity_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    target_->setObjectName("target");
    target_->setTextFormat(Qt::PlainText);
    progress_->setAccessibleName("Progress");
    progress_->setTextVisible(false);
    progress_->setFixedSize(160, 6);
    cancel_->setObjectName("cancelButton");
    cancel_->setDefaultAction(cancel);
    addWidget(activity_, 1);
    addPermanentWidget(progress_);
    addPermanentWidget(cancel_);
    addPermanentWidget(target_);
    // The button comes and goes, and must not make the graphs jump.
    setFixedHeight(cancel_->sizeHint().height() + 4);

    connect(&comparing, &Comparing::changed, this, &StatusBar::refresh);
    pace_.setSingleShot(true);
    pace_.setInterval(80);
    connect(&pace_, &QTimer::timeout, this, &StatusBar::refresh);
    connect(&session, &Session::updated, this, [this] {
        if (!session_.recording()->isRunning())
            refresh();
        else if (!pace_.isActive())
            pace_.start();
    });
    refresh();
}

void StatusBar::refresh() {
    const Recording* recording = session_.recording();
    const bool running = recording && recording->isRunning();
    const Recording* latest = session_.attempt() ? session_.attempt() : recording;
    const QString preparing = latest ? latest->preparing() : "";
    progress_->setVisible(running || !preparing.isEmpty() || comparing_.isRunning());
    cancel_->setVisible(running);
    if (!recording)
        return;
    const Trace& trace = recording->trace();
    const Steps steps = session_.steps();
    progress_->setRange(0, running && trace.progress().fraction > 0 ? progressSteps : 0);
    progress_->setValue(static_cast<int>(trace.progress().fraction * progressSteps));

    std::vector<std::string> parts;
    if (steps.isPreview)
        parts.emplace_back("Preview: this function compiled without the rest of its module");
    if (!preparing.isEmpty()) {
        parts.push_back(preparing.toStdString() + "…");
    } else if (running) {
        parts.push_back("Working: " + describe(trace, trace.progress()));
    } else if (comparing_.isRunning()) {
        parts.emplace_back("Compiling and checking both sides…");
    } else if (steps.count() > 0 && steps.trace->opened()->origin == Opened::Origin::Finished) {
        parts.emplace_back("This code has been through all its passes");
    } else if (steps.count() == 1 && steps.trace->opened()->isMir && !trace.failure()) {
        parts.emplace_back("To take this file through machine passes, type their names into the toolbar");
    } else if (steps.count() > 0) {
        int changed = 0;
        for (int step = 0; step < steps.count(); ++step)
            changed += steps.function->changed(step);
        parts.push_back(std::to_string(changed) + " of " + counted(steps.count() - 1, "step") +
                        " changed this function");
    }
    activity_->setText(QString::fromStdString(joined(parts, " · ")));
    const auto& opened = trace.opened();
    target_->setText(
        opened
            ? QString::fromStdString(joined(
                  {opened->triple, opened->processor,
                   nameOfLlvm(*opened) + (opened->options.llvmSource.empty() ? "" : " with your files") +
                       (opened->origin == Opened::Origin::Linked ? "" : " · " + describeAnalysis(*opened))},
                  " · "))
            : "");
}

} // namespace lanescope
