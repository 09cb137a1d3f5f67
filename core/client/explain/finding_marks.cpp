#include "core/client/explain/finding_marks.h"

#include "core/model/code_text.h"

#include <algorithm>

namespace lanescope {
namespace {

int blockNamed(const Snapshot& snapshot, std::string_view name) {
    const auto found = std::ranges::find(snapshot.blocks, name, &Block::name);
    return found == snapshot.blocks.end() ? none : static_cast<int>(found - snapshot.blocks.begin());
}

/// A phi that is stale may stand in another block than the one in which that shows.
InstructionRef instructionAt(const CodeLocation& location, const Snapshot& snapshot) {
    if (const InstructionRef at{location.blockIndex, location.instructionIndex}; !snapshot.textAt(at).empty())
        return at;
    if (!location.instruction.starts_with('%'))
        return {};
    const std::string definition = location.instruction + " = ";
    for (int block = 0; block < std::ssize(snapshot.blocks); ++block)
        for (int index = 0; index < std::ssize(snapshot.blocks[block].instructions); ++index)
            if (snapshot.textAt({block, index}).starts_with(definition))
                return {block, index};
    return {};
}

FindingMarks marksIn(const Snapshot& snapshot, const CodeLocation& location, const EdgeNames& edge) {
    FindingMarks marks{location.isInCallee ? InstructionRef() : instructionAt(location, snapshot)};
    const int from = blockNamed(snapshot, edge.from);
    const int to = blockNamed(snapshot, edge.to);
    if (from != none && std::ranges::contains(snapshot.blocks[from].successors, to, &Successor::block))
        std::tie(marks.from, marks.to) = std::pair(from, to);
    return marks;
}

} // namespace

Sides<FindingMarks> marksOf(const Finding& finding, const Sides<Snapshot>& snapshots) {
    const EdgeNames edge = finding.from.empty() ? finding.wrongTurn.value_or(EdgeNames())
                                                : EdgeNames{finding.from, finding.location.block};
    Sides<FindingMarks> marks{{}, marksIn(snapshots.after, finding.location, edge)};
    if (const auto& cause = finding.cause; cause && cause->counterpart)
        marks.before = marksIn(snapshots.before, *cause->counterpart,
                               {cause->counterpartFrom, cause->counterpart->block});
    return marks;
}

} // namespace lanescope
