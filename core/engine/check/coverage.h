// What the runs of a function have reached. A goal is an edge of the entry function, or one side of a
// `select` in it.
#pragma once

#include "core/engine/exec/ir/executable.h"

namespace lanescope::check {

/// Edges keep their numbers. Then come two goals for each instruction: true, and false.
class Goals {
public:
    explicit Goals(const exec::ir::Function& function) : function_(function) {}

    int count() const { return edges() + 2 * static_cast<int>(function_.instructions.size()); }
    int edges() const { return static_cast<int>(function_.edges.size()); }
    bool isEdge(int goal) const { return goal < edges(); }
    int ofChoice(int instruction, bool side) const { return edges() + 2 * instruction + (side ? 0 : 1); }
    /// The branch or the `select` that decides it, or `none` if the number is no goal.
    int instructionOf(int goal) const;
    /// The goals that one instruction decides between.
    std::pair<int, int> siblingsOf(int goal) const;

private:
    const exec::ir::Function& function_;
};

class Coverage : public exec::Observer {
public:
    /// Of several lanes, it notes the first from `preferredLane` on.
    Coverage(const Goals& goals, int preferredLane)
        : Observer({Edges, Choices}), reachedBy(goals.count()), goals_(goals), preferredLane_(preferredLane) {
    }

    void tookEdge(const exec::Wave& wave, int edge, LaneMask lanes) override { note(wave, edge, lanes); }
    void chose(const exec::Wave& wave, int instruction, LaneMask lanes) override;

    /// For each goal, a work-item that reached it.
    std::vector<std::optional<exec::WorkItem>> reachedBy;

private:
    void note(const exec::Wave& wave, int goal, LaneMask lanes);

    const Goals& goals_;
    int preferredLane_;
};

} // namespace lanescope::check
