#include "views/state/workspace.h"

#include "core/model/wave_wording.h"
#include "core/model/wording.h"

namespace lanescope {

Workspace::Workspace() {
    // Folds name blocks by identity, which means nothing in another function.
    QObject::connect(&session, &Session::functionChanged, &options,
                     [this] { options.setFolding({.onlyChanged = options.folding().onlyChanged}); });
    QObject::connect(&session, &Session::restarted, &selection, [this](bool anotherFile) {
        if (!anotherFile)
            selection.followByName();
    });
    const auto markFinding = [this] {
        const Finding* finding =
            presenter.comparison() && !presenter.comparison()->ordering ? shownFinding() : nullptr;
        selection.setFinding(finding ? marksOf(*finding, presenter.comparison()->snapshots)
                                     : Sides<FindingMarks>());
    };
    QObject::connect(&presenter, &Presenter::shownChanged, &selection, markFinding, Qt::QueuedConnection);
    QObject::connect(&checking, &Checking::resultsChanged, &selection, markFinding, Qt::QueuedConnection);
}

const Finding* Workspace::shownFinding() const {
    return checking.findingAt(presenter.shown().function, presenter.shown().captions.after.step);
}

Picture Workspace::picture() const {
    constexpr std::size_t maxLinks = 8;
    const Shown& shown = presenter.shown();
    Sidebar sidebar{.run = selection.emphasis(Side::After).wave ? wave.keptRun(Side::After) : nullptr};
    if (const Finding* finding = shownFinding())
        sidebar.notes.push_back(
            {finding->pass + ": " + std::string(nameOf(finding->kind)), messageOf(*finding), true});
    if (const Explanation* explanation = explaining.explanation(); explanation && !explaining.showsEffects())
        for (int number = 1;
             const Link& link :
             std::span(explanation->chain).first(std::min(explanation->chain.size(), maxLinks))) {
            const Divergence& divergence = explanation->basis->divergence;
            const std::string place = sourcePlace(divergence.snapshot(), link.subject);
            sidebar.notes.push_back(
                {std::to_string(number++) + "  Why is " + divergence.nameOf(link.subject) + " divergent?",
                 (place.empty() ? "" : place + ": ") + divergence.describe(link)});
        }
    return {shown.comparison, shown.title,
            shown.captions,   shown.hasBefore,
            options.look(),   {selection.emphasis(Side::Before), selection.emphasis(Side::After)},
            sidebar};
}

} // namespace lanescope
