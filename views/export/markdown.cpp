// A review that is short enough to paste into a pull request, in GitHub's Markdown.
#include "core/model/wave_wording.h"
#include "core/model/wording.h"
#include "views/export/report.h"
#include "views/scene/sizes.h"

#include <QRegularExpression>

#include <format>
#include <map>

namespace lanescope {
namespace {

// With these, a page stays below GitHub's 65,536 characters.
constexpr std::size_t maxListed = 10;
constexpr std::size_t maxGroups = 12;
constexpr int maxGraphs = 4;
constexpr std::size_t maxBlocksInGraph = 16;
constexpr int maxCharacters = 400;

using Chapters = std::vector<const Chapter*>;

/// As a character reference, which is no markup, link or mention. Mermaid's are written without the "&".
std::string escaped(const std::string& plain, const QRegularExpression& special, const char* start) {
    QString text;
    for (const QChar c : QString::fromStdString(sizes::shortened(plain, maxCharacters)).simplified())
        text += special.match(c).hasMatch() ? start + QString::number(c.unicode()) + ';' : QString(c);
    return text.toStdString();
}

std::string prose(const std::string& plain) {
    static const QRegularExpression special(R"([\\`*_\[\]<>&|~#@$!])");
    // GitHub finds mentions and issue numbers even behind references, but not across a word joiner.
    return QString::fromStdString(escaped(plain, special, "&#"))
        .replace("&#64;", "&#64;&#8288;")
        .replace("&#35;", "&#35;&#8288;")
        .toStdString();
}

/// Longer than any run of backticks in the text.
std::string fenceFor(const std::string& text, std::size_t least) {
    std::string fence(least, '`');
    while (text.contains(fence))
        fence += '`';
    return fence;
}

std::string code(const std::string& plain) {
    const std::string text = QString::fromStdString(sizes::shortened(plain, 120)).simplified().toStdString();
    const std::string fence = fenceFor(text, 1);
    return fence.size() == 1 ? fence + text + fence : fence + ' ' + text + ' ' + fence;
}

std::string block(const char* language, const std::string& text) {
    return fenceFor(text, 3) + language + '\n' + text + '\n' + fenceFor(text, 3) + "\n\n";
}

std::string mermaidOf(const Comparison& comparison) {
    static const QRegularExpression special(R"([^\w. \x{80}-\x{ffff}-])");
    std::string text = "flowchart TB\n";
    // Mermaid puts the later one on the left.
    for (const Side side : {Side::After, Side::Before}) {
        const Snapshot& snapshot = comparison.snapshots[side];
        const char letter = side == Side::Before ? 'b' : 'p';
        text += side == Side::Before ? "  subgraph Baseline\n" : "  subgraph Patched\n";
        for (std::size_t index = 0; index < snapshot.blocks.size(); ++index) {
            const Block& each = snapshot.blocks[index];
            const bool isOwn = comparison.diff.blocks[side][index].counterpart == none;
            const std::string label = '"' + escaped(each.name, special, "#") + '"';
            text += std::format("    {}{}{}{}\n", letter, index,
                                each.role == Role::Original ? '[' + label + ']' : "([" + label + "])",
                                isOwn ? ":::own" : "");
            for (const Successor& successor : each.successors)
                text += std::format(
                    "    {0}{1} {2} {0}{3}\n", letter, index,
                    std::ranges::contains(comparison.diff.blocks[side][index].ownTargets, successor.block)
                        ? "==>"
                        : "-->",
                    successor.block);
        }
        text += "  end\n";
    }
    return text + "  classDef own stroke-width:3px";
}

class Review {
public:
    explicit Review(const Report& report) : report_(report), chapters_(report.worstFirst()) {}

    std::string write() && {
        text_ = "## " + prose(report_.headline()) + "\n\n" +
                prose(report_.title + ". " + joined(report_.versions, " ")) + "\n\n";
        writeTotals();
        writeFaults("Broke", Side::After);
        writeFaults("Fixed", Side::Before);
        writeOtherChanges();
        writeUncompared();
        if (graphs_ > 0)
            text_ += "In the graphs, a round block was added by a pass. What is drawn thick is on one side "
                     "only.\n\n";
        text_ += report_.commands.empty()
                     ? "Made by Lanescope, with no GPU.\n\n"
                     : "Made by Lanescope, with no GPU:\n\n" + block("sh", joined(report_.commands, "\n"));
        text_.pop_back();
        return std::move(text_);
    }

private:
    Chapters where(const std::function<bool(const Chapter&)>& holds) const {
        Chapters found = chapters_;
        std::erase_if(found, [&](const Chapter* each) { return !holds(*each); });
        return found;
    }

    template <typename Item>
    void writeSome(const std::vector<Item>& items, const char* noun, const auto& writeOne,
                   std::size_t limit = maxListed) {
        for (const Item& item : std::span(items).first(std::min(items.size(), limit)))
            writeOne(item);
        if (items.size() > limit)
            text_ += "- … and " + counted(std::ssize(items) - limit, std::string("more ") + noun) + '\n';
        text_ += text_.ends_with("\n\n") ? "" : "\n";
    }

