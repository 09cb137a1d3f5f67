#include "views/lanes/value_grid.h"

#include "core/model/wave_wording.h"
#include "views/paint/painter_canvas.h"

#include <QHeaderView>
#include <QVBoxLayout>

namespace lanescope {
namespace {

constexpr int columns = 4;

} // namespace

ValueGrid::ValueGrid(Workspace& workspace)
    : workspace_(workspace), values_(new QComboBox), grid_(new QTableWidget(maxLanes / columns, columns)) {
    values_->setObjectName("valueChoice");
    values_->setAccessibleName("Value");
    values_->setToolTip("A value of the block that the wave is in, or of the selected block");
    values_->setPlaceholderText("Select a block to see its values");
    values_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    values_->setFocusPolicy(Qt::TabFocus);
    grid_->setObjectName("valueGrid");
    grid_->setAccessibleName("The value in each lane");
    grid_->setFrameShape(QFrame::NoFrame);
    grid_->setShowGrid(false);
    grid_->setWordWrap(false);
    grid_->setTextElideMode(Qt::ElideLeft); // lanes differ in their last digits
    grid_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    grid_->setSelectionMode(QAbstractItemView::NoSelection);
    grid_->setFocusPolicy(Qt::NoFocus);
    grid_->horizontalHeader()->hide();
    grid_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    grid_->verticalHeader()->setMinimumSectionSize(16);
    const auto fitType = [this] {
        grid_->setFont(codeFont(workspace_.options.presents() ? 17 : 11));
        grid_->verticalHeader()->setDefaultSectionSize(workspace_.options.presents() ? 24 : 16);
    };
    fitType();
    connect(&workspace.options, &ViewOptions::presentsChanged, this, fitType);
    for (int lane = 0; lane < maxLanes; ++lane) {
        grid_->setItem(lane / columns, lane % columns, new QTableWidgetItem);
        grid_->item(lane / columns, lane % columns)->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
        if (lane % columns == 0)
            grid_->setVerticalHeaderItem(lane / columns, new QTableWidgetItem(QString::number(lane)));
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 3, 3, 0);
    layout->setSpacing(3);
    layout->addWidget(values_);
    layout->addWidget(grid_);

    connect(&workspace.wave, &WavePlayer::moved, this, &ValueGrid::listValues);
    connect(&workspace.selection, &Selection::picked, this, &ValueGrid::listValues);
    connect(&workspace.options, &ViewOptions::lookChanged, this, &ValueGrid::showValue);
    connect(values_, &QComboBox::activated, this, [this](int index) {
        wanted_ = listed_[index].name;
        showValue();
    });
    connect(grid_, &QTableWidget::cellClicked, this,
            [this](int row, int column) { workspace_.wave.pickLane(row * columns + column); });
}

std::pair<Side, int> ValueGrid::visitInFocus() const {
    const WavePlayer& wave = workspace_.wave;
    if (wave.run(wave.leader()) && wave.visit(wave.leader()) != none)
        return {wave.leader(), wave.visit(wave.leader())};
    const Side side = workspace_.selection.side();
    if (!wave.run(side))
        return {side, none};
    const std::vector<Visit>& visits = wave.run(side)->visits;
    const auto first = std::ranges::find(visits, workspace_.selection.block(side), &Visit::block);
    return {side, first == visits.end() ? none : static_cast<int>(first - visits.begin())};
}

int ValueGrid::valueToShow(const std::vector<Instruction>& instructions, bool isSelected) const {
    const auto rankOf = [&](const SeenValue& value) {
        const bool isTemporal = value.instruction < instructions.size() &&
                                instructions[value.instruction].is(Instruction::TemporalUse);
        // Else the last one, which is usually what the block branches on or stores.
        return std::tuple(isSelected && value.instruction == workspace_.selection.instruction(),
                          value.name == wanted_, isTemporal,
                          value.scalars.front().kind != LaneValues::Kind::Pointer, value.instruction);
    };
    return static_cast<int>(std::ranges::max_element(listed_, {}, rankOf) - listed_.begin());
}

void ValueGrid::listValues() {
    const auto [side, visit] = visitInFocus();
    if (visit == none && listed_.empty())
        return;
    listed_ = {};
    values_->clear();
    if (visit != none) {
        const WaveRun& run = *workspace_.wave.run(side);
        const Snapshot& snapshot = workspace_.presenter.comparison()->snapshots[side];
        const std::vector<Instruction>& instructions = snapshot.blocks[run.visits[visit].block].instructions;
        const auto values = std::ranges::equal_range(run.values, visit, {}, &SeenValue::visit);
        listed_ = {values.begin(), values.end()};
        lanes_ = run.visits[visit].lanes;
        for (const SeenValue& value : listed_)
            values_->addItem(QString::fromUtf8(value.instruction < instructions.size()
                                                   ? snapshot.text(instructions[value.instruction])
                                                   : value.name));
        values_->setCurrentIndex(
            valueToShow(instructions, side == workspace_.selection.side() &&
                                          run.visits[visit].block == workspace_.selection.block(side)));
        grid_->scrollToItem(grid_->item(std::countr_zero(lanes_) % maxLanes / columns, 0),
                            QAbstractItemView::PositionAtTop);
    }
    showValue();
}

void ValueGrid::showValue() {
    const Theme& theme = workspace_.options.theme();
    const int index = values_->currentIndex();
    for (int lane = 0; lane < maxLanes; ++lane) {
        QTableWidgetItem& item = *grid_->item(lane / columns, lane % columns);
        const bool isOn = index >= 0 && (lanes_ & laneBit(lane)) != 0;
        const auto isPoison = [lane](const LaneValues& scalar) {
            return (scalar.poison & laneBit(lane)) != 0;
        };
        if (isOn) {
            item.setText(QString::fromStdString(formatLane(listed_[index].scalars, lanes_, lane)));
            item.setToolTip(
                QString("<p>Lane %1: %2</p>").arg(QString::number(lane), item.text().toHtmlEscaped()));
            item.setForeground(std::ranges::any_of(listed_[index].scalars, isPoison) ? theme.removed
                                                                                     : theme.text);
        } else {
            item.setText(index >= 0 ? "·" : "");
            item.setToolTip({});
            item.setForeground(theme.faint);
        }
        item.setBackground(lane == workspace_.wave.lane() && index >= 0 ? wash(theme.panel, theme.match, 0.4)
                                                                        : theme.panel);
    }
}

} // namespace lanescope
