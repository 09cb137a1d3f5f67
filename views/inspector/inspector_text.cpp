#include "views/inspector/inspector_text.h"

#include "core/client/explain/chain_note.h"
#include "core/client/explain/pass_notes.h"
#include "core/model/wording.h"
#include "views/controls/rich_text.h"
#include "views/scene/sizes.h"

#include <ranges>

namespace lanescope {
namespace {

constexpr std::size_t maxLinks = 12;
constexpr std::size_t maxEntries = 6;
constexpr std::size_t maxChainLinks = 40;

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

    void item(const QString& number, const QString& body) {
        html_ += QString("<tr><td align=right style='color: %1'><b>%2</b></td><td>%3</td></tr>")
                     .arg(theme_.divergent.name(), number, body);
    }

    QString link(InstructionRef at, const QString& html) const { return linkTo(scene_.side, at, html); }
    QString link(int block) const { return link({block, none}, escaped(scene_.snapshot.blocks[block].name)); }

    QString links(const std::vector<int>& blocks) const {
        return list(blocks, maxLinks, ", ", [&](int block) { return link(block); });
    }

    QString code(std::string_view line) const {
        QString html;
        for (const Span& span : scene_.syntax.split(sizes::firstColumns(line, 160)))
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

void addChain(Page& page, const Explanation& explanation, bool showsEffects) {
    const Divergence& divergence = explanation.basis->divergence;
    const Snapshot& snapshot = explanation.basis->values.snapshot;
    const bool isBranch = snapshot.at(*explanation.subject).isBranch();
    const QString name = escaped(divergence.nameOf(*explanation.subject));
    if (explanation.chain.empty())
        return page.fact(std::nullopt, snapshot.hasUniformity ? "LLVM calls " + name + " uniform" : name,
                         page.code(divergence.textOf(*explanation.subject)));
    const QString question = isBranch ? "Divergent branch: why?" : "Why is " + name + " divergent?";
    page.fact(isBranch ? Highlight::DivergentBranch : Highlight::DivergentValue,
              showsEffects ? "What " + name + " makes divergent" : question);
    const std::vector<Link>& links = showsEffects ? explanation.effects : explanation.chain;
    for (std::size_t index = 0; index < std::min(links.size(), maxChainLinks); ++index) {
        const ChainNote note = noteOn(links[index], divergence);
        const QString place = escaped(sourcePlace(snapshot.sourceFile, note.line)) +
                              (note.variable.empty() ? "" : " <b>" + escaped(note.variable) + "</b>");
        page.item(showsEffects ? "" : QString::number(index + 1),
                  page.link(links[index].subject, page.code(note.code)) + "<br>" +
                      (place.isEmpty() ? "" : "<span class=muted>" + place + "</span> ") + escaped(note.why));
    }
    if (links.size() > maxChainLinks)
        page.item({}, QString("and %1 more").arg(links.size() - maxChainLinks));
    if (showsEffects)
        page.item({}, "<a href='effects:0'>Why is it divergent?</a>");
    else if (explanation.effects.empty())
        page.item({}, "It makes nothing else divergent.");
    else
        page.item({}, "<a href='effects:1'>It makes " +
                          escaped(counted(std::ssize(explanation.effects), "instruction")) +
                          " divergent</a>");
}

void addBranch(Page& page, const Snapshot& snapshot, const Block& block) {
    QStringList lines;
    if (!block.joins.empty())
        lines << "Joins at " + page.links(block.joins);
    if (!block.divergentExits.empty())
        lines << "Makes the exit to " + page.links(block.divergentExits) + " divergent";
    if (!lines.isEmpty())
        page.fact(Highlight::Join, "Where its lanes go", lines.join("<br>"));
    else if (!block.divergentBranch && snapshot.hasUniformity && block.successors.size() > 1)
        page.fact(std::nullopt, "Uniform branch", "LLVM expects all active lanes to go the same way.");
}

void addReason(Page& page, const Reason& reason, Role role) {
    using enum Highlight;
    constexpr std::array highlights{
        Flow,          Join,         AssumedDivergent, DivergentExit, StructurizerUniform,
        AmdgpuUniform, Disagreement, MaskOp,           Convergent};
    QString body;
    for (const Reason::Part& part : reason.text)
        body += part.index() == 0 ? escaped(std::get<std::string>(part)).replace('\n', "<br>")
                                  : page.link(std::get<int>(part));
    if (!reason.code.empty())
        body += "<br>" + Page::list(reason.code, maxEntries, "<br>",
                                    [&](const std::string& line) { return page.code(line); });
    if (reason.topic == Reason::Topic::Made)
        page.fact(highlightOf(role), sentence(nameOf(role)).chopped(1), body);
    else
        page.fact(highlights[static_cast<int>(reason.topic)], escaped(titleOf(reason.topic)), body);
}

void addValues(Page& page, const Explanation& explanation) {
    const Snapshot& snapshot = explanation.basis->values.snapshot;
    const int index = explanation.block;
    std::vector<TemporalDivergence> temporal;
    std::ranges::copy_if(snapshot.temporal, std::back_inserter(temporal),
                         [&](const TemporalDivergence& each) {
                             return each.definition.block == index || each.use.block == index;
                         });
    if (!temporal.empty())
        page.fact(Highlight::Temporal, "Temporal divergence",
                  Page::list(temporal, maxEntries, "<br>", [&](const TemporalDivergence& each) {
                      return "<code>%" + escaped(each.value) + "</code> " +
                             (each.use.block == index ? "comes from " + page.link(each.definition.block)
                                                      : "is used in " + page.link(each.use.block));
                  }));
    const std::vector<Instruction>& instructions = snapshot.blocks[index].instructions;
    std::vector<InstructionRef> named;
    int divergent = 0;
    for (int each = 0; each < instructions.size(); ++each) {
        divergent += instructions[each].is(Instruction::Divergent);
        if (instructions[each].is(Instruction::Divergent) &&
            snapshot.text(instructions[each]).starts_with('%'))
            named.push_back({index, each});
    }
    const QString size = escaped(counted(std::ssize(instructions), "instruction"));
    page.fact(divergent > 0 ? std::optional(Highlight::DivergentValue) : std::nullopt,
              snapshot.hasUniformity ? QString("%1 of %2 divergent").arg(divergent).arg(size) : size,
              named.empty() ? ""
                            : "Ask why: " + Page::list(named, 2 * maxLinks, ", ", [&](InstructionRef at) {
                                  return page.link(at, escaped(explanation.basis->divergence.nameOf(at)));
                              }));
}

void addResources(Page& page, const Steps& steps, const Shown& shown) {
    if (steps.count() == 0 || steps.function->info().name != shown.function)
        return;
    const auto add = [&](const char* title, const std::optional<Resources>& resources) {
        if (resources && !describeUse(*resources).empty())
            page.fact(std::nullopt, title,
                      sentence(describeUse(*resources)) +
                          (resources->occupancy ? "<br>" + sentence(describeOccupancy(*resources)) : ""));
    };
    if (const int step = steps.trace->findStep(*steps.function, shown.captions.after.step);
        step != none && steps.function->stateAfter(step).level == Level::Mir)
        add("The most that is live after this step", steps.function->stateAfter(step).resources);
    add("What its assembly takes", steps.function->resources());
}

void addLiveRegisters(Page& page, const Block& block, int instruction) {
    if (block.liveRegisters.empty())
        return;
    const LiveRegisters live = instruction == none
                                   ? std::ranges::max(block.liveRegisters, {}, &LiveRegisters::vgprs)
                                   : block.liveRegisters[instruction];
    page.fact(std::nullopt, instruction == none ? "Live where most VGPRs are" : "Live after this instruction",
              sentence(describeUse({live.sgprs, live.vgprs, live.agprs})));
}

void addEdges(Page& page, const Snapshot& snapshot, int index) {
    const auto sources = blocksWhere(snapshot, [&](const Block& other, int) {
        return std::ranges::count(other.successors, index, &Successor::block);
    });
    QStringList lines;
    if (!sources.empty())
        lines << "From " + page.links(sources);
    if (const auto& successors = snapshot.blocks[index].successors; !successors.empty())
        lines << "To " + Page::list(successors, maxLinks, ", ", [&](const Successor& each) {
                     return page.link(each.block) + std::array{"", " (true)", " (false)", "",
                                                               " (default)"}[static_cast<int>(each.kind)];
                 });
    if (!lines.isEmpty())
        page.fact(Highlight::EdgeKind, "Edges", lines.join("<br>"));
}

} // namespace

QString linkTo(Side side, InstructionRef at, const QString& html) {
    return at.block == none ? html
                            : QString("<a href='block:%1/%2/%3'>")
                                      .arg(static_cast<int>(side))
                                      .arg(at.block)
                                      .arg(at.instruction) +
                                  html + "</a>";
}

QString describeStep(const Shown& shown, const Steps& steps, const Theme& theme) {
    const Scene& scene = shown.comparison->scenes.after;
    const Snapshot& snapshot = scene.snapshot;
    Page page(scene, theme);
    QStringList below{escaped(shown.passTitle),
                      shown.summary.empty() ? "Changed nothing" : escaped(joined(shown.summary)),
                      escaped(caveatOf(snapshot))};
    below.removeAll("");
    page.heading(shown.captions.after.step, below.join("<br>"));
    if (const PassNote* note = noteOn(shown.captions.after.step)) {
        page.fact(std::nullopt, "What it does", escaped(note->purpose));
        page.fact(std::nullopt, "What it needs first", escaped(note->needs));
    }
    addResources(page, steps, shown);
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
    for (std::size_t index = 0; index < std::min(snapshot.cycles.size(), maxEntries); ++index)
        addCycle(page, snapshot.cycles[index], "Cycle at ");
    if (snapshot.cycles.size() > maxEntries)
        page.fact(Highlight::Cycle, escaped(counted(std::ssize(snapshot.cycles) - maxEntries, "more cycle")));
    return page.finish() +
           "<p class=muted>Click a block, or an instruction in it, to learn why it is as it is.</p>";
}

QString describeBlock(const Shown& shown, const Explanation& explanation, bool showsEffects,
                      const Theme& theme) {
    const Side side = explanation.basis->side;
    const int index = explanation.block;
    const Scene& scene = shown.comparison->scenes[side];
    const Snapshot& snapshot = scene.snapshot;
    const Block& block = snapshot.blocks[index];
    Page page(scene, theme);
    QStringList below{QString("As %1 left it").arg(escaped(shown.captions[side].step))};
    if (const std::string place = sourcePlace(snapshot, {index, INT32_MAX}); !place.empty())
        below.front() += ", from " + escaped(place);
    if (const auto change = static_cast<int>(scene.diff[index].change); change != 0)
        below << (scene.ordering ? std::array{"", "Only the patched side has it", "Only the baseline has it",
                                              "It differs between the sides"}
                                 : std::array{"", "New in this step", "Removed by this step",
                                              "Changed by this step"})[change];
    if (const std::string caveat = caveatOf(snapshot); !caveat.empty())
        below << escaped(caveat);
    page.heading(block.name + (block.irName.empty() ? "" : " · " + block.irName), below.join("<br>"));

    if (scene.ordering)
        for (const MovedBlock& move : scene.ordering->moves)
            if (move.block[side] == index)
                page.fact(Highlight::Moved, "Moved", escaped(describe(move)) + '.');
    const auto isFirst = [&](const Reason& reason) {
        return reason.topic == Reason::Topic::Disagreement || reason.topic == Reason::Topic::Made;
    };
    const bool isValue =
        explanation.subject && !snapshot.at(*explanation.subject).is(Instruction::Terminator);
    if (isValue)
        addChain(page, explanation, showsEffects);
    for (const Reason& reason : explanation.reasons | std::views::filter(isFirst))
        addReason(page, reason, block.role);
    if (explanation.subject && !isValue)
        addChain(page, explanation, showsEffects);
    addBranch(page, snapshot, block);
    for (const Reason& reason : explanation.reasons | std::views::filter(std::not_fn(isFirst)))
        addReason(page, reason, block.role);
    std::size_t shownCycles = 0;
    for (int cycle = block.cycle; cycle != none && shownCycles++ < maxEntries;
         cycle = snapshot.cycles[cycle].parent)
        addCycle(page, snapshot.cycles[cycle], "In the cycle at ");
    addLiveRegisters(page, block, isValue ? explanation.subject->instruction : none);
    addValues(page, explanation);
    if (block.region != none)
        page.fact(Highlight::Region, "Region",
                  "From " + page.link(snapshot.regions[block.region].entry) + " up to " +
                      page.link(snapshot.regions[block.region].exit));
    addEdges(page, snapshot, index);
    return page.finish();
}

} // namespace lanescope
