#include "views/state/view_options.h"

namespace lanescope {

void ViewOptions::setTheme(const Theme& theme) {
    look_.theme = &theme;
    Q_EMIT lookChanged();
}

void ViewOptions::setHighlight(Highlight highlight, bool on) {
    if (look_.highlights.has(highlight) == on)
        return;
    look_.highlights.set(highlight, on);
    Q_EMIT lookChanged();
}

void ViewOptions::setDetail(Detail detail) {
    if (detail_ != detail) {
        detail_ = detail;
        Q_EMIT shapeChanged();
    }
}

void ViewOptions::setShowsAllOperands(bool on) {
    if (std::exchange(showsAllOperands_, on) != on)
        Q_EMIT shapeChanged();
}

void ViewOptions::setFollowed(const Quantity* quantity) {
    if (std::exchange(followed_, quantity) != quantity)
        Q_EMIT followedChanged();
}

void ViewOptions::setPresents(bool on) {
    presents_ = on;
    Q_EMIT presentsChanged();
}

void ViewOptions::setFolding(Folding folding) {
    if (folding == folding_)
        return;
    folding_ = std::move(folding);
    Q_EMIT shapeChanged();
}

} // namespace lanescope
