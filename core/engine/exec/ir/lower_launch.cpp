// Questions about the launch: ids, sizes, and where the arguments are.
#include "core/engine/exec/ir/builder.h"
#include "core/engine/exec/ir/launch_queries.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Demangle/Demangle.h>

namespace lanescope::exec::ir {
namespace {

namespace id = llvm::Intrinsic;

/// `op.a` is the dimension, and `op.immediate` the query.
void runLibraryQuery(Wave& wave, const Op& op) {
    forLanes(wave.exec, [&](int lane) {
        wave[op.result][lane] = answer(static_cast<LaunchQuery>(op.immediate), wave, lane, wave[op.a][lane]) &
                                maskOfWidth(op.resultBits);
    });
    wave.define(op.result, wave.taint(op.a));
}

void runWorkItemId(Wave& wave, const Op& op) {
    const Dim3 size = wave.launch().groupSize;
    Dim3 item = wave.launch().workItemIdOf(wave.index, 0);
    for (int lane = 0; lane < maxLanes; ++lane) {
        wave[op.result][lane] = item[op.immediate];
        for (int dimension = 0; dimension < 3 && ++item[dimension] == size[dimension]; ++dimension)
            item[dimension] = 0;
    }
    wave.define(op.result, {});
}

template <typename Answer>
Handler sameForAll(Answer) {
    return [](Wave& wave, const Op& op) { wave.broadcast(op.result, Answer()(wave, op)); };
}

/// The number of a kernel that calls the function, by which that finds its LDS.
const llvm::Constant* kernelIdFor(const llvm::Function& function) {
    llvm::SmallSetVector<const llvm::Function*, 8> callers;
    callers.insert(&function);
    for (std::size_t next = 0; next < callers.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
        if (const llvm::MDNode* node = callers[next]->getMetadata("llvm.amdgcn.lds.kernel.id"))
            return llvm::mdconst::extract<llvm::Constant>(node->getOperand(0));
        for (const llvm::User* user : callers[next]->users())
            if (const auto* call = llvm::dyn_cast<llvm::CallBase>(user))
                callers.insert(call->getFunction());
    }
    return nullptr;
}

std::optional<Slot> lowerQuery(Builder& builder, const llvm::CallBase& call) {
    const Handler workgroup = sameForAll(
        [](Wave& wave, const Op& op) { return wave.launch().groupIdOf(wave.index)[op.immediate]; });
    const auto ask = [&](Handler run, Word immediate = 0) {
        return builder.emit({.run = run, .immediate = immediate});
    };
    switch (call.getIntrinsicID()) {
    case id::amdgcn_workitem_id_x: return ask(runWorkItemId, 0);
    case id::amdgcn_workitem_id_y: return ask(runWorkItemId, 1);
    case id::amdgcn_workitem_id_z: return ask(runWorkItemId, 2);
    case id::amdgcn_workgroup_id_x: return ask(workgroup, 0);
    case id::amdgcn_workgroup_id_y: return ask(workgroup, 1);
    case id::amdgcn_workgroup_id_z: return ask(workgroup, 2);
    case id::amdgcn_wavefrontsize:
        return ask(sameForAll([](Wave& wave, const Op&) { return wave.launch().waveSize; }));
    case id::amdgcn_wave_id:
    case id::amdgcn_s_get_waveid_in_workgroup:
        return ask(
            sameForAll([](Wave& wave, const Op&) { return wave.index % wave.launch().wavesPerGroup(); }));
    case id::amdgcn_dispatch_id: return zeroSlot;
    case id::amdgcn_kernarg_segment_ptr: return builder.constant(globalAddressOf(Kernarg));
    case id::amdgcn_implicitarg_ptr: return builder.constant(globalAddressOf(ImplicitArguments));
    case id::amdgcn_dispatch_ptr: return builder.constant(globalAddressOf(DispatchPacket));
    case id::amdgcn_implicit_buffer_ptr:
    case id::amdgcn_queue_ptr: return builder.constant(globalAddressOf(Heap));
    case id::amdgcn_lds_kernel_id:
        if (const llvm::Constant* own = kernelIdFor(*call.getFunction()))
            return builder.emit({.run = sameForAll([](Wave& wave, const Op& op) {
                                     return wave.executable.entry().ldsKernelId.value_or(wave[op.a][0]);
                                 }),
                                 .a = builder.slotOf(own)});
        throw Unsupported("LDS that only a calling kernel would lay out");
    default: break;
    }
    const std::optional<LaunchQuery> query = libraryQueryOf(call);
    if (!query)
        return std::nullopt;
    return builder.emit({.run = runLibraryQuery,
                         .a = builder.slotOf(call.getOperand(0)),
                         .resultBits = builder.typesOf(&call).front().bits,
                         .immediate = static_cast<Word>(*query)});
}

} // namespace

Word answer(LaunchQuery query, const exec::Wave& wave, int lane, Word dimension) {
    const Launch& launch = wave.launch();
    const auto along = [&](const auto& all, Word otherwise) -> Word {
        return dimension < 3 ? all[dimension] : otherwise;
    };
    const Word item = along(launch.workItemIdOf(wave.index, lane), 0);
    const Word group = along(launch.groupIdOf(wave.index), 0);
    const Word size = along(launch.groupSize, 1);
    const Word groups = along(launch.groups, 1);
    return std::array{item, group,  group * size + item + along(launch.globalOffset, 0),
                      size, groups, groups * size}[std::to_underlying(query)];
}

Word kernargHeaderBytes(const llvm::Triple& triple) {
    return llvm::is_contained({llvm::Triple::AMDHSA, llvm::Triple::AMDPAL, llvm::Triple::Mesa3D},
                              triple.getOS())
               ? 0
               : 36;
}

std::optional<Word> ldsKernelIdOf(const llvm::Function& function) {
    const llvm::Function* query = function.getParent()->getFunction("llvm.amdgcn.lds.kernel.id");
    const auto* number = query ? llvm::dyn_cast_or_null<llvm::ConstantInt>(kernelIdFor(function)) : nullptr;
    return number ? std::optional(number->getZExtValue()) : std::nullopt;
}

std::optional<LaunchQuery> libraryQueryOf(const llvm::CallBase& call) {
    constexpr std::array<llvm::StringLiteral, 6> queries{"local_id",   "group_id",   "global_id",
                                                         "local_size", "num_groups", "global_size"};
    const llvm::Function* callee = call.getCalledFunction();
    if (!callee || callee->isIntrinsic() || call.arg_size() != 1 || !call.getType()->isIntegerTy() ||
        call.getType()->getIntegerBitWidth() > 64)
        return std::nullopt;
    const std::string name = llvm::demangle(callee->getName());
    llvm::StringRef query = llvm::StringRef(name).split('(').first;
    query.consume_front("__ockl_");
    const auto* found = query.consume_front("get_") ? llvm::find(queries, query) : queries.end();
    return found == queries.end() ? std::nullopt
                                  : std::optional(static_cast<LaunchQuery>(found - queries.begin()));
}

std::optional<Slots> lowerLaunchQuery(Builder& builder, const llvm::CallBase& call) {
    const std::optional<Slot> slot = lowerQuery(builder, call);
    return slot ? std::optional(Slots{*slot}) : std::nullopt;
}

} // namespace lanescope::exec::ir
