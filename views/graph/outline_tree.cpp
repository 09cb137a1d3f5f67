#include "views/graph/outline_tree.h"

#include "core/client/session/qt_text.h"
#include "core/model/wording.h"
#include "views/controls/rich_text.h"
#include "views/scene/fold_choices.h"
#include "views/scene/overview_folds.h"

#include <QHeaderView>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QtConcurrentRun>

#include <ranges>

namespace lanescope {
namespace {

/// Deeper rows would be indented out of sight.
constexpr std::size_t maxFollowedDepth = 12;

int partOf(const QTreeWidgetItem& item) {
    return item.data(0, Qt::UserRole).toInt();
}

} // namespace

OutlineTree::OutlineTree(Workspace& workspace) : workspace_(workspace) {
    setObjectName("outline");
    setAccessibleName("Outline");
    setHeaderLabels({"Outline", "Lines", "Blocks"});
    setUniformRowHeights(true);
    setIndentation(12);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    connect(this, &QTreeWidget::itemExpanded, this, [this](QTreeWidgetItem* item) { fill(*item); });
    connect(this, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (item && hasFocus() && !isFollowing_)
            choose(*item);
    });
    connect(&workspace.presenter, &Presenter::shownChanged, this, &OutlineTree::refresh);
    connect(&workspace.selection, &Selection::picked, this, &OutlineTree::followSelection);
    connect(&watcher_, &QFutureWatcherBase::finished, this, [this] {
        outlined_ = watcher_.result();
        if (!isCurrent())
            return refresh();
        const QScopedValueRollback guard(isFollowing_, true);
        clear();
        setColumnHidden(1, outlined_->outline.linesOf(outlined_->outline.root()).empty());
        fill(*invisibleRootItem());
        for (const int part : overviewParts(outlined_->outline, outlined_->comparison->snapshots.after, {}))
            reveal(part);
        followSelection();
    });
}

Sides<PackedSnapshot> OutlineTree::snapshots() const {
    const Comparison* comparison = workspace_.presenter.comparison();
    return comparison ? comparison->recipe.snapshots : Sides<PackedSnapshot>();
}

void OutlineTree::showEvent(QShowEvent*) {
    refresh();
}

void OutlineTree::refresh() {
    const std::shared_ptr<const Comparison> comparison = workspace_.presenter.shown().comparison;
    if (!isVisible() || isCurrent() || watcher_.isRunning())
        return;
    const QScopedValueRollback guard(isFollowing_, true);
    if (comparison && !comparison->snapshots.after.blocks.empty())
        return watcher_.setFuture(
            QtConcurrent::run([comparison] { return std::make_shared<const Outlined>(comparison); }));
    outlined_.reset();
    clear();
}

void OutlineTree::fill(QTreeWidgetItem& item) {
    if (item.childCount() > 0 || !outlined_)
        return;
    const Outline& outline = outlined_->outline;
    for (const int index : outline[&item == invisibleRootItem() ? outline.root() : partOf(item)].children) {
        const OutlinePart& part = outline[index];
        const QString lines = toQt(outline.linesOf(index));
        auto* row = new QTreeWidgetItem(&item, {toQt(outline.titleOf(index)),
                                                lines.section(QRegularExpression("[: ]"), -1),
                                                part.children.empty() ? "" : QString::number(part.blocks)});
        row->setData(0, Qt::UserRole, index);
        row->setToolTip(0, tooltipOf(row->text(0) + ' ' + lines));
        row->setChildIndicatorPolicy(part.children.empty() ? QTreeWidgetItem::DontShowIndicator
                                                           : QTreeWidgetItem::ShowIndicator);
        for (const int column : {1, 2}) {
            row->setForeground(column, workspace_.options.theme().muted);
            row->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        }
    }
}

void OutlineTree::choose(const QTreeWidgetItem& item) {
    if (!isCurrent())
        return;
    const QScopedValueRollback guard(isFollowing_, true);
    const OutlinePart& part = outlined_->outline[partOf(item)];
    const BlockId entry = outlined_->comparison->snapshots.after.blocks[part.entry].id;
    workspace_.selection.select(Side::After, part.entry);
    if (const Folding& folding = workspace_.options.folding(); folding.overviewAbove)
        workspace_.options.setFolding(withOpened(folding, {entry, outlined_->outline[part.parent].weight}));
}

void OutlineTree::followSelection() {
    const int block = workspace_.selection.block(Side::After);
    if (!isVisible() || !isCurrent() || block == none || hasFocus())
        return;
    const QScopedValueRollback guard(isFollowing_, true);
    setCurrentItem(reveal(block));
}

QTreeWidgetItem* OutlineTree::reveal(int wanted) {
    std::vector<int> path;
    for (int part = wanted; part != outlined_->outline.root(); part = outlined_->outline[part].parent)
        path.push_back(part);
    QTreeWidgetItem* item = invisibleRootItem();
    for (const int part : path | std::views::reverse | std::views::take(maxFollowedDepth)) {
        item->setExpanded(true);
        for (int row = 0; row < item->childCount(); ++row)
            if (partOf(*item->child(row)) == part) {
                item = item->child(row);
                break;
            }
    }
    return item;
}

} // namespace lanescope
