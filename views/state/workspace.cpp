#include "views/state/workspace.h"

namespace lanescope {

Workspace::Workspace() {
    // Folds name blocks by identity, which means nothing in another function.
    QObject::connect(&session, &Session::functionChanged, &options,
                     [this] { options.setFolding({.onlyChanged = options.folding().onlyChanged}); });
    QObject::connect(&session, &Session::restarted, &selection, [this](bool anotherFile) {
        if (!anotherFile)
            selection.followByName();
    });
}

Picture Workspace::picture() const {
    const Shown& shown = presenter.shown();
    return {shown.comparison, shown.title,
            shown.captions,   shown.hasBefore,
            options.look(),   {selection.emphasis(Side::Before), selection.emphasis(Side::After)}};
}

} // namespace lanescope
