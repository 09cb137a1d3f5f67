#include "views/state/presenter.h"

#include "core/model/wording.h"

#include <QtConcurrentRun>

namespace lanescope {
namespace {

constexpr std::size_t cacheSize = 8;

} // namespace

Presenter::Presenter(const Session& session, const StepCursor& cursor, const Comparing& comparing,
                     const ViewOptions& options)
    : session_(session), cursor_(cursor), comparing_(comparing), options_(options) {
    connect(&cursor, &StepCursor::changed, this, &Presenter::refresh);
    connect(&comparing, &Comparing::changed, this, &Presenter::refresh);
    connect(&options, &ViewOptions::shapeChanged, this, &Presenter::refresh);
    connect(&session, &Session::restarted, this, [this](bool anotherFile) {
        cache_.clear();
        if (anotherFile)
            show({});
    });
    connect(&watcher_, &QFutureWatcherBase::finished, this, [this] {
        building_ = false;
        cache_.push_front(watcher_.future().takeResult());
        if (cache_.size() > cacheSize)
            cache_.pop_back();
        refresh();
    });
}

std::optional<Slide> Presenter::comparedSlideAt(int step) const {
    const int compared = comparing_.stepFor(session_.steps(), step);
    if (compared == none)
        return std::nullopt;
    Slide slide = slideOf(*comparing_.result(), *comparing_.function(), compared,
                          {.detail = options_.detail()}, Focus::Whole);
    slide.recipe.folding = options_.folding();
    slide.recipe.showsAllOperands = options_.showsAllOperands();
    return slide;
}

std::optional<Recipe> Presenter::recipeAt(int step) const {
    if (const auto comparedSides = comparedSlideAt(step))
        return comparedSides->recipe;
    const Steps steps = session_.steps();
    if (step == none || step >= steps.count())
        return std::nullopt;
    const Sides<int> pair = cursor_.pairAt(step);
    if (std::max(pair.before, pair.after) >= steps.count())
        return std::nullopt;
    Recipe recipe{{steps.function->snapshotAfter(pair.before), steps.function->snapshotAfter(pair.after)},
                  options_.detail(),
                  options_.folding(),
                  nullptr,
                  options_.showsAllOperands()};
    return recipe.snapshots.before && recipe.snapshots.after ? std::optional(std::move(recipe))
                                                             : std::nullopt;
}

std::shared_ptr<const Comparison> Presenter::findCached(const Recipe& recipe) {
    const auto found = std::ranges::find_if(cache_, [&](const auto& each) { return each->recipe == recipe; });
    if (found == cache_.end())
        return nullptr;
    std::rotate(cache_.begin(), found, found + 1);
    return cache_.front();
}

void Presenter::build(const Recipe& recipe) {
    if (building_)
        return;
    building_ = true;
    watcher_.setFuture(QtConcurrent::run([recipe] { return std::make_shared<const Comparison>(recipe); }));
}

void Presenter::show(Shown shown) {
    if (shown == shown_)
        return;
    shown_ = std::move(shown);
    Q_EMIT shownChanged();
}

void Presenter::refresh() {
    const Steps steps = session_.steps();
    const auto recipe = recipeAt(cursor_.current());
    const auto comparison = recipe ? findCached(*recipe) : nullptr;
    isCurrent_ = comparison != nullptr;
    if (!comparison) {
        if (recipe)
            build(*recipe);
        else if (!steps.mayGrow)
            show({});
        return;
    }

    const Sides<int> pair = cursor_.pairAt(cursor_.current());
    const FunctionTrace& function = *steps.function;
    Shown shown{.comparison = comparison,
                .function = function.info().name,
                .title = titleOf(*steps.trace, function),
                .captions = captionsOf(*steps.trace, function, pair),
                .hasBefore = pair.before != pair.after || cursor_.pinned(Side::Before) != none ||
                             cursor_.pinned(Side::After) != none,
                .passTitle = steps.pass(pair.after).title,
                .summary = summarize(function, pair.after)};
    if (const auto comparedSides = comparedSlideAt(cursor_.current())) {
        shown.captions = comparedSides->picture.captions;
        shown.hasBefore = true;
        shown.summary = {"Against the baseline: " + comparedSides->remark};
    }
    show(std::move(shown));
    for (const int direction : {1, -1})
        if (const auto next = recipeAt(cursor_.neighbour(direction)); next && !findCached(*next))
            build(*next);
}

} // namespace lanescope
