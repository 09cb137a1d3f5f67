// The page reads well with no script, as mail and review tools show attachments. The script adds stepping,
// pan, zoom and sorting.
#include "core/client/diff/diff_listing.h"
#include "core/model/wave_wording.h"
#include "core/model/wording.h"
#include "views/export/formats.h"
#include "views/export/report.h"

#include <QFile>

namespace lanescope {
namespace {

constexpr std::size_t maxDiffRows = 1500;
constexpr std::size_t maxGroups = 8;
constexpr qsizetype maxBytesOfGraphs = 48 << 20; // for one function

const char* classOfLoss(double loss) {
    if (loss == 0)
        return "";
    return loss > 0 ? " class=worse" : " class=better";
}

const char* tagOfRow(bool isAdded, bool isRemoved, bool isMuted) {
    if (isAdded || isRemoved)
        return isAdded ? "ins" : "del";
    return isMuted ? "span class=muted" : "span";
}

QByteArray resource(const char* name) {
    QFile file(QString(":/report/") + name);
    file.open(QIODevice::ReadOnly);
    return file.readAll();
}

class Page {
public:
    QByteArray write(const Report& report) {
        markup("<!DOCTYPE html>\n<html lang=en><meta charset=utf-8><meta name=viewport "
               "content='width=device-width'>\n");
        element("title", report.title + " — Lanescope");
        html_ += "<style>\n" + resource("page.css") + "</style>\n";
        element("h1", report.title);
        if (!report.chapters.empty() && report.chapters.front().metrics)
            overview(report);
        list("ul class=muted", report.versions);
        if (!report.problems.empty())
            list("ul class=problems", report.problems);
        std::vector<const Chapter*> chapters;
        chapters.reserve(report.chapters.size());
        for (const Chapter& chapter : report.chapters)
            chapters.push_back(&chapter);
        std::ranges::sort(chapters, {}, [](const Chapter* each) { return std::pair(each->rank, each); });
        if (!chapters.empty() && chapters.front()->metrics)
            table(chapters);
        for (std::size_t index = 0; index < chapters.size(); ++index)
            if (!chapters[index]->slides.empty())
                write(*chapters[index], index);
        if (!report.inputErrors.empty())
            element("h2 id=refused", "Refused");
        for (const std::string& inputError : report.inputErrors)
            element("pre", inputError);
        element("h2", "To reproduce");
        for (const std::string& command : report.commands)
            element("pre class=command", command);
        element("p class=muted", "Made by Lanescope " LANESCOPE_VERSION);
        return html_ + "<script>\n" + resource("page.js") + "</script>\n</html>\n";
    }

private:
    void markup(std::string_view html) { html_.append(QByteArrayView(html)); }
    void text(std::string_view plain) { html_ += QString::fromUtf8(plain).toHtmlEscaped().toUtf8(); }
    void open(std::string_view tag) { markup('<' + std::string(tag) + '>'); }
    void close(std::string_view tag) { markup("</" + std::string(tag.substr(0, tag.find(' '))) + '>'); }

    void element(std::string_view tag, std::string_view plain) {
        open(tag);
        text(plain);
        close(tag);
    }

    void list(std::string_view tag, const std::vector<std::string>& items) {
        open(tag);
        for (const std::string& item : items)
            element("li", item);
        close(tag);
    }

    void overview(const Report& report) {
        std::vector<Difference> differences;
        std::ranges::transform(report.chapters, std::back_inserter(differences), &Chapter::difference);
        open("p class=overview");
        text(describeCounts(differences, report.hasSteps));
        if (!report.inputErrors.empty()) {
            text("; ");
            element("a href=#refused", counted(std::ssize(report.inputErrors), "file") + " refused");
        }
        close("p");
    }

