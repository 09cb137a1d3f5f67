#include "core/wave/wave.h"

#include "core/wave/scalars.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/STLExtras.h>

namespace lanescope::wave {
namespace {

constexpr int deepestCall = 64;
constexpr std::size_t mostPages = 1 << 19;

/// Unwinds a run whose outcome has been set.
struct Stopped : std::exception {};

/// Registers are large and runs are many, so each depth of call keeps its own.
struct Registers {
    std::vector<Word> words;
    std::vector<LaneMask> poison;
};

void copyLanes(Word* to, const Word* from, LaneMask lanes) {
    forLanes(lanes, [&](int lane) { to[lane] = from[lane]; });
}

void copyBits(LaneMask& to, LaneMask from, LaneMask lanes) {
    to = (to & ~lanes) | (from & lanes);
}

} // namespace

Outcome run(const Executable& executable, const Launch& launch, const Rules& rules) {
    Wave wave(executable, launch, rules);
    wave.runEntry();
    wave.outcome.races = wave.raceDetector.races();
    // A lane may have read a byte before the write that it races with, so races need a second run.
    if (wave.outcome.races.empty() || rules.races)
        return std::move(wave.outcome);
    Rules knowing = rules;
    knowing.races = &wave.outcome.races;
    return run(executable, launch, knowing);
}

void Wave::broadcast(Slot slot, Word word, bool isPoison) const {
    std::fill_n((*this)[slot], mostLanes, word);
    poison(slot) = isPoison ? allLanes : 0;
}

bool Wave::convergenceIsUndefined(int site) const {
    return frame_.convergenceIsUndefined ||
           routine().blocks[routine().sites[site].block].convergenceIsUndefined;
}

void Wave::stop(Ending ending, int site, LaneMask lanes, std::string reason) {
    outcome.ending = ending;
    outcome.stoppedAt = where(site);
    outcome.lanesAtFault = lanes;
    outcome.reason = std::move(reason);
    throw Stopped();
}

void Wave::stopAtLimit(int site, std::string limit) {
    outcome.isTooLarge = true;
    stop(Ending::Unsupported, site, exec, std::move(limit));
}

void Wave::requireDefined(Slot slot, int site, const char* use) {
    if (const LaneMask poisoned = poison(slot) & exec)
        stop(Ending::Undefined, site, poisoned, use);
}

void Wave::checkUniform(Slot slot, Scalar type, int site, BasicBlock::Claim claim) {
    auto& first = claim == BasicBlock::Claim::Analysis ? outcome.withAnalysis : outcome.withMark;
    const LaneMask lanes = exec & ~poison(slot);
    if (lanes == 0 || first || rules.undef) // beside undef, a phi may be called uniform
        return;
    const Word* words = (*this)[slot];
    const int one = std::countr_zero(lanes);
    Word differences = 0;
    forLanes(lanes, [&](int lane) { differences |= words[lane] ^ words[one]; });
    if (differences == 0 || convergenceIsUndefined(site))
        return;
    const int other =
        std::countr_zero(lanesWhere(lanes, [&](int lane) { return words[lane] != words[one]; }));
    first = {where(site), claim, {one, other}, {format(words[one], type), format(words[other], type)}};
}

void Wave::spend(Word steps, int site) {
    outcome.steps += steps;
    if (outcome.steps > rules.budget)
        stop(Ending::Hang, site, exec, "still running after " + std::to_string(rules.budget) + " operations");
    if (outcome.memory.pageCount() > mostPages)
        stopAtLimit(site, "more than 64 MiB of memory");
}

int Wave::allocate(Word bytes, int site) {
    if (nextStackObject_ == mostObjects || bytes >= Word{1} << narrowOffsetBits)
        stopAtLimit(site, "a stack this large");
    outcome.memory.define(
        nextStackObject_,
        {.name = routine().sites[site].name, .size = static_cast<std::int64_t>(bytes), .isPerLane = true});
    return nextStackObject_++;
}

Wave::Frame Wave::createFrame(int routine, int site) {
    thread_local std::array<Registers, deepestCall> stack;
    if (depth_ == deepestCall)
        stopAtLimit(site, "calls nested more than 64 deep");
    const Routine& callee = executable.routines[routine];
    const std::size_t slots = callee.slotCount + callee.returnTypes.size();
    Registers& registers = stack[depth_];
    if (registers.words.size() < slots * mostLanes)
        registers.words.resize(slots * mostLanes);
    registers.poison.assign(slots, allLanes);
    const auto set = [&](Slot slot, Word word) {
        std::fill_n(&registers.words[Word{slot} * mostLanes], mostLanes, word);
        registers.poison[slot] = 0;
    };
    for (const auto& [slot, word] : callee.constants)
        set(slot, word);
    if (rules.undef)
        for (const auto& [slot, bits] : callee.undefs)
            set(slot, *rules.undef & maskOfWidth(bits));
    return {routine, registers.words.data(), registers.poison.data(), callee.slotCount,
            site != none && convergenceIsUndefined(site)};
}

void Wave::runEntry() {
    frame_ = createFrame(0, none);
    outcome.edgeLanes.resize(routine().edges.size());
    for (const auto& [slots, scalars] : llvm::zip(routine().parameters, launch.arguments))
        for (const auto& [slot, words] : llvm::zip(slots, scalars)) {
            broadcast(slot, words.front());
            llvm::copy(words, (*this)[slot]);
        }
    try {
        if (!executable.unsupported.empty())
            stop(Ending::Unsupported, 0, exec, executable.unsupported);
        runFrame();
    } catch (const Stopped&) {
        return;
    }
    if (routine().returnTypes.empty())
        return;
    forLanes(launch.lanes, [&](int lane) {
        auto& data = outcome.returned.emplace_back(lane, llvm::SmallVector<Datum, 1>()).second;
        for (const auto [index, type] : llvm::enumerate(routine().returnTypes))
            data.push_back({(*this)[frame_.returned + index][lane], type,
                            (poison(frame_.returned + index) >> lane & 1) != 0});
    });
}

void Wave::call(int routine, const Extra& call) {
    const LaneMask lanes = exec;
    const Frame caller = frame_;
    const int stackTop = nextStackObject_;
    const Frame callee = createFrame(routine, static_cast<int>(call.number));
    const auto pass = [lanes](const Frame& from, Slot source, const Frame& to, Slot target) {
        copyLanes(to.words + Word{target} * mostLanes, from.words + Word{source} * mostLanes, lanes);
        copyBits(to.poison[target], from.poison[source], lanes);
    };
    const Slot* operand = call.operands.begin();
    for (const Slots& parameter : executable.routines[routine].parameters)
        for (const Slot slot : parameter)
            pass(caller, *operand++, callee, slot);
    frame_ = callee;
    runFrame();
    for (const auto [index, slot] : llvm::enumerate(call.results))
        pass(callee, callee.returned + index, caller, slot);
    while (nextStackObject_ > stackTop)
        outcome.memory.define(--nextStackObject_, {});
    frame_ = caller;
    exec = lanes;
}

void Wave::runFrame() {
    ++depth_;
    if (routine().usesExecMask)
        runWithExecMask();
    else
        runByConvergence();
    --depth_;
}

void Wave::runBlock(int index) {
    const Routine& code = routine();
    const BasicBlock& block = code.blocks[index];
    spend(block.endOp - block.firstOp + 1, block.endSite - 1);
    const Op* op = code.ops.data() + block.firstOp;
    if (rules.watcher) {
        rules.watcher->entered(*this, index);
        for (int site = block.firstSite; site < block.endSite; ++site) {
            for (; op != code.ops.data() + code.sites[site].endOp; ++op)
                op->run(*this, *op);
            rules.watcher->executed(*this, site);
        }
    }
    for (const Op* end = code.ops.data() + block.endOp; op != end; ++op)
        op->run(*this, *op);
    ++outcome.visits;
    outcome.waveInstructions += block.work;
    outcome.laneInstructions += Word(block.work) * std::popcount(exec);
}

void Wave::move(int from, int edgeIndex, LaneMask lanes) {
    const Edge& edge = routine().edges[edgeIndex];
    if (rules.watcher)
        rules.watcher->moving(*this, from, edge, lanes);
    if (depth_ == 1)
        outcome.edgeLanes[edgeIndex] |= lanes;
    outcome.steps += edge.moves.size();
    for (const Move& each : edge.moves) {
        copyLanes((*this)[each.to], (*this)[each.from], lanes);
        copyBits(poison(each.to), poison(each.from), lanes);
    }
}

/// Sends each active lane along its own edge, and tells `take` of each edge and its lanes.
template <typename Take>
void Wave::leave(int index, const Take& take) {
    const BasicBlock& block = routine().blocks[index];
    const int site = block.endSite - 1;
    const auto send = [&](int edge, LaneMask lanes) {
        if (lanes == 0)
            return;
        move(index, edge, lanes);
        take(edge, lanes);
    };
    switch (block.exit) {
    case BasicBlock::Exit::Jump: return send(block.firstEdge, exec);
    case BasicBlock::Exit::Unreachable: stop(Ending::Undefined, site, exec, "reaches 'unreachable'");
    case BasicBlock::Exit::Return:
        for (const auto [scalar, slot] : llvm::enumerate(block.returned)) {
            copyLanes((*this)[frame_.returned + scalar], (*this)[slot], exec);
            define(frame_.returned + scalar, poison(slot));
        }
        return;
    default: break;
    }
    requireDefined(block.condition, site, "branches on poison");
    if (block.exit != BasicBlock::Exit::Switch) {
        const LaneMask taken = trueLanes(block.condition);
        if (block.uniformBranch != BasicBlock::Claim::None && taken != 0 && taken != exec)
            checkUniform(block.condition, {.bits = 1}, site, block.uniformBranch);
        send(block.firstEdge, taken);
        return send(block.firstEdge + 1, exec & ~taken);
    }
    llvm::SmallVector<LaneMask> lanesOfEdge(block.endEdge - block.firstEdge);
    forLanes(exec, [&, words = (*this)[block.condition]](int lane) {
        const auto found = std::ranges::lower_bound(block.cases, std::pair(words[lane], 0));
        lanesOfEdge[found != block.cases.end() && found->first == words[lane]
                        ? found->second - block.firstEdge
                        : 0] |= laneBit(lane);
    });
    if (block.uniformBranch != BasicBlock::Claim::None && !llvm::is_contained(lanesOfEdge, exec))
        checkUniform(block.condition, routine().sites[site].operands.front().type, site, block.uniformBranch);
    for (const auto [edge, lanes] : llvm::enumerate(lanesOfEdge))
        send(block.firstEdge + static_cast<int>(edge), lanes);
}

void Wave::runByConvergence() {
    const Routine& code = routine();
    std::vector<LaneMask> waiting(code.schedule.size());
    llvm::BitVector occupied(code.schedule.size());
    const auto wait = [&](int position, LaneMask lanes) {
        waiting[position] |= lanes;
        occupied.set(position);
    };
    wait(0, exec);
    for (int position = 0; position != none;) {
        exec = std::exchange(waiting[position], 0);
        occupied.reset(position);
        const auto [block, restart] = code.schedule[position];
        if (restart != none) {
            wait(position = restart, exec);
            continue;
        }
        runBlock(block);
        leave(block, [&](int edge, LaneMask lanes) { wait(code.edges[edge].position, lanes); });
        position = occupied.find_next(position);
    }
}

void Wave::runWithExecMask() {
    const Routine& code = routine();
    for (int index = 0;;) {
        runBlock(index);
        const BasicBlock& block = code.blocks[index];
        // Each lane takes its own edge, but the wave takes only one: the lanes on the other are switched off.
        llvm::SmallVector<std::pair<int, LaneMask>, 2> ways;
        leave(index, [&](int edge, LaneMask lanes) { ways.emplace_back(edge, lanes); });
        if (block.exit == BasicBlock::Exit::Return)
            return;
        int way = ways.empty() ? block.firstEdge : ways.front().first;
        if (block.exit == BasicBlock::Exit::IfOrElse || block.exit == BasicBlock::Exit::Loop) {
            const bool isLoop = block.exit == BasicBlock::Exit::Loop;
            exec &= isLoop ? ~trueLanes(block.condition) : trueLanes(block.condition);
            way = block.firstEdge + ((exec != 0) == isLoop ? 1 : 0);
        } else if (ways.size() != 1 && block.exit != BasicBlock::Exit::Jump) {
            stop(Ending::Undefined, block.endSite - 1, ways.empty() ? launch.lanes : ways.back().second,
                 ways.empty() ? "is switched off, like all others, at a branch"
                              : "leaves the others at a branch that has no mask operation");
        }
        for (const Move& each : code.edges[way].maskMoves)
            broadcast(each.to, (*this)[each.from][0], poison(each.from) != 0);
        index = code.edges[way].to;
    }
}

} // namespace lanescope::wave
