#include "app/window/preferences.h"

#include <QSettings>

namespace lanescope {
namespace {

// Saved as words, so that the enumerations are free to change.
const QStringList appearanceWords{"system", "light", "dark"};

template <typename Choice>
Choice savedChoice(const char* key, const QStringList& words) {
    return static_cast<Choice>(std::max<qsizetype>(words.indexOf(QSettings().value(key).toString()), 0));
}

void apply(Appearance appearance, ViewOptions& options) {
    applyToWidgets(themeFor(appearance));
    options.setTheme(themeFor(appearance));
}

} // namespace

Appearance savedAppearance() {
    return savedChoice<Appearance>("appearance", appearanceWords);
}

void chooseAppearance(Appearance appearance, ViewOptions& options) {
    QSettings().setValue("appearance", appearanceWords[static_cast<int>(appearance)]);
    apply(appearance, options);
}

void loadPreferences(Workspace& workspace) {
    const QSettings settings;
    ViewOptions& options = workspace.options;
    apply(savedAppearance(), options);
    options.setDetail(savedChoice<Detail>("detail", detailWords));
    options.setShowsAllOperands(settings.value("allOperands").toBool());
    options.setGlides(settings.value("glide", true).toBool());
    for (const HighlightInfo& info : allHighlights())
        options.setHighlight(
            info.highlight,
            settings.value(QString("highlights/") + info.key, Highlights::defaults().has(info.highlight))
                .toBool());
    workspace.cursor.setFilter({.unchanged = settings.value("listUnchanged").toBool(),
                                .onlyGraphChanges = settings.value("listOnlyGraphChanges").toBool()});
}

void savePreferences(const Workspace& workspace) {
    QSettings settings;
    const ViewOptions& options = workspace.options;
    settings.setValue("detail", detailWords[static_cast<int>(options.detail())]);
    settings.setValue("allOperands", options.showsAllOperands());
    settings.setValue("glide", options.glides());
    for (const HighlightInfo& info : allHighlights())
        settings.setValue(QString("highlights/") + info.key, options.look().highlights.has(info.highlight));
    settings.setValue("listUnchanged", workspace.cursor.filter().unchanged);
    settings.setValue("listOnlyGraphChanges", workspace.cursor.filter().onlyGraphChanges);
}

} // namespace lanescope
