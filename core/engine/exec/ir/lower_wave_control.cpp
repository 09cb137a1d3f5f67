// The intrinsics that act on the wave as a whole: barriers, and the ways in which lanes end early.
#include "core/engine/exec/ir/builder.h"
#include "core/engine/llvm/newer_intrinsics.h"

#include <llvm/Demangle/Demangle.h>

namespace lanescope::exec::ir {
namespace {

namespace id = llvm::Intrinsic;

void runBarrier(Wave& wave, const Op& op) {
    wave.synchronize({static_cast<Synchronization::Kind>(op.immediate), wave.at(op)});
}

/// Ends the lanes whose `op.a` is false, or with `op.immediate` set makes helpers of them. The outside sees
/// that.
void runKill(Wave& wave, const Op& op) {
    wave.requireDefinite(wave.taint(op.a), wave.at(op), "is killed by");
    const LaneMask lanes = wave.exec & ~wave.trueLanes(op.a);
    const LaneMask live = lanes & ~wave.helpers;
    forLanes(live, [&](int lane) {
        wave.record(Event::Kind::Call, lane, wave.at(op)).callee = "@llvm.amdgcn.kill";
    });
    wave.noteResult(wave.at(op), 0, {}, live);
    if (op.immediate != 0)
        wave.helpers |= lanes;
    else
        wave.retire(lanes);
}

/// OpenCL asks the device libraries for its barriers, and is often compiled without those.
bool isLibraryBarrier(const llvm::Function& callee) {
    const std::string name = callee.isIntrinsic() ? "" : llvm::demangle(callee.getName());
    return name.starts_with("barrier(") || name.starts_with("work_group_barrier(");
}

/// From gfx12 on there are named barriers too.
bool isOfWorkgroup(const llvm::CallBase& call) {
    return llvm::cast<llvm::ConstantInt>(call.getArgOperand(0))->isMinusOne();
}

} // namespace

std::optional<Slots> lowerWaveControl(Builder& builder, const llvm::CallBase& call) {
    const auto barrier = [&](Synchronization::Kind kind) {
        // Passes change one kind into another, and split them.
        builder.noteConvergent("barrier");
        builder.append({.run = runBarrier, .immediate = static_cast<Word>(kind)});
        return Slots();
    };
    const auto run = [&](Handler handler, Slot a = zeroSlot, Word control = 0) {
        builder.append({.run = handler, .a = a, .immediate = control});
        return Slots();
    };
    if (isLibraryBarrier(*call.getCalledFunction()))
        return barrier(Synchronization::Kind::Barrier);
    switch (const id::ID intrinsic = call.getIntrinsicID()) {
    case id::amdgcn_s_barrier: return barrier(Synchronization::Kind::Barrier);
    case id::amdgcn_wave_barrier: return barrier(Synchronization::Kind::WaveBarrier);
    case id::amdgcn_s_barrier_signal: return isOfWorkgroup(call) ? std::optional(Slots()) : std::nullopt;
    case id::amdgcn_s_barrier_wait:
        return isOfWorkgroup(call) ? std::optional(barrier(Synchronization::Kind::Barrier)) : std::nullopt;
    case id::amdgcn_kill:
    case id::amdgcn_wqm_demote:
        builder.markAsResult();
        return run(runKill, builder.slotOf(call.getArgOperand(0)), intrinsic == id::amdgcn_wqm_demote);
    case id::amdgcn_ps_live:
    case id::amdgcn_live_mask:
        return Slots{builder.emit({.run = perLane([](Wave& wave, const Op& op, int lane) {
                                       return hasLane(wave.alive & ~(wave.helpers & op.immediate), lane);
                                   }),
                                   .resultBits = 1,
                                   .immediate = intrinsic == id::amdgcn_live_mask ? allLanes : 0})};
    case id::amdgcn_init_exec:
        return run([](Wave& wave, const Op& op) { wave.retire(~op.immediate); }, zeroSlot,
                   immediate(call, 0));
    case id::amdgcn_init_exec_from_input:
        return run(
            [](Wave& wave, const Op& op) {
                wave.retire(~firstLanes(
                    static_cast<int>(wave[op.a][firstLane(wave.exec)] >> op.immediate % 32 & 0x7f)));
            },
            builder.slotOf(call.getArgOperand(0)), immediate(call, 1));
    case id::amdgcn_endpgm: return run([](Wave& wave, const Op&) { wave.retire(wave.exec); });
    case id::amdgcn_unreachable:
        return run(
            [](Wave& wave, const Op& op) { wave.fault(wave.at(op), wave.exec, "reaches 'unreachable'"); });
    case id::trap:
    case id::ubsantrap:
        return run([](Wave& wave, const Op& op) { wave.fault(wave.at(op), wave.exec, "traps"); });
    // These only order or delay instructions, or move data between caches.
    case id::amdgcn_s_sleep:
    case id::amdgcn_s_sleep_var:
    case id::amdgcn_s_nop:
    case id::amdgcn_s_waitcnt:
    case id::amdgcn_s_wait_bvhcnt:
    case id::amdgcn_s_wait_dscnt:
    case id::amdgcn_s_wait_expcnt:
    case id::amdgcn_s_wait_kmcnt:
    case id::amdgcn_s_wait_loadcnt:
    case id::amdgcn_s_wait_samplecnt:
    case id::amdgcn_s_wait_storecnt:
    case id::amdgcn_s_setprio:
    case id::amdgcn_s_prefetch_data:
    case id::amdgcn_s_buffer_prefetch_data:
    case id::amdgcn_flat_prefetch:
    case id::amdgcn_global_prefetch:
    case id::amdgcn_sched_barrier:
    case id::amdgcn_sched_group_barrier:
    case id::amdgcn_iglp_opt: return Slots();
    default: return std::nullopt;
    }
}

} // namespace lanescope::exec::ir
