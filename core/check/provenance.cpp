#include "core/check/provenance.h"

#include "core/wave/scalars.h"

#include <llvm/ADT/DenseSet.h>

namespace lanescope::check {
namespace {

using namespace wave;

constexpr std::size_t mostEntries = 200'000;

/// What one lane did in the entry routine, in order.
struct Entry {
    enum class Kind : std::uint8_t { Instruction, Edge, Phi };
    Kind kind;
    int site = none;
    int from = none; ///< Blocks, for an edge or a phi.
    int to = none;
    Move move{};
    llvm::SmallVector<Datum, 2> operands; ///< For a phi, what it gets.
    llvm::SmallVector<Datum, 1> results;
};

bool isSame(const Datum& one, const Datum& other) {
    return one.isPoison == other.isPoison && (one.isPoison || one.word == other.word);
}

class Follower : public Watcher {
public:
    explicit Follower(int lane) : lane_(lane) {}

    void entered(const Wave&, int) override {}

    void executed(const Wave& wave, int index) override {
        const Site& site = wave.routine().sites[index];
        if (!isFollowed(wave, wave.exec) || site.isPhi || site.isMask)
            return;
        Entry& entry = entries.emplace_back(Entry{Entry::Kind::Instruction, index});
        for (const Site::Operand& operand : site.operands)
            entry.operands.push_back(datum(wave, operand.slot, operand.type));
        for (const auto [slot, type] : llvm::zip(site.results, site.types))
            entry.results.push_back(datum(wave, slot, type));
    }

