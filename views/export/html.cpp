// Mail and review tools show attachments without scripts. So the page has its findings and its first graphs
// in plain HTML, and the script unpacks the other steps.
#include "core/model/wave_wording.h"
#include "core/model/wording.h"
#include "views/export/markup.h"
#include "views/export/packed_steps.h"
#include "views/export/step_html.h"

#include <QFile>
#include <QtConcurrentRun>

#include <deque>

namespace lanescope {
namespace {

constexpr std::size_t maxGroups = 8;
constexpr qsizetype maxPlainBytes = 300'000; // of steps, in the whole page

const char* classOfLoss(double loss) {
    if (loss == 0)
        return "";
    return loss > 0 ? " class=worse" : " class=better";
}

QByteArray resource(const char* name) {
    QFile file(QString(":/report/") + name);
    file.open(QIODevice::ReadOnly);
    return file.readAll();
}

class Page : Markup {
public:
    QByteArray write(const Report& report) && {
        const std::vector<const Chapter*> chapters = report.worstFirst();
        const bool isDark = std::ranges::any_of(chapters, [](const Chapter* each) {
            return !each->slides.empty() && each->slides.front().picture.look.theme == &Theme::dark();
        });
        raw(std::string("<!DOCTYPE html>\n<html lang=en") + (isDark ? " class=dark" : "") +
            "><meta charset=utf-8><meta name=viewport content='width=device-width'>\n");
        element("title", report.title + " — Lanescope");
        html += "<style>\n" + resource("page.css") + "</style>\n";
        element("h1", report.title);
        const bool isComparison = !chapters.empty() && chapters.front()->metrics;
        if (isComparison)
            overview(report);
        list("ul class=muted", report.versions);
        if (!report.problems.empty())
            list("ul class=problems", report.problems);
        if (isComparison)
            table(chapters);
        for (std::size_t index = 0; index < chapters.size(); ++index)
            if (!chapters[index]->slides.empty())
                write(*chapters[index], "chapter" + std::to_string(index));
        if (!report.inputErrors.empty())
            element("h2 id=refused", "Refused");
        for (const std::string& inputError : report.inputErrors)
            element("pre", inputError);
        element("h2", "To reproduce");
        for (const std::string& line : report.commands)
            command(line);
        element("p class=muted", "Made by Lanescope " LANESCOPE_VERSION);
        return html + "<script>\n" + resource("viewer.js") + resource("page.js") + "</script>\n</html>\n";
    }

private:
    void list(std::string_view tag, const std::vector<std::string>& items) {
        open(tag);
        for (const std::string& item : items)
            element("li", item);
        close(tag);
    }

    void overview(const Report& report) {
        std::vector<Difference> differences;
        std::ranges::transform(report.chapters, std::back_inserter(differences), &Chapter::difference);
        element("p class=headline", report.headline());
        open("p class=overview");
        text(describeCounts(differences, report.hasSteps));
        if (!report.inputErrors.empty()) {
            text("; ");
            element("a href=#refused", counted(std::ssize(report.inputErrors), "file") + " refused");
        }
        close("p");
    }

    void table(const std::vector<const Chapter*>& chapters) {
        raw("\n<div class=scroller><table id=figures><thead><tr><th>Function<th>Difference");
        for (const MetricInfo& metric : allMetrics())
            element("th" + attribute("title", metric.meaning), metric.name);
        raw("<tbody>");
        for (std::size_t index = 0; index < chapters.size(); ++index) {
            const Chapter& chapter = *chapters[index];
            raw("\n<tr><td>");
            element(chapter.slides.empty() ? "span" : "a href=#chapter" + std::to_string(index),
                    chapter.title);
            const bool isWorse = chapter.isBroken() || chapter.difference == Difference::Cycle;
            element("td data-value=" + std::to_string(chapters.size() - index) +
                        classOfLoss(isWorse ? 1 : -chapter.isFixed()),
                    (chapter.isFixed() ? "fixed: " : "") + chapter.summary);
            const auto& [before, after] = *chapter.metrics;
            for (std::size_t metric = 0; metric < metricCount; ++metric) {
                const std::optional<int> value = after.values[metric];
                element("td" +
                            (value ? " data-value=" + std::to_string(*value) + " data-change=" +
                                         std::to_string(*value - before.values[metric].value_or(*value))
                                   : "") +
                            classOfLoss(lossIn(before, after, metric)),
                        describeChange(before, after, metric));
            }
        }
        raw("</table></div>\n");
    }

