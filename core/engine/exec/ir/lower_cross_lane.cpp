// The intrinsics that reach across lanes.
#include "core/engine/exec/ir/builder.h"
#include "core/engine/exec/lane_patterns.h"
#include "core/engine/llvm/newer_intrinsics.h"

namespace lanescope::exec::ir {
namespace {

namespace id = llvm::Intrinsic;

/// That of a result which depends on the other lanes, where LLVM does not say which those are.
Taint taintOfActiveLanes(const Wave& wave, const Op& op) {
    return wave.openIn(
        wave.convergenceIsUndefined(op.instruction) && !std::has_single_bit(wave.alive) ? allLanes : 0);
}

/// Where a lane gets its value.
struct Source {
    enum class Otherwise : std::uint8_t { Poison, Old, Zero, ZeroIsPoison };
    int lane;            ///< `none` for no lane.
    Otherwise otherwise; ///< If there is no lane, or it is off.
};

/// The handler in which each lane reads `op.a` in the lane that `Choose` names, given the lane's `op.b`.
/// `op.c` is its old value.
template <typename Choose>
Handler gather(Choose) {
    return [](Wave& wave, const Op& op) {
        const Taint data = wave.taint(op.a).inherited();
        Taint taint = wave.taint(op.b) | taintOfActiveLanes(wave, op);
        forLanes(wave.exec, [&](int lane) {
            const auto [source, otherwise] = Choose()(wave, op, wave[op.b][lane], lane);
            Word& result = wave[op.result][lane] = 0;
            if (source != none && hasLane(wave.exec, source)) {
                result = wave[op.a][source];
                taint |= data.spread(laneBit(source), laneBit(lane));
            } else if (otherwise == Source::Otherwise::Old) {
                result = wave[op.c][lane];
                taint |= wave.taint(op.c) & laneBit(lane);
            } else if (otherwise == Source::Otherwise::ZeroIsPoison) {
                taint |= wave.openIn(laneBit(lane));
            } else if (otherwise == Source::Otherwise::Poison) {
                taint.poison |= laneBit(lane);
            }
        });
        wave.define(op.result, taint);
    };
}

void fill(Wave& wave, const Op& op, Word word, LaneMask sources) {
    fillLanes(wave[op.result], word, wave.exec);
    wave.define(op.result, wave.taint(op.a).spread(sources) | taintOfActiveLanes(wave, op));
}

void runBallot(Wave& wave, const Op& op) {
    fill(wave, op, wave.trueLanes(op.a) & maskOfWidth(op.resultBits), wave.exec);
}

/// The first lane's `op.a`. LLVM leaves open what happens if the others have another.
void runAsUniform(Wave& wave, const Op& op) {
    const Word first = wave[op.a][firstLane(wave.exec)];
    fill(wave, op, first, wave.exec);
    wave.taint(op.result) |= wave.openIn(lanesUnlike(wave[op.a], first, wave.exec) != 0 ? wave.exec : 0);
}

/// `op.immediate` says whether each 32 lanes keep to themselves.
void runPermute(Wave& wave, const Op& op) {
    fill(wave, op, 0, wave.exec);
    wave.taint(op.result) |= wave.taint(op.b).inherited().spread(wave.exec, wave.exec);
    forLanes(wave.exec, [&](int lane) {
        if (const int target = permuteLane(wave[op.b][lane], lane, wave.launch().waveSize, op.immediate != 0);
            hasLane(wave.exec, target))
            wave[op.result][target] = wave[op.a][lane];
    });
}

template <typename Combine>
Handler reduction(Combine, bool startsFromZero = false) {
    const auto run = []<bool FromZero>(Wave& wave, const Op& op) {
        std::optional<Word> total = FromZero ? std::optional<Word>(0) : std::nullopt;
        forLanes(wave.exec, [&](int lane) {
            total =
                total ? Word(Combine()(In{*total, wave[op.a][lane], 0, op.resultBits})) : wave[op.a][lane];
        });
        fill(wave, op, total.value_or(0) & maskOfWidth(op.resultBits), wave.exec);
    };
    using Run = decltype(run);
    if (startsFromZero)
        return [](Wave& wave, const Op& op) { Run().template operator()<true>(wave, op); };
    return [](Wave& wave, const Op& op) { Run().template operator()<false>(wave, op); };
}

template <typename Combine>
Handler realReduction(Combine, bool startsFromZero = false) {
    return reduction(
        [](In x) {
            const Scalar type{Scalar::Kind::Ieee, static_cast<std::uint8_t>(x.bits)};
            return fromDouble(Combine()(toDouble(x.a, type), toDouble(x.b, type)), type);
        },
        startsFromZero);
}

Handler handlerOfReduction(id::ID intrinsic) {
    switch (intrinsic) {
    case id::amdgcn_wave_reduce_add: return reduction([](In x) { return x.a + x.b; });
    case id::amdgcn_wave_reduce_sub: return reduction([](In x) { return x.a - x.b; }, true);
    case id::amdgcn_wave_reduce_and: return reduction([](In x) { return x.a & x.b; });
    case id::amdgcn_wave_reduce_or: return reduction([](In x) { return x.a | x.b; });
    case id::amdgcn_wave_reduce_xor: return reduction([](In x) { return x.a ^ x.b; });
    case id::amdgcn_wave_reduce_umin: return reduction([](In x) { return std::min(x.a, x.b); });
    case id::amdgcn_wave_reduce_umax: return reduction([](In x) { return std::max(x.a, x.b); });
    case id::amdgcn_wave_reduce_min: return reduction([](In x) { return std::min(x.sa(), x.sb()); });
    case id::amdgcn_wave_reduce_max: return reduction([](In x) { return std::max(x.sa(), x.sb()); });
    case id::amdgcn_wave_reduce_fadd: return realReduction(std::plus());
    case id::amdgcn_wave_reduce_fsub: return realReduction(std::minus(), true);
    case id::amdgcn_wave_reduce_fmin: return realReduction([](double a, double b) { return lesser(a, b); });
    case id::amdgcn_wave_reduce_fmax: return realReduction([](double a, double b) { return greater(a, b); });
    default: return nullptr;
    }
}

enum PermlaneFlag : std::uint8_t { CrossesRows = 1, FetchesInactive = 2, ReadsZero = 4, HasOwnSelector = 8 };

Source permlaneSource(const Op& op, Word selectors, int lane) {
    const Word all = (op.immediate & HasOwnSelector) != 0 ? (selectors & 15) * 0x1111111111111111 : selectors;
    const int source = permlane16Source(all, lane, (op.immediate & CrossesRows) != 0);
    if ((op.immediate & FetchesInactive) != 0)
        return {source, Source::Otherwise::Poison};
    return {source, (op.immediate & ReadsZero) != 0 ? Source::Otherwise::Zero : Source::Otherwise::Old};
}

Source dppSource(const Wave& wave, const Op& op, int lane) {
    const DppControl control = std::bit_cast<DppControl>(op.immediate);
    if (!control.writes(lane))
        return {none, Source::Otherwise::Old};
    return {control.sourceOf(lane, wave.launch().waveSize),
            control.readsZero ? Source::Otherwise::Zero : Source::Otherwise::Old};
}

class CrossLane {
public:
    CrossLane(Builder& builder, const llvm::CallBase& call) : builder_(builder), call_(call) {}

