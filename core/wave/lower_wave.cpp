// The intrinsics that reach across lanes, or act on the wave as a whole.
#include "core/wave/builder.h"

namespace lanescope::wave {
namespace {

namespace id = llvm::Intrinsic;

/// The lanes for which a result that depends on the other lanes could have been different.
LaneMask arbitraryLanes(const Wave& wave, const Op& op) {
    return wave.isStrict() && wave.convergenceIsUndefined(op.site) && !std::has_single_bit(wave.launch.lanes)
               ? allLanes
               : 0;
}

/// The handler in which each lane reads `op.a` in the lane that `Source` names. A lane that is off reads as
/// 0 if `op.detail` is set, and as poison otherwise. LLVM does not promise that 0, so a strict run has none.
template <typename Source>
Handler fromLane(Source) {
    return [](Wave& wave, const Op& op) {
        LaneMask poisoned = wave.poison(op.b) | arbitraryLanes(wave, op);
        forLanes(wave.exec, [&](int lane) {
            const int source =
                static_cast<int>(Source()(wave, wave[op.b][lane], lane) % wave.launch.waveSize);
            const bool isOn = (wave.exec >> source & 1) != 0;
            wave[op.result][lane] = isOn ? wave[op.a][source] : 0;
            poisoned |= (isOn ? wave.poison(op.a) >> source & 1 : LaneMask{op.detail == 0 || wave.isStrict()})
                        << lane;
        });
        wave.define(op.result, poisoned);
    };
}

void fill(Wave& wave, const Op& op, Word word) {
    forLanes(wave.exec, [result = wave[op.result], word](int lane) { result[lane] = word; });
    wave.define(op.result, (wave.poison(op.a) & wave.exec) != 0 ? allLanes : arbitraryLanes(wave, op));
}

void runBallot(Wave& wave, const Op& op) {
    fill(wave, op, wave.trueLanes(op.a) & maskOfWidth(op.resultBits));
}

template <typename Combine>
Handler reduction(Combine) {
    return [](Wave& wave, const Op& op) {
        std::optional<Word> total;
        forLanes(wave.exec, [&](int lane) {
            total =
                total ? Word(Combine()(In{*total, wave[op.a][lane], 0, op.resultBits})) : wave[op.a][lane];
        });
        fill(wave, op, total.value_or(0) & maskOfWidth(op.resultBits));
    };
}

/// The lane that a byte address names. With `InHalves`, each 32 lanes keep to themselves.
template <bool InHalves>
Word laneAt(const Wave&, Word address, int lane) {
    return InHalves ? (lane & 32) | address / 4 % 32 : address / 4;
}

template <bool InHalves>
Handler backPermute() {
    return fromLane([](Wave& wave, Word address, int lane) { return laneAt<InHalves>(wave, address, lane); });
}

bool permutesInHalves(const Builder& builder, const llvm::CallInst& call) {
    const llvm::MCSubtargetInfo& processor = *builder.linker.machine().getSubtargetImpl(*call.getFunction());
    return processor.checkFeatures("+gfx10-insts") && !processor.checkFeatures("+gfx12-insts");
}

/// The first lane's `op.a`. LLVM leaves open what happens if the others have another.
void runAsUniform(Wave& wave, const Op& op) {
    const Word* a = wave[op.a];
    const Word first = a[std::countr_zero(wave.exec) % mostLanes];
    const bool varies =
        wave.isStrict() && lanesWhere(wave.exec, [&](int lane) { return a[lane] != first; }) != 0;
    fill(wave, op, first);
    wave.poison(op.result) |= varies ? wave.exec : 0;
}

template <bool InHalves>
void runPermute(Wave& wave, const Op& op) {
    forLanes(wave.exec, [&](int lane) { wave[op.result][lane] = 0; });
    forLanes(wave.exec, [&](int lane) {
        if (const Word target = laneAt<InHalves>(wave, wave[op.b][lane], lane) % wave.launch.waveSize;
            (wave.exec >> target & 1) != 0)
            wave[op.result][target] = wave[op.a][lane];
    });
    wave.define(op.result, ((wave.poison(op.a) | wave.poison(op.b)) & wave.exec) != 0
                               ? allLanes
                               : arbitraryLanes(wave, op));
}

Word swizzled(const Wave&, Word pattern, int lane) {
    if ((pattern & 0x8000) != 0) // within each four lanes
        return (lane & ~3) | (pattern >> 2 * (lane & 3) & 3);
    return (lane & 32) | ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31);
}

void runBarrier(Wave& wave, const Op& op) {
    if (wave.exec == wave.launch.lanes && !wave.convergenceIsUndefined(op.site))
        wave.raceDetector.barrier();
}

Handler handlerOfReduction(id::ID intrinsic) {
    switch (intrinsic) {
    case id::amdgcn_wave_reduce_add: return reduction([](In x) { return x.a + x.b; });
    case id::amdgcn_wave_reduce_and: return reduction([](In x) { return x.a & x.b; });
    case id::amdgcn_wave_reduce_or: return reduction([](In x) { return x.a | x.b; });
    case id::amdgcn_wave_reduce_xor: return reduction([](In x) { return x.a ^ x.b; });
    case id::amdgcn_wave_reduce_umin: return reduction([](In x) { return std::min(x.a, x.b); });
    case id::amdgcn_wave_reduce_umax: return reduction([](In x) { return std::max(x.a, x.b); });
    case id::amdgcn_wave_reduce_min: return reduction([](In x) { return std::min(x.sa(), x.sb()); });
    case id::amdgcn_wave_reduce_max: return reduction([](In x) { return std::max(x.sa(), x.sb()); });
    default: return nullptr;
    }
}

std::optional<Slots> lowerCrossLane(Builder& builder, const llvm::CallInst& call) {
    const auto operand = [&](unsigned index) { return builder.slotOf(call.getOperand(index)); };
    const std::uint8_t bits = builder.typesOf(&call).empty() ? 0 : builder.typesOf(&call).front().bits;
    const auto forScalars = [&](unsigned data, Handler run, Slot b = zeroSlot, Word offIsZero = 0) {
        Slots slots = builder.slotsOf(call.getOperand(data));
        for (Slot& slot : slots)
            slot = builder.emit({.run = run, .a = slot, .b = b, .resultBits = bits, .detail = offIsZero});
        return slots;
    };
    const auto ballot = [&](Slot condition) {
        return Slots{builder.emit({.run = runBallot, .a = condition, .resultBits = bits})};
    };
    switch (const id::ID intrinsic = call.getIntrinsicID()) {
    case id::amdgcn_ballot: return ballot(operand(0));
    case id::amdgcn_icmp:
    case id::amdgcn_fcmp: {
        const Element element{call,
                              call.getOpcode(),
                              intrinsic,
                              {operand(0), operand(1), operand(2)},
                              builder.typesOf(call.getOperand(0)).front(),
                              {.bits = 1},
                              0};
        const auto condition =
            intrinsic == id::amdgcn_icmp ? lowerInteger(builder, element) : lowerReal(builder, element);
        return ballot(condition.value_or(builder.poison()));
    }
    case id::read_register: {
        const auto* node =
            llvm::cast<llvm::MDNode>(llvm::cast<llvm::MetadataAsValue>(call.getOperand(0))->getMetadata());
        const llvm::StringRef name = llvm::cast<llvm::MDString>(node->getOperand(0))->getString();
        if (name == "exec_hi")
            return Slots{
                builder.emit({.run = [](Wave& wave, const Op& op) { fill(wave, op, wave.exec >> 32); }})};
        return name == "exec" || name == "exec_lo" ? std::optional(ballot(builder.constant(1)))
                                                   : std::nullopt;
    }
    case id::amdgcn_readfirstlane:
        return forScalars(0, fromLane([](Wave& wave, Word, int) { return std::countr_zero(wave.exec); }));
    case id::amdgcn_readlane:
        return forScalars(0, fromLane([](Wave&, Word index, int) { return index; }),
                          builder.emit({.run = runAsUniform, .a = operand(1)}));
    case id::amdgcn_ds_bpermute:
        return forScalars(1, permutesInHalves(builder, call) ? backPermute<true>() : backPermute<false>(),
                          operand(0), 1);
    case id::amdgcn_ds_permute:
        return forScalars(1, permutesInHalves(builder, call) ? runPermute<true> : runPermute<false>,
                          operand(0));
    case id::amdgcn_ds_swizzle:
        if (llvm::cast<llvm::ConstantInt>(call.getOperand(1))->uge(0xc000)) // the rotate and FFT modes
            return std::nullopt;
        return forScalars(
            0, fromLane([](Wave& wave, Word pattern, int lane) { return swizzled(wave, pattern, lane); }),
            operand(1), 1);
    case id::amdgcn_permlane64:
        return forScalars(0, fromLane([](Wave&, Word, int lane) { return lane ^ 32; }));
    case id::amdgcn_writelane: {
        const Slot isMeant = builder.emit({.run = perLane([](Wave& wave, const Op& op, int lane) {
                                               return wave[op.a][lane] % wave.launch.waveSize == lane;
                                           }),
                                           .a = operand(1),
                                           .resultBits = 1});
        Slots slots = builder.slotsOf(call.getOperand(2));
        for (const Slots written = builder.slotsOf(call.getOperand(0));
             const auto [slot, value] : llvm::zip(slots, written))
            slot = select(builder, isMeant, value, slot);
        return slots;
    }
    case id::amdgcn_inverse_ballot:
        return forScalars(
            0, perLane([](Wave& wave, const Op& op, int lane) { return wave[op.a][lane] >> lane; }));
    case id::amdgcn_mbcnt_lo:
    case id::amdgcn_mbcnt_hi:
        return forScalars(0, perLane([](Wave& wave, const Op& op, int lane) {
                              return wave[op.b][lane] +
                                     std::popcount(wave[op.a][lane] << op.detail & firstLanes(lane));
                          }),
                          operand(1), intrinsic == id::amdgcn_mbcnt_hi ? 32 : 0);
    case id::amdgcn_s_barrier:
    case id::amdgcn_s_barrier_wait:
    case id::amdgcn_wave_barrier: builder.append({runBarrier}); return Slots();
    case id::amdgcn_s_barrier_signal: return Slots();
    default:
        const Handler run = handlerOfReduction(intrinsic);
        return run ? std::optional(forScalars(0, run)) : std::nullopt;
    }
}

} // namespace

