#include "tests/support/outlines.h"

#include "core/model/wording.h"
#include "tests/support/recorded.h"

namespace lanescope::test {

QString outlineOf(const Snapshot& snapshot, bool withUniformity) {
    QStringList lines;
    for (const Block& block : snapshot.blocks) {
        QString line = qt(block.name + " (" + std::string(nameOf(block.role)) + ") ->");
        if (block.role == Role::Original)
            line.prepend(QString::number(static_cast<int>(block.id)) + ' ');
        for (const Successor& successor : block.successors)
            line += qt(' ' + snapshot.blocks[successor.block].name) + ':' +
                    QString::number(static_cast<int>(successor.kind));
        line += " | ";
        for (const Instruction& instruction : block.instructions)
            line += QString::number(instruction.flags & (withUniformity ? ~0U : unsigned{Instruction::Phi})) +
                    qt(nameOf(instruction.maskOp)) + ' ';
        lines << line + (withUniformity ? "joins " + namesOf(snapshot, block.joins) : "");
    }
    for (const Cycle& cycle : snapshot.cycles)
        lines << namesOf(snapshot, cycle.blocks) + (withUniformity ? qt(joined(describe(cycle))) : "");
    return lines.join('\n');
}

} // namespace lanescope::test