    std::optional<Slots> lower() {
        const id::ID intrinsic = call_.getIntrinsicID();
        if (const Handler run = handlerOfReduction(intrinsic))
            return forScalars(0, run);
        if (auto slots = lowerVote(intrinsic))
            return slots;
        if (auto slots = lowerRowMove(intrinsic))
            return slots;
        return lowerMove(intrinsic);
    }

private:
    using Otherwise = Source::Otherwise;

    Slot operand(unsigned index) { return builder_.slotOf(call_.getArgOperand(index)); }
    Slot uniform(unsigned index) { return builder_.emit({.run = runAsUniform, .a = operand(index)}); }
    std::uint8_t resultBits() { return builder_.typesOf(&call_).front().bits; }

    Slots forScalars(unsigned data, Handler run, Slot selector = zeroSlot, Word control = 0, int old = none) {
        Slots slots = builder_.slotsOf(call_.getArgOperand(data));
        const Slots olds =
            old == none ? Slots(slots.size(), builder_.poison()) : builder_.slotsOf(call_.getArgOperand(old));
        for (const auto [slot, own] : llvm::zip(slots, olds))
            slot = builder_.emit({.run = run,
                                  .a = slot,
                                  .b = selector,
                                  .c = own,
                                  .resultBits = resultBits(),
                                  .immediate = control});
        return slots;
    }

