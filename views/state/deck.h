// The slides that the user has kept, in the order of their talk.
#pragma once

#include "core/client/workspace/saved_workspace.h"

#include <QObject>

namespace lanescope {

class Deck : public QObject {
    Q_OBJECT

public:
    const std::vector<SavedSlide>& slides() const { return slides_; }
    int count() const { return static_cast<int>(slides_.size()); }
    /// The one last kept or shown, or `none`.
    int current() const { return current_; }
    bool isModified() const { return isModified_; }
    /// Some slide has this text.
    bool holds(const Source& source) const;

    void load(std::vector<SavedSlide> slides, bool isModified);
    void markSaved();
    void add(SavedSlide slide);
    void remove(int index);
    /// Puts back the one last removed.
    void undoRemoval();
    bool canUndoRemoval() const { return !removed_.empty(); }
    void move(int from, int to);
    void rename(int index, const QString& title);
    void setCurrent(int index);

Q_SIGNALS:
    /// The slides, or whether they are saved.
    void changed();
    void currentChanged();

private:
    void edited(int current);

    std::vector<SavedSlide> slides_;
    std::vector<std::pair<int, SavedSlide>> removed_;
    int current_ = none;
    bool isModified_ = false;
};

} // namespace lanescope
