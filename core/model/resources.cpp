#include "core/model/resources.h"

#include "core/model/code_text.h"

#include <algorithm>
#include <array>
#include <ranges>

namespace lanescope {
namespace {

/// Nothing where llc leaves an expression to the assembler, as it does for a call of an unknown function.
std::optional<int> numberBehind(std::string_view label, std::string_view text) {
    const std::size_t at = text.find(label);
    if (at == std::string_view::npos)
        return std::nullopt;
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(' ', at + label.size())));
    return toNumber<int>(text.substr(0, text.find_first_of(" \n")));
}

struct RegisterFile {
    int maxWaves;
    int vgprs; ///< For each lane, shared by the waves of a SIMD.
    int granule;
    bool sharesSgprs = false;
};

std::optional<RegisterFile> registerFileOf(std::string_view processor, bool isWave64) {
    if (!processor.starts_with("gfx"))
        return std::nullopt;
    const std::string_view name = processor.substr(3);
    if (name == "90a" || name.starts_with("94") || name.starts_with("95") || name.starts_with("9-4"))
        return RegisterFile{8, 512, 8, true};
    if (name.starts_with('8') || name.starts_with('9'))
        return RegisterFile{10, 256, 4, true};
    const int halves = isWave64 ? 1 : 2;
    if (name.starts_with("101") || name.starts_with("10-1"))
        return RegisterFile{20, 512 * halves, 4 * halves};
    if (std::ranges::contains(std::array{"1100", "1101", "1151", "1200", "1201"}, name))
        return RegisterFile{16, 768 * halves, 12 * halves};
    if (name.starts_with("10") || name.starts_with("11"))
        return RegisterFile{16, 512 * halves, 8 * halves};
    return std::nullopt;
}

/// The occupancy is LLVM's. This only tells which of the hardware's limits it has met.
Resources::Limit limitOf(const Resources& resources, std::string_view comments, const RegisterFile& file) {
    using enum Resources::Limit;
    const auto vgprs = numberBehind("; TotalNumVgprs:", comments).or_else([&] { return resources.vgprs; });
    if (!resources.occupancy || !resources.sgprs || !vgprs)
        return Unknown;
    const int occupancy = *resources.occupancy;
    const int granules = (std::max(*vgprs, 1) + file.granule - 1) / file.granule;
    const auto steps =
        std::ranges::count_if(std::array{80, 88, 100}, [&](int most) { return *resources.sgprs > most; });
    if (occupancy == file.maxWaves)
        return Hardware;
    if (occupancy == std::max(1, file.vgprs / (granules * file.granule)))
        return Vgprs;
    if (file.sharesSgprs && occupancy == 10 - steps)
        return Sgprs;
    return resources.lds > 0 ? Lds : Attributes;
}

/// The most waves for each SIMD that the LDS has room for, by a kernel's metadata.
int wavesThatFit(int lds, std::string_view entry, std::string_view processor) {
    const bool isPair = numberBehind(".workgroup_processor_mode:", entry) == 1;
    const int simds = processor.starts_with("gfx1") && !isPair ? 2 : 4;
    const int kibibytes = processor.starts_with("gfx95") ? 160 : 64 * (1 + isPair);
    const int lanes = std::max(1, numberBehind(".wavefront_size:", entry).value_or(64));
    const int wavesInGroup =
        (numberBehind(".max_flat_workgroup_size:", entry).value_or(1) + lanes - 1) / lanes;
    return (kibibytes * 1024 / lds * wavesInGroup + simds - 1) / simds;
}

int spilledDwordsIn(std::string_view code) {
    constexpr std::string_view mark = "-byte Folded Spill";
    int dwords = 0;
    for (std::size_t at = code.find(mark); at != std::string_view::npos; at = code.find(mark, at + 1)) {
        const std::size_t start = code.rfind(' ', at) + 1;
        dwords += (toNumber<int>(code.substr(start, at - start)).value_or(0) + 3) / 4;
    }
    return dwords;
}

Resources resourcesIn(std::string_view code, std::string_view processor) {
    const std::size_t end = code.rfind("\n.Lfunc_end");
    const std::string_view comments = code.substr(end == std::string_view::npos ? 0 : end);
    Resources resources{.sgprs = numberBehind("NumSgprs:", comments),
                        .vgprs = numberBehind("; NumVgprs:", comments),
                        .agprs = numberBehind("; NumAgprs:", comments),
                        .lds = numberBehind("; LDSByteSize:", comments),
                        .scratch = numberBehind("; ScratchSize:", comments),
                        .spills = numberBehind("; Spills:", comments),
                        .occupancy = numberBehind("; Occupancy:", comments)};
    if (resources.vgprs && !comments.contains("; NumAgprs:"))
        resources.agprs = 0;
    if (resources.scratch && !resources.spills)
        resources.spills = *resources.scratch == 0 ? 0 : spilledDwordsIn(code);
    const auto isWave32 =
        numberBehind(".amdhsa_wavefront_size32",
                     code.substr(code.size() - std::min<std::size_t>(code.size(), comments.size() + 4096)));
    if (const auto file = registerFileOf(processor, isWave32 == 0))
        resources.limit = limitOf(resources, comments, *file);
    return resources;
}

/// A kernel's metadata has the final numbers, and alone counts the spills that go to other registers.
void addMetadata(std::string_view metadata, std::string_view processor,
                 std::map<std::string, Resources>& functions) {
    for (const auto piece : std::views::split(metadata, std::string_view("\n  - "))) {
        const std::string_view entry(piece);
        constexpr std::string_view label = "\n    .name:";
        const std::size_t at = entry.find(label);
        if (at == std::string_view::npos)
            continue;
        std::string_view name = entry.substr(at + label.size());
        name = name.substr(0, name.find('\n'));
        name.remove_prefix(std::min(name.size(), name.find_first_not_of(" '")));
        const auto found = functions.find(std::string(name.substr(0, name.find_last_not_of('\'') + 1)));
        if (found == functions.end())
            continue;
        Resources& resources = found->second;
        resources.spills = numberBehind(".sgpr_spill_count:", entry).value_or(0) +
                           numberBehind(".vgpr_spill_count:", entry).value_or(0);
        if (resources.limit == Resources::Limit::Lds &&
            wavesThatFit(*resources.lds, entry, processor) > resources.occupancy)
            resources.limit = Resources::Limit::Attributes;
        resources.sgprs = numberBehind(".sgpr_count:", entry);
        resources.agprs = numberBehind(".agpr_count:", entry).value_or(0);
        resources.scratch = numberBehind(".private_segment_fixed_size:", entry);
        if (!resources.vgprs && resources.agprs == 0)
            resources.vgprs = numberBehind(".vgpr_count:", entry);
    }
}

} // namespace

std::map<std::string, Resources> readResources(std::string_view assembly, std::string_view processor) {
    std::map<std::string, Resources> functions;
    for (const auto& [name, code] : splitAssembly(assembly))
        functions[name] = resourcesIn(code, processor);
    if (const std::size_t at = assembly.rfind("\namdhsa.kernels:"); at != std::string_view::npos)
        addMetadata(assembly.substr(at), processor, functions);
    return functions;
}

} // namespace lanescope
