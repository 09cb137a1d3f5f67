// Which rows of a text diff are on show.
#pragma once

#include "core/client/diff/step_diff.h"

namespace lanescope {

/// A row of the diff, or a run of unchanged rows from there that are left out.
struct ListedRow {
    int row = 0;
    int hidden = 0;
};

/// Keeps the changes with a little around them, their blocks' labels, and all of the selected block. A diff
/// without changes is listed whole.
std::vector<ListedRow> listChanges(const StepDiff& diff, Sides<int> selected, bool everything);

std::string textOf(const ListedRow& listed, const StepDiff& diff, const Sides<Snapshot>& snapshots);
/// With its sign and indentation, as a unified diff has it.
std::string signedTextOf(const ListedRow& listed, const StepDiff& diff, const Sides<Snapshot>& snapshots);

bool isInBlock(const DiffRow& row, Sides<int> block);

} // namespace lanescope