    void table(const std::vector<const Chapter*>& chapters) {
        markup("\n<table id=figures><thead><tr><th>Function<th>Difference");
        for (const MetricInfo& metric : allMetrics())
            element("th title='" + std::string(metric.meaning) + "'", metric.name);
        markup("<tbody>");
        for (std::size_t index = 0; index < chapters.size(); ++index) {
            const Chapter& chapter = *chapters[index];
            markup("\n<tr><td>");
            element(chapter.slides.empty() ? "span" : "a href=#chapter" + std::to_string(index),
                    chapter.title);
            element("td data-order=" + std::to_string(index) +
                        (chapter.difference >= Difference::Cycle ? " class=worse" : ""),
                    chapter.summary);
            const auto& [before, after] = *chapter.metrics;
            for (std::size_t metric = 0; metric < metricCount; ++metric) {
                const double loss = lossIn(before, after, metric);
                element("td data-order=" + QByteArray::number(-loss).toStdString() + classOfLoss(loss),
                        describeChange(before, after, metric));
            }
        }
        markup("</table>\n");
    }

    void groups(const char* label, const std::vector<LaneMask>& masks) {
        element("div class=muted", label + describeGroups(masks));
        for (const LaneMask lanes : std::span(masks).first(std::min(masks.size(), maxGroups))) {
            open("div class=lanes title='" + laneList(lanes) + "'");
            for (int lane = 0; lane < maxLanes; ++lane)
                markup((lanes & laneBit(lane)) != 0 ? "<b></b>" : "<i></i>");
            close("div");
        }
    }

    void write(const std::string& whose, const Finding& finding) {
        markup("\n<div class=finding>");
        element("strong", (whose.empty() ? "" : whose + " · ") + finding.pass + " · " +
                              std::string(nameOf(finding.kind)));
        element("p", describe(finding));
        if (const auto* set = std::get_if<symptom::LaneSet>(&finding.symptom)) {
            groups("Was: ", set->groupsBefore);
            groups("Is: ", set->groupsAfter);
        }
        if (finding.input)
            element("p class=muted", "To see it again, run with " + optionsFor(*finding.input));
        close("div");
    }

    void diff(const Comparison& comparison) {
        const std::vector<ListedRow> rows = listChanges(comparison.diff, {none, none}, false);
        open("pre class=diff");
        for (const ListedRow& listed : std::span(rows).first(std::min(rows.size(), maxDiffRows))) {
            const DiffRow& row = comparison.diff.rows[listed.row];
            const bool isAdded = row.change == Change::Added;
            const bool isRemoved = row.change == Change::Removed;
            element(tagOfRow(isAdded, isRemoved, listed.hidden > 0),
                    signedTextOf(listed, comparison.diff, comparison.snapshots) + '\n');
        }
        if (rows.size() > maxDiffRows)
            element("span class=muted", "… and " + std::to_string(rows.size() - maxDiffRows) + " more lines");
        close("pre");
    }

    void graph(const Picture& picture) {
        open("div class=graph tabindex=0 title='Drag to pan. Ctrl and the wheel, + or − to zoom. "
             "Double-click to fit.'");
        const QByteArray svg = toSvg(picture);
        html_ += svg.sliced(svg.indexOf("<svg"));
        bytesOfGraphs_ += svg.size();
        close("div");
    }

    void write(const Slide& slide) {
        const Picture picture = slide.build();
        markup(slide.isFirstShown ? "\n<section class='step first'><h3>" : "\n<section class=step><h3>");
        text(picture.captions.after.step + ' ');
        element("small", slide.remark);
        close("h3");
        if (bytesOfGraphs_ < maxBytesOfGraphs || slide.isFirstShown)
            graph(picture);
        else
            element("p class=muted", "This graph is left out, or the page would be too large to open. "
                                     "lanescope render --step draws it.");
        diff(*picture.comparison);
        element("pre class=command", slide.command);
        close("section");
    }

    void write(const Chapter& chapter, std::size_t index) {
        open("article id=chapter" + std::to_string(index));
        element("h2", chapter.title);
        element("p", chapter.summary);
        list("ul", chapter.remarks);
        for (const auto& [whose, finding] : chapter.findings)
            write(whose, finding);
        open("div class=steps");
        bytesOfGraphs_ = 0;
        for (const Slide& slide : chapter.slides)
            write(slide);
        markup("</div></article>\n");
    }

    QByteArray html_;
    qsizetype bytesOfGraphs_ = 0;
};

} // namespace

QByteArray toHtml(const Report& report) {
    return Page().write(report);
}

} // namespace lanescope
