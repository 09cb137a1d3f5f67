// The way through the program: blocks, calls and returns.
#include "core/engine/exec/machine/wave.h"

#include "core/engine/exec/machine/addresses.h"
#include "core/engine/exec/narrow_addresses.h"

namespace lanescope::exec::machine {
namespace {

constexpr std::size_t maxCallDepth = 64;
/// After so many, the other waves get a turn, as this one may be waiting for them.
constexpr int blocksInOneTurn = 4096;

bool isCalleeSaved(Slot slot) {
    return (slot >= slots::returnAddress && slot < slots::vcc) || slot >= slots::firstVgpr + 32;
}

} // namespace

Wave::Wave(const Executable& code, Dispatch& dispatch, int number)
    : exec::Wave(dispatch, number), executable(code), allOfWave_(firstLanes(dispatch.launch.waveSize)),
      physical_(slots::firstOwn) {
    for (Register& each : physical_)
        each.set(code.junk);
    const Location start{code.entry().symbol, none};
    frames_.push_back({.function = &code.entry(), .endOfFrame = firstInventedFrame});
    if (!code.abi.unsupported.empty())
        stop(Ending::Unsupported, start, exec, code.abi.unsupported);
    takeInputs();
    takeArguments();
    enterFunction(code.entry(), start);
    if (exec == 0)
        status = Status::Finished;
}

Wave::~Wave() {
    if (scratch_)
        memory().release(*scratch_);
}

Place Wave::placeOf(Word address, unsigned space) const {
    static const SharedObject scratch =
        std::make_shared<Object>(Object{.name = "scratch",
                                        .number = FirstStackObject,
                                        .kind = Object::Kind::Private,
                                        .size = std::int64_t{1} << narrowOffsetBits,
                                        .placement = Object::Placement::Merged});
    const auto [number, offset] = splitAddress(address, space);
    if (number == 0 && (space == Private || pointsInto(address, Private))) {
        if (!scratch_)
            scratch_ = &memory().allocatePrivate(scratch);
        return {scratch_, offset};
    }
    if (number == 0 && space != Local && !pointsInto(address, Local))
        return {nullptr, offset};
    if (const std::int64_t start = executable.abi.implicitArgumentOffset;
        number == Kernarg && offset >= start)
        return {memory().find(ImplicitArguments), offset - start};
    Allocation* allocation = memory().find(number);
    // The tables by which callees find their LDS have the IR's addresses.
    if (allocation && allocation->object->ldsAddress)
        return {memory().find(0), *allocation->object->ldsAddress + offset};
    return {allocation, offset};
}

void Wave::resume() {
    goesOn_ = true;
    blocksInTurn_ = 0;
    bool isFollowed = false;
    notify(Observer::Instructions, [&](const Observer& each) { isFollowed |= each.follows(*this); });
    countLanes();
    if (isFollowed)
        return runObserved();
    while (goesOn_)
        execute(*next_++);
}

inline void Wave::execute(const Op& op) {
    outcome().waveInstructions += op.isCounted;
    outcome().laneInstructions += op.isCounted ? activeLanes_ : 0;
    op.run(*this, op);
}

void Wave::runObserved() {
    while (goesOn_) {
        const Op& op = *next_++;
        if (op.startsInstruction)
            notify(Observer::Instructions, [&](Observer& each) { each.executing(*this, op.instruction); });
        execute(op);
        if (op.endsInstruction || (op.instruction != none && next_ != &op + 1))
            notify(Observer::Instructions, [&](Observer& each) { each.executed(*this, op.instruction); });
    }
}

void Wave::enterBlock(const Op& op) {
    const BasicBlock& block = function().blocks[op.immediate];
    ++outcome().visits;
    spend(block.work + 1, {function().symbol, block.work == 0 ? none : block.firstInstruction});
    notify(Observer::Edges,
           [&](Observer& each) { each.enteredBlock(*this, static_cast<int>(op.immediate)); });
    goesOn_ = ++blocksInTurn_ < blocksInOneTurn;
}

void Wave::waitAtBarrier(const Op& op) {
    // The hardware takes no notice of exec.
    exec = alive;
    synchronize({Synchronization::Kind::Barrier, at(op)});
    readExec();
    goesOn_ = false;
}

void Wave::end(const Op& op) {
    recordResults(at(op));
    status = Status::Finished;
    goesOn_ = false;
}

/// In the last frame, which a tail call reuses.
void Wave::enterFunction(const Function& callee, Location from) {
    if (!callee.unsupported.empty())
        stop(Ending::Unsupported, from, exec, callee.unsupported);
    Frame& frame = frames_.back();
    frame.function = &callee;
    frame.own.assign(callee.ownSlots, Register(executable.junk));
    own_ = frame.own.data();
    for (const auto& [slot, word] : callee.constants)
        (*this)[slot].set(word);
    (*this)[callee.frameBase].set(frame.endOfFrame);
    frame.endOfFrame += callee.frameBytes;
    (*this)[callee.argumentBase].set(read({slots::stackPointer}) / callee.subtarget.stackScale());
    if (!callee.isFrameLowered && frame.saved.empty() && frames_.size() > 1)
        frame.saved = physical_;
    jumpTo(0);
}

const Function& Wave::calleeAt(Word address, Location from) {
    if (const Function* callee = executable.functionAt(address))
        return *callee;
    for (const auto& [known, name] : function().symbols)
        if (known == address)
            stop(Ending::Unsupported, from, exec,
                 "a call of @" + name.str() + ", which has no machine code here");
    if (address >> offsetBits >= FirstGlobal && address >> offsetBits < FirstStackObject)
        stop(Ending::Unsupported, from, exec, "a call of a function that has no machine code here");
    stop(Ending::Undefined, from, exec, "jumps to an address at which there is no code");
}

bool Wave::callExternalAt(Word address, Location from) {
    const auto& symbols = function().symbols;
    const auto symbol = std::ranges::find(symbols, address, &std::pair<Word, llvm::StringRef>::first);
    const auto found =
        symbol == symbols.end() ? executable.externals.end() : executable.externals.find(symbol->second);
    if (found != executable.externals.end())
        callExternal(*this, from, found->second);
    return found != executable.externals.end();
}

void Wave::call(const Op& op, Word address, Ref returnAddress) {
    const Location from = at(op);
    if (callExternalAt(address, from))
        return;
    const Function& callee = calleeAt(address, from);
    if (frames_.size() == maxCallDepth)
        stopAtLimit(from, "calls nested more than 64 deep");
    write(returnAddress, tagged(Tag::Return, frames_.size()));
    frames_.push_back(
        {.function = &function(), .continuation = next_, .endOfFrame = frames_.back().endOfFrame});
    enterFunction(callee, from);
}

void Wave::jumpToAddress(const Op& op, Word address) {
    if (address == tagged(Tag::Return, frames_.size() - 1) || callExternalAt(address, at(op)))
        leaveFunction(op);
    else if (const Word block = address & maskOfWidth(32);
             hasTag(address, Tag::Block) && block < function().blocks.size())
        jumpTo(static_cast<int>(block));
    else
        enterFunction(calleeAt(address, at(op)), at(op));
}

void Wave::leaveFunction(const Op& op) {
    if (frames_.size() == 1)
        return end(op);
    const Frame& frame = frames_.back();
    for (Slot slot = 0; slot < std::ssize(frame.saved); ++slot)
        if (isCalleeSaved(slot))
            physical_[slot] = frame.saved[slot];
    next_ = frame.continuation;
    frames_.pop_back();
    own_ = frames_.back().own.data();
}

} // namespace lanescope::exec::machine
