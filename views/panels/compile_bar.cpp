#include "views/panels/compile_bar.h"

#include "views/controls/named.h"

#include <QHBoxLayout>
#include <QLineEdit>
#include <QListView>

namespace lanescope {
namespace {

const QString llcPipeline = "llc's pipeline";
const QString withMiddleEnd = "Middle end, then llc's pipeline";
const QStringList usualPipelines{llcPipeline, withMiddleEnd,
                                 "lower-switch,fix-irreducible,unify-loop-exits,structurizecfg",
                                 "structurizecfg", "default<O2>"};

} // namespace

template <typename Edit>
void CompileBar::change(const Edit& edit) {
    Options options = session_.options();
    edit(options);
    session_.setOptions(options);
}

CompileBar::CompileBar(Session& session)
    : session_(session),
      processor_(named(new QComboBox, "processor", "Processor", "The processor to compile for (--mcpu)")),
      level_(named(new QComboBox, "optLevel", "Optimisation level", "llc's optimisation level")),
      pipeline_(named(new QComboBox, "pipeline", "Pipeline",
                      "llc's whole pipeline, or passes as for opt -passes; for a MIR file, machine passes. "
                      "Type, then press Enter.")),
      globalIsel_(named(new QCheckBox("GlobalISel"), "globalIsel", "GlobalISel",
                        "Select instructions with GlobalISel, not SelectionDAG")),
      skipUniform_(
          named(new QCheckBox("Skip uniform regions"), "skipUniformRegions", "Skip uniform regions",
                "Let the structurizer leave regions with only uniform branches alone, which llc does not")) {
    processor_->setMinimumContentsLength(6);
    processor_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    processor_->setMaxVisibleItems(24);
    processor_->view()->setMinimumWidth(150);
    level_->addItems({"-O0", "-O1", "-O2", "-O3"});
    pipeline_->setEditable(true);
    pipeline_->setCompleter(nullptr);
    pipeline_->setInsertPolicy(QComboBox::NoInsert);
    pipeline_->setMinimumContentsLength(10);
    pipeline_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    pipeline_->view()->setMinimumWidth(620);
    pipeline_->addItems(usualPipelines);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(4, 0, 4, 0);
    for (QWidget* control :
         std::initializer_list<QWidget*>{processor_, level_, pipeline_, globalIsel_, skipUniform_}) {
        layout->addWidget(control);
        control->setFocusPolicy(control == pipeline_ ? Qt::StrongFocus : Qt::TabFocus);
    }

    connect(processor_, &QComboBox::textActivated, this, [this](const QString& name) {
        change([&](Options& options) { options.processor = name.toStdString(); });
    });
    connect(level_, &QComboBox::activated, this, [this](int level) {
        change([&](Options& options) {
            options.optLevel = level;
            options.hasOptLevel = true;
        });
    });
    const auto applyPipeline = [this] {
        const QString text = pipeline_->currentText().trimmed();
        change([&](Options& options) {
            options.runLine = text.startsWith("RUN ") ? text.sliced(4).section(':', 0, 0).toInt() : 0;
            options.middleEnd = text == withMiddleEnd;
            const bool isNamed =
                text == llcPipeline || text == "llc" || options.middleEnd || options.runLine != 0;
            options.passes = isNamed ? "" : text.toStdString();
        });
        Q_EMIT finished();
    };
    connect(pipeline_, &QComboBox::activated, this, applyPipeline);
    connect(pipeline_->lineEdit(), &QLineEdit::returnPressed, this, applyPipeline);
    connect(globalIsel_, &QCheckBox::clicked, this,
            [this](bool on) { change([&](Options& options) { options.globalIsel = on; }); });
    connect(skipUniform_, &QCheckBox::clicked, this,
            [this](bool on) { change([&](Options& options) { options.skipUniformRegions = on; }); });
    connect(&session, &Session::restarted, this, [this] {
        targetShown_ = false;
        refresh();
    });
    connect(&session, &Session::updated, this, [this] {
        if (!targetShown_ && session_.recording()->trace().opened())
            refresh();
    });
    refresh();
}

void CompileBar::refresh() {
    const auto& opened = session_.recording() ? session_.recording()->trace().opened() : std::nullopt;
    const Options& options = opened ? opened->options : session_.options();
    setEnabled(session_.source().kind != Source::Kind::Log);
    if (opened) {
        pipeline_->clear();
        for (const std::string& line : opened->runLines)
            pipeline_->addItem(QString("RUN %1: %2")
                                   .arg(pipeline_->count() + 1)
                                   .arg(QString::fromStdString(line).section('|', 0, 0)));
        pipeline_->insertItems(0, usualPipelines);
        targetShown_ = true;
        processor_->clear();
        for (const std::string& name : opened->knownProcessors)
            processor_->addItem(QString::fromStdString(name));
        processor_->setCurrentText(QString::fromStdString(opened->processor));
    }
    const bool isMir = opened && opened->isMir;
    const bool isFinished = session_.source().isFinished();
    pipeline_->setEnabled(!isFinished);
    level_->setCurrentIndex(options.optLevel);
    level_->setEnabled(!isFinished && (isMir || options.passes.empty()));
    pipeline_->lineEdit()->setPlaceholderText(isMir ? "Machine passes…" : llcPipeline);
    if (isFinished)
        pipeline_->lineEdit()->setPlaceholderText("No passes");
    if (options.runLine != 0)
        pipeline_->setEditText(
            pipeline_->itemText(static_cast<int>(usualPipelines.size()) + options.runLine - 1));
    else
        pipeline_->setEditText(options.middleEnd ? withMiddleEnd : QString::fromStdString(options.passes));
    pipeline_->lineEdit()->setCursorPosition(0);
    globalIsel_->setChecked(options.globalIsel);
    globalIsel_->setEnabled(!isMir && !isFinished && options.passes.empty());
    skipUniform_->setChecked(options.skipUniformRegions);
    skipUniform_->setEnabled(!isMir && !isFinished);
}

} // namespace lanescope
