#include "views/panels/inspector_text.h"

#include "core/model/wording.h"
#include "views/scene/metrics.h"
#include "views/state/rich_text.h"

namespace lanescope {
namespace {

constexpr std::size_t mostLinks = 12;
constexpr std::size_t mostEntries = 6;

/// A page of facts about one scene.
class Page {
public:
    Page(const Scene& scene, const Theme& theme) : scene_(scene), theme_(theme) {}

    void heading(std::string_view title, const QString& below) {
        html_ +=
            QString(
                "<h3>%1</h3><p class=muted>%2</p><table cellspacing=0 cellpadding=3 style='margin: 6px 0'>")
                .arg(escaped(title), below);
    }

    void fact(std::optional<Highlight> highlight, const QString& title, const QString& body = {}) {
        const QString image =
            highlight ? QString("<img src='swatch:%1' width=40 height=16>").arg(static_cast<int>(*highlight))
                      : "";
        html_ += QString("<tr><td width=40>%1</td><td><b>%2</b>%3</td></tr>")
                     .arg(image, title, body.isEmpty() ? "" : "<br>" + body);
    }

    QString link(int block) const {
        return QString("<a href='block:%1/%2'>").arg(static_cast<int>(scene_.side)).arg(block) +
               escaped(scene_.snapshot.blocks[block].name) + "</a>";
    }

    QString links(const std::vector<int>& blocks) const {
        return list(blocks, mostLinks, ", ", [&](int block) { return link(block); });
    }

    QString code(const Instruction& instruction) const {
        QString html;
        for (const Span& span :
             scene_.syntax.split(metrics::firstColumns(scene_.snapshot.text(instruction), 160)))
            html += QString("<span style='color:%1'>%2</span>")
                        .arg(theme_.of(span.token).name(), escaped(span.text));
        return "<code>" + html + "</code>";
    }

    template <typename Items, typename Write>
    static QString list(const Items& items, std::size_t most, const char* separator, const Write& write) {
        QStringList parts;
        for (std::size_t index = 0; index < std::min(items.size(), most); ++index)
            parts << write(items[index]);
        if (items.size() > most)
            parts << QString("and %1 more").arg(items.size() - most);
        return parts.join(separator);
    }