    void groups(const char* label, const std::vector<LaneMask>& masks) {
        element("div class=muted", label + describeGroups(masks));
        for (const LaneMask lanes : std::span(masks).first(std::min(masks.size(), maxGroups))) {
            open("div class=lanes title='" + laneList(lanes) + "'");
            for (int lane = 0; lane < maxLanes; ++lane)
                raw((lanes & laneBit(lane)) != 0 ? "<b></b>" : "<i></i>");
            close("div");
        }
    }

    void write(const Chapter::Fault& fault, bool isComparison) {
        const Finding& finding = fault.finding;
        const bool isFixed = fault.side == Side::Before;
        raw(isFixed ? "\n<div class='finding fixed'>" : "\n<div class=finding>");
        const std::string whose =
            isFixed ? "Fixed: only the baseline has it · " : "Broken: only the patched side has it · ";
        element("strong",
                (isComparison ? whose : "") + finding.pass + " · " + std::string(nameOf(finding.kind)));
        element("p", describe(finding));
        if (const auto* set = std::get_if<symptom::LaneSet>(&finding.symptom)) {
            groups("Was: ", set->groupsBefore);
            groups("Is: ", set->groupsAfter);
        }
        command(fault.command);
        close("div");
    }

    void write(const Slide& slide, const QByteArray& body) {
        const bool isBroken =
            std::ranges::contains(slide.findings, Side::After, &std::pair<Side, Finding>::first);
        const char* mark = isBroken ? " broken" : " fixed";
        const std::string& step = slide.picture.captions.after.step;
        raw(std::string("\n<section class='step") + (slide.isFirstShown ? " first" : "") +
            (slide.findings.empty() ? "" : mark) + "'" + attribute("data-step", step) + "><h3>");
        text(step + ' ');
        if (!slide.findings.empty())
            element("mark", nameOf(slide.findings.front().second.kind));
        element("small", slide.remark);
        raw("</h3><div class=body>");
        if (slide.isFirstShown && plainBytes_ + body.size() <= maxPlainBytes) {
            plainBytes_ += body.size();
            html += body;
        } else if (slide.isFirstShown) {
            element("p class=muted", "This graph shows in a browser that runs the page's script.");
        }
        close("div");
        command(slide.command);
        close("section");
    }

    void write(const Chapter& chapter, const std::string& id) {
        open("article id=" + id);
        element("h2", chapter.title);
        element("p", chapter.summary);
        std::vector<std::string> remarks = chapter.remarks;
        if (!chapter.price.empty())
            remarks.insert(remarks.begin(), chapter.price);
        list("ul", remarks);
        for (const Chapter::Fault& fault : chapter.faults)
            write(fault, chapter.metrics.has_value());
        open("div class=steps");
        PackedSteps packed;
        // A few at a time, as a large function's take tens of megabytes each.
        std::deque<QFuture<QByteArray>> bodies;
        for (auto next = chapter.slides.begin(); const Slide& slide : chapter.slides) {
            while (next != chapter.slides.end() && std::ssize(bodies) <= QThread::idealThreadCount())
                bodies.push_back(QtConcurrent::run(htmlOf, *next++));
            const QByteArray body = bodies.front().takeResult();
            bodies.pop_front();
            packed.add(body);
            write(slide, body);
        }
        html += "</div><template>" + packed.finish() + "</template></article>\n";
    }

    qsizetype plainBytes_ = 0;
};

} // namespace

QByteArray toHtml(const Report& report) {
    return Page().write(report);
}

} // namespace lanescope
