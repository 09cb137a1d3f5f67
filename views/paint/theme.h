// The light and the dark palette. No fact rests on colour alone: each also has a shape or a word.
#pragma once

#include "core/client/diff/step_diff.h"
#include "views/scene/highlight.h"
#include "views/scene/syntax.h"

#include <QColor>

namespace lanescope {

struct Theme {
    static const Theme& light();
    static const Theme& dark();

    QColor window;
    QColor panel;
    QColor canvas;
    QColor rule;
    QColor text;
    QColor muted;
    QColor faint;
    QColor accent;

    QColor block;
    QColor outline;
    QColor edge;

    QColor divergent;
    QColor join;
    QColor assumed;
    QColor flow;
    QColor guard;
    QColor uniform;
    QColor convergent;
    QColor mask;
    QColor added;
    QColor removed;
    QColor changed;
    QColor match;

    QColor of(Highlight highlight) const;
    QColor of(Change change) const;
    QColor of(Token token) const;
    /// For a metric that got worse, better or neither.
    QColor ofLoss(double loss) const {
        if (loss == 0)
            return muted;
        return loss > 0 ? removed : added;
    }
};

/// `share` of `ink` on `ground`, opaque.
QColor tint(const QColor& ground, const QColor& ink, double share);

/// The same with the ink at its brightest, as a dark ink thinned to a wash turns muddy.
QColor wash(const QColor& ground, const QColor& ink, double share);

} // namespace lanescope
