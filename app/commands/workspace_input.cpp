#include "app/commands/workspace_input.h"

#include "core/client/session/compile_options.h"
#include "core/client/session/launch_options.h"
#include "core/client/session/qt_text.h"
#include "core/client/workspace/trust.h"
#include "core/client/workspace/workspace_file.h"

namespace lanescope {
namespace {

using Command = Invocation::Command;

/// The command line's options have been read once, and so are right.
Options overlaid(const QCommandLineParser& parser, const SavedKernel& kernel, const Invocation& invocation) {
    Options options = std::get<Options>(readCompileOptions(parser, kernel.options));
    options.countsLiveRegisters |= invocation.options.countsLiveRegisters;
    if (!invocation.options.orderInside.empty())
        options.orderFunction = invocation.function;
    return options;
}

OpenedInput inputFor(const QCommandLineParser& parser, const Invocation& invocation, const SavedView& view) {
    const bool takesAll =
        invocation.command == Command::Check && view.check == SavedView::Check::AllFunctions;
    const bool keepsFunction = invocation.function.empty() && !takesAll;
    // Arguments mean nothing to another function.
    const bool keepsLaunch = keepsFunction || invocation.function == view.function;
    return {toQt(view.kernel.source->path), overlaid(parser, view.kernel, invocation),
            keepsFunction ? view.function : invocation.function,
            std::get<WaveInput>(readLaunchOptions(parser, keepsLaunch ? view.input : WaveInput()))};
}

void takeOnlyWorkspace(const QCommandLineParser& parser, const SavedView& view, Invocation& invocation) {
    const OpenedInput& opened = invocation.opened.begin()->second;
    if (view.baseline)
        invocation.spec = {{toQt(view.baseline->source->path), opened.kernel},
                           {overlaid(parser, *view.baseline, invocation), opened.options}};
    invocation.options = opened.options;
    invocation.function = opened.function;
    if (invocation.command == Command::Hunt)
        return;
    invocation.hasSeed |= view.input != WaveInput();
    invocation.input = opened.input;
    if (invocation.step.empty() && invocation.command != Command::Profile && !invocation.allSteps) {
        invocation.step = view.pins.after.empty() ? view.step : view.pins.after;
        if (invocation.before.empty())
            invocation.before = view.pins.before;
    }
    if (!parser.isSet("detail"))
        invocation.style.detail = detailNamed(view.detail).value_or(Detail::Names);
}

} // namespace

QString openWorkspaces(const QCommandLineParser& parser, Invocation& invocation) {
    for (qsizetype index = 0; index < invocation.paths.size(); ++index) {
        QString& path = invocation.paths[index];
        if (!isWorkspaceFile(path))
            continue;
        auto workspace = readWorkspace(path);
        if (!workspace)
            return workspace.error();
        // The window can ask. The deck is drawn already, and a new workspace's slides are only copied.
        const bool mayRun = invocation.isTrusted || invocation.exportsDeck ||
                            (invocation.command == Command::Window && invocation.paths.size() == 1);
        if (const QStringList named = optionsToConfirm(workspace->view, invocation.options);
            !named.isEmpty() && !mayRun)
            return path + " names options that can start programs or write files:\n  " + named.join("\n  ") +
                   "\nIf you trust them, give --trust.";
        OpenedInput opened = inputFor(parser, invocation, workspace->view);
        opened.workspace = path;
        path = opened.kernel;
        invocation.opened[index] = opened;
        if (invocation.paths.size() == 1) {
            invocation.givenOptions = invocation.options;
            takeOnlyWorkspace(parser, workspace->view, invocation);
            invocation.workspace = std::move(*workspace);
        }
    }
    invocation.path = invocation.paths.value(0);
    return {};
}

SavedView viewOf(const Invocation& invocation, SavedView view) {
    const bool staysInPlace = invocation.function == view.function &&
                              invocation.step == (view.pins.after.empty() ? view.step : view.pins.after);
    if (!staysInPlace)
        view = {.kernel = view.kernel, .baseline = view.baseline, .step = invocation.step};
    view.kernel.options = invocation.spec ? invocation.spec->options.after : invocation.options;
    if (invocation.spec)
        view.baseline = {view.baseline.value_or(view.kernel).source, invocation.spec->options.before};
    view.function = invocation.function;
    view.pins.before = invocation.before;
    view.detail = detailWords[static_cast<int>(invocation.style.detail)];
    view.input = invocation.input;
    view.runsWave |= invocation.hasInput;
    view.profiles |= invocation.profiles;
    return view;
}

} // namespace lanescope
