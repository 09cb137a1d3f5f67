#include "core/model/wording.h"
#include "views/export/formats.h"
#include "views/scene/sizes.h"

#include <sstream>

namespace lanescope {
namespace {

/// Graphviz refuses a run of more than 16,384 bytes in a string.
constexpr int longestText = 1000;

/// For use between quotes, where Graphviz reads both backslash escapes and HTML entities.
std::string escaped(std::string_view text) {
    std::string result;
    for (const char c : sizes::shortened(text, longestText)) {
        if (c == '"' || c == '\\')
            result += '\\';
        result += c == '&' ? "&amp;" : std::string(1, c);
    }
    return result;
}

class DotWriter {
public:
    DotWriter(std::ostream& out, const Scene& scene, const Look& look)
        : out_(out), scene_(scene), look_(look), theme_(*look.theme),
          prefix_(scene.side == Side::Before ? 'b' : 'a') {
        for (int node = 0; node < scene.nodes.size(); ++node)
            nodesIn_[scene.nodes[node].group.cycle].push_back(node);
        for (const SceneFrame& frame : scene.frames)
            cyclesIn_[scene.snapshot.cycles[frame.cycle].parent].push_back(frame.cycle);
    }

    void write() {
        writeContents(none);
        for (const SceneEdge& edge : scene_.edges) {
            out_ << "    " << prefix_ << edge.from << " -> " << prefix_ << edge.to << " [";
            if (shows(Highlight::EdgeKind) && edge.kind != EdgeKind::Always && edge.kind != EdgeKind::Case)
                out_ << "taillabel=" << letterOf(edge.kind) << ' ';
            if (shows(Highlight::BackEdge) && edge.back)
                out_ << "style=dashed arrowhead=empty ";
            const bool own = edge.isOwn && shows(Highlight::Change);
            const QColor ownColor = scene_.side == Side::Before ? theme_.removed : theme_.added;
            out_ << "penwidth=" << (own ? 2 : 1) << " color=" << colour(own ? ownColor : theme_.edge)
                 << "];\n";
        }
    }

    static std::string colour(const QColor& color) { return '"' + color.name().toStdString() + '"'; }

private:
    bool shows(Highlight highlight) const { return look_.highlights.has(highlight); }

    void writeContents(int cycle) {
        for (const int node : nodesIn_[cycle])
            writeNode(node);
        for (const int child : cyclesIn_[cycle]) {
            const Cycle& inner = scene_.snapshot.cycles[child];
            const Highlight kind = frameKindOf(inner, look_.highlights).value_or(Highlight::Cycle);
            out_ << "    subgraph cluster_" << prefix_ << child << " { label=\""
                 << joined(captionOf(inner, look_.highlights))
                 << "\"; style=rounded; color=" << colour(theme_.of(kind)) << ";\n";
            writeContents(child);
            out_ << "    }\n";
        }
    }

    void writeNode(int index) {
        const SceneNode& node = scene_.nodes[index];
        const Block& block = scene_.snapshot.blocks[node.block()];
        std::vector<std::string> facts;
        const auto role = highlightOf(node.role);
        if (role && shows(*role))
            facts.emplace_back(nameOf(node.role));
        for (const Badge& badge : node.badges)
            if (shows(badge.highlight))
                facts.emplace_back(badge.highlight == Highlight::MaskOp
                                       ? badge.text()
                                       : allHighlights()[static_cast<int>(badge.highlight)].name);
        out_ << "    " << prefix_ << index << " [label=\"" << escaped(block.name)
             << (block.irName.empty() ? "" : " ") << escaped(block.irName) << "\\n"
             << (facts.empty() ? "" : "(" + joined(facts) + ")\\n");
        for (const SceneRow& row : node.rows)
            out_ << escaped(row.instruction == none
                                ? row.note
                                : scene_.snapshot.text(block.instructions[row.instruction]))
                 << "\\l";
        const QColor ink = summaryColor(node, look_);
        out_ << "\" color=" << colour(ink) << " fillcolor=" << colour(tint(theme_.block, ink, 0.12))
             << "];\n";
    }

    std::ostream& out_;
    const Scene& scene_;
    const Look& look_;
    const Theme& theme_;
    char prefix_;
    std::map<int, std::vector<int>> nodesIn_;
    std::map<int, std::vector<int>> cyclesIn_;
};

} // namespace

QByteArray toDot(const Picture& picture) {
    const Theme& theme = *picture.look.theme;
    const std::string font = "fontname=monospace fontsize=10 fontcolor=" + DotWriter::colour(theme.text);
    std::ostringstream out;
    out << "digraph lanescope {\n  graph [label=\"" << escaped(picture.title)
        << "\" labelloc=t bgcolor=" << DotWriter::colour(theme.canvas) << ' ' << font
        << "];\n  node [shape=box style=\"rounded,filled\" " << font << "];\n  edge [" << font << "];\n";
    for (const Side side : picture.sides()) {
        out << "  subgraph cluster_" << (side == Side::Before ? "before" : "after") << " { label=\""
            << escaped(picture.headingOf(side)) << "\"; color=" << DotWriter::colour(theme.rule) << ";\n";
        DotWriter(out, picture.comparison->scenes[side], picture.look).write();
        out << "  }\n";
    }
    out << "}\n";
    return QByteArray::fromStdString(out.str());
}

} // namespace lanescope
