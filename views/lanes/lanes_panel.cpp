#include "views/lanes/lanes_panel.h"

#include "views/controls/panel_focus.h"
#include "views/lanes/register_table.h"
#include "views/lanes/timeline.h"
#include "views/lanes/value_grid.h"
#include "views/lanes/wave_controls.h"

#include <QSplitter>
#include <QStackedWidget>
#include <QVBoxLayout>

namespace lanescope {

LanesPanel::LanesPanel(Workspace& workspace) : workspace_(workspace) {
    setObjectName("lanesPanel");
    auto* columns = new QSplitter;
    columns->setHandleWidth(1);
    columns->setChildrenCollapsible(false);
    for (const Side side : bothSides)
        columns->addWidget(new Timeline(workspace, side));
    auto* values = new QStackedWidget;
    values->addWidget(new ValueGrid(workspace));
    values->addWidget(new RegisterTable(workspace));
    columns->addWidget(values);
    connect(&workspace.wave, &WavePlayer::moved, this, [&wave = workspace.wave, values] {
        if (const WaveRun* run = wave.run(wave.leader()))
            values->setCurrentIndex(run->level != Level::Ir);
    });
    focusFirstIn(*this, columns->widget(1));
    columns->setSizes({380, 380, 310});
    connect(&workspace.presenter, &Presenter::shownChanged, this, [&workspace, before = columns->widget(0)] {
        before->setVisible(workspace.presenter.shown().hasBefore);
    });
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(new WaveControls(workspace));
    layout->addWidget(columns, 1);
}

void LanesPanel::showEvent(QShowEvent* event) {
    if (!event->spontaneous())
        workspace_.wave.setOn(true);
}

} // namespace lanescope
