#include "core/client/diff/diff_listing.h"

#include "core/model/wording.h"

#include <algorithm>

namespace lanescope {
namespace {

constexpr int context = 2;

const char* signOf(Change change) {
    if (change == Change::Added)
        return "+";
    return change == Change::Removed ? "-" : " ";
}

} // namespace

std::string textOf(const ListedRow& listed, const StepDiff& diff, const Sides<Snapshot>& snapshots) {
    const DiffRow& row = diff.rows[listed.row];
    const Snapshot& snapshot = snapshots[row.side()];
    if (listed.hidden > 0)
        return "… " + counted(listed.hidden, "unchanged line");
    if (row.kind != DiffRow::Kind::Label)
        return std::string(snapshot.lines[row.line]);
    const Block& block = snapshot.blocks[row.block[row.side()]];
    std::string label = block.name + (block.irName.empty() ? "" : " (" + block.irName + ")") + ':';
    if (row.block.before != none && row.block.after != none)
        if (const std::string& earlier = snapshots.before.blocks[row.block.before].name;
            earlier != block.name && earlier != block.irName)
            label += "  was " + earlier;
    return label;
}

std::string signedTextOf(const ListedRow& listed, const StepDiff& diff, const Sides<Snapshot>& snapshots) {
    const DiffRow& row = diff.rows[listed.row];
    const std::string sign = signOf(row.change);
    return sign + (row.kind == DiffRow::Kind::Instruction ? "  " : "") + textOf(listed, diff, snapshots);
}

bool isInBlock(const DiffRow& row, Sides<int> block) {
    return (block.after != none && row.block.after == block.after) ||
           (block.before != none && row.block.before == block.before);
}

std::vector<ListedRow> listChanges(const StepDiff& diff, Sides<int> selected, bool everything) {
    const std::vector<DiffRow>& rows = diff.rows;
    const int count = static_cast<int>(rows.size());
    everything |= std::ranges::all_of(rows, [](const DiffRow& row) { return row.change == Change::Same; });
    std::vector<bool> kept(count, everything);
    for (int index = 0, label = 0; index < count && !everything; ++index) {
        const DiffRow& row = rows[index];
        if (row.kind == DiffRow::Kind::Label)
            label = index;
        if (isInBlock(row, selected))
            kept[index] = true;
        if (row.change == Change::Same)
            continue;
        kept[label] = true;
        const int reach = row.kind == DiffRow::Kind::Label ? 0 : context;
        for (int near = std::max(index - reach, 0); near <= std::min(index + reach, count - 1); ++near)
            kept[near] = kept[near] || rows[near].block == row.block;
    }

    std::vector<ListedRow> listed;
    for (int index = 0; index < count; ++index) {
        const bool standsAlone = (index == 0 || kept[index - 1]) && (index + 1 == count || kept[index + 1]);
        if (kept[index] || standsAlone)
            listed.push_back({index});
        else if (!listed.empty() && listed.back().hidden > 0)
            ++listed.back().hidden;
        else
            listed.push_back({index, 1});
    }
    return listed;
}

} // namespace lanescope
