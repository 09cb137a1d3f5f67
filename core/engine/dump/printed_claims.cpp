#include "core/engine/dump/printed_claims.h"

#include "core/model/code_text.h"

#include <llvm/ADT/StringExtras.h>

namespace lanescope {

llvm::StringMap<Claims> readClaims(llvm::StringRef printed) {
    constexpr std::size_t instructionIndent = 15; // the cases of a switch have less
    llvm::StringMap<Claims> all;
    Claims* claims = nullptr;
    std::vector<std::string>* cycles = nullptr;
    for (const llvm::StringRef line : llvm::split(printed, '\n')) {
        llvm::StringRef text = line.ltrim(' ');
        const bool isDivergent = text.consume_front("DIVERGENT:");
        if (!line.starts_with(" ") && line.ends_with("':") && line.contains(" for function '")) {
            claims = &all[line.split(" for function '").second.drop_back(2)];
            claims->hasCycles = line.starts_with("UniformityInfo");
        } else if (!claims || text.contains("call void @llvm.dbg.")) {
            continue;
        } else if (line.starts_with("CYCLES")) {
            cycles = line.contains("EXIT") ? &claims->divergentExits : &claims->assumedDivergent;
        } else if (text.starts_with("depth=") && cycles) {
            cycles->push_back(text.split("entries(").second.split(')').first.str());
        } else if (line.size() - text.ltrim(' ').size() >= instructionIndent) {
            claims->instructions.push_back(isDivergent);
        } else if (isDivergent) {
            const llvm::StringRef name = text.rsplit('%').second;
            claims->arguments.push_back((isNumber(name.trim('"')) ? name.trim('"') : name).str());
        }
    }
    return all;
}

} // namespace lanescope
