#include "views/lanes/wave_controls.h"

#include "core/model/wave_wording.h"
#include "core/model/wording.h"
#include "views/controls/named.h"
#include "views/controls/rich_text.h"

#include <QHBoxLayout>

namespace lanescope {
namespace {

QString textOf(const std::vector<Argument>& arguments) {
    QStringList words;
    for (const Argument& argument : arguments)
        words << QString::fromStdString(argument.name + '=' + argument.value);
    return words.join(' ');
}

} // namespace

WaveControls::WaveControls(Workspace& workspace)
    : workspace_(workspace), slider_(named(new QSlider(Qt::Horizontal), "scrubber", "Moment",
                                           "Scrub through the run; at the far left, the whole run is shown")),
      lane_(named(new QSpinBox, "lane", "Lane", "The lane whose path is drawn")),
      seed_(named(new QSpinBox, "seed", "Seed",
                  "Decides the arguments that are not given, and what memory holds")),
      lanes_(named(new QLineEdit, "activeLanes", "Active lanes",
                   "The lanes that are active at the start, as 0-7,12 or 0xff")),
      arguments_(named(new QLineEdit, "arguments", "Arguments",
                       "NAME=VALUE, with a list or @FILE for a buffer: n=4 in=1,2,3 p.2=0.5")),
      launch_(new LaunchFields([this] { applyInput(); })),
      message_(named(new QLabel, "waveMessage", "Message", "")) {
    WavePlayer& wave = workspace.wave;
    auto* row = new QHBoxLayout;
    const auto addButton = [&](const char* name, const char* text, const char* spoken, const char* tip,
                               auto action) {
        auto* button = named(new QToolButton, name, spoken, tip);
        button->setText(text);
        connect(button, &QToolButton::clicked, this, action);
        row->addWidget(button);
        return button;
    };
    addButton("waveBack", " ‹ ", "Previous block", "Previous block (,)", [&wave] { wave.step(-1); });
    play_ = addButton("play", "Pause", "Play or pause", "Play or pause (Space)",
                      [&wave] { wave.setPlaying(!wave.isPlaying()); });
    play_->setFixedWidth(play_->sizeHint().width());
    addButton("waveOn", " › ", "Next block", "Next block (.)", [&wave] { wave.step(1); });
    slider_->setFocusPolicy(Qt::TabFocus);
    slider_->setMinimumWidth(80);
    lane_->setRange(none, maxLanes - 1);
    lane_->setPrefix("Follow lane ");
    lane_->setSpecialValueText("Follow no lane");
    seed_->setRange(0, 9999);
    seed_->setPrefix("Seed ");
    seed_->setKeyboardTracking(false);
    lanes_->setPlaceholderText("All lanes on");
    lanes_->setMaximumWidth(100);
    row->addWidget(slider_, 2);
    for (QWidget* field : std::initializer_list<QWidget*>{lane_, seed_, lanes_})
        row->addWidget(field);
    row->addWidget(arguments_, 3);
    connect(&workspace.options, &ViewOptions::presentsChanged, this, [this] {
        for (QWidget* widget : std::initializer_list<QWidget*>{seed_, lanes_, arguments_, launch_, message_})
            widget->setVisible(!workspace_.options.presents());
    });
    message_->setTextFormat(Qt::PlainText);
    message_->setWordWrap(true);
    message_->setAlignment(Qt::AlignTop);
    message_->setMaximumHeight(3 * fontMetrics().lineSpacing()); // the tooltip has the rest
    message_->setIndent(4);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 6, 3);
    layout->setSpacing(3);
    layout->addLayout(row);
    layout->addWidget(launch_, 0, Qt::AlignLeft);
    layout->addWidget(message_);

    connect(slider_, &QSlider::valueChanged, this, [&wave](int visit) { wave.goTo(wave.leader(), visit); });
    connect(lane_, &QSpinBox::valueChanged, &wave, &WavePlayer::pickLane);
    connect(seed_, &QSpinBox::valueChanged, this, &WaveControls::applyInput);
    for (const QLineEdit* field : {lanes_, arguments_})
        connect(field, &QLineEdit::editingFinished, this, &WaveControls::applyInput);
    connect(&wave, &WavePlayer::moved, this, &WaveControls::showMoment);
    connect(&wave, &WavePlayer::runsChanged, this, &WaveControls::showInput);
    connect(&workspace.options, &ViewOptions::lookChanged, this, &WaveControls::showInput);
    showMoment();
    showInput();
}

