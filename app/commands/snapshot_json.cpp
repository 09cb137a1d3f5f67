#include "app/commands/json_output.h"
#include "app/commands/snapshot_output.h"
#include "core/model/wording.h"

#include <QJsonArray>

namespace lanescope {
namespace {

QJsonArray toJson(const std::vector<std::string>& words) {
    return QJsonArray::fromStringList(toQt(words));
}

QJsonValue indexOrNull(int index) {
    return index == none ? QJsonValue() : QJsonValue(index);
}

QString roleWord(Role role) {
    switch (role) {
    case Role::Original: return "original";
    case Role::Flow: return "flow";
    case Role::IrreducibleGuard:
    case Role::LoopExitGuard: return "guard";
    case Role::UnifiedExit: return "exit";
    case Role::Added: return "added";
    }
    return {};
}

QJsonObject toJson(const Snapshot& snapshot, const Instruction& instruction) {
    QJsonObject object{{"divergent", instruction.is(Instruction::Divergent)},
                       {"text", toQt(snapshot.text(instruction))}};
    if (instruction.is(Instruction::Convergent))
        object["convergent"] = true;
    if (instruction.sourceLine != 0)
        object["line"] = static_cast<qint64>(instruction.sourceLine);
    if (instruction.maskOp != MaskOp::None)
        object["mask_op"] = toQt(nameOf(instruction.maskOp));
    if (const auto marks = markNames(instruction.flags); !marks.empty())
        object["metadata"] = toJson(marks);
    return object;
}

QJsonObject toJson(const Snapshot& snapshot, const Block& block) {
    QJsonArray successors;
    for (const Successor& successor : block.successors)
        successors.append(toQt(snapshot.blocks[successor.block].name));
    QJsonArray instructions;
    for (auto live = block.liveRegisters.begin(); const Instruction& instruction : block.instructions) {
        QJsonObject each = toJson(snapshot, instruction);
        if (live != block.liveRegisters.end()) {
            each["live"] =
                QJsonObject{{"sgprs", live->sgprs}, {"vgprs", live->vgprs}, {"agprs", live->agprs}};
            ++live;
        }
        instructions.append(each);
    }
    QJsonObject object{{"name", toQt(block.name)},
                       {"id", static_cast<qint64>(block.id)},
                       {"role", roleWord(block.role)},
                       {"successors", successors},
                       {"divergent_branch", block.divergentBranch},
                       {"joins", toJson(blockNames(snapshot, block.joins))},
                       {"divergent_exits", toJson(blockNames(snapshot, block.divergentExits))},
                       {"metadata", toJson(markNames(block.branchMarks()))},
                       {"disagreement", block.marksDisagree()},
                       {"region", indexOrNull(block.region)},
                       {"instructions", instructions}};
    if (!block.madeBy.empty())
        object["made_by"] = toQt(block.madeBy);
    if (!block.irName.empty())
        object["ir_block"] = toQt(block.irName);
    return object;
}

} // namespace

QJsonObject toJson(const Snapshot& snapshot) {
    const auto nameAt = [&](int block) { return toQt(snapshot.blocks[block].name); };
    QJsonArray blocks;
    for (const Block& block : snapshot.blocks)
        blocks.append(toJson(snapshot, block));
    QJsonArray cycles;
    for (const Cycle& cycle : snapshot.cycles)
        cycles.append(QJsonObject{{"entries", toJson(blockNames(snapshot, cycle.entries))},
                                  {"blocks", toJson(blockNames(snapshot, cycle.blocks))},
                                  {"depth", cycle.depth},
                                  {"parent", indexOrNull(cycle.parent)},
                                  {"reducible", cycle.isReducible()},
                                  {"assumed_divergent", cycle.assumedDivergent},
                                  {"divergent_exit", cycle.divergentExit}});
    QJsonArray regions;
    for (const Region& region : snapshot.regions)
        regions.append(QJsonObject{{"entry", nameAt(region.entry)},
                                   {"exit", nameAt(region.exit)},
                                   {"parent", indexOrNull(region.parent)}});
    QJsonArray temporal;
    for (const TemporalDivergence& each : snapshot.temporal)
        temporal.append(QJsonObject{{"value", toQt(each.value)},
                                    {"block", nameAt(each.definition.block)},
                                    {"user", toQt(snapshot.text(snapshot.at(each.use)))},
                                    {"user_block", nameAt(each.use.block)},
                                    {"cycle", each.cycle}});
    QJsonObject object{{"level", toQt(nameOf(snapshot.level))},
                       {"uniformity", snapshot.hasUniformity},
                       {"divergent_arguments", toJson(snapshot.divergentArguments)},
                       {"blocks", blocks},
                       {"cycles", cycles},
                       {"regions", regions},
                       {"temporal_divergence", temporal}};
    if (!snapshot.uniformResults.empty())
        object["uniform_results"] = toJson(snapshot.uniformResults);
    if (!snapshot.caveat.empty())
        object["missing"] = toQt(snapshot.caveat);
    if (!snapshot.invalid.empty())
        object["invalid"] = toQt(snapshot.invalid);
    return object;
}

} // namespace lanescope
