#include "views/panels/diff_panel.h"

#include "views/controls/named.h"
#include "views/controls/panel_focus.h"
#include "views/panels/diff_view.h"

#include <QCheckBox>
#include <QGridLayout>

namespace lanescope {

QWidget* createDiffPanel(Workspace& workspace) {
    auto* panel = new QWidget;
    auto* diff = new DiffView(workspace);
    auto* everything = named(new QCheckBox("Whole function"), "wholeFunction", "Whole function",
                             "Also show the lines that did not change");
    // It lies over the corner, as a row of its own would cost a line of code.
    auto* layout = new QGridLayout(panel);
    layout->setContentsMargins({});
    layout->addWidget(diff, 0, 0);
    layout->addWidget(everything, 0, 0, Qt::AlignTop | Qt::AlignRight);
    focusFirstIn(*panel, diff);
    QObject::connect(everything, &QCheckBox::toggled, diff, &DiffView::setShowsEverything);
    QObject::connect(diff, &DiffView::everythingRequested, everything, &QCheckBox::toggle);
    return panel;
}

} // namespace lanescope
