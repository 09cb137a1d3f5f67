#include "views/inspector/legend.h"

#include "views/controls/swatch.h"
#include "views/paint/marks.h"

#include <QScopedValueRollback>

namespace lanescope {

Legend::Legend(Workspace& workspace) : workspace_(workspace) {
    setObjectName("legend");
    setAccessibleName("Legend");
    setIconSize(swatchSize.toSize());
    setSelectionMode(NoSelection);
    setUniformItemSizes(true);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const HighlightInfo& info : allHighlights()) {
        auto* row = new QListWidgetItem(info.name, this);
        row->setToolTip(QString("<p>%1</p>").arg(info.meaning));
        row->setSizeHint({100, fontMetrics().height() + 2});
    }
    refresh();
    connect(this, &QListWidget::itemChanged, this, [this](QListWidgetItem* changed) {
        if (refreshing_)
            return;
        switchedHere_.set(static_cast<Highlight>(row(changed)));
        workspace_.options.setHighlight(static_cast<Highlight>(row(changed)),
                                        changed->checkState() == Qt::Checked);
    });
    connect(&workspace.options, &ViewOptions::lookChanged, this, &Legend::refresh);
    connect(&workspace.presenter, &Presenter::shownChanged, this, &Legend::refresh);
}

void Legend::refresh() {
    const QScopedValueRollback guard(refreshing_, true);
    const Look& look = workspace_.options.look();
    const Comparison* comparison = workspace_.presenter.comparison();
    const Highlights present =
        comparison ? comparison->scenes.before.present | comparison->scenes.after.present : Highlights();
    const bool themeIsNew = std::exchange(drawnIn_, look.theme) != look.theme;
    for (const HighlightInfo& info : allHighlights()) {
        QListWidgetItem* entry = item(static_cast<int>(info.highlight));
        entry->setCheckState(look.highlights.has(info.highlight) ? Qt::Checked : Qt::Unchecked);
        entry->setHidden(!present.has(info.highlight) ||
                         !(look.highlights | switchedHere_).has(info.highlight));
        if (themeIsNew)
            entry->setIcon(swatchOf(info.highlight, *look.theme, devicePixelRatioF()));
    }
}

} // namespace lanescope
