#include "core/engine/exec/machine/builder.h"

#include "core/engine/exec/machine/addresses.h"

namespace lanescope::exec::machine {
namespace {

using Kind = Operand::Kind;
constexpr Word largestInlineInteger = 64;

void note(llvm::SmallVectorImpl<Use>& uses, const Use& use) {
    const Operand& added = use.operand;
    for (Use& earlier : uses)
        if (Operand& known = earlier.operand; known.text == added.text) {
            const Slot end = std::max(known.slot + known.dwords, added.slot + added.dwords);
            known.slot = std::min(known.slot, added.slot);
            known.dwords = end - known.slot;
            return;
        }
    if (!added.text.empty())
        uses.push_back(use);
}

} // namespace

int realBitsOfType(char type) {
    return (type == 'h') * 16 + (type == 'f') * 32 + (type == 'd') * 64;
}

int bitsOfType(char type, const Subtarget& subtarget) {
    switch (type) {
    case 'm':
    case 'c': return 1;
    case 's':
    case 'h': return 16;
    case 'l':
    case 'd': return 64;
    case 'w': return subtarget.waveSize;
    default: return 32;
    }
}

char typeOfBits(int bits) {
    return "sil"[(bits > 16) + (bits > 32)];
}

Operand impliedRegister(llvm::StringRef name, const Subtarget& subtarget) {
    if (subtarget.waveSize == 32 && (name == "vcc" || name == "exec"))
        name = name == "vcc" ? "vcc_lo" : "exec_lo";
    return physicalRegister(name).value_or(Operand());
}

Builder::Builder(Function& target, const AddressOf& addressOf)
    : function(target), subtarget(target.subtarget), addressOf_(addressOf) {
    function.ownSlots = function.code.endOfRegisters - slots::firstOwn;
    function.frameBase = allocate(1);
    function.argumentBase = allocate(1);
    Word end = 0;
    for (const FrameObject& object : function.code.frame) {
        frameOffsets_.push_back(object.isFixed ? object.offset : llvm::alignTo(end, object.alignment));
        end = object.isFixed ? end : frameOffsets_.back() + object.size;
    }
    function.frameBytes = llvm::alignTo(end, 1024);
}

Slot Builder::allocate(int count) {
    return slots::firstOwn + std::exchange(function.ownSlots, function.ownSlots + count);
}

Ref Builder::constant(Word word) {
    if (word == 0)
        return {};
    const auto [known, isNew] = constants_.try_emplace(word);
    if (isNew)
        function.constants.emplace_back(known->second = allocate(1), word);
    return {known->second};
}

Ref Builder::temporary() {
    if (usedTemporaries_ == temporaries_.size())
        temporaries_.push_back(allocate(1));
    return {temporaries_[usedTemporaries_++]};
}

Operand Builder::fresh(const Operand& like) {
    Operand operand = like;
    operand.slot = allocate(like.dwords);
    return operand;
}

Operand Builder::spillSlot(const Operand& frameIndex, bool isVector) {
    if (frameIndex.kind != Kind::FrameIndex)
        throw Unsupported("a spill to a register");
    const int dwords = static_cast<int>(
        std::clamp<std::int64_t>((function.code.frame[frameIndex.value].size + 3) / 4, 1, 32));
    const auto [known, isNew] = spillSlots_.try_emplace(frameIndex.value);
    if (isNew)
        known->second = allocate(dwords);
    return {.kind = Kind::Register,
            .bank = isVector ? Operand::Bank::Vector : Operand::Bank::Scalar,
            .slot = known->second,
            .dwords = dwords,
            .text = "the spill slot"};
}

Word Builder::valueOf(const Operand& operand, char type) {
    const int bits = type == 'p' ? 16 : bitsOfType(type, subtarget);
    Word word = operand.value;
    switch (operand.kind) {
    case Kind::Null: return 0;
    case Kind::Integer: // The assembly has only the upper dword of a double's literal.
        return type == 'd' && !function.code.isMir() && word > largestInlineInteger && word <= maskOfWidth(32)
                   ? word << 32
                   : word;
    case Kind::Real: {
        // The constant 1/2π is printed with the digits of a float, or nearly those of a double.
        const bool isInverseTurn = std::abs(f64(word) * 2 * std::numbers::pi - 1) < 1e-6;
        return bits == 64 && isInverseTurn
                   ? 0x3fc45f306dc9c882
                   : fromDouble(f64(word),
                                {Scalar::Kind::Ieee, static_cast<std::uint8_t>(std::max(bits, 16))});
    }
    case Kind::Block: word = tagged(Tag::Block, word); break;
    case Kind::Symbol:
        function.symbols.emplace_back(addressOf_(operand.text), operand.text);
        word += function.symbols.back().first | (operand.isInGot ? gotTag : 0);
        break;
    default: throw Unsupported("the operand " + operand.text);
    }
    return operand.half == Operand::Half::High ? word >> 32 : word;
}

Ref Builder::addressOf(const Operand& frameIndex) {
    const bool isFixed = function.code.frame[frameIndex.value].isFixed;
    return compute("v_add_u32", {Ref{isFixed ? function.argumentBase : function.frameBase},
                                 constant(frameOffsets_[frameIndex.value])});
}

Ref Builder::refTo(const Operand& operand, char type, llvm::SmallVectorImpl<Use>& uses) {
    const bool isMask = type == 'm' && (operand.bank != Operand::Bank::Vector);
    const int dwords = isMask ? subtarget.maskDwords() : (bitsOfType(type, subtarget) + 31) / 32;
    note(uses,
         {operand.part(0, dwords), static_cast<std::uint8_t>(realBitsOfType(type)), isMask || type == 'w'});
    if (isMask)
        return {operand.slot, Ref::Shape::Mask};
    return {operand.slot, dwords == 2 ? Ref::Shape::Pair : Ref::Shape::Single, operand.isVector()};
}

Ref Builder::read(const Operand& operand, char type) {
    if (operand.kind == Kind::FrameIndex)
        return addressOf(operand);
    if (!operand.isRegister() && type == 'm' && operand.value != 0 && operand.value != -1) {
        const Slot pair = allocate(2);
        function.constants.insert(
            function.constants.end(),
            {{pair, operand.value & maskOfWidth(32)}, {pair + 1, static_cast<Word>(operand.value) >> 32}});
        return {pair, Ref::Shape::Mask};
    }
    const int bits = bitsOfType(type, subtarget);
    if (!operand.isRegister())
        return constant(valueOf(operand, type) & maskOfWidth(bits));
    const Ref whole = refTo(operand, type, info().reads);
    if (bits != 16 && operand.half == Operand::Half::Both)
        return whole;
    return compute("v_bfe_u32",
                   {whole, constant(operand.half == Operand::Half::High ? 16 : 0), constant(16)});
}

Ref Builder::destination(const Operand& operand, char type) {
    if (operand.kind == Kind::Null)
        return temporary();
    if (!operand.isRegister())
        throw Unsupported("a result that is no register");
    changesExec_ |= operand.slot == slots::exec || operand.slot == slots::exec + 1;
    return refTo(operand, type, info().writes);
}

void Builder::write(const Operand& operand, Ref value, char type) {
    if (operand.half != Operand::Half::Both)
        return writeField(operand, value, operand.half == Operand::Half::High ? 16 : 0, 16);
    computeInto(destination(operand, type), lanewise([](In x) { return x.a; }), {value},
                bitsOfType(type, subtarget));
}

void Builder::writeField(const Operand& operand, Ref value, int offset, int bits) {
    const Ref whole = destination(operand);
    computeInto(whole, lanewise([](In x) { return (x.a & ~x.d) | (x.b << x.c & x.d); }),
                {whole, value, constant(offset), constant(maskOfWidth(bits) << offset)});
}

void Builder::copyTied(const Instruction& instruction) {
    if (instruction.tied && instruction.tied->slot != instruction[0].slot)
        copy(instruction[0], *instruction.tied);
}

Op& Builder::emit(Handler run, Ref result, std::array<Ref, 4> sources, Word immediate) {
    return function.ops.emplace_back(
        Op{.run = run, .result = result, .sources = sources, .immediate = immediate});
}

Op& Builder::computeInto(Ref result, Formula formula, std::array<Ref, 4> sources, int bits) {
    Op& op = emit(machine::compute, result, sources);
    op.formula = formula;
    op.resultMask = maskOfWidth(bits);
    return op;
}

Ref Builder::compute(Formula formula, std::array<Ref, 4> sources, int bits) {
    return computeInto(temporary(), formula, sources, bits).result;
}

Ref Builder::compute(llvm::StringRef name, std::array<Ref, 4> sources) {
    const Operation* operation = OperationTable::instance().find(name);
    if (!operation)
        throw Unsupported(info().source->opcode);
    if (operation->constant)
        sources[operation->sources.size()] = constant(*operation->constant);
    return compute(operation->formula, sources, bitsOfType(operation->results.front(), subtarget));
}

void Builder::act(std::function<void(Wave&, Location)> action) {
    function.actions.push_back(std::move(action));
    emit([](Wave& wave, const Op& op) { wave.function().actions[op.immediate](wave, wave.at(op)); }, {}, {},
         function.actions.size() - 1);
}

void Builder::enableAllLanes() {
    emit([](Wave& wave, const Op&) { wave.exec = wave.allOfWave(); });
    changesExec_ = true;
}

void Builder::readExec() {
    emit([](Wave& wave, const Op&) { wave.readExec(); });
    changesExec_ = false;
}

Ref Builder::lanesWhereTrue(const Operand& condition) {
    const Ref source = read(condition, 'm');
    return emit(
               [](Wave& wave, const Op& op) {
                   LaneWords buffer;
                   wave.write(op.result, lanesUnlike(wave.lanesOf(op.sources[0], buffer), 0, wave.exec));
               },
               temporary(), {source})
        .result;
}

void Builder::startInstruction(const Instruction& instruction, int block, int index) {
    function.instructions.push_back({&instruction, block, index});
    usedTemporaries_ = 0;
    firstOp_ = function.ops.size();
}

void Builder::endInstruction() {
    if (changesExec_)
        readExec();
    if (firstOp_ == function.ops.size()) // so that observers hear of it
        emit([](Wave&, const Op&) {});
    const auto isSingle = [](Ref ref) { return ref.shape == Ref::Shape::Single; };
    for (Op& op : llvm::drop_begin(function.ops, firstOp_)) {
        op.instruction = static_cast<int>(function.instructions.size()) - 1;
        op.isPlain =
            !op.hasReals && !op.flagFormula && isSingle(op.result) && llvm::all_of(op.sources, isSingle);
    }
    function.ops[firstOp_].isCounted = !function.instructions.back().source->name.empty();
    function.ops[firstOp_].startsInstruction = true;
    function.ops.back().endsInstruction = true;
}

} // namespace lanescope::exec::machine
