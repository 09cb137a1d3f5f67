// The function's outline, beside the graph. It is made off the GUI thread, and filled as it is opened.
#pragma once

#include "core/client/outline/outline.h"
#include "views/state/workspace.h"

#include <QTreeWidget>

namespace lanescope {

class OutlineTree : public QTreeWidget {
public:
    explicit OutlineTree(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Outlined {
        explicit Outlined(std::shared_ptr<const Comparison> shown)
            : comparison(std::move(shown)), outline(comparison->snapshots.after) {}

        std::shared_ptr<const Comparison> comparison;
        Outline outline;
    };
    bool isCurrent() const { return outlined_ && outlined_->comparison->recipe.snapshots == snapshots(); }
    Sides<PackedSnapshot> snapshots() const;
    void refresh();
    void fill(QTreeWidgetItem& item);
    void choose(const QTreeWidgetItem& item);
    void followSelection();
    /// Opens the rows above it.
    QTreeWidgetItem* reveal(int part);

    Workspace& workspace_;
    std::shared_ptr<const Outlined> outlined_;
    QFutureWatcher<std::shared_ptr<const Outlined>> watcher_;
    bool isFollowing_ = false;
};

} // namespace lanescope
