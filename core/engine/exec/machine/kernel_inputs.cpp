// The registers that the hardware fills for a kernel.
#include "core/engine/exec/machine/abi.h"
#include "core/engine/exec/machine/readers.h"
#include "core/engine/llvm/releases.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace lanescope::exec::machine {
namespace {

using llvm::StringRef;
using Kind = SystemInput::Kind;

StringRef lineAfter(StringRef text, const llvm::Twine& key) {
    return text.split(key.str()).second.split('\n').first.trim();
}

void readDescriptor(StringRef text, const Subtarget& subtarget, Abi& abi) {
    const auto field = [&](const llvm::Twine& name) {
        return integerIn(lineAfter(text, ".amdhsa_" + name + " "));
    };
    Slot next = slots::firstSgpr;
    const auto add = [&](const llvm::Twine& name, int dwords, std::optional<Kind> kind, int index = 0) {
        if (field(name).value_or(0) == 0)
            return;
        if (kind)
            abi.inputs.push_back({*kind, next, index});
        if (kind == Kind::Constant)
            abi.inputs.push_back({*kind, next + 1});
        next += dwords;
    };
    add("user_sgpr_private_segment_buffer", 4, std::nullopt);
    add("user_sgpr_dispatch_ptr", 2, Kind::DispatchPointer);
    add("user_sgpr_queue_ptr", 2, Kind::QueuePointer);
    add("user_sgpr_kernarg_segment_ptr", 2, Kind::KernargPointer);
    add("user_sgpr_dispatch_id", 2, Kind::Constant);
    add("user_sgpr_flat_scratch_init", 2, std::nullopt);
    add("user_sgpr_private_segment_size", 1, std::nullopt);
    const auto firstPreloaded = static_cast<int>(field("user_sgpr_kernarg_preload_offset").value_or(0));
    for (int dword = 0; dword < field("user_sgpr_kernarg_preload_length").value_or(0) && next < slots::vcc;
         ++dword)
        abi.inputs.push_back({Kind::PreloadedKernarg, next++, firstPreloaded + dword});
    next = static_cast<Slot>(field("user_sgpr_count").value_or(next) % slots::vcc);
    for (int dimension = 0; dimension < 3; ++dimension) {
        add("system_sgpr_workgroup_id_" + llvm::Twine("xyz"[dimension]), 1, Kind::WorkgroupId, dimension);
        const bool isPacked = subtarget.packsWorkItemIds;
        if (dimension <= field("system_vgpr_workitem_id").value_or(0))
            abi.inputs.push_back({Kind::WorkItemId, slots::firstVgpr + (isPacked ? 0 : dimension), dimension,
                                  isPacked ? 10 * dimension : 0});
    }
    const auto floats = field("float_denorm_mode_32");
    const auto others = field("float_denorm_mode_16_64");
    if (floats && others)
        abi.mode = *floats << floatDenormalShift | *others << otherDenormalShift;
}

void readArgumentInfo(StringRef text, Abi& abi) {
    const auto add = [&](const llvm::Twine& name, Kind kind, int index = 0) {
        const StringRef entry = lineAfter(text, " " + name + ":");
        const auto place = physicalRegister(
            entry.split('$').second.take_while([](char each) { return llvm::isAlnum(each) || each == '_'; }));
        const Word mask = integerIn(entry.split("mask: ").second.take_while(llvm::isDigit)).value_or(1);
        if (place && place->isRegister())
            abi.inputs.push_back({kind, place->slot, index, std::countr_zero(mask) % 32});
        if (place && kind == Kind::Constant)
            abi.inputs.push_back({kind, place->slot + 1});
    };
    add("dispatchPtr", Kind::DispatchPointer);
    add("queuePtr", Kind::QueuePointer);
    add("kernargSegmentPtr", Kind::KernargPointer);
    add("dispatchID", Kind::Constant);
    for (int dimension = 0; dimension < 3; ++dimension) {
        add("workGroupID" + llvm::Twine("XYZ"[dimension]), Kind::WorkgroupId, dimension);
        add("workItemID" + llvm::Twine("XYZ"[dimension]), Kind::WorkItemId, dimension);
    }
    add("firstKernArgPreloadReg", Kind::PreloadedKernarg);
    const auto preloaded = integerIn(lineAfter(text, "numKernargPreloadSGPRs:")).value_or(0);
    for (int dword = 1; dword < preloaded && abi.inputs.back().kind == Kind::PreloadedKernarg; ++dword)
        abi.inputs.push_back({Kind::PreloadedKernarg, abi.inputs.back().slot + 1, dword});
}

/// Releases differ in whether a kernel that does not use them gets these.
struct Variant {
    bool hasPointers;
    bool hasQueue;
    bool hasFlatScratch;
};

std::string descriptorFor(const llvm::Function& kernel, const Subtarget& subtarget, Variant variant) {
    const auto needs = [&](const llvm::Twine& input) {
        return !kernel.hasFnAttribute(("amdgpu-no-" + input).str());
    };
    const bool isHsa = releases::tripleOf(*kernel.getParent()).getOS() == llvm::Triple::AMDHSA;
    std::string text = ".amdhsa_kernel\n";
    const auto put = [&](const llvm::Twine& name, int value) {
        text += (".amdhsa_" + name + " " + llvm::Twine(value) + "\n").str();
    };
    put("user_sgpr_private_segment_buffer", isHsa && !subtarget.hasFlatScratch);
    put("user_sgpr_dispatch_ptr", (isHsa || variant.hasPointers) && needs("dispatch-ptr"));
    put("user_sgpr_queue_ptr", variant.hasQueue && needs("queue-ptr"));
    put("user_sgpr_kernarg_segment_ptr", !kernel.arg_empty() || needs("implicitarg-ptr"));
    put("user_sgpr_dispatch_id", (isHsa || variant.hasPointers) && needs("dispatch-id"));
    put("user_sgpr_flat_scratch_init", variant.hasFlatScratch);
    put("system_sgpr_workgroup_id_x", 1);
    put("system_sgpr_workgroup_id_y", needs("workgroup-id-y"));
    put("system_sgpr_workgroup_id_z", needs("workgroup-id-z"));
    put("system_vgpr_workitem_id", needs("workitem-id-z") ? 2 : needs("workitem-id-y"));
    return text;
}

bool mayUse(const llvm::Function& kernel, const SystemInput& input) {
    const std::array<std::string, 3> names{"llvm.amdgcn.dispatch.ptr", "llvm.amdgcn.queue.ptr",
                                           std::string("llvm.amdgcn.workgroup.id.") + "xyz"[input.index % 3]};
    return input.kind == Kind::KernargPointer ||
           llvm::any_of(llvm::instructions(kernel), [&](const llvm::Instruction& each) {
               const auto* call = llvm::dyn_cast<llvm::CallBase>(&each);
               const StringRef meant =
                   names[input.kind == Kind::WorkgroupId ? 2 : input.kind == Kind::QueuePointer];
               return call && (call->getIntrinsicID() == llvm::Intrinsic::not_intrinsic ||
                               call->getCalledFunction()->getName() == meant);
           });
}

/// What each of the live-ins in SGPRs would be. Gives nothing if one would be no input that the kernel uses.
std::optional<std::vector<std::pair<Kind, int>>> meaningsOf(StringRef liveIns, const llvm::Function& kernel,
                                                            const Abi& abi) {
    std::vector<std::pair<Kind, int>> meanings;
    for (const StringRef item : llvm::split(liveIns, ", ")) {
        const auto live = physicalRegister(item.drop_front().split(' ').first);
        // Those that frame lowering adds are in no virtual register.
        if (!live || live->slot >= slots::vcc || !item.contains(" in %"))
            continue;
        const auto input = std::ranges::find(abi.inputs, live->slot, &SystemInput::slot);
        if (input == abi.inputs.end() || (input->kind == Kind::WorkgroupId) != (live->dwords == 1) ||
            !mayUse(kernel, *input))
            return std::nullopt;
        meanings.emplace_back(input->kind, input->index);
    }
    return meanings;
}

} // namespace

std::string inferKernelDescriptor(const llvm::Function& kernel, StringRef header,
                                  const Subtarget& subtarget) {
    const StringRef liveIns = lineAfter(header, "Function Live Ins:");
    // After register allocation, nothing tells the kernel's own live-ins from the others.
    if (!liveIns.empty() && !liveIns.contains(" in %"))
        return {};
    std::string found;
    std::optional<std::vector<std::pair<Kind, int>>> agreed;
    for (int bits = 0; bits < 8; ++bits) {
        const std::string descriptor =
            descriptorFor(kernel, subtarget, {(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0});
        Abi abi;
        readDescriptor(descriptor, subtarget, abi);
        const auto meanings = meaningsOf(liveIns, kernel, abi);
        if (meanings && agreed && meanings != agreed)
            return {};
        if (meanings)
            std::tie(found, agreed) = std::pair(descriptor, meanings);
    }
    return found;
}

bool Abi::readKernelInputs(StringRef text, const Subtarget& subtarget) {
    if (text.contains(".amdhsa_kernel"))
        readDescriptor(text, subtarget, *this);
    else if (text.contains("argumentInfo:"))
        readArgumentInfo(text, *this);
    else
        return false;
    return true;
}

} // namespace lanescope::exec::machine