    Slots ballot(Slot condition) {
        return {builder_.emit({.run = runBallot, .a = condition, .resultBits = resultBits()})};
    }

    std::optional<Slots> lowerRegisterRead() {
        const auto* node =
            llvm::cast<llvm::MDNode>(llvm::cast<llvm::MetadataAsValue>(call_.getOperand(0))->getMetadata());
        const llvm::StringRef name = llvm::cast<llvm::MDString>(node->getOperand(0))->getString();
        if (name == "exec_hi")
            return Slots{
                builder_.emit({.run = [](Wave& wave, const Op& op) { fill(wave, op, wave.exec >> 32, 0); }})};
        return name == "exec" || name == "exec_lo" ? std::optional(ballot(builder_.constant(1)))
                                                   : std::nullopt;
    }

    std::optional<Slots> lowerVote(id::ID intrinsic) {
        switch (intrinsic) {
        case id::amdgcn_ballot: return ballot(operand(0));
        case id::amdgcn_icmp:
        case id::amdgcn_fcmp:
            return ballot(lowerElement(builder_, {call_,
                                                  call_.getOpcode(),
                                                  intrinsic,
                                                  {operand(0), operand(1), operand(2)},
                                                  builder_.typesOf(call_.getOperand(0)).front(),
                                                  {.bits = 1},
                                                  0})
                              .value_or(builder_.poison()));
        case id::read_register:
        case id::read_volatile_register: return lowerRegisterRead();
        case id::amdgcn_wqm_vote:
            return forScalars(0, [](Wave& wave, const Op& op) {
                fill(wave, op, 0, wave.exec);
                fillLanes(wave[op.result], 1, wholeQuads(wave.trueLanes(op.a)) & wave.exec);
            });
        case id::amdgcn_inverse_ballot:
            return forScalars(
                0, perLane([](Wave& wave, const Op& op, int lane) { return wave[op.a][lane] >> lane; }));
        case id::amdgcn_mbcnt_lo:
        case id::amdgcn_mbcnt_hi:
            return forScalars(0, perLane([](Wave& wave, const Op& op, int lane) {
                                  return wave[op.b][lane] +
                                         std::popcount(wave[op.a][lane] << op.immediate & firstLanes(lane));
                              }),
                              operand(1), intrinsic == id::amdgcn_mbcnt_hi ? 32 : 0);
        default: return std::nullopt;
        }
    }

    std::optional<Slots> lowerDpp(unsigned data, int old) {
        const DppControl control{static_cast<std::uint32_t>(immediate(call_, data + 1)),
                                 static_cast<std::uint16_t>(immediate(call_, data + 2)),
                                 static_cast<std::uint8_t>(immediate(call_, data + 3)),
                                 immediate(call_, data + 4) != 0};
        if (!control.isValid())
            return std::nullopt;
        return forScalars(
            data, gather([](Wave& wave, const Op& op, Word, int lane) { return dppSource(wave, op, lane); }),
            zeroSlot, std::bit_cast<Word>(control), old);
    }

    Slots lowerPermlane(bool crossesRows, bool hasOwnSelector) {
        const unsigned flags = hasOwnSelector ? 3 : 4;
        const Slot selectors = hasOwnSelector
                                   ? operand(2)
                                   : builder_.emit({lanewise([](In x) { return x.a | x.b << 32; }), zeroSlot,
                                                    uniform(2), uniform(3), zeroSlot, 32, 64});
        return forScalars(1, gather([](Wave&, const Op& op, Word word, int lane) {
                              return permlaneSource(op, word, lane);
                          }),
                          selectors,
                          crossesRows * CrossesRows | immediate(call_, flags) * FetchesInactive |
                              immediate(call_, flags + 1) * ReadsZero | hasOwnSelector * HasOwnSelector,
                          0);
    }

    /// The first operand's upper rows change places with the second's lower ones.
    Slots lowerSwap(Word distance) {
        const Word readsZero = immediate(call_, 3) != 0 && immediate(call_, 2) == 0 ? 1 : 0;
        const Handler run = gather([](Wave&, const Op& op, Word step, int lane) {
            if (((lane & step) != 0) != ((op.immediate & 2) != 0))
                return Source{none, Otherwise::Old};
            return Source{lane ^ static_cast<int>(step),
                          (op.immediate & 1) != 0 ? Otherwise::Zero : Otherwise::Poison};
        });
        return {forScalars(1, run, builder_.constant(distance), readsZero | 2, 0).front(),
                forScalars(0, run, builder_.constant(distance), readsZero, 1).front()};
    }

