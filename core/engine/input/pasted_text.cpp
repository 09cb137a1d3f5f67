#include "core/engine/input/pasted_text.h"

#include "core/model/code_text.h"
#include "core/model/source_signs.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

namespace lanescope {
namespace {

using llvm::StringRef;

} // namespace

void unfence(std::string& text, std::vector<std::string>& notes) {
    if (text.find("```") == std::string::npos && text.find("~~~") == std::string::npos)
        return;
    std::vector<std::string> fences;
    std::optional<std::size_t> indent;
    std::string code;
    for (std::size_t number = 0; const StringRef line : llvm::split(text, '\n')) {
        ++number;
        const std::size_t spaces = line.size() - line.ltrim(" >").size(); // a fence may be quoted
        const StringRef words = line.substr(spaces);
        const bool isFence = words.starts_with("```") || (words.starts_with("~~~") && words.count('~') == 3);
        if (!isFence) {
            if (indent)
                code.append(line.substr(std::min(*indent, spaces))).push_back('\n');
        } else if (!indent) {
            indent = spaces;
            code.assign(fences.empty() ? number : 0, '\n');
        } else {
            indent.reset();
            if (holdsCode(code))
                fences.push_back(code);
        }
    }
    if (indent && holdsCode(code))
        fences.push_back(code);
    if (fences.size() > 1)
        notes.push_back("The text has " + std::to_string(fences.size()) +
                        " blocks of code. This is the first.");
    if (!fences.empty())
        text = fences.front();
}

std::string withoutDebugRecords(StringRef ir) {
    std::string text;
    for (const StringRef line : llvm::split(ir, '\n'))
        text.append(line.ltrim().starts_with("#dbg_") || line.contains("call void @llvm.dbg.") ? "" : line)
            .push_back('\n');
    return text;
}

std::string firstUndefinedType(StringRef ir) {
    for (const StringRef kind : {"%struct.", "%class.", "%union.", "%\"struct.", "%\"class."})
        for (std::size_t at = ir.find(kind); at != StringRef::npos; at = ir.find(kind, at + 1))
            if (std::string type = '%' + std::string(leadingName(ir.substr(at + 1)));
                !ir.contains(type + " = "))
                return type;
    return {};
}

std::string missingGlobals(StringRef ir) {
    llvm::StringSet<> defined;
    llvm::MapVector<StringRef, StringRef> spaces;
    for (StringRef line : llvm::split(ir, '\n')) {
        line = line.ltrim();
        bool defines = line.starts_with("@") || line.starts_with("define ") || line.starts_with("declare ");
        for (std::size_t at = line.find('@'); at != StringRef::npos && !line.starts_with(";");
             at = line.find('@', at + 1)) {
            const StringRef name = leadingName(line.substr(at + 1));
            const StringRef type = line.take_front(at).rtrim();
            const bool isDefinition = std::exchange(defines, false);
            if (isDefinition)
                defined.insert(name);
            else if (const std::size_t space = type.rfind("addrspace(");
                     !name.empty() && !line.substr(at + 1 + name.size()).starts_with("(") &&
                     type.ends_with(")") && space != StringRef::npos && type.substr(space).count(')') == 1)
                spaces.try_emplace(name, type.substr(space));
        }
    }
    std::string declarations;
    for (const auto& [name, space] : spaces)
        if (!defined.contains(name))
            declarations += ("@" + name + " = external " + space + " global [0 x i8]\n").str();
    return declarations;
}

} // namespace lanescope
