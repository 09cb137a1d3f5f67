#include "views/state/deck.h"

namespace lanescope {

bool Deck::holds(const Source& source) const {
    return std::ranges::any_of(
        slides_, [&](const SavedSlide& slide) { return slide.view.kernel.source->bytes == source.bytes; });
}

void Deck::load(std::vector<SavedSlide> slides, bool isModified) {
    slides_ = std::move(slides);
    removed_.clear();
    current_ = none;
    isModified_ = isModified;
    Q_EMIT changed();
}

void Deck::markSaved() {
    isModified_ = false;
    Q_EMIT changed();
}

void Deck::edited(int current) {
    current_ = std::min(current, count() - 1);
    isModified_ = true;
    Q_EMIT changed();
}

void Deck::add(SavedSlide slide) {
    slides_.push_back(std::move(slide));
    edited(count() - 1);
}

void Deck::remove(int index) {
    removed_.emplace_back(index, std::move(slides_[index]));
    slides_.erase(slides_.begin() + index);
    edited(index);
}

void Deck::undoRemoval() {
    const int index = std::min(removed_.back().first, count());
    slides_.insert(slides_.begin() + index, std::move(removed_.back().second));
    removed_.pop_back();
    edited(index);
}

void Deck::move(int from, int to) {
    SavedSlide slide = std::move(slides_[from]);
    slides_.erase(slides_.begin() + from);
    slides_.insert(slides_.begin() + to, std::move(slide));
    edited(to);
}

void Deck::rename(int index, const QString& title) {
    if (std::exchange(slides_[index].title, title) != title)
        edited(index);
}

void Deck::setCurrent(int index) {
    current_ = index;
    Q_EMIT currentChanged();
}

} // namespace lanescope
