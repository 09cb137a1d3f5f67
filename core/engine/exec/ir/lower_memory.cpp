// The IR's own loads, stores, atomics, fences and copies.
#include "core/engine/exec/ir/memory_operations.h"
#include "core/engine/exec/resources.h"

namespace lanescope::exec::ir {
namespace {

namespace id = llvm::Intrinsic;

/// Fits into `Op::immediate`.
struct Copy {
    std::uint8_t toSpace;
    std::uint8_t fromSpace;
    bool fills; ///< The source is a byte.
    bool isVolatile;
    std::uint32_t padding = 0;
};

/// To `op.a` from `op.b`, `op.c` bytes. The lanes go through their bytes side by side, in dwords if they can.
void runCopy(Wave& wave, const Op& op) {
    const auto how = std::bit_cast<Copy>(op.immediate);
    const Location location = wave.at(op);
    wave.requireDefinite(wave.taint(op.c), location, "copies a number of bytes that is");
    const LaneMask copying = lanesUnlike(wave[op.c], 0, wave.exec & ~wave.helpers);
    wave.requireDefinite((wave.taint(op.a) | (how.fills ? Taint() : wave.taint(op.b))) & copying, location,
                         "copies with an address that is");
    Word oddBits = 0;
    LaneWords filler{};
    forLanes(copying, [&](int lane) {
        oddBits |= wave[op.a][lane] | wave[op.c][lane] | (how.fills ? 0 : wave[op.b][lane]);
        filler[lane] = wave[op.b][lane] * 0x01010101;
    });
    const Word unit = oddBits % 4 == 0 ? 4 : 1;
    Taint fillerTaint = wave.taint(op.b).inherited();
    for (Word done = 0;; done += unit) {
        Access to(Access::Kind::Store, location, {.bits = static_cast<std::uint8_t>(8 * unit)});
        to.lanes = lanesWhere(copying & wave.exec, [&](int lane) { return done < wave[op.c][lane]; });
        if (to.lanes == 0)
            return;
        wave.spend(1, location);
        to.isCopy = true;
        to.isVolatile = how.isVolatile;
        Access from = to;
        from.kind = Access::Kind::Load;
        LaneWords targets{};
        LaneWords sources{};
        forLanes(to.lanes, [&](int lane) {
            const Word count = wave[op.c][lane];
            const bool goesBackwards =
                !how.fills && static_cast<std::uint32_t>(wave[op.a][lane] - wave[op.b][lane]) < count;
            const Word offset = goesBackwards ? count - unit - done : done;
            targets[lane] = wave[op.a][lane] + offset;
            sources[lane] = wave[op.b][lane] + offset;
        });
        locate(wave, to, targets.data(), 0, how.toSpace);
        if (how.fills) {
            store(wave, to, {filler.data(), nullptr, fillerTaint});
            continue;
        }
        from.lanes = to.lanes;
        locate(wave, from, sources.data(), 0, how.fromSpace);
        to.lanes = from.lanes;
        copy(wave, from, to);
    }
}

/// A fat pointer checks the range of each dword, so its bytes are copied by loads and stores.
void copyThroughBuffer(Builder& builder, const llvm::MemIntrinsic& call) {
    constexpr Word maxBytes = 1024;
    const auto* length = llvm::dyn_cast<llvm::ConstantInt>(call.getLength());
    if (!length || length->getZExtValue() > maxBytes)
        throw Unsupported("a long or variable copy through a buffer fat pointer");
    Scalars bytes;
    for (std::uint32_t offset = 0; offset < length->getZExtValue(); ++offset)
        bytes.push_back({.bits = 8, .offset = offset});
    const llvm::Value& source = *call.getOperand(1);
    const Slots slots = llvm::isa<llvm::MemSetInst>(call)
                            ? Slots(bytes.size(), builder.slotOf(&source))
                            : loadScalars(builder, targetOf(builder, source, {}, call.isVolatile()), bytes);
    storeScalars(builder, targetOf(builder, *call.getRawDest(), {}, call.isVolatile()), slots, bytes);
}

void lowerCopy(Builder& builder, const llvm::MemIntrinsic& call) {
    const bool fills = llvm::isa<llvm::MemSetInst>(call);
    const unsigned toSpace = call.getDestAddressSpace();
    const unsigned fromSpace =
        fills ? unsigned{Flat} : call.getOperand(1)->getType()->getPointerAddressSpace();
    if (toSpace >= BufferPointer || fromSpace >= BufferPointer)
        return copyThroughBuffer(builder, call);
    if (call.isVolatile() || targetOf(builder, *call.getRawDest(), {}).mayBeSeen)
        builder.markAsResult();
    builder.append({.run = runCopy,
                    .a = builder.slotOf(call.getRawDest()),
                    .b = builder.slotOf(call.getOperand(1)),
                    .c = builder.slotOf(call.getLength()),
                    .immediate = std::bit_cast<Word>(Copy{static_cast<std::uint8_t>(toSpace),
                                                          static_cast<std::uint8_t>(fromSpace), fills,
                                                          call.isVolatile()})});
}

/// The half of an ordering that comes before an access releases, and the half after it acquires.
void lowerFence(Builder& builder, const llvm::Instruction& instruction, bool releases, bool acquires) {
    if (!releases && !acquires)
        return;
    llvm::SmallVector<llvm::StringRef, 16> scopes;
    instruction.getContext().getSyncScopeNames(scopes);
    const llvm::StringRef scope = scopes[llvm::getAtomicSyncScopeID(&instruction).value()];
    const bool reachesOtherGroups =
        scope.empty() || scope.starts_with("agent") || scope.starts_with("one-as");
    builder.append({.run =
                        [](Wave& wave, const Op& op) {
                            wave.synchronize({Synchronization::Kind::Fence, wave.at(op),
                                              (op.immediate & 1) != 0, (op.immediate & 2) != 0,
                                              (op.immediate & 4) != 0});
                        },
                    .immediate = Word{releases} | Word{acquires} << 1 | Word{reachesOtherGroups} << 2});
}

template <typename Instruction, typename Lower>
Slots lowerOrdered(Builder& builder, const Instruction& instruction, llvm::AtomicOrdering ordering,
                   const Lower& lower) {
    Target target =
        targetOf(builder, *instruction.getPointerOperand(), instruction.getAlign(), instruction.isVolatile());
    target.operation.isAtomic = instruction.isAtomic();
    lowerFence(builder, instruction, llvm::isReleaseOrStronger(ordering), false);
    Slots slots = lower(target);
    lowerFence(builder, instruction, false, llvm::isAcquireOrStronger(ordering));
    return slots;
}

/// The lanes whose mask is clear get an address that leads nowhere.
std::optional<Slots> lowerMasked(Builder& builder, const llvm::IntrinsicInst& call) {
    const id::ID intrinsic = call.getIntrinsicID();
    const bool loads = intrinsic == id::masked_load || intrinsic == id::masked_gather;
    if (!loads && intrinsic != id::masked_store && intrinsic != id::masked_scatter)
        return std::nullopt;
    const llvm::Value& pointers = *call.getOperand(loads ? 0 : 1);
    const llvm::Value& data = *call.getOperand(loads ? 2 : 0);
    const Slots addresses = builder.slotsOf(&pointers);
    const Slots masks = builder.slotsOf(call.getOperand(loads ? 1 : 2));
    Slots slots = builder.slotsOf(&data);
    const unsigned space = pointers.getType()->getPointerAddressSpace();
    if (slots.size() != masks.size() || space >= BufferPointer ||
        data.getType()->getScalarSizeInBits() % 8 != 0)
        return std::nullopt;
    for (const auto [element, slot, mask, own] : llvm::enumerate(slots, masks, builder.typesOf(&data))) {
        Scalar type = own;
        type.offset = pointers.getType()->isVectorTy() ? 0 : type.offset;
        const Slot address =
            select(builder, mask, addresses[element % addresses.size()], builder.constant(discardedAddress));
        const Target target{[address](Scalar&) { return address; },
                            {.space = static_cast<std::uint8_t>(space), .mayBeDiscarded = true}};
        if (loads)
            slot = select(builder, mask, loadScalars(builder, target, {type}).front(), slot);
        else
            storeScalars(builder, target, {slot}, {type});
    }
    return loads ? slots : Slots();
}

std::optional<Slots> lowerIntrinsic(Builder& builder, const llvm::IntrinsicInst& call) {
    const auto update = [&](AtomicOperation operation) {
        return updateValue(builder, targetOf(builder, *call.getOperand(0), {}), operation,
                           *call.getOperand(1));
    };
    switch (call.getIntrinsicID()) {
    case id::amdgcn_flat_atomic_fmin_num:
    case id::amdgcn_global_atomic_fmin_num: return update(llvm::AtomicRMWInst::FMin);
    case id::amdgcn_flat_atomic_fmax_num:
    case id::amdgcn_global_atomic_fmax_num: return update(llvm::AtomicRMWInst::FMax);
    default: break;
    }
    const auto* bytes = llvm::dyn_cast<llvm::MemIntrinsic>(&call);
    if (!bytes)
        return lowerMasked(builder, call);
    lowerCopy(builder, *bytes);
    return Slots();
}

} // namespace

void copyBytes(Builder& builder, Slot to, unsigned toSpace, Slot from, unsigned fromSpace, Slot count) {
    builder.append(
        {.run = runCopy,
         .a = to,
         .b = from,
         .c = count,
         .immediate = std::bit_cast<Word>(
             Copy{static_cast<std::uint8_t>(toSpace), static_cast<std::uint8_t>(fromSpace), false, false})});
}

std::optional<Slots> lowerMemory(Builder& builder, const llvm::Instruction& instruction) {
    if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction))
        return lowerOrdered(builder, *load, load->getOrdering(), [&](const Target& target) {
            return loadValue(builder, target, *load->getType());
        });
    if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction))
        return lowerOrdered(builder, *store, store->getOrdering(), [&](const Target& target) {
            storeValue(builder, target, *store->getValueOperand());
            return Slots();
        });
    if (const auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(&instruction))
        return lowerOrdered(builder, *update, update->getOrdering(), [&](const Target& target) {
            return updateValue(builder, target, update->getOperation(), *update->getValOperand());
        });
    if (const auto* exchange = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(&instruction))
        return lowerOrdered(builder, *exchange, exchange->getMergedOrdering(), [&](const Target& target) {
            const llvm::Value* expected = exchange->getCompareOperand();
            Slots slots =
                updateValue(builder, target, compareAndSwap, *exchange->getNewValOperand(), expected);
            slots.push_back(builder.emit({.run = lanewise([](In x) { return x.a == x.b; }),
                                          .a = slots.front(),
                                          .b = builder.slotOf(expected),
                                          .resultBits = 1}));
            return slots;
        });
    if (const auto* fence = llvm::dyn_cast<llvm::FenceInst>(&instruction)) {
        lowerFence(builder, *fence, llvm::isReleaseOrStronger(fence->getOrdering()),
                   llvm::isAcquireOrStronger(fence->getOrdering()));
        return Slots();
    }
    const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    return call ? lowerIntrinsic(builder, *call) : std::nullopt;
}

} // namespace lanescope::exec::ir
