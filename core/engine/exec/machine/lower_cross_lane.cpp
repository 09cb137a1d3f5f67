// Instructions in which a lane reads another.
#include "core/engine/exec/lane_patterns.h"
#include "core/engine/exec/machine/builder.h"

namespace lanescope::exec::machine {
namespace {

using llvm::StringRef;

struct Gather {
    bool readsInactive = false;
    bool readsZero = true; ///< From a lane that is off or out of range. Otherwise the lane is left out.
};

/// `sourceOf` takes the wave and a lane.
template <typename SourceOf>
Ref gather(Builder& builder, Ref from, Gather rules, SourceOf sourceOf, LaneMask written = allLanes) {
    const Ref result = builder.temporary();
    builder.act([=](Wave& wave, Location) {
        LaneWords words{};
        const LaneMask lanes = lanesWhere(wave.exec & written, [&](int lane) {
            const int source = sourceOf(wave, lane);
            const bool isThere = source != none && (rules.readsInactive || hasLane(wave.exec, source));
            words[lane] = isThere ? wave.read(from, source) : 0;
            return isThere || rules.readsZero;
        });
        wave.write(result, words.data());
        wave.exec = lanes;
    });
    builder.restoreExecAfterwards();
    return result;
}

void lowerLaneAccess(Builder& builder, const Instruction& instruction) {
    const StringRef name = instruction.name;
    const Ref value = builder.read(instruction[1]);
    if (name == "v_readfirstlane_b32") {
        builder.emit([](Wave& wave, const Op& op) { wave.write(op.result, wave.read(op.sources[0])); },
                     builder.destination(instruction[0]), {value});
        return;
    }
    const Ref lane = builder.read(instruction[2]);
    if (name == "v_readlane_b32" || name == "si_restore_s32_from_vgpr") {
        builder.emit(
            [](Wave& wave, const Op& op) {
                wave.write(op.result, wave.read(op.sources[0], static_cast<int>(wave.read(op.sources[1]) %
                                                                                wave.launch().waveSize)));
            },
            builder.destination(instruction[0]), {value, lane});
        return;
    }
    if (instruction.operands.size() > 3 && instruction[3].slot != instruction[0].slot)
        builder.copy(instruction[0], instruction[3]);
    builder.emit(
        [](Wave& wave, const Op& op) {
            wave[op.result.slot].lanesToChange()[wave.read(op.sources[1]) % wave.launch().waveSize] =
                wave.read(op.sources[0]);
        },
        builder.destination(instruction[0]), {value, lane});
}

void lowerPermlane(Builder& builder, const Instruction& instruction) {
    const StringRef name = instruction.name;
    const Ref value = builder.read(instruction[1]);
    if (name == "v_permlane64_b32")
        return builder.write(instruction[0], gather(builder, value, {true}, [](const Wave& wave, int lane) {
                                 return (lane ^ 32) % wave.launch().waveSize;
                             }));
    const bool isByLane = name.contains("_var_");
    const Ref low = builder.read(instruction[2]);
    const Ref high = isByLane ? Ref() : builder.read(instruction[3]);
    builder.copyTied(instruction);
    builder.write(instruction[0],
                  gather(builder, value, {instruction.bit("op_sel", 0), instruction.bit("op_sel", 1)},
                         [=, crossesRows = name.contains("x16")](const Wave& wave, int lane) {
                             const Word selectors = isByLane ? wave.read(low, lane) % 16 * 0x1111111111111111
                                                             : wave.read(low) | wave.read(high) << 32;
                             return permlane16Source(selectors, lane, crossesRows);
                         }));
}

void lowerLdsPermute(Builder& builder, const Instruction& instruction) {
    const Word offset = instruction.field("offset");
    if (instruction.name == "ds_swizzle_b32")
        return builder.write(instruction[0],
                             gather(builder, builder.read(instruction[1]), {},
                                    [offset](const Wave&, int lane) { return swizzleSource(offset, lane); }));
    const Ref address = builder.read(instruction[1]);
    const Ref value = builder.read(instruction[2]);
    const bool inHalves = builder.subtarget.generation == 10 || builder.subtarget.generation == 11;
    const auto named = [=](const Wave& wave, int lane) {
        return permuteLane(wave.read(address, lane) + offset, lane, wave.launch().waveSize, inHalves);
    };
    if (instruction.name != "ds_permute_b32")
        return builder.write(instruction[0],
                             gather(builder, value, {instruction.name.contains("_fi_")}, named));
    builder.write(instruction[0], gather(builder, value, {}, [named](const Wave& wave, int lane) {
                      const LaneMask senders =
                          lanesWhere(wave.exec, [&](int other) { return named(wave, other) == lane; });
                      return static_cast<int>(std::bit_width(senders)) - 1;
                  }));
}

void lowerCountBelow(Builder& builder, const Instruction& instruction) {
    const std::array<Ref, 4> sources{builder.read(instruction[1]), builder.read(instruction[2])};
    builder.emit(
        [](Wave& wave, const Op& op) {
            LaneWords counts{};
            forLanes(wave.exec, [&](int lane) {
                counts[lane] =
                    (std::popcount(wave.read(op.sources[0], lane) << op.immediate & firstLanes(lane)) +
                     wave.read(op.sources[1], lane)) &
                    maskOfWidth(32);
            });
            wave.write(op.result, counts.data());
        },
        builder.destination(instruction[0]), sources, instruction.name.contains("_hi_") ? 32 : 0);
}

} // namespace

Ref readThroughDpp(Builder& builder, const Instruction& instruction, Ref source) {
    const bool readsInactive = instruction.field("fi") != 0;
    if (const auto selectors = instruction.find("dpp8"))
        return gather(builder, source, {readsInactive},
                      [all = *selectors](const Wave&, int lane) { return dpp8Source(all, lane); });
    const DppControl control{static_cast<std::uint32_t>(instruction.field("dpp_ctrl")),
                             static_cast<std::uint16_t>(instruction.field("row_mask")),
                             static_cast<std::uint8_t>(instruction.field("bank_mask")),
                             instruction.field("bound_ctrl") != 0};
    if (!control.isValid())
        throw Unsupported(instruction.opcode + " with this pattern");
    return gather(
        builder, source, {readsInactive, control.readsZero},
        [control](const Wave& wave, int lane) { return control.sourceOf(lane, wave.launch().waveSize); },
        lanesWhere(allLanes, [&](int lane) { return control.writes(lane); }));
}

bool lowerCrossLane(Builder& builder, const Instruction& instruction) {
    const StringRef name = instruction.name;
    if (llvm::is_contained({"v_readfirstlane_b32", "v_readlane_b32", "v_writelane_b32",
                            "si_spill_s32_to_vgpr", "si_restore_s32_from_vgpr"},
                           name))
        lowerLaneAccess(builder, instruction);
    else if (name.starts_with("v_permlane") && !name.contains("swap"))
        lowerPermlane(builder, instruction);
    else if (name.starts_with("ds_") && (name.contains("permute") || name.contains("swizzle")))
        lowerLdsPermute(builder, instruction);
    else if (name.starts_with("v_mbcnt_"))
        lowerCountBelow(builder, instruction);
    else
        return false;
    return true;
}

} // namespace lanescope::exec::machine
