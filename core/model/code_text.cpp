#include "core/model/code_text.h"

#include <algorithm>
#include <charconv>

namespace lanescope {

std::string_view leadingName(std::string_view text) {
    if (text.starts_with('"'))
        return text.substr(0, std::min(text.find('"', 1), text.size()) + 1);
    return {text.begin(), std::ranges::find_if_not(text, isNamePart)};
}

std::string plainName(std::string_view printed) {
    std::string name;
    for (std::size_t at = 0; at < printed.size(); ++at) {
        const std::string_view digits = printed.substr(at + 1, 2);
        if (unsigned char code = 0;
            printed[at] == '\\' && !digits.empty() &&
            std::from_chars(digits.begin(), digits.end(), code, 16).ptr == digits.end()) {
            name.push_back(static_cast<char>(code));
            at += 2;
        } else if (printed[at] != '"') {
            name.push_back(printed[at]);
            at += printed[at] == '\\';
        }
    }
    return name;
}

bool isNumber(std::string_view name) {
    return !name.empty() && std::ranges::all_of(name, isDigit);
}

LocalNames localNamesIn(std::string_view line, bool isMachineCode) {
    LocalNames names;
    if (isMachineCode) // what follows describes memory, by names of the IR
        line = line.substr(0, line.find(" :: "));
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (line[at] == '"') {
            at += leadingName(line.substr(at)).size() - 1;
        } else if (line[at] == '=' && at > 0 && line[at - 1] == ' ' && names.defined.empty()) {
            names.defined.swap(names.used);
        } else if (line[at] == '%') {
            std::string_view name = leadingName(line.substr(at + 1));
            at += name.size();
            if (isMachineCode && !name.starts_with("bb."))
                name = name.substr(0, name.find(".sub"));
            if (!name.empty())
                names.used.push_back(name);
        }
    }
    return names;
}

std::string withoutNumbers(std::string_view line, std::string_view signs) {
    std::string text;
    text.reserve(line.size());
    bool isSkipping = false;
    for (const char c : line) {
        if (isSkipping && isDigit(c))
            continue;
        isSkipping = c < 'A' && c != ' ' && signs.find(c) != std::string_view::npos;
        text.push_back(c);
    }
    return text;
}

std::string withoutAttachment(std::string_view text, std::string_view lead) {
    std::string rest;
    for (std::size_t at = text.find(lead); at != std::string_view::npos; at = text.find(lead)) {
        rest += text.substr(0, at);
        text = {std::find_if_not(text.begin() + at + lead.size(), text.end(), isDigit), text.end()};
    }
    return rest.append(text);
}

std::map<std::string, std::string_view> splitAssembly(std::string_view assembly) {
    constexpr std::string_view mark = "-- Begin function ";
    const auto lineAround = [&](std::size_t at) {
        return at == std::string_view::npos ? at : assembly.rfind('\n', at) + 1;
    };
    assembly = assembly.substr(0, assembly.find("\t.section\t.AMDGPU.gpr_maximums"));
    assembly = assembly.substr(0, assembly.find("\t.ident\t"));
    assembly = assembly.substr(0, assembly.find("\t.section\t\".note.GNU-stack"));
    std::map<std::string, std::string_view> functions;
    for (std::size_t at = assembly.find(mark); at != std::string_view::npos;) {
        const std::string_view name = assembly.substr(at + mark.size());
        const std::size_t start = lineAround(at);
        at = assembly.find(mark, at + 1);
        functions.emplace(name.substr(0, name.find('\n')), assembly.substr(start, lineAround(at) - start));
    }
    return functions;
}

} // namespace lanescope
