// How the user wants the graphs drawn.
#pragma once

#include "core/client/profile/quantities.h"
#include "views/paint/code_painter.h"
#include "views/scene/scene.h"

#include <QObject>

namespace lanescope {

class ViewOptions : public QObject {
    Q_OBJECT

public:
    const Look& look() const { return look_; }
    const Theme& theme() const { return *look_.theme; }
    Detail detail() const { return detail_; }
    const Folding& folding() const { return folding_; }
    bool showsAllOperands() const { return showsAllOperands_; }
    /// Along the pass list; null for none.
    const Quantity* followed() const { return followed_; }
    bool glides() const { return glides_; }
    bool presents() const { return presents_; }

    void setTheme(const Theme& theme);
    void setHighlight(Highlight highlight, bool on);
    void setDetail(Detail detail);
    void setFolding(Folding folding);
    void setShowsAllOperands(bool on);
    void setFollowed(const Quantity* quantity);
    void setGlides(bool on) { glides_ = on; }
    void setPresents(bool on);

Q_SIGNALS:
    /// Only colours and marks differ.
    void lookChanged();
    void presentsChanged();
    void followedChanged();
    /// The scenes have to be built anew.
    void shapeChanged();

private:
    Look look_;
    Detail detail_ = Detail::Names;
    Folding folding_;
    bool showsAllOperands_ = false;
    const Quantity* followed_ = nullptr;
    bool glides_ = true;
    bool presents_ = false;
};

} // namespace lanescope
