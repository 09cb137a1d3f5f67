// The registers that the hardware fills for a kernel.
#include "core/engine/exec/machine/abi.h"
#include "core/engine/exec/machine/readers.h"

#include <llvm/ADT/StringExtras.h>

namespace lanescope::exec::machine {
namespace {

using llvm::StringRef;
using Kind = SystemInput::Kind;

StringRef lineAfter(StringRef text, const llvm::Twine& key) {
    return text.split(key.str()).second.split('\n').first.trim();
}

void readDescriptor(StringRef text, const Subtarget& subtarget, Abi& abi) {
    const auto field = [&](const llvm::Twine& name) { return integerIn(lineAfter(text, ".amdhsa_" + name + " ")); };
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
    for (int dword = 0; dword < field("user_sgpr_kernarg_preload_length").value_or(0) && next < slots::vcc; ++dword)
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
        const auto place = physicalRegister(entry.split('$').second.take_while([](char each) { return llvm::isAlnum(each) || each == '_'; }));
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

} // namespace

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
