// A wave's way through the blocks of a function.
#include "core/engine/exec/ir/wave.h"

namespace lanescope::exec::ir {
namespace {

/// Operations after which a wave that may be waiting for another lets the others run.
constexpr Word patience = 1 << 14;

} // namespace

void Wave::resume() {
    const Word start = outcome().steps;
    const bool goesOneByOne = isObserved(Observer::Instructions) || rules().bounded.any();
    mayBeWaiting = false;
    while (status == Status::Ready && (!mayBeWaiting || outcome().steps - start <= patience)) {
        Frame& frame = frames_.back();
        if (frame.nextOp == none)
            enterBlock(frame);
        if (!(goesOneByOne ? runOpsOneByOne(frame) : runOps(frame)))
            continue;
        const BasicBlock& block = frame.function->blocks[frame.block];
        ++outcome().visits;
        outcome().waveInstructions += block.work;
        outcome().laneInstructions += Word(block.work) * std::popcount(exec);
        frame.nextOp = none;
        notify(Observer::Edges, [&](Observer& each) { each.leavingBlock(*this, frame.block); });
        const Ways ways = leave(block);
        if (frame.function->usesExecMask ? goOnWithExecMask(frame, ways) : goOnByConvergence(frame, ways))
            continue;
        if (isInEntry())
            status = Status::Finished;
        else
            finishCall();
    }
}

void Wave::enterBlock(Frame& frame) {
    const BasicBlock& block = frame.function->blocks[frame.block];
    spend(block.endOp - block.firstOp + 1, at(block.terminator()));
    if (!block.dependsOnlyOnRegisters)
        repetition_.forget();
    else if (repetition_.isBack({frame.block, frame.position, {exec, alive, helpers, ordinaryExec}},
                                frame.waiting, *frame.registers))
        stop(Ending::Hang, at(block.terminator()), exec, "going round in the same state");
    frame.nextOp = block.firstOp;
    frame.nextInstruction = block.firstInstruction;
    notify(Observer::Edges, [&](Observer& each) { each.enteredBlock(*this, frame.block); });
}

inline void Wave::compute(const Op& op) const {
    op.run.formula((*this)[op.result], (*this)[op.a], (*this)[op.b], (*this)[op.c], exec, op.bits,
                   op.resultBits);
    define(op.result, taints_[op.a] | taints_[op.b] | taints_[op.c]);
}

bool Wave::runOps(Frame& frame) {
    const Op* ops = frame.function->ops.data();
    for (const Op *op = ops + frame.nextOp, *end = ops + frame.function->blocks[frame.block].endOp; op != end;
         ++op) {
        if (!op->run.function) {
            compute(*op);
            continue;
        }
        op->run.function(*this, *op);
        if (hasNewFrame_ || status != Status::Ready) {
            hasNewFrame_ = false;
            frame.nextOp = static_cast<int>(op - ops) + 1;
            return false;
        }
    }
    return true;
}

bool Wave::runOpsOneByOne(Frame& frame) {
    const Function& code = *frame.function;
    const BasicBlock& block = code.blocks[frame.block];
    for (; frame.nextInstruction < block.endInstruction; ++frame.nextInstruction) {
        while (frame.nextOp < code.instructions[frame.nextInstruction].endOp) {
            const Op& op = code.ops[frame.nextOp++];
            if (op.run.function)
                op.run.function(*this, op);
            else
                compute(op);
            if (op.bounding != Bounding::None && rules().bounded.any())
                bound(*this, op);
            if (hasNewFrame_ || status != Status::Ready) {
                hasNewFrame_ = false;
                return false;
            }
        }
        notify(Observer::Instructions, [&](Observer& each) { each.executed(*this, frame.nextInstruction); });
    }
    return true;
}

void Wave::giveResults(const BasicBlock& block) {
    const Function& code = function();
    for (const auto [part, slot] : llvm::enumerate(block.returned))
        copy(code.slotCount + part, slot, exec);
    if (!isInEntry() || block.returned.empty())
        return;
    const Location location = at(block.terminator());
    forLanes(exec, [&](int lane) {
        Event& event = record(Event::Kind::Return, lane, location);
        for (const auto [slot, type] : llvm::zip(block.returned, code.returnTypes))
            event.operands.push_back(datumOf(value(slot), type, lane));
    });
    for (const auto [part, slot] : llvm::enumerate(block.returned))
        noteResult(location, static_cast<int>(part), taint(slot), exec);
}

Wave::Ways Wave::leave(const BasicBlock& block) {
    Ways ways;
    const Location location = at(block.terminator());
    switch (block.exit) {
    case BasicBlock::Exit::Unreachable:
        if (exec == 0 && alive == launch().lanesOf(index))
            stop(Ending::Undefined, location, alive, "reaches 'unreachable'");
        fault(location, exec, "reaches 'unreachable'");
        return ways;
    case BasicBlock::Exit::Return: giveResults(block); return ways;
    case BasicBlock::Exit::Jump: ways.emplace_back(block.firstEdge, exec); break;
    case BasicBlock::Exit::Switch:
        requireDefinite(taint(block.condition), location, "branches on");
        for (LaneMask rest = exec; rest != 0;) {
            const Word word = (*this)[block.condition][firstLane(rest)];
            const LaneMask lanes = rest & ~lanesUnlike((*this)[block.condition], word, rest);
            const int edge = block.edgeFor(word);
            auto* way = std::ranges::lower_bound(ways, edge, {}, &Ways::value_type::first);
            (way != ways.end() && way->first == edge ? way : ways.insert(way, {edge, 0}))->second |= lanes;
            rest &= ~lanes;
        }
        break;
    default:
        requireDefinite(taint(block.condition), location, "branches on");
        const LaneMask taken = trueLanes(block.condition);
        ways = {{block.firstEdge, taken}, {block.firstEdge + 1, exec & ~taken}};
    }
    llvm::erase_if(ways, [](const auto& way) { return way.second == 0; });
    if (ways.size() > 1 && block.uniformBranch != Claim::None && !convergenceIsUndefined(block.terminator()))
        notify(Observer::Claims, [&](Observer& each) {
            each.claimedUniform(*this, location, block.uniformBranch, value(block.condition),
                                block.conditionType);
        });
    for (const auto& [edge, lanes] : ways) {
        notify(Observer::Edges, [&](Observer& each) { each.tookEdge(*this, edge, lanes); });
        const std::vector<Move>& moves = function().edges[edge].moves;
        outcome().steps += moves.size();
        for (const Move& move : moves)
            copy(move.to, move.from, lanes);
    }
    return ways;
}

bool Wave::goOnByConvergence(Frame& frame, const Ways& ways) {
    const Function& code = *frame.function;
    for (const auto& [edge, lanes] : ways) {
        frame.waiting[code.edges[edge].position] |= lanes;
        frame.occupied.set(code.edges[edge].position);
    }
    const int next = frame.occupied.find_next(frame.position);
    if (next == none)
        return false;
    exec = std::exchange(frame.waiting[next], 0);
    frame.occupied.reset(next);
    const int restart = code.schedule[next].restart;
    frame.position = restart == none ? next : restart;
    frame.block = code.schedule[frame.position].block;
    return true;
}

/// Each lane takes its own edge, but the wave takes only one: the lanes on the other are switched off.
bool Wave::goOnWithExecMask(Frame& frame, const Ways& ways) {
    const Function& code = *frame.function;
    const BasicBlock& block = code.blocks[frame.block];
    if (block.firstEdge == block.endEdge || alive == 0)
        return false;
    int way = ways.empty() ? block.firstEdge : ways.front().first;
    if (block.exit == BasicBlock::Exit::IfOrElse || block.exit == BasicBlock::Exit::Loop) {
        const bool isLoop = block.exit == BasicBlock::Exit::Loop;
        exec &= isLoop ? ~trueLanes(block.condition) : trueLanes(block.condition);
        way = block.firstEdge + ((exec != 0) == isLoop ? 1 : 0);
    } else if (ways.size() > 1) {
        fault(at(block.terminator()), exec & ~ways.front().second,
              "leaves the others at a branch that has no mask operation");
    } else if (ways.empty() && block.exit != BasicBlock::Exit::Jump) {
        if (alive == launch().lanesOf(index))
            stop(Ending::Undefined, at(block.terminator()), alive,
                 "is switched off, like all others, at a branch");
        // All that were on have been killed or dropped, so the wave only has to get to where others wait.
        for (int edge = block.firstEdge; edge < block.endEdge; ++edge)
            way = code.edges[edge].position > code.edges[way].position ? edge : way;
    }
    for (const Move& move : code.edges[way].maskMoves)
        broadcast(move.to, (*this)[move.from][0], taint(move.from).spread(allLanes));
    frame.block = code.edges[way].to;
    return true;
}

} // namespace lanescope::exec::ir
