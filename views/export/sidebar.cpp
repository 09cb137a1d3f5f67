#include "views/export/sidebar.h"

#include "core/model/wave_wording.h"
#include "views/scene/sizes.h"

namespace lanescope {
namespace {

constexpr double padding = 20;
constexpr int sidebarColumns = 52;
constexpr double sidebarWidth = sidebarColumns * sizes::codeText * sizes::advance;
constexpr double stripWidth = 256;
constexpr std::size_t maxVisits = 24;
constexpr std::size_t maxLines = 12;

/// Writes from the top down. Without a canvas it only measures.
class Column {
public:
    Column(Canvas* canvas, const Theme& theme) : canvas_(canvas), theme_(theme) {}

    double write(const Sidebar& sidebar, const Scene& scene, const Emphasis& emphasis,
                 double height = HUGE_VAL) {
        const bool hasChart = sidebar.run && emphasis.wave;
        bottom_ = hasChart ? 0.6 * height : height - padding;
        for (const Sidebar::Note& note : sidebar.notes) {
            paragraph(note.heading, {sizes::codeText, note.isAlarming ? theme_.removed : theme_.text, true});
            paragraph(note.text, {sizes::codeText, theme_.text});
            y_ += sizes::rowHeight / 2;
        }
        y_ = std::min(y_, bottom_ + 2 * sizes::rowHeight);
        bottom_ = height - padding;
        if (hasChart)
            chart(*sidebar.run, scene.snapshot, emphasis.wave->lane);
        return y_ + padding;
    }

private:
    void paragraph(std::string_view text, const TextStyle& style) {
        for (std::size_t count = 1; !text.empty() && count <= maxLines; ++count) {
            std::string_view line = sizes::firstColumns(text.substr(0, text.find('\n')), sidebarColumns);
            const bool goesOn =
                line.size() < text.size() && text[line.size()] != '\n' && text[line.size()] != ' ';
            if (const std::size_t space = line.rfind(' ');
                goesOn && space != std::string_view::npos && space > 0)
                line = line.substr(0, space);
            text.remove_prefix(std::min(text.find_first_not_of(" \n", line.size()), text.size()));
            row(0, count == maxLines && !text.empty() ? "…" : line, style);
        }
    }

    void row(double indent, std::string_view text, const TextStyle& style) {
        if (canvas_ && y_ <= bottom_ + sizes::rowHeight)
            canvas_->text({padding + indent, y_}, y_ <= bottom_ ? text : "…", style);
        y_ += sizes::rowHeight;
    }

    void key(const Stroke& stroke, const std::string& meaning) {
        if (canvas_)
            canvas_->route(QList<QPointF>{{padding, y_}, {padding + 28, y_}}, stroke);
        row(38, meaning, {sizes::codeText, theme_.muted});
    }

    void chart(const WaveRun& run, const Snapshot& snapshot, int lane) {
        paragraph("The lanes of each block, as the wave ran", {sizes::codeText, theme_.text, true});
        paragraph("Lane 0 is on the left. " + optionsFor(run.input, run.size),
                  {sizes::codeText, theme_.muted});
        const std::vector<Visit> visits = run.blockVisits();
        constexpr double keyRows = 6;
        const auto room = static_cast<std::size_t>(
            std::clamp<double>((bottom_ - y_) / sizes::rowHeight - keyRows, 1, maxVisits));
        for (const Visit& visit : std::span(visits).first(std::min(visits.size(), room))) {
            if (canvas_)
                paintLaneStrip(*canvas_, theme_,
                               {padding + sidebarWidth - stripWidth, y_ - 6, stripWidth, 12}, visit.lanes,
                               run.size, lane);
            row(0, sizes::shortened(snapshot.blocks[visit.block].name, 12), {sizes::codeText, theme_.text});
        }
        if (visits.size() > room)
            row(0, "…", {sizes::codeText, theme_.muted});
        if (run.ending != Ending::Finished)
            paragraph(describeEnding(run), {sizes::codeText, theme_.removed});
        y_ += sizes::rowHeight / 2;
        if (lane != none)
            key({lanePathColor(theme_), 8}, "The path of lane " + std::to_string(lane));
        if (std::ranges::count(run.edges, 0, &EdgeUse::lanes) > 0)
            key({untakenColor(theme_), 1.2}, "An edge that no lane took");
    }

    Canvas* canvas_;
    const Theme& theme_;
    double y_ = padding;
    double bottom_ = 0;
};

} // namespace

QSizeF Sidebar::size(const Scene& scene, const Emphasis& emphasis) const {
    if (notes.empty() && !run)
        return {0, 0};
    return {std::ceil(sidebarWidth + 2 * padding),
            Column(nullptr, Theme::light()).write(*this, scene, emphasis)};
}

void Sidebar::paint(Canvas& canvas, const Theme& theme, const Scene& scene, const Emphasis& emphasis,
                    double height) const {
    Column(&canvas, theme).write(*this, scene, emphasis, height);
}

} // namespace lanescope
