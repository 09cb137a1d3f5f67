// The two panes, side by side, with cameras that move together.
#pragma once

#include "views/graph/graph_pane.h"

#include <QSplitter>

namespace lanescope {

class GraphView : public QSplitter {
public:
    explicit GraphView(Workspace& workspace);

    void zoomBy(double factor);
    /// Shows an overview where the whole graph could not be read.
    void fit();
    void showOverview();
    /// Goes back to the framing of a newly opened function, which then follows the steps by itself.
    void resetView();
    /// For lessons, which speak of any block: all of the graph stays in sight, and an empty pane gives way.
    void setFramesWhole(bool on);

private:
    void showPicture();
    void showPlaceholders();
    void showBeforeIfUseful();
    bool framesItself() const {
        return !steered_ && (framesWhole_ || workspace_.options.presents() || !workspace_.selection.handle());
    }
    void fitWhole();
    void showKeptParts();
    /// In an overview, zooming in far enough opens a fold, and zooming out closes the last.
    void unfoldByZoom(Side side, const Camera& from, QPointF onScreen);
    void frame(double maxZoom);
    void follow(Side leader, const Camera& from);
    void alignWith(Side leader);
    void revealSelection();
    void revealWave();

    Workspace& workspace_;
    Sides<GraphPane*> panes_;
    Shown shown_;
    Sides<int> selectedBlocks_{none, none}; ///< In `shown_`.
    /// The user has moved a camera, which from then on stays where it is put.
    bool steered_ = false;
    /// Of a saved view. They stay in sight, whatever the panes' size, until something else moves a camera.
    std::optional<Sides<QRectF>> keptParts_;
    bool framesWhole_ = false;
    bool fitsNextPicture_ = false;
    bool isFitted_ = false; ///< An overview stays whole in view until the user moves it.
    /// The block whose place on screen holds while its fold opens or closes.
    std::optional<std::pair<Side, int>> pivot_;
    bool isChangingMode_ =
        false; ///< The window gets its new size only after presentation mode has begun or ended.
};

} // namespace lanescope
