#include "core/engine/check/lane_path.h"

#include "core/engine/exec/ir/wave.h"
#include "core/engine/llvm/releases.h"

namespace lanescope::check {
namespace {

using namespace exec;
using namespace exec::ir;
using Entry = LanePath::Entry;

class Follower : public Observer {
public:
    explicit Follower(WorkItem item) : Observer({Edges, Instructions}), item_(item) {}

    void executed(const exec::Wave& base, int index) override {
        const ir::Wave& wave = ir::Wave::from(base);
        const InstructionInfo& info = wave.function().instructions[index];
        if (!isFollowed(wave, wave.exec) || info.isPhi || info.isMask)
            return;
        Entry& entry = entries.emplace_back(Entry{Entry::Kind::Instruction, index});
        for (const InstructionInfo::Operand& operand : info.operands)
            entry.operands.push_back(datum(wave, operand.slot, operand.type));
        for (const auto [slot, type] : llvm::zip(info.results, info.types))
            entry.results.push_back(datum(wave, slot, type));
    }

    void tookEdge(const exec::Wave& base, int index, LaneMask lanes) override {
        const ir::Wave& wave = ir::Wave::from(base);
        if (!isFollowed(wave, lanes))
            return;
        const Edge& edge = wave.function().edges[index];
        const int from = edge.from;
        entries.push_back({Entry::Kind::Edge, none, from, edge.to});
        llvm::SmallDenseMap<Slot, Slot> putAside;
        for (Move move : edge.moves) {
            if (move.phi == none) {
                putAside[move.to] = move.from;
                continue;
            }
            move.from = releases::lookupOr(putAside, move.from, move.from);
            const InstructionInfo& phi = wave.function().instructions[move.phi];
            entries.push_back({Entry::Kind::Phi,
                               move.phi,
                               from,
                               edge.to,
                               move,
                               {datum(wave, move.from, phi.types[move.to - phi.results.front()])}});
        }
    }

    std::vector<Entry> entries;

private:
    bool isFollowed(const ir::Wave& wave, LaneMask lanes) const {
        return wave.index == item_.wave() && wave.isInEntry() && hasLane(lanes, item_.lane()) &&
               entries.size() < LanePath::maxEntries;
    }
    Datum datum(const ir::Wave& wave, Slot slot, Scalar type) const {
        return datumOf(wave.value(slot), type, item_.lane());
    }

    WorkItem item_;
};

} // namespace

LanePath::LanePath(const Executable& code, const Launch& launch, WorkItem item, Rules rules)
    : executable(code), function(code.entry()) {
    Follower follower(item);
    rules.observers = {&follower};
    run(code, launch, rules);
    entries = std::move(follower.entries);
}

} // namespace lanescope::check