    std::optional<Slots> lowerRowMove(id::ID intrinsic) {
        switch (intrinsic) {
        case id::amdgcn_update_dpp: return lowerDpp(1, 0);
        case id::amdgcn_mov_dpp: return lowerDpp(0, none);
        case id::amdgcn_mov_dpp8:
            return forScalars(0, gather([](Wave&, const Op&, Word selectors, int lane) {
                                  return Source{dpp8Source(selectors, lane), Otherwise::ZeroIsPoison};
                              }),
                              operand(1));
        case id::amdgcn_permlane16: return lowerPermlane(false, false);
        case id::amdgcn_permlanex16: return lowerPermlane(true, false);
        case id::amdgcn_permlane16_var: return lowerPermlane(false, true);
        case id::amdgcn_permlanex16_var: return lowerPermlane(true, true);
        case id::amdgcn_permlane16_swap: return lowerSwap(16);
        case id::amdgcn_permlane32_swap: return lowerSwap(32);
        case id::amdgcn_permlane64:
            return forScalars(0, gather([](Wave& wave, const Op&, Word, int lane) {
                                  return Source{(lane ^ 32) % wave.launch().waveSize, Otherwise::Poison};
                              }));
        case id::amdgcn_ds_swizzle:
            return forScalars(0, gather([](Wave&, const Op&, Word pattern, int lane) {
                                  return Source{swizzleSource(pattern & 0xffff, lane),
                                                Otherwise::ZeroIsPoison};
                              }),
                              operand(1));
        default: return std::nullopt;
        }
    }

    bool permutesInHalves() const {
        return builder_.hasFeature("+gfx10-insts") && !builder_.hasFeature("+gfx12-insts");
    }

    Slots lowerWriteLane() {
        const Slot isMeant = builder_.emit({.run = perLane([](Wave& wave, const Op& op, int lane) {
                                                return wave[op.a][lane] % wave.launch().waveSize == lane;
                                            }),
                                            .a = operand(1),
                                            .resultBits = 1});
        Slots slots = builder_.slotsOf(call_.getOperand(2));
        for (const Slots written = builder_.slotsOf(call_.getOperand(0));
             const auto [slot, value] : llvm::zip(slots, written))
            slot = select(builder_, isMeant, value, slot);
        return slots;
    }

    std::optional<Slots> lowerMove(id::ID intrinsic) {
        const Handler byIndex = gather([](Wave& wave, const Op&, Word index, int) {
            return Source{static_cast<int>(index % wave.launch().waveSize), Otherwise::Poison};
        });
        switch (intrinsic) {
        case id::amdgcn_readfirstlane:
            return forScalars(0, [](Wave& wave, const Op& op) {
                fill(wave, op, wave[op.a][firstLane(wave.exec)], wave.exec & -wave.exec);
            });
        case id::amdgcn_readlane: return forScalars(0, byIndex, uniform(1));
        case id::amdgcn_wave_shuffle: return forScalars(0, byIndex, operand(1));
        case id::amdgcn_writelane: return lowerWriteLane();
        case id::amdgcn_ds_permute: return forScalars(1, runPermute, operand(0), permutesInHalves());
        case id::amdgcn_ds_bpermute:
        case id::amdgcn_ds_bpermute_fi_b32:
            return forScalars(1, gather([](Wave& wave, const Op& op, Word address, int lane) {
                                  return Source{
                                      permuteLane(address, lane, wave.launch().waveSize, op.immediate != 0),
                                      Otherwise::ZeroIsPoison};
                              }),
                              operand(0), permutesInHalves());
        default: return std::nullopt;
        }
    }

    Builder& builder_;
    const llvm::CallBase& call_;
};

} // namespace

std::optional<Slots> lowerCrossLane(Builder& builder, const llvm::CallBase& call) {
    auto slots = CrossLane(builder, call).lower();
    if (slots && call.isConvergent())
        builder.noteConvergent(call.getCalledFunction()->getName());
    return slots;
}

} // namespace lanescope::exec::ir
