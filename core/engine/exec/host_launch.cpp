#include "core/engine/exec/host_launch.h"

namespace lanescope::exec {
namespace {

/// More would make the program too long to attach to a report.
constexpr std::int64_t maxPages = 2048;

std::optional<std::vector<std::uint32_t>> wordsAtStart(const Allocation* touched, Word seed) {
    if (!touched ||
        llvm::any_of(touched->object->fields, [](const Field& each) { return each.handle != Handle::None; }))
        return std::nullopt;
    std::int64_t pages = 1;
    for (const std::int64_t page : llvm::make_first_range(touched->pages)) {
        if (page < 0 || page >= maxPages)
            return std::nullopt;
        pages = std::max(pages, page + 1);
    }
    Memory fresh(seed, nullptr);
    Allocation& allocation = fresh.define(touched->object);
    std::vector<std::uint32_t> words;
    for (std::int64_t offset = 0; offset < pages * pageBytes; offset += 4)
        words.push_back(static_cast<std::uint32_t>(fresh.read({&allocation, offset}, 4).word));
    return words;
}

} // namespace

std::optional<HostLaunch> hostLaunchOf(const Signature& signature, const Launch& launch,
                                       const Memory& touched) {
    if (!signature.isKernel || !signature.variables.empty() || launch.input.onlyGroup ||
        launch.globalOffset != std::array<Word, 3>())
        return std::nullopt;
    HostLaunch host;
    for (const auto [parameter, values] : llvm::zip(signature.parameters, launch.arguments))
        for (const auto [scalar, value] : llvm::zip(parameter.scalars, values)) {
            const int bits = scalar.field.type.bits;
            host.arguments.resize(
                std::max<std::size_t>(host.arguments.size(), (scalar.kernargBit + bits + 31) / 32));
            for (int bit = 0; bit < bits; ++bit)
                host.arguments[(scalar.kernargBit + bit) / 32] |= (value.front() >> bit & 1)
                                                                  << (scalar.kernargBit + bit) % 32;
            if (scalar.field.handle == Handle::None)
                continue;
            // Two arguments may have been made one buffer.
            const bool isOwn = scalar.field.handle == Handle::Pointer &&
                               value.front() == globalAddressOf(scalar.field.target);
            const Allocation* buffer = isOwn ? touched.find(scalar.field.target) : nullptr;
            auto words = wordsAtStart(buffer, touched.seed());
            if (!words)
                return std::nullopt;
            host.buffers.push_back({buffer->object->name, scalar.kernargBit / 8, std::move(*words)});
        }
    return host;
}

} // namespace lanescope::exec
