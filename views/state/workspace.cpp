#include "views/state/workspace.h"

#include "core/model/wave_wording.h"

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

const Finding* Workspace::shownFinding() const {
    return checking.findingAt(presenter.shown().function, presenter.shown().captions.after.step);
}

Picture Workspace::picture() const {
    constexpr std::size_t mostLinks = 8;
    const Shown& shown = presenter.shown();
    Aside aside{.run = selection.emphasis(Side::After).wave ? wave.keptRun(Side::After) : nullptr};
    if (const Finding* finding = shownFinding())
        aside.notes.push_back(
            {finding->pass + ": " + std::string(nameOf(finding->kind)), messageOf(*finding), true});
    if (const Explanation* explanation = explaining.explanation(); explanation && !explaining.showsEffects())
        for (int number = 1;
             const Link& link :
             std::span(explanation->chain).first(std::min(explanation->chain.size(), mostLinks))) {
            const Divergence& divergence = explanation->basis->divergence;
            aside.notes.push_back(
                {std::to_string(number++) + "  Why is " + divergence.nameOf(link.subject) + " divergent?",
                 divergence.describe(link)});
        }
    return {shown.comparison,
            shown.title,
            shown.captions,
            shown.hasBefore,
            options.look(),
            {selection.emphasis(Side::Before), selection.emphasis(Side::After)},
            aside};
}

} // namespace lanescope
