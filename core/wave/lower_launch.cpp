// Questions about the launch: ids, sizes, and where the arguments are.
#include "core/wave/builder.h"

#include <llvm/Demangle/Demangle.h>

namespace lanescope::wave {

namespace id = llvm::Intrinsic;

std::optional<Slot> lowerLaunchQuery(Builder& builder, const llvm::CallInst& call) {
    const auto ask = [&](Handler run, Word dimension = 0) {
        return builder.emit({.run = run, .resultBits = 32, .detail = dimension});
    };
    const Handler workItem = perLane([](Wave& wave, const Op& op, int lane) {
        return wave.launch.workItemId(lane, static_cast<int>(op.detail));
    });
    const Handler workGroup =
        perLane([](Wave& wave, const Op& op, int) { return wave.launch.groupId[op.detail]; });
    switch (call.getIntrinsicID()) {
    case id::amdgcn_workitem_id_x: return ask(workItem, 0);
    case id::amdgcn_workitem_id_y: return ask(workItem, 1);
    case id::amdgcn_workitem_id_z: return ask(workItem, 2);
    case id::amdgcn_workgroup_id_x: return ask(workGroup, 0);
    case id::amdgcn_workgroup_id_y: return ask(workGroup, 1);
    case id::amdgcn_workgroup_id_z: return ask(workGroup, 2);
    case id::amdgcn_wavefrontsize:
        return ask(perLane([](Wave& wave, const Op&, int) { return wave.launch.waveSize; }));
    case id::amdgcn_wave_id:
    case id::amdgcn_dispatch_id: return zeroSlot;
    case id::amdgcn_kernarg_segment_ptr: return builder.constant(addressOf(Kernarg, Constant));
    case id::amdgcn_implicitarg_ptr: return builder.constant(addressOf(ImplicitArguments, Constant));
    case id::amdgcn_dispatch_ptr: return builder.constant(addressOf(DispatchPacket, Constant));
    case id::amdgcn_queue_ptr: return builder.constant(addressOf(Heap, Constant));
    case id::amdgcn_lds_kernel_id:
        if (const llvm::MDNode* node =
                builder.linker.functions.front()->getMetadata("llvm.amdgcn.lds.kernel.id"))
            return builder.slotOf(llvm::mdconst::extract<llvm::Constant>(node->getOperand(0)));
        throw Unsupported("local memory that only a calling kernel would lay out");
    default: return std::nullopt;
    }
}

/// OpenCL and HIP ask the device libraries for their ids, and are often compiled without those.
std::optional<Slot> lowerLibraryQuery(Builder& builder, const llvm::CallInst& call) {
    constexpr std::array<llvm::StringLiteral, 6> queries{"local_id",   "group_id",   "global_id",
                                                         "local_size", "num_groups", "global_size"};
    const std::string name = llvm::demangle(call.getCalledFunction()->getName());
    llvm::StringRef query = llvm::StringRef(name).split('(').first;
    query.consume_front("__ockl_");
    const auto* found = query.consume_front("get_") ? llvm::find(queries, query) : queries.end();
    if (found == queries.end() || call.arg_size() != 1 || !call.getType()->isIntegerTy() ||
        builder.typesOf(&call).size() != 1)
        return std::nullopt;
    const Handler ask = [](Wave& wave, const Op& op) {
        const Launch& launch = wave.launch;
        forLanes(wave.exec, [&](int lane) {
            const Word dimension = wave[op.a][lane];
            const Word id = dimension < 3 ? launch.workItemId(lane, static_cast<int>(dimension)) : 0;
            const Word group = dimension < 3 ? launch.groupId[dimension] : 0;
            const Word size = dimension < 3 ? launch.groupSize[dimension] : 1;
            wave[op.result][lane] =
                std::array{id, group, group * size + id, size, group + 1, (group + 1) * size}[op.detail];
        });
        wave.define(op.result, wave.poison(op.a));
    };
    return builder.emit({.run = ask,
                         .a = builder.slotOf(call.getOperand(0)),
                         .detail = static_cast<Word>(found - queries.begin())});
}

} // namespace lanescope::wave
