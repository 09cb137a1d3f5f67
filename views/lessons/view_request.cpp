#include "views/lessons/view_request.h"

#include "core/model/wave_wording.h"

namespace lanescope {
namespace {

/// A lesson may come from anyone, so it chooses among options and never writes its own.
const QMap<QString, QStringList> knownKeys{
    {"step", {}},
    {"before", {}},
    {"block", {}},
    {"value", {}},
    {"arg", {}},
    {"lanes", {}},
    {"lane", {}},
    {"visit", {}},
    {"inside", {}},
    {"mcpu", {}},
    {"side", {"before", "after"}},
    {"detail", detailWords},
    {"wave", {"on", "off", "play"}},
    {"effects", {"on"}},
    {"check", {"on"}},
    {"profile", {"on", "off"}},
    {"skip-uniform", {"on", "off"}},
    {"tab", {"diff", "source", "lanes", "findings", "compare", "profile"}}};

} // namespace

QString checkView(const QUrlQuery& view) {
    for (const auto& [key, value] : view.queryItems()) {
        if (!knownKeys.contains(key))
            return QString("'%1' is none of %2").arg(key, knownKeys.keys().join(", "));
        if (const QStringList choices = knownKeys[key]; !choices.isEmpty() && !choices.contains(value))
            return QString("%1 is one of %2").arg(key, choices.join(", "));
        // A lesson may not have the reader's files read.
        if ((key == "arg" && (!parseArgument(value.toStdString()) || value.contains("=@"))) ||
            (key == "lanes" && !parseLanes(value.toStdString())))
            return QString("%1 cannot be '%2'").arg(key, value);
    }
    return {};
}

ViewRequest::ViewRequest(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace.presenter, &Presenter::shownChanged, this, &ViewRequest::proceed,
            Qt::QueuedConnection);
    connect(&workspace.session, &Session::updated, this, &ViewRequest::proceed, Qt::QueuedConnection);
    connect(&workspace.comparing, &Comparing::changed, this, &ViewRequest::proceed, Qt::QueuedConnection);
    connect(&workspace.wave, &WavePlayer::runsChanged, this, &ViewRequest::proceed, Qt::QueuedConnection);
}

void ViewRequest::start(const QUrlQuery& view, bool isFresh) {
    view_ = view;
    for (const auto& [key, value] : {std::pair("step", "input"),
                                     {"before", ""},
                                     {"block", ""},
                                     {"detail", "names"},
                                     {"wave", "off"},
                                     {"profile", "off"},
                                     {"skip-uniform", "off"},
                                     {"mcpu", ""}})
        if (isFresh && !view_.hasQueryItem(key))
            view_.addQueryItem(key, value);
    const auto has = [&](const char* key) { return view_.hasQueryItem(key); };
    const auto valueOf = [&](const char* key) { return view_.queryItemValue(key); };
    if (isFresh) {
        workspace_.comparing.stop();
        workspace_.options.setFolding({});
        workspace_.wave.pickLane(none);
    }
    Options options = workspace_.session.options();
    options.skipUniformRegions =
        has("skip-uniform") ? valueOf("skip-uniform") == "on" : options.skipUniformRegions;
    options.processor = has("mcpu") ? valueOf("mcpu").toStdString() : options.processor;
    workspace_.session.setOptions(options);
    if (has("detail"))
        workspace_.options.setDetail(detailNamed(valueOf("detail")).value());
    if (has("before"))
        workspace_.cursor.pin(Side::Before, valueOf("before").toStdString());
    if (has("step"))
        workspace_.cursor.goTo(valueOf("step").toStdString());
    if (valueOf("wave") == "off")
        workspace_.wave.setOn(false);
    if (valueOf("profile") == "off")
        workspace_.profiling.setOn(false);
    QMetaObject::invokeMethod(this, &ViewRequest::proceed, Qt::QueuedConnection);
}

void ViewRequest::select() {
    const Comparison& comparison = *workspace_.presenter.comparison();
    const Side side = view_.queryItemValue("side") == "before" ? Side::Before : Side::After;
    const QString name = view_.queryItemValue(view_.hasQueryItem("value") ? "value" : "block");
    const Values values(comparison.snapshots[side]);
    const auto subject = Divergence(values).find(name.toStdString());
    if (!name.isEmpty() && (!subject || subject->block == none))
        Q_EMIT failed("The lesson names '" + name + "', which this step does not have.");
    if (name.isEmpty() || !subject)
        return workspace_.selection.select(side, none);
    workspace_.selection.select(side, subject->block,
                                view_.hasQueryItem("value") ? subject->instruction : none);
    workspace_.explaining.setShowsEffects(view_.hasQueryItem("effects"));
}

void ViewRequest::proceed() {
    if (isSettled() || !workspace_.session.isIdle() || workspace_.comparing.isRunning())
        return;
    if (workspace_.session.steps().count() == 0)
        return view_.clear();
    if (!workspace_.presenter.isCurrent())
        return;
    const auto take = [&](const char* key) {
        const QStringList values = view_.allQueryItemValues(key);
        view_.removeAllQueryItems(key);
        return values;
    };
    WavePlayer& wave = workspace_.wave;
    const QString mode = view_.queryItemValue("wave");
    if (view_.hasQueryItem("arg") || view_.hasQueryItem("lanes")) {
        WaveInput input{.lanes = parseLanes(take("lanes").value(0, "all").toStdString()).value()};
        for (const QString& argument : take("arg"))
            input.arguments.push_back(parseArgument(argument.toStdString()).value());
        wave.setInput(input);
        workspace_.comparing.setInput(input);
    }
    if (const QStringList inside = take("inside"); !inside.isEmpty() && !workspace_.comparing.isOn())
        return workspace_.comparing.toggleOrderInside(inside.front().toStdString());
    if (view_.hasQueryItem("block") || view_.hasQueryItem("value"))
        select();
    for (const char* done : {"block", "value"})
        take(done);
    if (mode == "on" || mode == "play")
        wave.setOn(true);
    if (wave.isLoading())
        return;
    for (const QString& lane : take("lane"))
        wave.pickLane(std::clamp(lane.toInt(), 0, maxLanes - 1));
    for (const QString& visit : take("visit"))
        wave.goTo(Side::After, visit.toInt() - 1);
    if (mode == "play")
        wave.setPlaying(true);
    if (view_.queryItemValue("profile") == "on")
        workspace_.profiling.setOn(true);
    if (!take("check").isEmpty())
        workspace_.checking.start(false);
    const QString tab = take("tab").value(0, mode == "on" || mode == "play" ? "lanes" : "");
    view_.clear();
    if (!tab.isEmpty())
        Q_EMIT tabWanted(tab);
}

} // namespace lanescope