void WaveControls::showMoment() {
    const WavePlayer& wave = workspace_.wave;
    const WaveRun* run = wave.run(wave.leader());
    const QSignalBlocker sliderIsQuiet(slider_);
    const QSignalBlocker laneIsQuiet(lane_);
    slider_->setRange(none, run ? static_cast<int>(run->visits.size()) - 1 : none);
    slider_->setValue(wave.visit(wave.leader()));
    lane_->setValue(wave.lane());
    play_->setText(wave.isPlaying() ? "Pause" : "Play");
}

void WaveControls::showInput() {
    const WavePlayer& wave = workspace_.wave;
    const WaveInput& input = wave.input();
    const QSignalBlocker seedIsQuiet(seed_);
    seed_->setMaximum(std::max(seed_->maximum(), static_cast<int>(input.seed)));
    seed_->setValue(static_cast<int>(input.seed));
    if (!lanes_->isModified())
        lanes_->setText(input.lanes == allLanes ? "" : QString::fromStdString(laneList(input.lanes)));
    if (!arguments_->isModified())
        arguments_->setText(textOf(input.arguments));
    const WaveRun* run = wave.run(wave.leader());
    launch_->showInput(input, run);
    if (!run && wave.isLoading())
        return say("Running…", !wave.errorText().empty());
    if (!run)
        return say(wave.isOn() ? QString::fromStdString(wave.errorText()) : "Press W to run a wave.",
                   !wave.errorText().empty());

    arguments_->setPlaceholderText(run->input.arguments.empty() ? "NAME=VALUE"
                                                                : textOf(run->input.arguments));
    if (!run->warnings.empty()) {
        std::vector<std::string> all;
        all.reserve(run->warnings.size());
        for (const Warning& warning : run->warnings)
            all.push_back("⚠ " + std::string(nameOf(warning.kind)) + ": " + messageOf(warning) + '.');
        return say(QString::fromStdString(joined(all, "  ")), true);
    }
    const Snapshot& snapshot = workspace_.presenter.comparison()->snapshots[wave.leader()];
    const std::string untaken = describeUntaken(*run, snapshot);
    const std::string how =
        (run->seededCalls.empty() ? ""
                                  : "The seed decided the results of " + joined(run->seededCalls) + ". ") +
        (run->usesExecMask ? "The exec mask says which lanes run. " : "Lanes meet again wherever they can. ");
    say(run->visits.empty()
            ? ""
            : QString::fromStdString(how + (untaken.empty() ? "Every edge was taken."
                                                            : "No lane took the faint edges: " + untaken)),
        false);
}

void WaveControls::say(const QString& text, bool isError) {
    const Theme& theme = workspace_.options.theme();
    message_->setText(text);
    message_->setToolTip(tooltipOf(text));
    QPalette colors = message_->palette();
    colors.setColor(QPalette::WindowText, isError ? theme.removed : theme.muted);
    message_->setPalette(colors);
}

void WaveControls::applyInput() {
    const QString typedLanes = lanes_->text().remove(' ');
    const auto lanes = typedLanes.isEmpty() ? allLanes : parseLanes(typedLanes.toStdString());
    if (!lanes)
        return say("Write lanes from 0 to 63, as 0-7,12 or 0xff.", true);
    WaveInput input{static_cast<std::uint32_t>(seed_->value()), *lanes};
    if (const QString errorText = launch_->read(workspace_.wave.input(), input); !errorText.isEmpty())
        return say(errorText, true);
    static const QRegularExpression looseSign(R"(\s*([=,])\s*)");
    for (const QString& word : arguments_->text().replace(looseSign, "\\1").split(' ', Qt::SkipEmptyParts)) {
        const auto argument = parseArgument(word.toStdString());
        if (!argument)
            return say("Write each argument as NAME=VALUE, not '" + word + "'.", true);
        input.arguments.push_back(*argument);
    }
    lanes_->setModified(false);
    arguments_->setModified(false);
    workspace_.wave.setInput(input);
    showInput();
}

} // namespace lanescope