    QString finish() const { return html_ + "</table>"; }

private:
    const Scene& scene_;
    const Theme& theme_;
    QString html_;
};

template <typename Test>
std::vector<int> blocksWhere(const Snapshot& snapshot, const Test& test) {
    std::vector<int> blocks;
    for (int index = 0; index < snapshot.blocks.size(); ++index)
        if (test(snapshot.blocks[index], index))
            blocks.push_back(index);
    return blocks;
}

void addCycle(Page& page, const Cycle& cycle, const QString& lead) {
    page.fact(frameKindOf(cycle, Highlights::defaults()), lead + page.links(cycle.entries),
              escaped(joined(describe(cycle)) + ", " + counted(std::ssize(cycle.blocks), "block") +
                      (cycle.depth > 1 ? ", depth " + std::to_string(cycle.depth) : "")));
}

void addBranch(Page& page, const Snapshot& snapshot, const Block& block) {
    const QString marks = "!" + escaped(joined(markNames(block.branchMarks()), " and !"));
    if (block.marksDisagree())
        page.fact(Highlight::Disagreement, "Disagreement",
                  "The branch carries " + marks +
                      ", but the analysis calls it divergent. Later passes trust the mark and will not mask "
                      "lanes here.");
    if (block.divergentBranch) {
        QStringList lines;
        for (const Instruction& instruction : block.instructions)
            if (instruction.is(Instruction::Condition))
                lines << page.code(instruction);
        if (!block.joins.empty())
            lines << "Joins at " + page.links(block.joins);
        if (!block.divergentExits.empty())
            lines << "Makes the exit to " + page.links(block.divergentExits) + " divergent";
        page.fact(Highlight::DivergentBranch, "Divergent branch", lines.join("<br>"));
    } else if (snapshot.hasUniformity && block.successors.size() > 1) {
        page.fact(std::nullopt, "Uniform branch", "LLVM expects all active lanes to go the same way.");
    }
    if (block.branchMarks() & Instruction::StructurizerUniform)
        page.fact(Highlight::StructurizerUniform, "!structurizecfg.uniform");
    if (block.branchMarks() & Instruction::AmdgpuUniform)
        page.fact(Highlight::AmdgpuUniform, "!amdgpu.uniform");
}

void addInstructions(Page& page, const Snapshot& snapshot, int index) {
    const Block& block = snapshot.blocks[index];
    const auto addThose = [&](Highlight highlight, const char* title, const auto& test) {
        std::vector<Instruction> those;
        std::ranges::copy_if(block.instructions, std::back_inserter(those), test);
        if (!those.empty())
            page.fact(highlight, title, Page::list(those, mostEntries, "<br>", [&](const Instruction& each) {
                          return page.code(each);
                      }));
    };
    addThose(Highlight::Convergent, "Convergent",
             [](const Instruction& each) { return each.is(Instruction::Convergent); });
    addThose(Highlight::MaskOp, "Exec mask",
             [](const Instruction& each) { return each.maskOp != MaskOp::None; });

    std::vector<TemporalDivergence> temporal;
    std::ranges::copy_if(snapshot.temporal, std::back_inserter(temporal),
                         [&](const TemporalDivergence& each) {
                             return each.definition.block == index || each.use.block == index;
                         });
    if (!temporal.empty())
        page.fact(Highlight::Temporal, "Temporal divergence",
                  Page::list(temporal, mostEntries, "<br>", [&](const TemporalDivergence& each) {
                      return "<code>%" + escaped(each.value) + "</code> " +
                             (each.use.block == index ? "comes from " + page.link(each.definition.block)
                                                      : "is used in " + page.link(each.use.block));
                  }));
    const auto divergent = std::ranges::count_if(
        block.instructions, [](const Instruction& each) { return each.is(Instruction::Divergent); });
    const QString size = escaped(counted(std::ssize(block.instructions), "instruction"));
    page.fact(divergent > 0 ? std::optional(Highlight::DivergentValue) : std::nullopt,
              snapshot.hasUniformity ? QString("%1 of %2 divergent").arg(divergent).arg(size) : size);
}

void addEdges(Page& page, const Snapshot& snapshot, int index) {
    const auto sources = blocksWhere(snapshot, [&](const Block& other, int) {
        return std::ranges::count(other.successors, index, &Successor::block);
    });
    QStringList lines;
    if (!sources.empty())
        lines << "From " + page.links(sources);
    if (const auto& successors = snapshot.blocks[index].successors; !successors.empty())
        lines << "To " + Page::list(successors, mostLinks, ", ", [&](const Successor& each) {
                     return page.link(each.block) + std::array{"", " (true)", " (false)", "",
                                                               " (default)"}[static_cast<int>(each.kind)];
                 });
    if (!lines.isEmpty())
        page.fact(Highlight::EdgeKind, "Edges", lines.join("<br>"));
}

} // namespace

QString describeStep(const Shown& shown, const Theme& theme) {
    const Scene& scene = shown.comparison->scenes.after;
    const Snapshot& snapshot = scene.snapshot;
    Page page(scene, theme);
    QStringList below{escaped(shown.passTitle),
                      shown.summary.empty() ? "Changed nothing" : escaped(joined(shown.summary)),
                      escaped(caveatOf(snapshot))};
    below.removeAll("");
    page.heading(shown.captions.after.step, below.join("<br>"));
    const auto addBlocks = [&](Highlight highlight, const char* one, const char* many, const auto& test) {
        if (const auto blocks = blocksWhere(snapshot, test); !blocks.empty())
            page.fact(highlight, QString("%1 %2").arg(blocks.size()).arg(blocks.size() == 1 ? one : many),
                      page.links(blocks));
    };
    addBlocks(Highlight::Disagreement, "disagreement", "disagreements",
              [](const Block& block, int) { return block.marksDisagree(); });
    addBlocks(Highlight::Change, "new block", "new blocks",
              [&](const Block&, int index) { return scene.diff[index].change == Change::Added; });
    addBlocks(Highlight::DivergentBranch, "divergent branch", "divergent branches",
              [](const Block& block, int) { return block.divergentBranch; });
    for (std::size_t index = 0; index < std::min(snapshot.cycles.size(), mostEntries); ++index)
        addCycle(page, snapshot.cycles[index], "Cycle at ");
    if (snapshot.cycles.size() > mostEntries)
        page.fact(Highlight::Cycle,
                  escaped(counted(std::ssize(snapshot.cycles) - mostEntries, "more cycle")));
    return page.finish() + "<p class=muted>Select a block for its facts.</p>";
}

QString describeBlock(const Shown& shown, Side side, int index, const Theme& theme) {
    const Scene& scene = shown.comparison->scenes[side];
    const Snapshot& snapshot = scene.snapshot;
    const Block& block = snapshot.blocks[index];
    Page page(scene, theme);
    QStringList below{QString("As %1 left it").arg(escaped(shown.captions[side].step))};
    if (const auto change = static_cast<int>(scene.diff[index].change); change != 0)
        below << (scene.ordering ? std::array{"", "Only the patched side has it", "Only the baseline has it", "It differs between the sides"}
                                 : std::array{"", "New in this step", "Removed by this step", "Changed by this step"})[change];
    if (const std::string caveat = caveatOf(snapshot); !caveat.empty())
        below << escaped(caveat);
    page.heading(block.name + (block.irName.empty() ? "" : " · " + block.irName), below.join("<br>"));

    if (scene.ordering)
        for (const MovedBlock& move : scene.ordering->moves)
            if (move.block[side] == index)
                page.fact(Highlight::Moved, "Moved", escaped(describe(move)) + '.');
    if (block.role != Role::Original) {
        QString role = escaped(nameOf(block.role));
        role[0] = role[0].toUpper();
        page.fact(highlightOf(block.role), role, "Made by " + escaped(block.madeBy));
    }
    if (const auto& branches = scene.joinedBranches[index]; !branches.empty())
        page.fact(Highlight::Join, "Join block", "Join of " + page.links(branches));
    addBranch(page, snapshot, block);
    std::size_t shownCycles = 0;
    for (int cycle = block.cycle; cycle != none && shownCycles++ < mostEntries;
         cycle = snapshot.cycles[cycle].parent)
        addCycle(page, snapshot.cycles[cycle], "In the cycle at ");
    addInstructions(page, snapshot, index);
    if (block.region != none)
        page.fact(Highlight::Region, "Region",
                  "From " + page.link(snapshot.regions[block.region].entry) + " up to " +
                      page.link(snapshot.regions[block.region].exit));
    addEdges(page, snapshot, index);
    return page.finish();
}

} // namespace lanescope
