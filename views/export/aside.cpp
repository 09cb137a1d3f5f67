#include "views/export/aside.h"

#include "core/model/wave_wording.h"
#include "views/scene/metrics.h"

namespace lanescope {
namespace {

constexpr double margin = 20;
constexpr int columns = 52;
constexpr double width = columns * metrics::codeText * metrics::advance;
constexpr double stripWidth = 256;
constexpr std::size_t mostVisits = 24;
constexpr std::size_t mostLines = 12;

/// Writes from the top down. Without a canvas it only measures.
class Column {
public:
    Column(Canvas* canvas, const Theme& theme) : canvas_(canvas), theme_(theme) {}

    double write(const Aside& aside, const Scene& scene, const Emphasis& emphasis) {
        for (const Aside::Note& note : aside.notes) {
            paragraph(note.heading,
                      {metrics::codeText, note.isAlarming ? theme_.removed : theme_.text, true});
            paragraph(note.text, {metrics::codeText, theme_.text});
            y_ += metrics::rowHeight / 2;
        }
        if (aside.run && emphasis.wave)
            chart(*aside.run, scene.snapshot, emphasis.wave->lane);
        return y_ + margin;
    }

private:
    void paragraph(std::string_view text, const TextStyle& style) {
        for (std::size_t count = 1; !text.empty() && count <= mostLines; ++count) {
            std::string_view line = metrics::firstColumns(text.substr(0, text.find('\n')), columns);
            const bool goesOn =
                line.size() < text.size() && text[line.size()] != '\n' && text[line.size()] != ' ';
            if (const std::size_t space = line.rfind(' ');
                goesOn && space != std::string_view::npos && space > 0)
                line = line.substr(0, space);
            text.remove_prefix(std::min(text.find_first_not_of(" \n", line.size()), text.size()));
            row(0, count == mostLines && !text.empty() ? "…" : line, style);
        }
    }

    void row(double indent, std::string_view text, const TextStyle& style) {
        if (canvas_)
            canvas_->text({margin + indent, y_}, text, style);
        y_ += metrics::rowHeight;
    }

    void key(const Stroke& stroke, const std::string& meaning) {
        if (canvas_)
            canvas_->route(QList<QPointF>{{margin, y_}, {margin + 28, y_}}, stroke);
        row(38, meaning, {metrics::codeText, theme_.muted});
    }

    void chart(const WaveRun& run, const Snapshot& snapshot, int lane) {
        paragraph("The lanes of each block, as the wave ran", {metrics::codeText, theme_.text, true});
        paragraph("Lane 0 is on the left. " + optionsFor(run.input, run.size),
                  {metrics::codeText, theme_.muted});
        for (const Visit& visit : std::span(run.visits).first(std::min(run.visits.size(), mostVisits))) {
            if (canvas_)
                paintLaneStrip(*canvas_, theme_, {margin + width - stripWidth, y_ - 6, stripWidth, 12},
                               visit.lanes, run.size, lane);
            row(0, metrics::shortened(snapshot.blocks[visit.block].name, 12),
                {metrics::codeText, theme_.text});
        }
        if (run.visits.size() > mostVisits)
            row(0, "…", {metrics::codeText, theme_.muted});
        if (run.ending != Ending::Finished)
            paragraph(describeEnding(run), {metrics::codeText, theme_.removed});
        y_ += metrics::rowHeight / 2;
        if (lane != none)
            key({lanePathColor(theme_), 8}, "The path of lane " + std::to_string(lane));
        if (std::ranges::count(run.edges, 0, &EdgeUse::lanes) > 0)
            key({untakenColor(theme_), 1.2}, "An edge that no lane took");
    }

    Canvas* canvas_;
    const Theme& theme_;
    double y_ = margin;
};

} // namespace

QSizeF Aside::size(const Scene& scene, const Emphasis& emphasis) const {
    if (notes.empty() && !run)
        return {0, 0};
    return {std::ceil(width + 2 * margin), Column(nullptr, Theme::light()).write(*this, scene, emphasis)};
}

void Aside::paint(Canvas& canvas, const Theme& theme, const Scene& scene, const Emphasis& emphasis) const {
    Column(&canvas, theme).write(*this, scene, emphasis);
}

} // namespace lanescope