    void moving(const Wave& wave, int from, const Edge& edge, LaneMask lanes) override {
        if (!isFollowed(wave, lanes))
            return;
        entries.push_back({Entry::Kind::Edge, none, from, edge.to});
        llvm::SmallDenseMap<Slot, Slot> putAside;
        for (Move move : edge.moves) {
            if (move.phi == none) {
                putAside[move.to] = move.from;
                continue;
            }
            move.from = putAside.lookup_or(move.from, move.from);
            const Site& phi = wave.routine().sites[move.phi];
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
    bool isFollowed(const Wave& wave, LaneMask lanes) const {
        return wave.isInEntry() && (lanes >> lane_ & 1) != 0 && entries.size() < mostEntries;
    }
    Datum datum(const Wave& wave, Slot slot, Scalar type) const {
        return {wave[slot][lane_], type, (wave.poison(slot) >> lane_ & 1) != 0};
    }

    int lane_;
};

struct Path {
    Path(const Executable& executable, const Launch& launch, int lane, Rules rules)
        : routine(executable.routines.front()) {
        Follower follower(lane);
        const Races races = rules.stance == Stance::Concrete ? Races() : run(executable, launch, rules).races;
        rules.races = &races; // or the follower would see two runs
        rules.watcher = &follower;
        run(executable, launch, rules);
        entries = std::move(follower.entries);
    }

    /// The last entry before `end` that passes the test, or `none`.
    template <typename Test>
    int lastBefore(int end, const Test& test) const {
        for (int time = end - 1; time >= 0; --time)
            if (test(entries[time]))
                return time;
        return none;
    }
    /// Phis on one edge read their sources before any of them is written.
    int edgeOf(int time) const {
        return lastBefore(time, [](const Entry& each) { return each.kind == Entry::Kind::Edge; });
    }
    int deliveryOf(Slot slot, int end) const {
        return lastBefore(
            end, [&](const Entry& each) { return each.kind == Entry::Kind::Phi && each.move.to == slot; });
    }
    std::string edgeName(const Entry& entry) const {
        return routine.blocks[entry.from].name + " → " + routine.blocks[entry.to].name;
    }

    const Routine& routine;
    std::vector<Entry> entries;
};

/// An instruction of the bad step that was given another operand than in the good one.
struct Slip {
    int time;
    int operand;
    std::optional<Datum> expected;
};

std::optional<Slip> firstWrongOperand(const Path& good, const Path& bad) {
    llvm::DenseMap<Word, std::deque<const Entry*>> executions;
    for (const Entry& entry : good.entries)
        if (entry.kind == Entry::Kind::Instruction)
            executions[good.routine.sites[entry.site].identity].push_back(&entry);
    for (const auto [time, entry] : llvm::enumerate(bad.entries)) {
        if (entry.kind != Entry::Kind::Instruction)
            continue;
        const Site& site = bad.routine.sites[entry.site];
        auto& earlier = executions[site.identity];
        // Passes turn conditions round at will.
        const BasicBlock& block = bad.routine.blocks[site.block];
        if (earlier.empty() || (entry.site == block.endSite - 1 && block.exit != BasicBlock::Exit::Return))
            continue;
        const auto& right = earlier.front()->operands;
        earlier.pop_front();
        const auto isSameAt = [](const Datum& one, const Datum& other) {
            return one.isPoison || one.type.isMovableAddress() || isSame(one, other);
        };
        if (right.size() != entry.operands.size() ||
            std::ranges::is_permutation(right, entry.operands, isSame))
            continue;
        const auto wrong = std::ranges::mismatch(right, entry.operands, isSameAt).in1;
        if (wrong != right.end())
            return Slip{static_cast<int>(time), static_cast<int>(wrong - right.begin()), *wrong};
    }
    return std::nullopt;
}

/// The time at which the lane enters a block of both steps that it did not enter at that point before.
int firstWrongTurn(const Path& good, const Path& bad) {
    const auto identitiesOf = [](const Routine& routine) {
        llvm::DenseSet<Word> identities;
        for (const BasicBlock& block : routine.blocks)
            identities.insert(block.identity);
        return identities;
    };
    const auto leadsInto = [](const Path& path, const Entry& entry, const llvm::DenseSet<Word>& blocks) {
        return entry.kind == Entry::Kind::Edge && blocks.contains(path.routine.blocks[entry.to].identity);
    };
    const llvm::DenseSet<Word> inGood = identitiesOf(good.routine);
    const llvm::DenseSet<Word> inBad = identitiesOf(bad.routine);
    auto right = good.entries.begin();
    for (const auto [time, entry] : llvm::enumerate(bad.entries)) {
        if (!leadsInto(bad, entry, inGood))
            continue;
        right = std::find_if(right, good.entries.end(),
                             [&](const Entry& each) { return leadsInto(good, each, inBad); });
        if (right == good.entries.end() ||
            good.routine.blocks[right->to].identity != bad.routine.blocks[entry.to].identity)
            return static_cast<int>(time);
        ++right;
    }
    return none;
}

/// Follows the operand back through phis. Returns false if no phi brought it.
bool blamePhi(Finding& finding, const Path& bad, const Slip& slip) {
    const Entry& use = bad.entries[slip.time];
    const auto gives = [&](const Entry& each) {
        return slip.expected && llvm::any_of(each.results, [&](const Datum& result) {
                   return isSame(result, *slip.expected);
               });
    };
    const int computed = bad.lastBefore(slip.time, gives);
    const Site::Operand& operand = bad.routine.sites[use.site].operands[slip.operand];
    std::string cause;
    const Entry* culprit = nullptr;
    for (int time = bad.deliveryOf(operand.slot, slip.time), reader = bad.edgeOf(slip.time),
             source = operand.site;
         ;) {
        // A phi's value is stale if the right one was computed after the phi last got any.
        if (time != none && time < computed && computed < reader) {
            const Entry& edge = bad.entries[reader];
            finding.phi = bad.routine.sites[source].name;
            cause = finding.phi + " is stale on the edge " + bad.edgeName(edge);
            culprit = &edge;
            break;
        }
        if (time == none)
            break;
        culprit = &bad.entries[time];
        finding.phi = bad.routine.sites[culprit->site].name;
        const Datum& got = culprit->operands.front();
        cause = finding.phi + " gets " + format(got.word, got.type, got.isPoison) + " on the edge " +
                bad.edgeName(*culprit);
        if (slip.expected)
            cause += ", where " + format(slip.expected->word, slip.expected->type) + " was due";
        reader = bad.edgeOf(time);
        source = culprit->move.source;
        time = bad.deliveryOf(culprit->move.from, reader);
    }
    if (!culprit)
        return false;
    finding.from = bad.routine.blocks[culprit->from].name;
    finding.block = bad.routine.blocks[culprit->to].name;
    finding.message += "; " + cause;
    return true;
}

} // namespace

void addProvenance(Finding& finding, const Executable& goodStep, const Executable& badStep,
                   const Launch& launch, const Rules& yardstick) {
    const Path good(goodStep, launch, finding.lane, yardstick);
    const Path bad(badStep, launch, finding.lane, {.budget = yardstick.budget});
    const std::optional<Slip> slip = firstWrongOperand(good, bad);
    const int turn = firstWrongTurn(good, bad);
    if (slip && (turn == none || slip->time < turn)) {
        if (blamePhi(finding, bad, *slip))
            return;
        const Entry& use = bad.entries[slip->time];
        const Site& site = bad.routine.sites[use.site];
        const Datum& got = use.operands[slip->operand];
        finding.block = bad.routine.blocks[site.block].name;
        finding.message += "; the first wrong operand is " + format(got.word, got.type, got.isPoison) +
                           ", for " + format(slip->expected->word, slip->expected->type) + ", at " +
                           site.name + " in " + finding.block;
        return;
    }
    // The last condition that the lane met sent it the wrong way, or was poison.
    const bool stopsAtBranch = finding.kind == Finding::Kind::Undefined && turn == none;
    const int branch =
        bad.lastBefore(stopsAtBranch ? static_cast<int>(bad.entries.size()) : turn, [&](const Entry& each) {
            return each.kind == Entry::Kind::Instruction && !each.operands.empty() &&
                   each.site == bad.routine.blocks[bad.routine.sites[each.site].block].endSite - 1;
        });
    if (turn != none) {
        finding.block = bad.routine.blocks[bad.entries[turn].to].name;
        finding.message += "; it first goes astray on the edge " + bad.edgeName(bad.entries[turn]);
    }
    if (branch >= 0)
        blamePhi(finding, bad, {branch, 0, std::nullopt});
    if (finding.block.empty())
        finding.block = bad.routine.blocks.front().name;
}

} // namespace lanescope::check
