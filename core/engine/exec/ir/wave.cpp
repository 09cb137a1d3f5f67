// Frames, calls and the stack.
#include "core/engine/exec/ir/wave.h"

#include "core/engine/exec/narrow_addresses.h"

namespace lanescope::exec::ir {
namespace {

constexpr int maxCallDepth = 64;

void copyValue(const LaneValue& to, const LaneValue& from, LaneMask lanes) {
    copyLanes(to.words, from.words, lanes);
    if ((from.taint.bounded & lanes) != 0)
        copyLanes(to.highs, from.highs, lanes);
    to.taint.assign(from.taint, lanes);
}

int symbolAt(const Executable& executable, Word address) {
    for (const Function& function : executable.functions())
        for (const auto& [known, symbol] : function.functionAddresses)
            if (known == address)
                return symbol;
    return none;
}

} // namespace

Wave::Wave(const Executable& code, Dispatch& dispatch, int number)
    : exec::Wave(dispatch, number), executable(code) {
    pushFrame(code.entry(), {code.entry().symbol, 0});
    for (const auto& [slots, scalars] : llvm::zip(function().parameters, launch().arguments))
        for (const auto& [slot, words] : llvm::zip(slots, scalars)) {
            broadcast(slot, words.front());
            llvm::copy(words, (*this)[slot]);
        }
    if (exec == 0)
        status = Status::Finished;
}

Wave::~Wave() {
    while (!frames_.empty())
        popFrame();
}

void Wave::broadcast(Slot slot, Word word, const Taint& taint) const {
    fillLanes((*this)[slot], word, allLanes);
    taints_[slot] = taint;
}

void Wave::copy(Slot to, Slot from, LaneMask lanes) const {
    if ((taints_[from].bounded & lanes) != 0)
        return copyValue(value(to), value(from), lanes);
    copyLanes((*this)[to], (*this)[from], lanes);
    taints_[to].assign(taints_[from], lanes);
}

bool Wave::convergenceIsUndefined(int instruction) const {
    return frames_.back().convergenceIsUndefined ||
           function().blocks[function().instructions[instruction].block].convergenceIsUndefined;
}

const Call& Wave::currentCall() const {
    const Frame& caller = frames_.end()[-2];
    return caller.function->calls[caller.call->index];
}

Word Wave::allocate(const Object& like, Word bytes, Location location) {
    const int number = FirstStackObject + stackDepth();
    if (number == EndOfObjects || bytes >= Word{1} << narrowOffsetBits)
        stopAtLimit(location, "a stack this large");
    auto object = std::make_shared<Object>(like);
    object->number = number;
    object->size = static_cast<std::int64_t>(bytes);
    if (!isInEntry())
        object->placement = Object::Placement::Transient;
    stack_.push_back(&memory().allocatePrivate(std::move(object)));
    return addressOf(number, Private);
}

void Wave::popStack(int depth) {
    for (; stackDepth() > depth; stack_.pop_back())
        memory().release(*stack_.back());
}

Place Wave::placeOf(Word address, unsigned space) const {
    const auto [number, offset] = splitAddress(address, space);
    return {number - FirstStackObject < stack_.size() ? stack_[number - FirstStackObject]
                                                      : memory().find(number),
            offset};
}

void Wave::pushFrame(const Function& callee, Location from) {
    if (frames_.size() == maxCallDepth)
        stopAtLimit(from, "calls nested more than 64 deep");
    if (!callee.unsupported.empty())
        stop(Ending::Unsupported, from, exec, callee.unsupported);
    Frame& frame =
        frames_.emplace_back(Frame{&callee, executable.registerPool().take(callee, rules()), stackDepth(),
                                   !frames_.empty() && convergenceIsUndefined(from.instruction)});
    if (!callee.usesExecMask) {
        frame.waiting.resize(callee.schedule.size());
        frame.occupied.resize(callee.schedule.size());
    }
    repetition_.forget();
    rows_ = frame.registers->rows.data();
    taints_ = frame.registers->taints.data();
}

void Wave::popFrame() {
    repetition_.forget();
    popStack(frames_.back().stackBase);
    executable.registerPool().giveBack(std::move(frames_.back().registers));
    frames_.pop_back();
    if (frames_.empty())
        return;
    rows_ = frames_.back().registers->rows.data();
    taints_ = frames_.back().registers->taints.data();
}

void Wave::call(const Op& op) {
    requireDefinite(taint(op.a), at(op), "calls");
    Frame& caller = frames_.back();
    caller.call = &op;
    caller.callers = caller.yetToCall = exec;
    callNext();
}

/// Lanes with different targets call one after the other, as they do on the hardware.
void Wave::callNext() {
    Frame& caller = frames_.back();
    const Op& op = *caller.call;
    const Call& call = function().calls[op.index];
    while (caller.yetToCall != 0) {
        const Word target = (*this)[op.a][firstLane(caller.yetToCall)];
        exec = caller.calling = caller.yetToCall & ~lanesUnlike((*this)[op.a], target, allLanes);
        caller.yetToCall &= ~exec;
        const int symbol = call.callee != none ? call.callee : symbolAt(executable, target);
        if (symbol == none) {
            if (target == 0)
                fault(at(op), exec, "calls null");
            else
                callUnknown(*this, op);
            continue;
        }
        const Function* callee = executable.find(symbol);
        if (!callee)
            stop(Ending::Unsupported, at(op), exec, "a call of a function whose IR is invalid");
        Slots parameters;
        for (const Slots& each : callee->parameters)
            parameters.append(each);
        if (parameters.size() != call.operands.size() || callee->returnTypes.size() < call.results.size()) {
            fault(at(op), exec, "calls a function of another type");
            continue;
        }
        pushFrame(*callee, at(op));
        for (const auto [parameter, operand] : llvm::zip(parameters, call.operands))
            copyValue(value(parameter), valueIn(*caller.registers, operand), exec);
        hasNewFrame_ = true;
        return;
    }
    exec = caller.callers & alive;
}

void Wave::finishCall() {
    const Frame& caller = frames_.end()[-2];
    for (const auto [part, slot] : llvm::enumerate(currentCall().results))
        copyValue(valueIn(*caller.registers, slot), value(function().slotCount + part), caller.calling);
    popFrame();
    callNext();
    hasNewFrame_ = false;
}

} // namespace lanescope::exec::ir
