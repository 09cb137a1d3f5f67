#include "views/passes/pass_model.h"

#include "core/client/session/qt_text.h"
#include "core/model/failure_wording.h"
#include "core/model/wave_wording.h"
#include "core/model/wording.h"

#include <QScopedValueRollback>

namespace lanescope {
namespace {

QString sectionOf(Level level) {
    return std::array{"LLVM IR", "Machine IR", "Assembly"}[std::to_underlying(level)];
}

std::optional<PassRow> failureRow(const Steps& steps) {
    const auto& failure = steps.trace->failure();
    if (!failure || failure->kind == Failure::Kind::BadInput ||
        failure->during.phase == Progress::Phase::Loading || steps.function->isComplete())
        return std::nullopt;
    QString what = std::array{
        "", "failed", "crashed", "killed", "timed out", "cancelled"}[static_cast<int>(failure->kind)];
    if (const auto function = failure->during.function;
        function && &steps.trace->function(*function) != steps.function)
        what += " on " + QString::fromStdString(steps.trace->function(*function).info().name);
    return PassRow{.name = QString::fromStdString(steps.trace->pass(failure->during.pass).name),
                   .title = QString::fromStdString(headline(*steps.trace, *failure)),
                   .summary = {{what.toStdString()}},
                   .changed = true};
}

void addFigures(const Quantity& quantity, const FunctionTrace& function, std::vector<PassRow>& rows) {
    int greatest = 1;
    for (int step = 0; step < function.stepCount(); ++step)
        greatest = std::max(greatest, quantity.after(function, step).value_or(0));
    const int worst = quantity.worstStep(function);
    for (PassRow& row : rows)
        if (const auto value = quantity.after(function, row.step))
            row.figure = {*value, quantity.changeAt(function, row.step), 1.0 * *value / greatest,
                          row.step == worst};
}

QString textOf(const std::vector<SummaryPart>& summary) {
    QStringList parts;
    for (const SummaryPart& part : summary)
        parts << toQt(part.withSign());
    return parts.join(", ");
}

} // namespace

PassModel::PassModel(const Workspace& workspace, QObject* parent)
    : QAbstractListModel(parent), workspace_(workspace) {
    connect(&workspace.cursor, &StepCursor::changed, this, &PassModel::refresh);
    // Queued, because a check is dropped before the cursor has followed the new recording.
    connect(&workspace.checking, &Checking::resultsChanged, this, &PassModel::refresh, Qt::QueuedConnection);
    connect(&workspace.options, &ViewOptions::followedChanged, this, &PassModel::refresh);
    connect(&workspace.comparing, &Comparing::changed, this, &PassModel::refresh);
}

std::vector<PassRow> PassModel::currentRows() const {
    const Steps steps = workspace_.session.steps();
    const StepCursor& cursor = workspace_.cursor;
    const Sides<int> pair =
        cursor.current() == none ? Sides<int>{none, none} : cursor.pairAt(cursor.current());
    std::vector<PassRow> rows;
    std::optional<Level> level;
    for (const int step : cursor.listed()) {
        const FunctionTrace& function = *steps.function;
        PassRow& row =
            rows.emplace_back(PassRow{.step = step,
                                      .name = QString::fromStdString(steps.trace->selectorOf(function, step)),
                                      .title = QString::fromStdString(steps.pass(step).title),
                                      .changed = step == 0 || function.changed(step),
                                      .changedGraph = function.changedGraph(step)});
        row.summary = summaryOf(function, step);
        if (const Level own = function.stateAfter(step).level; level != own) {
            level = own;
            row.section = sectionOf(own);
        }
        const int compared = workspace_.comparing.stepFor(steps, step);
        const Finding* finding = workspace_.checking.findingAt(function.info().name, row.name.toStdString());
        row.hasFinding = finding && compared == none;
        if (compared != none)
            row.tag = std::array{
                "", "text ≠",
                "graph ≠"}[static_cast<int>(workspace_.comparing.function()->steps->at(compared).similarity)];
        else if (finding)
            row.tag = "⚠ " + toQt(nameOf(finding->kind));
        else if (step == cursor.pinned(Side::After))
            row.tag = "pinned after";
        else if (step == cursor.pinned(Side::Before))
            row.tag = "pinned before";
        else if (step == pair.before && pair.before != pair.after)
            row.tag = "before";
    }
    if (const Quantity* followed = workspace_.options.followed(); followed && steps.count() > 0)
        addFigures(*followed, *steps.function, rows);
    if (auto failed = steps.function ? failureRow(steps) : std::nullopt)
        rows.push_back(std::move(*failed));
    return rows;
}

void PassModel::refresh() {
    const QScopedValueRollback guard(changing_, true);
    std::vector<PassRow> rows = currentRows();
    // Rows that stay are left alone, so that the list keeps its place while steps arrive.
    const auto sameShape = [](PassRow one, const PassRow& other) {
        one.tag = other.tag;
        one.figure = other.figure;
        one.hasFinding = other.hasFinding;
        return one == other;
    };
    const int kept = static_cast<int>(std::ranges::mismatch(rows_, rows, sameShape).in1 - rows_.begin());
    if (kept < std::ssize(rows_)) {
        beginRemoveRows({}, kept, rowCount() - 1);
        rows_.resize(kept);
        endRemoveRows();
    }
    for (int row = 0; row < kept; ++row)
        if (rows_[row] != rows[row]) {
            rows_[row] = rows[row];
            Q_EMIT dataChanged(index(row), index(row));
        }
    if (kept < std::ssize(rows)) {
        beginInsertRows({}, kept, static_cast<int>(rows.size()) - 1);
        rows_ = std::move(rows);
        endInsertRows();
    }
}

QModelIndex PassModel::indexOfStep(int step) const {
    const auto found = std::ranges::find(rows_, step, &PassRow::step);
    return step == none || found == rows_.end() ? QModelIndex()
                                                : index(static_cast<int>(found - rows_.begin()));
}

int PassModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

QVariant PassModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const PassRow& row = at(index);
    switch (role) {
    case Qt::DisplayRole: return row.name;
    case Qt::AccessibleDescriptionRole: return textOf(row.summary);
    case Qt::ToolTipRole:
        return QString("<p><b>%1</b><br>%2<br>%3</p>")
            .arg(row.name.toHtmlEscaped(), row.title.toHtmlEscaped(),
                 row.summary.empty() ? "Changed nothing" : textOf(row.summary).toHtmlEscaped());
    default: return {};
    }
}

Qt::ItemFlags PassModel::flags(const QModelIndex& index) const {
    return index.isValid() && at(index).step != none ? Qt::ItemIsEnabled | Qt::ItemIsSelectable
                                                     : Qt::NoItemFlags;
}

} // namespace lanescope
