#include "app/window/toolbar.h"

#include "app/window/appearance.h"

#include <QActionGroup>
#include <QToolButton>

namespace lanescope {
namespace {

QAction* addMenuButton(QToolBar& toolbar, QMenu* menu, const QString& tip) {
    QAction* action = menu->menuAction();
    action->setToolTip(tip);
    toolbar.addAction(action);
    static_cast<QToolButton*>(toolbar.widgetForAction(action))->setPopupMode(QToolButton::InstantPopup);
    return action;
}

} // namespace

QAction* fillToolbar(QToolBar& toolbar, const ViewOptions& options, const ToolbarParts& parts) {
    const auto& [files, compile, go, view, wave, keepView] = parts;
    toolbar.setObjectName("toolbar");
    toolbar.setMovable(false);
    toolbar.setIconSize({16, 16});
    toolbar.setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    toolbar.toggleViewAction()->setVisible(false);
    QAction* fresh = addMenuButton(toolbar, files.newMenu(), "Start a new kernel");
    toolbar.addAction(files.openAction());
    QAction* examples = addMenuButton(toolbar, files.examplesMenu(), "Open an example");
    toolbar.addSeparator();
    QAction* compileBar = toolbar.addWidget(compile);
    toolbar.addActions({go.previousStep, go.nextStep});
    toolbar.addSeparator();
    toolbar.addActions({wave.wave, wave.profile, wave.check});
    toolbar.addSeparator();
    toolbar.addActions(view.details->actions());
    toolbar.addSeparator();
    toolbar.addActions({view.onlyChanged, view.fit});
    QAction* highlights = addMenuButton(toolbar, view.highlights, "Choose which facts the graphs show");
    toolbar.addAction(keepView);
    compile->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);

    const QList<QAction*> details = view.details->actions();
    const std::vector<std::pair<QAction*, const char*>> icons{{fresh, "new"},
                                                              {files.openAction(), "open"},
                                                              {examples, "examples"},
                                                              {go.previousStep, "previous"},
                                                              {go.nextStep, "next"},
                                                              {wave.wave, "wave"},
                                                              {wave.profile, "profile"},
                                                              {wave.check, "check"},
                                                              {details[0], "names"},
                                                              {details[1], "control-flow"},
                                                              {details[2], "code"},
                                                              {view.onlyChanged, "changes"},
                                                              {view.fit, "fit"},
                                                              {highlights, "highlight"},
                                                              {keepView, "slide"}};
    // These are shown without their text.
    for (QAction* action : {fresh, files.openAction(), examples, go.previousStep, go.nextStep,
                            view.onlyChanged, view.fit, highlights, keepView})
        action->setPriority(QAction::LowPriority);
    auto drawIcons = [&options, icons, drawnIn = static_cast<const Theme*>(nullptr)]() mutable {
        if (std::exchange(drawnIn, &options.theme()) == &options.theme())
            return;
        for (const auto& [action, name] : icons) {
            action->setIcon(toolIcon(name, options.theme()));
            action->setIconVisibleInMenu(false);
        }
    };
    drawIcons();
    QObject::connect(&options, &ViewOptions::lookChanged, &toolbar, std::move(drawIcons));
    return compileBar;
}

} // namespace lanescope
