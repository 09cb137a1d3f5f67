// The column beside the graphs of a picture: what there is to say about them, and the run of a wave.
#pragma once

#include "views/paint/scene_painter.h"

namespace lanescope {

struct Sidebar {
    struct Note {
        std::string heading;
        std::string text;
        bool isAlarming = false;
    };

    std::vector<Note> notes;
    std::shared_ptr<const WaveRun> run; ///< Of the scene that the sidebar is painted with.

    /// Empty if there is nothing in it.
    QSizeF size(const Scene& scene, const Emphasis& emphasis) const;
    /// What does not fit into `height` is left out.
    void paint(Canvas& canvas, const Theme& theme, const Scene& scene, const Emphasis& emphasis,
               double height = HUGE_VAL) const;
};

} // namespace lanescope
