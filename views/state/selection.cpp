#include "views/state/selection.h"

#include "views/scene/walk.h"

namespace lanescope {
namespace {

bool containsIgnoringCase(std::string_view text, std::string_view lowerCase) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
    return !std::ranges::search(text, lowerCase, {}, lower).empty();
}

} // namespace

int BlockHandle::findIn(const Snapshot& snapshot) const {
    if (const int same = snapshot.find(id); same != none)
        return same;
    const auto kin = std::ranges::find(snapshot.blocks, origin, &Block::origin);
    return kin == snapshot.blocks.end() ? none : static_cast<int>(kin - snapshot.blocks.begin());
}

Selection::Selection(const Presenter& presenter) : presenter_(presenter) {
    connect(&presenter, &Presenter::shownChanged, this, &Selection::followPicture);
}

Side Selection::side() const {
    const Side picked = handle_ && presenter_.shown().hasBefore ? handle_->side : Side::After;
    return block(picked) == none && block(opposite(picked)) != none ? opposite(picked) : picked;
}

void Selection::select(Side side, int block, int instruction) {
    if (block == none || !presenter_.comparison())
        return select(std::nullopt);
    const Block& chosen = presenter_.comparison()->snapshots[side].blocks[block];
    select(BlockHandle{chosen.id, chosen.origin, side}, instruction);
}

void Selection::select(const std::optional<BlockHandle>& handle, int instruction) {
    handle_ = handle;
    instruction_ = instruction;
    resolve();
    Q_EMIT picked();
}

void Selection::followPicture() {
    // Identities mean nothing in another function.
    if (function_ != presenter_.shown().function) {
        function_ = presenter_.shown().function;
        handle_.reset();
    }
    const Comparison* comparison = presenter_.comparison();
    const bool followsName = comparison && followsName_;
    if (followsName)
        followsName_ = false;
    if (followsName && handle_) {
        const Side picked = std::exchange(handle_, std::nullopt)->side;
        for (const Side side : {opposite(picked), picked})
            for (const Block& block : comparison->snapshots[side].blocks)
                if (block.name == name_)
                    handle_ = {block.id, block.origin, picked};
    }
    instruction_ = none;
    // Their blocks are those of the previous picture.
    emphasis_.before.wave = emphasis_.after.wave = nullptr;
    emphasis_.before.heat = emphasis_.after.heat = nullptr;
    emphasis_.before.finding = emphasis_.after.finding = {};
    findMatches();
    resolve();
}

void Selection::setWave(Sides<std::shared_ptr<const WaveOverlay>> overlays) {
    for (const Side side : bothSides)
        emphasis_[side].wave = std::move(overlays[side]);
    Q_EMIT changed();
}

void Selection::setHeat(Sides<std::shared_ptr<const HeatOverlay>> overlays) {
    for (const Side side : bothSides)
        emphasis_[side].heat = std::move(overlays[side]);
    Q_EMIT changed();
}

void Selection::setFinding(const Sides<FindingMarks>& marks) {
    for (const Side side : bothSides)
        emphasis_[side].finding = marks[side];
    Q_EMIT changed();
}

void Selection::setSpotlight(Side side, std::shared_ptr<const Spotlight> spotlight) {
    emphasis_[side].spotlight = std::move(spotlight);
    Q_EMIT changed();
}

void Selection::resolve() {
    emphasis_.before.spotlight = emphasis_.after.spotlight = nullptr;
    const Comparison* comparison = presenter_.comparison();
    for (const Side side : bothSides)
        emphasis_[side].selectedBlock =
            handle_ && comparison ? handle_->findIn(comparison->snapshots[side]) : none;
    if (const Side own = side(); block(own) != none)
        name_ = comparison->snapshots[own].blocks[block(own)].name;
    Q_EMIT changed();
}

void Selection::search(const QString& text) {
    searched_ = text.trimmed().toUtf8().toLower().toStdString();
    findMatches();
    Q_EMIT changed();
}

void Selection::findMatches() {
    matches_.clear();
    for (const Side side : bothSides)
        emphasis_[side].matchingBlocks.clear();
    const Comparison* comparison = presenter_.comparison();
    if (!comparison || searched_.empty())
        return;
    const auto matchesText = [&](std::string_view text) { return containsIgnoringCase(text, searched_); };
    // A block's name also stands in every branch to it, so names alone decide where any of them matches.
    const auto isNamed = [&](const Block& block) {
        return matchesText(block.name) || matchesText(block.irName);
    };
    const bool byName = std::ranges::any_of(comparison->snapshots.before.blocks, isNamed) ||
                        std::ranges::any_of(comparison->snapshots.after.blocks, isNamed);
    for (const Side side : bothSides) {
        const Snapshot& snapshot = comparison->snapshots[side];
        for (int index = 0; index < snapshot.blocks.size(); ++index) {
            const Block& block = snapshot.blocks[index];
            if (byName ? isNamed(block)
                       : std::ranges::any_of(block.instructions, [&](const Instruction& each) {
                             return matchesText(snapshot.text(each));
                         }))
                emphasis_[side].matchingBlocks.push_back(index);
        }
    }
    matches_ = fromTopToBottom(*comparison, [&](Side side, int block) {
        return std::ranges::binary_search(emphasis_[side].matchingBlocks, block);
    });
}

void Selection::selectNextMatch(int direction) {
    if (const auto next = nextOf(matches_, {block(Side::Before), block(Side::After)}, direction))
        select(next->first, next->second);
}

} // namespace lanescope
