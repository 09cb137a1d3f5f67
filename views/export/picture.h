// A page that stands on its own: a title, the graphs with their captions, and a legend of what is in them.
#pragma once

#include "views/export/sidebar.h"
#include "views/paint/scene_painter.h"
#include "views/scene/comparison.h"

namespace lanescope {

struct Picture {
    std::shared_ptr<const Comparison> comparison;
    std::string title;
    Sides<Caption> captions;
    bool hasBefore = true; ///< The input has nothing before it.
    Look look;
    Sides<Emphasis> emphasis;
    Sidebar sidebar;

    std::vector<Side> sides() const {
        return hasBefore ? std::vector{Side::Before, Side::After} : std::vector{Side::After};
    }
    std::string headingOf(Side side) const;
    /// For a page of a talk.
    std::string headline() const { return hasBefore ? captions.after.step : headingOf(Side::After); }
    /// The highlights that it has.
    std::vector<const HighlightInfo*> legend() const;
    QSizeF size() const;
    /// Of that side's scene, on the page.
    QPointF originOf(Side side) const;
    /// Leaves out what nobody could read at `zoom`.
    void paint(Canvas& canvas, double zoom = 1) const;
};

/// "k · gfx90a · LLVM 22.1.8"
std::string titleOf(const Trace& trace, const FunctionTrace& function);

} // namespace lanescope
