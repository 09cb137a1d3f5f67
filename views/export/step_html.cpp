#include "views/export/step_html.h"

#include "core/client/diff/diff_listing.h"
#include "core/model/wording.h"
#include "views/export/formats.h"
#include "views/export/markup.h"

#include <format>
#include <set>

namespace lanescope {
namespace {

const char* nameOf(Side side) {
    return side == Side::Before ? "before" : "after";
}

/// The edge on which a finding's value or lane goes wrong, as its nodes.
std::pair<int, int> edgeOf(const Finding& finding, const Scene& scene) {
    const auto nodeNamed = [&](const std::string& name) {
        const auto& blocks = scene.snapshot.blocks;
        const auto block = std::ranges::find(blocks, name, &Block::name);
        return block == blocks.end() ? none : scene.nodeOfBlock[block - blocks.begin()];
    };
    const EdgeNames names = !finding.from.empty() ? EdgeNames{finding.from, finding.location.block}
                                                  : finding.wrongTurn.value_or(EdgeNames());
    return {nodeNamed(names.from), nodeNamed(names.to)};
}

class StepWriter : Markup {
public:
    explicit StepWriter(const Slide& slide)
        : slide_(slide), picture_(slide.build()), comparison_(*picture_.comparison) {}

    QByteArray write() && {
        const QByteArray svg = toSvg(picture_);
        open("div class=graph");
        html += svg.first(svg.lastIndexOf("</svg>")).sliced(svg.indexOf("<svg"));
        for (const Side side : picture_.sides())
            writeTargets(side);
        raw("</svg></div>\n<div class=diff>\n");
        if (comparison_.snapshots.before.level == comparison_.snapshots.after.level)
            writeDiff();
        else
            writeListings();
        close("div");
        return std::move(html);
    }

private:
    /// Clear shapes over the blocks, to click on, and the marks of findings.
    void writeTargets(Side side) {
        const Scene& scene = comparison_.scenes[side];
        const QPointF origin = picture_.originOf(side);
        raw(std::format("<g data-side={} transform=\"translate({} {})\">\n", nameOf(side), origin.x(),
                        origin.y()));
        std::set<int> faulty;
        for (const auto& [own, finding] : slide_.findings) {
            if (own != side)
                continue;
            if (const int block = finding.location.blockIndex;
                !finding.location.isInCallee && block != none && block < std::ssize(scene.nodeOfBlock))
                faulty.insert(scene.nodeOfBlock[block]);
            const auto edge =
                std::ranges::find(scene.edges, edgeOf(finding, scene),
                                  [](const SceneEdge& each) { return std::pair(each.from, each.to); });
            if (edge == scene.edges.end())
                continue;
            raw("<polyline class=fault points=\"");
            for (const QPointF& point : edge->points)
                raw(std::format("{:.0f},{:.0f} ", point.x(), point.y()));
            raw("\"/>\n");
        }
        for (int index = 0; const SceneNode& node : scene.nodes) {
            std::vector<std::string> blocks;
            std::ranges::transform(node.group.blocks, std::back_inserter(blocks),
                                   [](int block) { return std::to_string(block); });
            raw(std::format(R"(<rect class="block{}{}" x="{:.0f}" y="{:.0f}" width="{:.0f}" height="{:.0f}")",
                            faulty.contains(index++) ? " fault" : "",
                            node.change == Change::Same ? "" : " changed", node.rect.x(), node.rect.y(),
                            node.rect.width(), node.rect.height()) +
                attribute("data-name",
                          blocks.size() == 1 ? scene.snapshot.blocks[node.block()].name : node.title) +
                attribute("data-blocks", joined(blocks, " ")) + "/>\n");
        }
        raw("</g>\n");
    }

    /// A row that starts another block says which, and so the script finds a block's code.
    void writeRow(int index, bool isSigned) {
        const DiffRow& row = comparison_.diff.rows[index];
        if (const Sides<int> last = std::exchange(block_, row.block);
            last.before != row.block.before || last.after != row.block.after)
            raw(std::format("<hr data-before={} data-after={}>\n", row.block.before, row.block.after));
        const char* changed = row.change == Change::Added ? "ins" : "del";
        element(isSigned && (row.change == Change::Added || row.change == Change::Removed) ? changed : "p",
                signedTextOf({index}, comparison_.diff, comparison_.snapshots).substr(isSigned ? 0 : 2));
        raw("\n");
    }

    void writeFold(const std::string& summary, const std::function<void()>& writeRows) {
        open("details");
        element("summary", summary);
        raw("\n");
        writeRows();
        raw("</details>\n");
    }

    void writeDiff() {
        for (const ListedRow& listed : listChanges(comparison_.diff, {none, none}, false))
            if (listed.hidden == 0)
                writeRow(listed.row, true);
            else
                writeFold(counted(listed.hidden, "unchanged line"), [&] {
                    for (int row = listed.row; row < listed.row + listed.hidden; ++row)
                        writeRow(row, true);
                });
    }

    /// Between IR, MIR and assembly, every line would differ.
    void writeListings() {
        const auto writeSide = [&](Side side) {
            for (int row = 0; row < std::ssize(comparison_.diff.rows); ++row)
                if (comparison_.diff.rows[row].side() == side)
                    writeRow(row, false);
        };
        writeFold("The code before", [&] { writeSide(Side::Before); });
        writeSide(Side::After);
    }

    const Slide& slide_;
    const Picture picture_;
    const Comparison& comparison_;
    Sides<int> block_{none, none};
};

} // namespace

QByteArray htmlOf(const Slide& slide) {
    return StepWriter(slide).write();
}

} // namespace lanescope
