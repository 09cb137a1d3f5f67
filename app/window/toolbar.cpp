#include "app/window/toolbar.h"

#include "app/window/appearance.h"

#include <QActionGroup>
#include <QToolButton>

namespace lanescope {
namespace {

void addMenuButton(QToolBar& toolbar, QMenu* menu, const QString& text, const QString& tip) {
    auto* button = new QToolButton;
    button->setText(text + " ▾");
    button->setAccessibleName(text);
    button->setToolTip(tip);
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    toolbar.addWidget(button);
}

} // namespace

void fillToolbar(QToolBar& toolbar, const ViewOptions& options, const ToolbarParts& parts) {
    const auto& [files, compile, go, view, wave] = parts;
    toolbar.setObjectName("toolbar");
    toolbar.setMovable(false);
    toolbar.setIconSize({16, 16});
    toolbar.toggleViewAction()->setVisible(false);
    toolbar.addAction(files.openAction());
    addMenuButton(toolbar, files.examplesMenu(), "Examples", "Open a bundled kernel");
    toolbar.addSeparator();
    toolbar.addWidget(compile);
    toolbar.addSeparator();
    toolbar.addActions({go.previousStep, go.nextStep});
    toolbar.addSeparator();
    toolbar.addActions({wave.wave, wave.profile, wave.check});
    toolbar.addSeparator();
    toolbar.addActions(view.details->actions());
    toolbar.addSeparator();
    toolbar.addActions({view.onlyChanged, view.fit});
    addMenuButton(toolbar, view.highlights, "Highlight", "Choose which facts the graphs show");
    compile->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);

    const auto drawIcons = [&options, go = parts.go] {
        go.previousStep->setIcon(chevronIcon(-1, options.theme()));
        go.nextStep->setIcon(chevronIcon(1, options.theme()));
    };
    QObject::connect(&options, &ViewOptions::lookChanged, &toolbar, drawIcons);
    drawIcons();
}

} // namespace lanescope
