#include "views/scene/node_content.h"

#include "core/model/code_text.h"
#include "core/model/wording.h"
#include "views/scene/sizes.h"

#include <algorithm>

namespace lanescope {
namespace {

constexpr int titleColumns = 26;
constexpr int foldTitleColumns = 36;
constexpr double narrowestNode = 64;

struct BodyLimits {
    int columns;
    int phis;
};

BodyLimits limitsFor(Detail detail) {
    return detail == Detail::ControlFlow ? BodyLimits{60, 4} : BodyLimits{80, 32};
}

void addBadges(const Scene& scene, int index, std::vector<Badge>& badges) {
    const auto add = [&](Badge badge) {
        if (std::ranges::find(badges, badge) == badges.end())
            badges.push_back(badge);
    };
    const Block& block = scene.snapshot.blocks[index];
    for (int cycle = block.cycle; cycle != none; cycle = scene.snapshot.cycles[cycle].parent)
        if (const Cycle& around = scene.snapshot.cycles[cycle];
            !around.isReducible() && std::ranges::count(around.entries, index))
            add({Highlight::Irreducible});
    if (!scene.joinedBranches[index].empty())
        add({Highlight::Join});
    if (block.divergentBranch)
        add({Highlight::DivergentBranch});
    constexpr unsigned marks = Instruction::AmdgpuUniform | Instruction::StructurizerUniform;
    for (Instruction instruction : block.instructions) {
        // On the block itself, a uniform mark speaks of its branch and not of an address.
        if (!instruction.isBranch())
            instruction.flags &= ~(marks | Instruction::Divergent);
        std::ranges::for_each(lanescope::badgesOf(instruction), add);
    }
}

/// In the order of execution: how the block is entered, what it does, how it is left.
std::vector<Badge> badgesOf(const Scene& scene, const Group& group) {
    std::vector<Badge> found;
    for (const int block : group.blocks)
        addBadges(scene, block, found);
    std::vector<Badge> ordered;
    using enum Highlight;
    for (const Highlight kind : {Irreducible, Join, Temporal, Convergent, MaskOp, StructurizerUniform,
                                 AmdgpuUniform, DivergentBranch, Disagreement})
        std::ranges::copy_if(found, std::back_inserter(ordered),
                             [&](const Badge& badge) { return badge.highlight == kind; });
    return ordered;
}

bool steersControlFlow(const Instruction& instruction) {
    return instruction.maskOp != MaskOp::None ||
           instruction.is(Instruction::Phi | Instruction::Terminator | Instruction::Condition |
                          Instruction::Convergent);
}

std::vector<SceneRow> rowsOf(const Block& block, Detail detail) {
    std::vector<SceneRow> rows;
    const auto phis = std::ranges::count_if(
        block.instructions, [](const Instruction& each) { return each.is(Instruction::Phi); });
    const int limit = limitsFor(detail).phis;
    for (int index = 0; index < block.instructions.size(); ++index) {
        const Instruction& instruction = block.instructions[index];
        if (instruction.is(Instruction::Phi) && phis > limit && index >= limit - 1) {
            if (index == limit - 1)
                rows.push_back({.note = "… " + counted(phis - index, "more phi")});
        } else if (detail == Detail::Instructions || steersControlFlow(instruction)) {
            rows.push_back({index});
        }
    }
    return rows;
}

void addMargin(const Block& block, SceneNode& node) {
    for (std::uint32_t lastLine = 0; SceneRow& row : node.rows) {
        if (row.instruction == none)
            continue;
        if (const std::uint32_t line = block.instructions[row.instruction].sourceLine;
            line != 0 && std::exchange(lastLine, line) != line)
            row.note = ':' + std::to_string(line);
        if (!block.liveRegisters.empty())
            row.note += (row.note.empty() ? "" : " ") + describe(block.liveRegisters[row.instruction]);
        node.marginColumns =
            std::max(node.marginColumns, row.note.empty() ? 0 : sizes::columns(row.note) + 1);
    }
}

/// LLVM numbers unnamed blocks afresh. Each keeps its earlier number, with the present one beside it.
void addTitles(const Scene& scene, SceneNode& node, Detail detail) {
    const Block& block = scene.snapshot.blocks[node.block()];
    std::vector<std::string> below{sizes::shortened(block.irName, titleColumns)};
    node.title = block.name;
    const bool isCounted = scene.snapshot.level != Level::Ir || isNumber(block.name);
    if (const int counterpart = scene.diff[node.block()].counterpart;
        isCounted && scene.earlier && counterpart != none &&
        (scene.earlier->level == Level::Ir) == (scene.snapshot.level == Level::Ir) &&
        scene.earlier->blocks[counterpart].name != block.name) {
        node.title = scene.earlier->blocks[counterpart].name;
        below.push_back("here " + block.name);
    }
    if (const int line = scene.snapshot.lineNear({node.block(), INT32_MAX});
        line != 0 && detail == Detail::Names)
        below.push_back(':' + std::to_string(line));
    std::erase(below, "");
    node.title = node.group.part ? sizes::shortened(node.group.part->title, foldTitleColumns)
                                 : sizes::shortened(node.title, titleColumns);
    node.subtitle = node.group.part ? "" : joined(below, " ");
}

void describeFold(const Scene& scene, SceneNode& node) {
    const Group& group = node.group;
    const char* kind = "unchanged";
    if (group.fold)
        kind = group.fold->regionExit ? "region" : "cycle";
    const std::string lead = group.part ? group.part->lines : kind;
    std::vector<std::string> parts{lead + (lead.empty() ? "" : ": ") +
                                   counted(std::ssize(group.blocks), "block")};
    const auto count = [&](const auto& test) { return std::ranges::count_if(group.blocks, test); };
    if (const auto flow = count([&](int block) { return scene.snapshot.blocks[block].role == Role::Flow; }))
        parts.push_back(std::to_string(flow) + " Flow");
    if (const int cycles = group.cyclesInside - (group.fold && !group.fold->regionExit); cycles > 0)
        parts.push_back(counted(cycles, "cycle"));
    node.rows.push_back({.note = joined(parts)});
    if (count([&](int block) { return scene.diff[block].change != Change::Same; }) > 0)
        node.change = Change::Changed;
    // Of all that it holds, only the kinds of fact are shown.
    std::erase_if(node.badges, [](const Badge& badge) { return !badge.text().empty(); });
}

QSizeF measure(const Scene& scene, SceneNode& node, Detail detail) {
    double titleWidth = sizes::textWidth(node.title, sizes::titleText);
    if (!node.subtitle.empty())
        titleWidth += sizes::textWidth(node.subtitle, sizes::codeText) + sizes::padding / 2;
    for (const Badge& badge : node.badges)
        titleWidth += badge.width() + sizes::badgeGap;
    const double width =
        std::max(narrowestNode, titleWidth + 2 * sizes::padding + (node.badges.empty() ? 0 : 3));

    const Block& block = scene.snapshot.blocks[node.block()];
    for (const SceneRow& row : node.rows) {
        const int length =
            row.instruction == none
                ? sizes::columns(row.note)
                : std::min<int>(limitsFor(detail).columns,
                                scene.snapshot.text(block.instructions[row.instruction]).size());
        node.columns = std::max(node.columns, length);
    }
    const double indent = node.group.isFolded() ? sizes::padding : sizes::gutter;
    const double bodyWidth =
        indent + (node.columns + node.marginColumns) * sizes::codeText * sizes::advance + sizes::padding;
    const double bodyHeight =
        node.rows.empty() ? 0 : static_cast<double>(node.rows.size()) * sizes::rowHeight + 6;
    // An even width puts the centre, where edges meet it, on a whole pixel.
    return {2 * std::ceil(std::max(width, bodyWidth) / 2), sizes::titleHeight + bodyHeight};
}

} // namespace

SceneNode describeNode(const Scene& scene, Group group, Detail detail) {
    SceneNode node{.group = std::move(group)};
    const Block& block = scene.snapshot.blocks[node.block()];
    addTitles(scene, node, detail);
    node.badges = badgesOf(scene, node.group);

    if (node.group.isFolded()) {
        describeFold(scene, node);
    } else {
        node.role = block.role;
        node.change = scene.diff[node.block()].change;
        if (detail != Detail::Names)
            node.rows = rowsOf(block, detail);
        addMargin(block, node);
    }
    if (scene.ordering) {
        node.turn = scene.ordering->turnOf[scene.side][node.block()];
        for (const int each : node.group.blocks)
            node.shift = std::max(node.shift, scene.ordering->shiftOf[scene.side][each]);
    }
    node.rect.setSize(measure(scene, node, detail));
    return node;
}

} // namespace lanescope
