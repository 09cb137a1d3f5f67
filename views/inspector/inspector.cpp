#include "views/inspector/inspector.h"

#include "views/controls/rich_text.h"
#include "views/controls/swatch.h"
#include "views/inspector/finding_text.h"
#include "views/inspector/inspector_text.h"

#include <QApplication>

namespace lanescope {

Inspector::Inspector(Workspace& workspace) : workspace_(workspace) {
    setObjectName("inspector");
    setAccessibleName("Inspector");
    setOpenLinks(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    // Without this it would take the arrow keys that step.
    setFocusPolicy(Qt::TabFocus);
    document()->setDocumentMargin(10);
    delay_.setSingleShot(true);
    delay_.setInterval(25);
    connect(&delay_, &QTimer::timeout, this, &Inspector::refresh);
    connect(&workspace.selection, &Selection::changed, &delay_, qOverload<>(&QTimer::start));
    // Resources come with the module's assembly.
    connect(&workspace.session, &Session::updated, this, [this] {
        if (workspace_.session.isIdle() && !workspace_.selection.handle())
            delay_.start();
    });
    connect(&workspace.checking, &Checking::resultsChanged, &delay_, qOverload<>(&QTimer::start));
    connect(&workspace.options, &ViewOptions::lookChanged, &delay_, qOverload<>(&QTimer::start));
    connect(&workspace.options, &ViewOptions::presentsChanged, this, [this] {
        QFont type = QApplication::font();
        type.setPointSizeF(type.pointSizeF() * (workspace_.options.presents() ? 1.4 : 1));
        setFont(type);
        delay_.start();
    });
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        // While the page is out of date, its links are to blocks of another picture.
        const QStringList numbers = link.path().split('/');
        if (link.scheme() == "effects")
            workspace_.explaining.setShowsEffects(link.path() == "1");
        else if (!delay_.isActive() && !workspace_.explaining.isBusy())
            workspace_.selection.select(static_cast<Side>(numbers[0].toInt()), numbers[1].toInt(),
                                        numbers[2].toInt());
    });
}

QVariant Inspector::loadResource(int, const QUrl& name) {
    if (name.scheme() != "swatch")
        return {};
    return swatchOf(static_cast<Highlight>(name.path().toInt()), workspace_.options.theme(),
                    devicePixelRatioF());
}

void Inspector::refresh() {
    const Shown& shown = workspace_.presenter.shown();
    const Selection& selection = workspace_.selection;
    const Theme& theme = workspace_.options.theme();
    if (workspace_.explaining.isBusy())
        return delay_.start();
    document()->clear(); // drops the swatches of an earlier palette
    if (!shown.comparison)
        return;
    document()->setDefaultStyleSheet(richTextStyle(theme));
    const Finding* finding = workspace_.shownFinding();
    const QString alarm = finding ? describeFinding(*finding, shown, theme) : "";
    if (const Explanation* explanation = workspace_.explaining.explanation())
        setHtml(alarm + describeBlock(shown, *explanation, workspace_.explaining.showsEffects(), theme));
    else
        setHtml(
            alarm +
            (selection.handle() ? "<p class=muted>The selected block does not exist at this step.</p>" : "") +
            describeStep(shown, workspace_.session.steps(), theme));
}

} // namespace lanescope
