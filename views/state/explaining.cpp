#include "views/state/explaining.h"

#include <QtConcurrentRun>

namespace lanescope {
namespace {

Explanation explain(Explanation explanation, int instruction, const OtherSteps& others) {
    const Explanation::Basis& basis = *explanation.basis;
    const Block& block = basis.values.snapshot.blocks[explanation.block];
    if (instruction != none || (block.divergentBranch && !block.instructions.empty()))
        explanation.subject =
            Subject{explanation.block,
                    instruction != none ? instruction : static_cast<int>(block.instructions.size()) - 1};
    if (explanation.subject) {
        explanation.chain = basis.divergence.chainOf(*explanation.subject);
        explanation.effects = basis.divergence.effectsOf(*explanation.subject);
    }
    explanation.reasons = reasonsFor(basis.values, basis.divergence, explanation.block, others);
    return explanation;
}

} // namespace

Explaining::Explaining(const Session& session, const Presenter& presenter, Selection& selection)
    : session_(session), presenter_(presenter), selection_(selection) {
    connect(&selection, &Selection::picked, this, [this] {
        showsEffects_ = false;
        refresh();
    });
    connect(&presenter, &Presenter::shownChanged, this, &Explaining::refresh);
    connect(&watcher_, &QFutureWatcherBase::finished, this, [this] {
        isBusy_ = false;
        explanation_ = watcher_.future().takeResult();
        refresh();
    });
    // What a mask operation becomes is known only once the pipeline has got that far.
    connect(&session, &Session::updated, this, [this] {
        if (session_.isIdle() && explanation_.block != none && !isBusy_) {
            explanation_.block = none;
            refresh();
        }
    });
}

bool Explaining::isCurrent() const {
    const Side side = selection_.side();
    return explanation_.basis && explanation_.basis->comparison.get() == presenter_.comparison() &&
           explanation_.basis->side == side && explanation_.block != none &&
           explanation_.block == selection_.block(side) && instruction_ == selection_.instruction() &&
           !isBusy_;
}

void Explaining::refresh() {
    const Side side = selection_.side();
    if (isCurrent())
        return light();
    if (selection_.block(side) == none || isBusy_)
        return;
    isBusy_ = true;
    instruction_ = selection_.instruction();
    const std::shared_ptr<const Comparison> comparison = presenter_.shown().comparison;
    const bool fits = explanation_.basis && explanation_.basis->comparison == comparison &&
                      explanation_.basis->side == side;
    // The sides of a comparison have identities of their own. The steps are copied, as more may arrive
    // meanwhile.
    const Steps steps = session_.steps();
    const auto trace = steps.count() > 0 && !comparison->ordering
                           ? std::optional(steps.trace->excerpt(*steps.function))
                           : std::nullopt;
    watcher_.setFuture(QtConcurrent::run([=, basis = fits ? explanation_.basis : nullptr,
                                          block = selection_.block(side), instruction = instruction_] {
        return explain({basis ? basis : std::make_shared<const Explanation::Basis>(comparison, side), block},
                       instruction, trace ? OtherSteps{&*trace, &trace->functions().front()} : OtherSteps());
    }));
}

void Explaining::setShowsEffects(bool on) {
    showsEffects_ = on;
    refresh();
}

void Explaining::light() {
    auto spotlight = std::make_shared<Spotlight>();
    for (const Link& link : showsEffects_ ? explanation_.effects : explanation_.chain)
        showsEffects_ ? spotlight->blocks.push_back(link.subject.block)
                      : spotlight->chain.push_back(link.subject);
    for (const Reason& reason : showsEffects_ ? std::vector<Reason>() : explanation_.reasons) {
        if (spotlight->paths.empty())
            spotlight->paths = reason.paths;
        if (reason.topic == Reason::Topic::MaskOp)
            spotlight->blocks = reason.blocks;
        for (const auto& [instruction, restorer] : reason.restorers)
            if (instruction == instruction_) {
                spotlight->blocks = {restorer.block};
                spotlight->instructions = {{explanation_.block, instruction}, restorer};
            }
    }
    std::ranges::sort(spotlight->blocks);
    spotlight->blocks.erase(std::ranges::unique(spotlight->blocks).begin(), spotlight->blocks.end());
    selection_.setSpotlight(explanation_.basis->side, std::move(spotlight));
}

} // namespace lanescope
