// What the readers of MIR and assembly share: the names of operations, and their tokens.
#include "core/engine/exec/machine/readers.h"

#include <llvm/ADT/StringMap.h>

namespace lanescope::exec::machine {
namespace {

using llvm::StringRef;

/// Later processors renamed many instructions, and MIR keeps the old names.
constexpr std::array<std::pair<StringRef, StringRef>, 31> respellings{{
    {"v_add_co_ci_", "v_addc_"},
    {"v_sub_co_ci_", "v_subb_"},
    {"v_subrev_co_ci_", "v_subbrev_"},
    {"v_addc_co_", "v_addc_"},
    {"v_subb_co_", "v_subb_"},
    {"v_subbrev_co_", "v_subbrev_"},
    {"s_add_co_ci_", "s_addc_"},
    {"s_sub_co_ci_", "s_subb_"},
    {"s_add_co_", "s_add_"},
    {"s_sub_co_", "s_sub_"},
    {"s_addk_co_", "s_addk_"},
    {"v_mad_co_", "v_mad_"},
    {"_nc_", "_"},
    {"_num_", "_"},
    {"_not0_", "n1_"},
    {"_not1_", "n2_"},
    {"v_clz_i32_u32", "v_ffbh_u32"},
    {"v_ctz_i32_b32", "v_ffbl_b32"},
    {"v_cls_i32", "v_ffbh_i32"},
    {"s_clz_i32_u", "s_flbit_i32_b"},
    {"s_ctz_", "s_ff1_"},
    {"s_cls_", "s_flbit_"},
    {"_pk_rtz_", "_pkrtz_"},
    {"_pk_norm_", "_pknorm_"},
    {"_nearest_", "_rpi_"},
    {"cvt_floor_", "cvt_flr_"},
    {"_dx9_zero_", "_legacy_"},
    {"dot2acc", "dot2c"},
    {"ds_load", "ds_read"},
    {"ds_store", "ds_write"},
    {"_2addr_stride64", "2st64"},
}};

StringRef withoutEncoding(StringRef name) {
    for (std::size_t size = 0; size != name.size();) {
        size = name.size();
        for (const StringRef suffix :
             {"_e32", "_e64", "_sdwa", "_dpp", "_dpp8", "_t16", "_fake16", "_opsel", "_nosdst", "_gfx9",
              "_gfx10", "_gfx11", "_gfx12", "_term", "_soft", "_ec"})
            name.consume_back(suffix);
        if (name.ends_with("_pseudo") && !name.contains("_co_"))
            name.consume_back("_pseudo");
    }
    return name;
}

void replace(std::string& text, StringRef from, StringRef to) {
    if (const std::size_t at = text.find(from); at != std::string::npos)
        text.replace(at, from.size(), to);
}

} // namespace

std::string nameOfMnemonic(StringRef mnemonic, const Subtarget& subtarget) {
    thread_local std::array<llvm::StringMap<std::string>, 2> known;
    const bool isGfx8 = subtarget.generation == 8;
    const auto [found, isNew] = known[isGfx8].try_emplace(mnemonic);
    std::string& name = found->second;
    if (!isNew)
        return name;
    name = withoutEncoding(mnemonic);
    replace(name, "v_dual_", "v_");
    for (const auto& [from, to] : respellings)
        replace(name, from, to);
    replace(name, "_2addr", "2");
    if (isGfx8 && llvm::is_contained({"v_add_u32", "v_sub_u32", "v_subrev_u32"}, name))
        replace(name, "_u32", "_co_u32");
    return name;
}

std::string nameOfOpcode(StringRef opcode) {
    std::string name = withoutEncoding(opcode.lower()).str();
    replace(name, "_num_", "_");
    replace(name, "_nc_", "_");
    return name;
}

llvm::SmallVector<StringRef, 8> splitOutsideBrackets(StringRef text, char separator) {
    llvm::SmallVector<StringRef, 8> pieces;
    int depth = 0;
    bool isQuoted = false;
    for (std::size_t start = 0, at = 0; at <= text.size(); ++at) {
        if (at == text.size() || (text[at] == separator && depth == 0 && !isQuoted)) {
            if (const StringRef piece = text.slice(start, at).trim(); !piece.empty())
                pieces.push_back(piece);
            start = at + 1;
            continue;
        }
        const char each = text[at];
        isQuoted ^= each == '"';
        if (!isQuoted)
            depth +=
                (each == '(' || each == '[' || each == '<') - (each == ')' || each == ']' || each == '>');
    }
    return pieces;
}

std::optional<std::int64_t> integerIn(StringRef text) {
    const bool isNegative = text.consume_front("-");
    const unsigned radix = text.consume_front("0x") ? 16 : 10;
    Word magnitude = 0;
    if (text.getAsInteger(radix, magnitude))
        return std::nullopt;
    return static_cast<std::int64_t>(isNegative ? -magnitude : magnitude);
}

} // namespace lanescope::exec::machine
