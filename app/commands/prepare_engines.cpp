#include "app/commands/commands.h"
#include "app/commands/progress_line.h"
#include "core/client/builds/engine_preparation.h"

#include <QEventLoop>

namespace lanescope {

bool prepareEngines(const Invocation& invocation) {
    std::vector<std::pair<Options, std::shared_ptr<EnginePreparation>>> sides;
    const auto add = [&](const Options& options) {
        if (!options.llvmSource.empty() || !options.llvm.empty())
            sides.emplace_back(options, EnginePreparation::of(options));
    };
    if (invocation.exportsDeck)
        return true;
    // The patched side's errors are the ones to hear of.
    add(invocation.spec ? invocation.spec->options.after : invocation.options);
    if (invocation.spec)
        add(invocation.spec->options.before);
    ProgressLine progress;
    for (const auto& [options, preparation] : sides) {
        for (QEventLoop loop; !preparation->engine(); loop.processEvents(QEventLoop::WaitForMoreEvents))
            progress.show(preparation->activity().toStdString());
        progress.clear();
        const EnginePreparation::Engine& engine = *preparation->engine();
        if (!engine.error.empty())
            return reportError((options.isUnpatched ? "without the patch, " : "") + engine.error), false;
        if (engine.lacksChanges)
            return reportError("there is no change to the compiler in " +
                               (options.patch.empty() ? options.llvmSource : options.patch) +
                               "\nFor changes that are committed, give their diff with --patch."),
                   false;
    }
    for (const QString& note : sides.empty() ? QStringList() : sides.front().second->engine()->notes)
        reportError("note: " + note.toStdString());
    return true;
}

} // namespace lanescope