    void writeTotals() {
        text_ += "| | Baseline | Patched | Change | Better in | Worse in |\n| --- | --: | --: | --: | --: | "
                 "--: |\n";
        for (const std::string_view key : {"sgprs", "vgprs", "occupancy", "flow_blocks", "instructions"}) {
            const std::size_t metric =
                std::ranges::find(allMetrics(), key, &MetricInfo::key) - allMetrics().begin();
            const Chapters known = where([&](const Chapter& each) {
                return each.metrics->before.values[metric] && each.metrics->after.values[metric];
            });
            // A sum of occupancies would mean nothing.
            const bool isMean = key == "occupancy";
            Sides<double> totals{0, 0};
            int better = 0;
            int worse = 0;
            for (const Chapter* each : known) {
                for (const Side side : bothSides)
                    totals[side] += *(*each->metrics)[side].values[metric] /
                                    static_cast<double>(isMean ? known.size() : 1);
                const double loss = lossIn(each->metrics->before, each->metrics->after, metric);
                better += loss < 0;
                worse += loss > 0;
            }
            if (!known.empty())
                text_ += std::format(
                    "| {0}{1}{2} | {3:.{8}f} | {4:.{8}f} | {5:+.{8}f} | {6} | {7} |\n",
                    allMetrics()[metric].name, isMean ? ", mean" : "",
                    known.size() == chapters_.size() ? ""
                                                     : " (of " + counted(std::ssize(known), "function") + ')',
                    totals.before, totals.after, totals.after - totals.before, better, worse, isMean ? 2 : 0);
        }
        text_ += '\n';
    }

    /// Of the first step whose graphs differ, if they are small.
    bool writeGraph(const Chapter& chapter) {
        const auto slide = std::ranges::find_if(chapter.slides, &Slide::graphsDiffer);
        if (graphs_ == maxGraphs || slide == chapter.slides.end())
            return false;
        const Picture picture = slide->build();
        const Sides<Snapshot>& snapshots = picture.comparison->snapshots;
        if (std::max(snapshots.before.blocks.size(), snapshots.after.blocks.size()) > maxBlocksInGraph)
            return false;
        ++graphs_;
        text_ += (text_.ends_with("\n\n") ? "" : "\n") + code(chapter.title) + " after " +
                 code(picture.captions.after.step) + ":\n\n" +
                 block("mermaid", mermaidOf(*picture.comparison));
        return true;
    }

    void writeFaults(const char* heading, Side side) {
        const Chapters faulty = where(
            [&](const Chapter& each) { return side == Side::After ? each.isBroken() : each.isFixed(); });
        if (faulty.empty())
            return;
        text_ += std::format("### {}\n\n", heading);
        writeSome(faulty, "function", [&](const Chapter* chapter) {
            const Chapter::Fault& fault = *std::ranges::find(chapter->faults, side, &Chapter::Fault::side);
            text_ += "**" + code(chapter->title) +
                     (side == Side::After ? "** has the finding " : "** had the finding ") +
                     code(std::string(nameOf(fault.finding.kind))) + " at " + code(fault.finding.pass) +
                     ": " + prose(messageOf(fault.finding)) + "\n\n" +
                     (fault.command.empty() ? "" : block("sh", fault.command));
            writeGraph(*chapter);
        });
    }

    static std::string changesOf(const Chapter& chapter) {
        std::vector<std::string> changes;
        if (chapter.difference == Difference::Cycle)
            changes.emplace_back("blocks entered or left a cycle");
        const auto& [before, after] = *chapter.metrics;
        for (std::size_t metric = 0; metric < metricCount; ++metric)
            if (before.values[metric] != after.values[metric])
                changes.push_back(allMetrics()[metric].name + (' ' + describeChange(before, after, metric)));
        return changes.empty() ? prose(chapter.summary) : joined(changes);
    }

    void writeOtherChanges() {
        std::map<std::string, Chapters> byPass;
        for (const Chapter* chapter : where([](const Chapter& each) {
                 return each.difference != Difference::None && each.faults.empty();
             }))
            byPass[chapter->firstDifference].push_back(chapter);
        std::vector<std::pair<std::string, Chapters>> groups(byPass.begin(), byPass.end());
        std::ranges::stable_sort(groups, std::greater(), [](const auto& each) { return each.second.size(); });
        if (groups.empty())
            return;
        text_ += "### Other changes\n\n";
        writeSome(
            groups, "pass",
            [&](const auto& group) {
                const auto& [pass, members] = group;
                text_ +=
                    "<details><summary>" +
                    (pass.empty() ? "With no step to name" : "First at <code>" + prose(pass) + "</code>") +
                    ": " + counted(std::ssize(members), "function") + "</summary>\n\n";
                writeSome(members, "function", [&](const Chapter* each) {
                    text_ += "- " + code(each->title) + ": " + changesOf(*each) +
                             (each->price.empty() ? "" : ". " + each->price) + '\n';
                });
                for (const Chapter* each : members)
                    if (writeGraph(*each))
                        break;
                text_ += "</details>\n\n";
            },
            maxGroups);
    }

    void writeUncompared() {
        std::vector<std::string> lines;
        for (const Chapter* each : where([](const Chapter& chapter) { return !chapter.uncompared.empty(); }))
            lines.push_back(code(each->title) + ": " + prose(each->uncompared));
        for (const std::string& error : report_.inputErrors)
            lines.push_back(prose(error.substr(0, error.find('\n'))));
        if (lines.empty())
            return;
        text_ += "### Not compared in full\n\n";
        writeSome(lines, "item", [&](const std::string& line) { text_ += "- " + line + '\n'; });
    }

    const Report& report_;
    const Chapters chapters_;
    std::string text_;
    int graphs_ = 0;
};

} // namespace

QByteArray toMarkdown(const Report& report) {
    return QByteArray::fromStdString(Review(report).write());
}

} // namespace lanescope