std::optional<Slots> lowerWaveIntrinsic(Builder& builder, const llvm::Instruction& instruction) {
    if (!llvm::isa<llvm::IntrinsicInst>(instruction))
        return std::nullopt;
    const auto& call = llvm::cast<llvm::CallInst>(instruction);
    if (auto slots = lowerMaskOperation(builder, call))
        return slots;
    if (const auto slot = lowerLaunchQuery(builder, call))
        return Slots{*slot};
    switch (call.getIntrinsicID()) {
    case id::amdgcn_unreachable:
    case id::trap:
        builder.append({.run =
                            [](Wave& wave, const Op& op) {
                                if (wave.exec != 0)
                                    wave.stop(Ending::Undefined, op.site, wave.exec,
                                              op.detail != 0 ? "traps" : "reaches 'unreachable'");
                            },
                        .detail = call.getIntrinsicID() == id::trap});
        return Slots();
    // These only order or delay instructions.
    case id::amdgcn_s_sleep:
    case id::amdgcn_s_nop:
    case id::amdgcn_s_waitcnt:
    case id::amdgcn_s_setprio:
    case id::amdgcn_sched_barrier:
    case id::amdgcn_sched_group_barrier:
    case id::amdgcn_iglp_opt: return Slots();
    default: break;
    }
    auto slots = lowerCrossLane(builder, call);
    if (slots && call.isConvergent())
        builder.noteMeeting(call.getCalledFunction()->getName());
    return slots;
}

} // namespace lanescope::wave
