#include "views/lanes/launch_fields.h"

#include "core/model/code_text.h"
#include "core/model/wave_wording.h"
#include "views/controls/named.h"

#include <QHBoxLayout>
#include <QLabel>

namespace lanescope {
namespace {

void showUnlessEdited(QLineEdit& field, const std::string& text) {
    if (!field.isModified())
        field.setText(QString::fromStdString(text));
}

std::string typedIn(const QLineEdit& field) {
    return field.text().remove(' ').replace(u'×', u'x').toStdString();
}

} // namespace

LaunchFields::LaunchFields(const std::function<void()>& onEdit)
    : wave_(named(new QSpinBox, "waveNumber", "Wave", "The wave that is shown; all of them run")),
      workgroup_(named(new QLineEdit, "workgroup", "Workgroup", "The size of a workgroup, as 256 or 16,16")),
      groups_(named(new QLineEdit, "groups", "Groups", "How many workgroups there are, as 4 or 2,2")),
      onlyGroup_(
          named(new QLineEdit, "onlyGroup", "Only group", "Run only the workgroup with this id, as 1,2")),
      dynamicLds_(
          named(new QLineEdit, "dynamicLds", "Dynamic LDS", "The bytes of LDS that the launch decides")) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    wave_->setPrefix("Wave ");
    wave_->setRange(0, 0);
    wave_->setKeyboardTracking(false);
    row->addWidget(wave_);
    connect(wave_, &QSpinBox::valueChanged, this, onEdit);
    for (const auto& [field, label, widest] : {std::tuple(workgroup_, "Workgroup", "16,16,4"),
                                               {groups_, "Groups", "16,16"},
                                               {onlyGroup_, "Only", "1,2,3"},
                                               {dynamicLds_, "LDS", "65536"}}) {
        auto* title = new QLabel(label);
        title->setBuddy(field);
        title->setIndent(4);
        field->setFixedWidth(fontMetrics().horizontalAdvance(widest) + 22);
        row->addWidget(title);
        row->addWidget(field);
        connect(field, &QLineEdit::editingFinished, this, onEdit);
    }
    groups_->setPlaceholderText("1");
    onlyGroup_->setPlaceholderText("all");
    dynamicLds_->setPlaceholderText("65536");
}

void LaunchFields::showInput(const WaveInput& input, const WaveRun* run) {
    showUnlessEdited(*workgroup_, input.workgroup ? dim3List(*input.workgroup) : "");
    showUnlessEdited(*groups_, input.groups ? dim3List(*input.groups) : "");
    showUnlessEdited(*onlyGroup_, input.onlyGroup ? dim3List(*input.onlyGroup, 0) : "");
    showUnlessEdited(*dynamicLds_, input.dynamicLds ? std::to_string(*input.dynamicLds) : "");
    const QSignalBlocker isQuiet(wave_);
    wave_->setMaximum(run ? run->waves - 1 : std::max(wave_->maximum(), input.wave));
    wave_->setValue(input.wave);
    if (!run)
        return;
    wave_->setSuffix(" of " + QString::number(run->waves));
    workgroup_->setPlaceholderText(QString::fromStdString(dim3List(run->workgroup)));
}

QString LaunchFields::read(const WaveInput& current, WaveInput& input) {
    for (const auto& [field, size, least] : {std::tuple(workgroup_, &input.workgroup, 1),
                                             {groups_, &input.groups, 1},
                                             {onlyGroup_, &input.onlyGroup, 0}}) {
        *size = parseDim3(typedIn(*field), least);
        if (!*size && !typedIn(*field).empty())
            return QString("%1 takes X, X,Y or X,Y,Z, each from %2.").arg(field->accessibleName()).arg(least);
    }
    input.dynamicLds = toNumber<std::uint32_t>(typedIn(*dynamicLds_));
    if (!typedIn(*dynamicLds_).empty() && input.dynamicLds.value_or(UINT32_MAX) > maxDynamicLds)
        return QString("Dynamic LDS takes a number of bytes up to %1.").arg(maxDynamicLds);
    // Another grid may not have the wave that was chosen.
    const auto gridOf = [](const WaveInput& each) {
        return std::tuple(each.workgroup, each.groups, each.onlyGroup);
    };
    input.wave = gridOf(input) == gridOf(current) ? wave_->value() : 0;
    for (QLineEdit* field : {workgroup_, groups_, onlyGroup_, dynamicLds_})
        field->setModified(false);
    return {};
}

} // namespace lanescope
