#include "core/model/source_signs.h"

#include <algorithm>

namespace lanescope {
namespace {

bool hasLine(std::string_view text, std::string_view start) {
    return text.starts_with(start) || text.find('\n' + std::string(start)) != std::string_view::npos;
}

bool hasAny(std::string_view text, std::initializer_list<std::string_view> signs) {
    return std::ranges::any_of(
        signs, [&](std::string_view sign) { return text.find(sign) != std::string_view::npos; });
}

bool hasHipKernel(std::string_view text) {
    return hasAny(text, {"__global__", "((global))"});
}

bool hasOpenClKernel(std::string_view text) {
    return hasAny(text, {"__kernel", "kernel void"});
}

} // namespace

Source::Kind kindOf(std::string_view suffix, std::string_view text) {
    if (looksLikeLog(text))
        return Source::Kind::Log;
    if (suffix == "cl" || suffix == "hip")
        return suffix == "cl" ? Source::Kind::OpenCl : Source::Kind::Hip;
    if (suffix == "s" || suffix == "amdgcn")
        return Source::Kind::Assembly;
    if (suffix == "cu" || suffix == "hipi")
        return Source::Kind::Hip;
    if (suffix == "ll" || hasLine(text, "define ") || hasLine(text, "body:") ||
        hasAny(text, {"  define ", "> define "}))
        return Source::Kind::Llvm;
    if (hasHipKernel(text) || hasAny(text, {"__device__"}))
        return Source::Kind::Hip;
    if (hasOpenClKernel(text))
        return Source::Kind::OpenCl;
    if (looksLikeAssembly(text))
        return Source::Kind::Assembly;
    // Its kernels may all be in its headers.
    return suffix == "cpp" || hasAny(text, {"<hip/hip_runtime", "<cuda"}) ? Source::Kind::Hip
                                                                          : Source::Kind::Llvm;
}

bool looksLikeAssembly(std::string_view text) {
    return hasAny(text, {".amdgcn_target", "s_endpgm", "s_setpc_b64", "elf64-amdgpu"});
}

bool looksLikeBinary(std::string_view bytes) {
    return std::ranges::any_of(
        std::array{"\177ELF", "!<arch>\n", "__CLANG_OFFLOAD_BUNDLE__", "CCOB", "\x10\xFF\x10\xAD"},
        [&](const char* magic) { return bytes.starts_with(magic); });
}

bool looksLikeLog(std::string_view text) {
    for (std::size_t at = text.find("*** IR Dump "); at != std::string_view::npos;
         at = text.find("*** IR Dump ", at + 1)) {
        const std::string_view lead = text.substr(0, at).substr(text.substr(0, at).rfind('\n') + 1);
        if (lead.empty() || lead == "; " || lead == "# " || lead == "\xEF\xBB\xBF")
            return true;
    }
    return false;
}

// MIR is YAML, and no line of IR can start as its documents do.
bool looksLikeMir(std::string_view text) {
    return hasLine(text, "--- |") || (hasLine(text, "name:") && hasLine(text, "---"));
}

bool holdsCode(std::string_view text) {
    return hasAny(text, {"define ", "\nbody:"}) || hasHipKernel(text) || hasOpenClKernel(text) ||
           looksLikeAssembly(text);
}

} // namespace lanescope
