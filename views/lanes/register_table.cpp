#include "views/lanes/register_table.h"

#include "core/model/wave_wording.h"
#include "views/controls/named.h"
#include "views/paint/painter_canvas.h"

#include <QHeaderView>
#include <QVBoxLayout>

namespace lanescope {
namespace {

constexpr int registerHeight = 16;

QString textOf(const LaneValues& values, int lane) {
    const std::uint64_t word = values.words[lane % values.words.size()];
    if (values.kind == LaneValues::Kind::Mask)
        return QString::number(word >> lane & 1);
    // A pair of registers that holds no small number is most likely an address.
    const bool isAddress =
        values.kind == LaneValues::Kind::Integer && values.bits == 64 && word + (1ULL << 32) >= 1ULL << 33;
    return QString::fromStdString(
        formatScalar(isAddress ? LaneValues::Kind::Pointer : values.kind, values.bits, word));
}

bool isShownAnyway(const SeenRegister& seen) {
    return seen.name.starts_with("exec") || seen.name == "scc" ||
           (seen.name.starts_with("vcc") && seen.values.kind == LaneValues::Kind::Mask);
}

} // namespace

RegisterTable::RegisterTable(Workspace& workspace)
    : workspace_(workspace), instruction_(named(new QLabel, "currentInstruction", "Instruction", "")),
      table_(named(new QTableWidget, "registerTable", "The registers in each lane",
                   "What the instruction read and, after an arrow, what it wrote. Changes are marked.")) {
    instruction_->setTextFormat(Qt::PlainText);
    instruction_->setFont(codeFont(11));
    instruction_->setWordWrap(true);
    instruction_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    table_->setFont(codeFont(11));
    table_->setFrameShape(QFrame::NoFrame);
    table_->setShowGrid(false);
    table_->setWordWrap(false);
    table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table_->setSelectionMode(QAbstractItemView::NoSelection);
    table_->setFocusPolicy(Qt::NoFocus);
    table_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table_->horizontalHeader()->setFont(codeFont(11));
    table_->verticalHeader()->setMinimumSectionSize(registerHeight);
    table_->verticalHeader()->setDefaultSectionSize(registerHeight);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 5, 3, 0);
    layout->setSpacing(3);
    layout->addWidget(instruction_);
    layout->addWidget(table_);

    connect(&workspace.wave, &WavePlayer::moved, this, &RegisterTable::refresh);
    connect(&workspace.options, &ViewOptions::lookChanged, this, &RegisterTable::refresh);
    connect(table_, &QTableWidget::cellClicked, this, [this](int lane) { workspace_.wave.pickLane(lane); });
}

const MachineState* RegisterTable::stateOn(Side side) const {
    const WaveRun* run = workspace_.wave.run(side);
    const int visit = workspace_.wave.visit(side);
    return run && visit != none && visit < std::ssize(run->states) ? &run->states[visit] : nullptr;
}

std::vector<RegisterTable::Column> RegisterTable::columnsOf(const MachineState& state,
                                                            const Visit& visit) const {
    const Theme& theme = workspace_.options.theme();
    const WavePlayer& wave = workspace_.wave;
    const auto result = [](const MachineState& each) {
        return std::ranges::find(each.registers, true, &SeenRegister::isWritten);
    };
    const auto vcc = std::ranges::find_if(state.registers, [](const SeenRegister& each) {
        return each.isWritten && each.name.starts_with("vcc");
    });
    std::vector<Column> columns{
        {"exec", {LaneValues::Kind::Mask, 64, 0, {state.exec}}, state.exec ^ visit.lanes, theme.accent},
        {"vcc",
         {LaneValues::Kind::Mask, 64, 0, {state.vcc}},
         vcc == state.registers.end() ? 0 : vcc->changed,
         theme.accent}};
    for (const SeenRegister& seen : state.registers)
        if (!isShownAnyway(seen))
            columns.push_back({(seen.isWritten ? "→ " : "") + QString::fromStdString(seen.name), seen.values,
                               seen.changed, theme.accent});
    // The other pane's result stands beside this one's where they differ.
    const MachineState* other = stateOn(opposite(wave.leader()));
    if (!other || result(*other) == other->registers.end() || result(state) == state.registers.end() ||
        result(*other)->name != result(state)->name)
        return columns;
    const LaneValues& values = result(*other)->values;
    LaneMask differing = 0;
    for (int lane = 0; lane < maxLanes; ++lane)
        differing |=
            textOf(values, lane) != textOf(result(state)->values, lane) ? laneBit(lane) & visit.lanes : 0;
    if (differing == 0)
        return columns;
    const bool leadsAfter = wave.leader() == Side::After;
    if (!isShownAnyway(*result(state)))
        std::ranges::find(columns, "→ " + QString::fromStdString(result(state)->name), &Column::title)->mark =
            leadsAfter ? theme.removed : theme.added;
    columns.push_back({leadsAfter ? "step before" : "step after", values, differing,
                       leadsAfter ? theme.added : theme.removed});
    return columns;
}

void RegisterTable::refresh() {
    const WavePlayer& wave = workspace_.wave;
    const MachineState* state = stateOn(wave.leader());
    table_->setVisible(state != nullptr);
    if (!state)
        return instruction_->setText("Step or play the wave to see its registers.");
    const Theme& theme = workspace_.options.theme();
    const WaveRun& run = *wave.run(wave.leader());
    const Visit& visit = run.visits[wave.visit(wave.leader())];
    const std::string_view text =
        workspace_.presenter.comparison()->snapshots[wave.leader()].textAt({visit.block, visit.instruction});
    instruction_->setText(QString("SCC %1 │ ").arg(state->scc) + QString::fromUtf8(text).simplified());

    const std::vector<Column> columns = columnsOf(*state, visit);
    table_->setRowCount(run.size);
    table_->setColumnCount(static_cast<int>(columns.size()));
    for (int lane = 0; lane < run.size; ++lane)
        table_->setVerticalHeaderItem(lane, new QTableWidgetItem(QString::number(lane)));
    for (int index = 0; const Column& column : columns) {
        table_->setHorizontalHeaderItem(index, new QTableWidgetItem(column.title));
        for (int lane = 0; lane < run.size; ++lane) {
            auto* item = new QTableWidgetItem(textOf(column.values, lane));
            const bool isMarked = (column.marked & laneBit(lane)) != 0;
            const QColor plain = lane == wave.lane() ? wash(theme.panel, theme.match, 0.4) : theme.panel;
            item->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
            item->setForeground(isMarked || (visit.lanes & laneBit(lane)) != 0 ? theme.text : theme.faint);
            item->setBackground(isMarked ? wash(theme.panel, column.mark, 0.3) : plain);
            table_->setItem(lane, index, item);
        }
        ++index;
    }
    table_->resizeColumnsToContents();
    table_->scrollToItem(table_->item(std::clamp(wave.lane(), 0, run.size - 1), table_->columnCount() - 1));
}

} // namespace lanescope
