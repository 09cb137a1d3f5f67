#include "views/source/source_map.h"

#include "core/model/code_text.h"

#include <QRegularExpression>
#include <QTextBlock>

namespace lanescope {

SourceMap::SourceMap(const QTextDocument& text, bool isCompiled, const std::string& function,
                     const Snapshot& input)
    : isCompiled_(isCompiled) {
    if (isCompiled || input.blocks.empty())
        return;
    const QString name = QRegularExpression::escape(QString::fromStdString(function));
    const bool isMir = input.level != Level::Ir;
    const QRegularExpression start(isMir ? "^name:\\s*" + name + "\\s*$"
                                         : "^\\s*define\\b[^@]*@" + name + "\\s*\\(");
    QTextBlock line = text.find(start).block();
    firstLine_ = line.blockNumber() + 1;
    // Blocks are in the order of their labels, and only the first may lack one.
    static const QRegularExpression irLabel(R"(^\s*("[^"]*"|[-\w.$]+):)");
    static const QRegularExpression mirLabel(R"(^\s*bb\.\d+.*:)");
    int block = none;
    while (line.isValid() && (line = line.next()).isValid()) {
        const QString code = line.text().trimmed();
        if (isMir ? code == "..." || code == "---" : code.startsWith('}'))
            return;
        if (code.isEmpty() || code.startsWith(';') || code == "{")
            continue;
        if ((isMir ? mirLabel : irLabel).match(code).hasMatch() || (block == none && !isMir))
            ++block;
        if (block != none && block < input.blocks.size())
            ranges_.try_emplace(input.blocks[block].id, line.blockNumber() + 1, 0).first->second.second =
                line.blockNumber() + 1;
    }
}

std::vector<int> SourceMap::linesOf(const Block& block) const {
    std::set<int> lines;
    if (const auto range = ranges_.find(block.origin); range != ranges_.end())
        for (int line = range->second.first; line <= range->second.second; ++line)
            lines.insert(line);
    for (const Instruction& instruction : block.instructions)
        if (isCompiled_ && instruction.sourceLine != 0)
            lines.insert(static_cast<int>(instruction.sourceLine));
    return {lines.begin(), lines.end()};
}

int SourceMap::blockAt(const Snapshot& snapshot, int line) const {
    int best = none;
    std::ptrdiff_t most = 0;
    for (int index = 0; index < snapshot.blocks.size(); ++index) {
        const Block& block = snapshot.blocks[index];
        const auto range = ranges_.find(block.origin);
        const std::ptrdiff_t share =
            isCompiled_
                ? std::ranges::count(block.instructions, line, &Instruction::sourceLine)
                : range != ranges_.end() && range->second.first <= line && line <= range->second.second;
        if (share > most)
            std::tie(best, most) = std::pair(index, share);
    }
    return best;
}

} // namespace lanescope
