#include "core/engine/binary/kernels.h"

#include <llvm/BinaryFormat/MsgPackDocument.h>
#include <llvm/Support/AMDHSAKernelDescriptor.h>

#include <cstring>

namespace lanescope::binary {
namespace {

using llvm::StringRef;
using llvm::msgpack::DocNode;

DocNode fieldOf(DocNode map, StringRef key) {
    if (map.isEmpty() || !map.isMap())
        return {};
    const auto found = map.getMap().find(key);
    return found == map.getMap().end() ? DocNode() : found->second;
}

std::uint64_t numberIn(const DocNode& node) {
    return !node.isEmpty() && node.getKind() == llvm::msgpack::Type::UInt ? node.getUInt() : 0;
}

std::string textIn(const DocNode& node) {
    return !node.isEmpty() && node.isString() ? node.getString().str() : "";
}

std::vector<DocNode> itemsOf(DocNode node) {
    return node.isEmpty() || !node.isArray() ? std::vector<DocNode>()
                                             : std::vector(node.getArray().begin(), node.getArray().end());
}

/// LLVM's document cannot order other keys, and then runs astray.
bool hasOnlyTextKeys(StringRef note) {
    llvm::msgpack::Reader reader(note);
    std::vector<std::pair<std::uint64_t, bool>> open{{1, false}}; // how many items are left, and if of a map
    for (llvm::msgpack::Object item; !open.empty();) {
        auto& [left, isMap] = open.back();
        if (left == 0) {
            open.pop_back();
            continue;
        }
        const bool isKey = left-- % 2 == 0 && isMap;
        if (!llvm::expectedToOptional(reader.read(item)).value_or(false) ||
            (isKey && item.Kind != llvm::msgpack::Type::String))
            return false;
        if (const bool startsMap = item.Kind == llvm::msgpack::Type::Map;
            startsMap || item.Kind == llvm::msgpack::Type::Array)
            open.emplace_back(item.Length << startsMap, startsMap);
    }
    return true;
}

} // namespace

Kernel readDescriptor(StringRef name, StringRef bytes) {
    using namespace llvm::amdhsa;
    kernel_descriptor_t fields{};
    std::memcpy(&fields, bytes.data(), std::min(bytes.size(), sizeof fields));
    Kernel kernel{.descriptor = ("\t.amdhsa_kernel " + name + "\n").str(),
                  .argumentBytes = fields.kernarg_size};
    const auto put = [&](const llvm::Twine& directive, std::uint32_t word, std::uint32_t mask = ~0U) {
        kernel.descriptor +=
            ("\t\t.amdhsa_" + directive + " " + llvm::Twine((word & mask) >> std::countr_zero(mask)) + "\n")
                .str();
    };
    put("group_segment_fixed_size", fields.group_segment_fixed_size);
    put("private_segment_fixed_size", fields.private_segment_fixed_size);
    put("kernarg_size", fields.kernarg_size);
    // These have one bit each, in this order.
    for (const auto [bit, input] : llvm::enumerate(
             std::array{"private_segment_buffer", "dispatch_ptr", "queue_ptr", "kernarg_segment_ptr",
                        "dispatch_id", "flat_scratch_init", "private_segment_size"}))
        put(llvm::Twine("user_sgpr_") + input, fields.kernel_code_properties, 1 << bit);
    put("user_sgpr_kernarg_preload_length", fields.kernarg_preload, KERNARG_PRELOAD_SPEC_LENGTH);
    put("user_sgpr_kernarg_preload_offset", fields.kernarg_preload, KERNARG_PRELOAD_SPEC_OFFSET);
    constexpr std::uint32_t userSgprCount = 0x3e; // whose name differs between releases
    put("user_sgpr_count", fields.compute_pgm_rsrc2, userSgprCount);
    for (int dimension = 0; dimension < 3; ++dimension)
        put("system_sgpr_workgroup_id_" + llvm::Twine("xyz"[dimension]), fields.compute_pgm_rsrc2,
            COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_X << dimension);
    put("system_vgpr_workitem_id", fields.compute_pgm_rsrc2, COMPUTE_PGM_RSRC2_ENABLE_VGPR_WORKITEM_ID);
    put("float_denorm_mode_32", fields.compute_pgm_rsrc1, COMPUTE_PGM_RSRC1_FLOAT_DENORM_MODE_32);
    put("float_denorm_mode_16_64", fields.compute_pgm_rsrc1, COMPUTE_PGM_RSRC1_FLOAT_DENORM_MODE_16_64);
    kernel.descriptor += "\t.end_amdhsa_kernel\n";
    kernel.isWave64 = (fields.kernel_code_properties & KERNEL_CODE_PROPERTY_ENABLE_WAVEFRONT_SIZE32) == 0;
    return kernel;
}

void readMetadata(StringRef note, const llvm::StringMap<Kernel*>& kernels) {
    llvm::msgpack::Document document;
    if (!hasOnlyTextKeys(note) || !document.readFromBlob(note, /*Multi=*/false))
        return;
    for (const DocNode& entry : itemsOf(fieldOf(document.getRoot(), "amdhsa.kernels"))) {
        Kernel* kernel = kernels.lookup(StringRef(textIn(fieldOf(entry, ".symbol"))).rsplit(".kd").first);
        if (!kernel)
            continue;
        kernel->arguments.emplace();
        for (const DocNode& argument : itemsOf(fieldOf(entry, ".args")))
            kernel->arguments->push_back(
                {textIn(fieldOf(argument, ".name")), textIn(fieldOf(argument, ".value_kind")),
                 textIn(fieldOf(argument, ".type_name")), numberIn(fieldOf(argument, ".offset")),
                 numberIn(fieldOf(argument, ".size"))});
        kernel->maxWorkItems = numberIn(fieldOf(entry, ".max_flat_workgroup_size"));
        for (const DocNode& size : itemsOf(fieldOf(entry, ".reqd_workgroup_size")))
            kernel->requiredSize.push_back(numberIn(size));
        // clang gives HIP the language of its device libraries, but only OpenCL the types of arguments.
        kernel->isOpenCl =
            llvm::any_of(*kernel->arguments, [](const auto& each) { return !each.typeName.empty(); });
        const std::uint64_t vgprs = numberIn(fieldOf(entry, ".vgpr_count"));
        kernel->resources =
            "; TotalNumSgprs: " + std::to_string(numberIn(fieldOf(entry, ".sgpr_count"))) + "\n; " +
            (numberIn(fieldOf(entry, ".agpr_count")) == 0 ? "NumVgprs: " : "TotalNumVgprs: ") +
            std::to_string(vgprs) + '\n';
        for (const auto& [label, number] :
             {std::pair("NumAgprs", numberIn(fieldOf(entry, ".agpr_count"))),
              {"ScratchSize", numberIn(fieldOf(entry, ".private_segment_fixed_size"))},
              {"LDSByteSize", numberIn(fieldOf(entry, ".group_segment_fixed_size"))},
              {"Spills", numberIn(fieldOf(entry, ".sgpr_spill_count")) +
                             numberIn(fieldOf(entry, ".vgpr_spill_count"))}})
            kernel->resources += std::string("; ") + label + ": " + std::to_string(number) + '\n';
    }
}

} // namespace lanescope::binary
