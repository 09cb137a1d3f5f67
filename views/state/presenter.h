// Builds the comparison that the cursor asks for, off the GUI thread, and then those of the steps either
// side of it. The newest wish wins; the previous picture stays until its successor is ready.
#pragma once

#include "views/export/report.h"
#include "views/state/comparing.h"
#include "views/state/view_options.h"

#include <QFutureWatcher>

#include <deque>

namespace lanescope {

/// What is on screen. Unlike the cursor, it always agrees with the comparison.
struct Shown {
    std::shared_ptr<const Comparison> comparison;
    std::string function;
    std::string title;
    Sides<Caption> captions;
    bool hasBefore = true;
    std::string passTitle;
    std::vector<std::string> summary;

    bool operator==(const Shown&) const = default;
};

class Presenter : public QObject {
    Q_OBJECT

public:
    Presenter(const Session& session, const StepCursor& cursor, const Comparing& comparing,
              const ViewOptions& options);

    const Shown& shown() const { return shown_; }
    /// Null while there is nothing to show.
    const Comparison* comparison() const { return shown_.comparison.get(); }
    /// What is shown is what the cursor and the options ask for.
    bool isCurrent() const { return isCurrent_; }
    /// Not even a neighbouring step is being prepared.
    bool isIdle() const { return !building_; }

Q_SIGNALS:
    void shownChanged();

private:
    void refresh();
    void show(Shown shown);
    std::optional<Recipe> recipeAt(int step) const;
    std::optional<Slide> comparedSlideAt(int step) const;
    std::shared_ptr<const Comparison> findCached(const Recipe& recipe);
    void build(const Recipe& recipe);

    const Session& session_;
    const StepCursor& cursor_;
    const Comparing& comparing_;
    const ViewOptions& options_;
    Shown shown_;
    bool isCurrent_ = false;
    std::deque<std::shared_ptr<const Comparison>> cache_; ///< The most recently used first.
    QFutureWatcher<std::shared_ptr<const Comparison>> watcher_;
    bool building_ = false;
};

} // namespace lanescope
