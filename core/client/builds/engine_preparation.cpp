#include "core/client/builds/engine_preparation.h"

#include "core/client/builds/built_engine.h"
#include "core/client/builds/patched_engine.h"

#include <QCoreApplication>
#include <QFileInfo>

namespace lanescope {
namespace {

using namespace builds;
using Engine = EnginePreparation::Engine;
using State = BuiltEngine::State;

auto& preparations() {
    static std::map<std::tuple<std::string, std::string, std::string, bool>,
                    std::shared_ptr<EnginePreparation>>
        all;
    [[maybe_unused]] static const bool endsInTime = (qAddPostRoutine([] { all.clear(); }), true);
    return all;
}

/// The engine that another build's name leads to, if it leads to one.
QString engineNamed(const QString& name) {
    for (const QFileInfo& file :
         {QFileInfo(name), QFileInfo(name + "/lanescope-engine"), QFileInfo(name + "/bin/lanescope-engine")})
        if (file.isFile() && file.fileName().startsWith("lanescope-engine"))
            return file.absoluteFilePath();
    return {};
}

/// Empty if it has to be brought up to date first.
std::optional<Engine> readyEngineFor(const QString& build) {
    if (build.isEmpty())
        return Engine{ownEngine(), true};
    if (const QString named = engineNamed(build); !named.isEmpty())
        return Engine{named, true};
    const BuiltEngine built(build);
    switch (built.state()) {
    case State::Missing: return Engine{ownEngine()};
    case State::Current: return Engine{built.program(), true};
    case State::LlvmWasRebuilt: return std::nullopt;
    case State::LanescopeHasChanged:
        return Engine{.program = ownEngine(),
                      .notes = {"The engine for " + build +
                                " is from another version of Lanescope, so its llc is "
                                "used. 'lanescope build-engine' renews it."}};
    }
    std::unreachable();
}

Engine make(const Options& options, const Workshop& workshop) {
    const QString build = QString::fromStdString(options.llvm);
    std::optional<Engine> base = readyEngineFor(build);
    if (!base) {
        const BuiltEngine built(build);
        built.build(workshop);
        base = {built.program(), true};
    }
    if (options.llvmSource.empty())
        return *base;
    if (!base->linksBuild && !BuiltEngine(build).isLinked())
        throw BuildError("a patch to LLVM '" + build +
                         "' needs an engine for that build\nRun 'lanescope "
                         "build-engine' on it once.");
    const PatchedEngine patched = linkPatchedEngine(options, Kit::of(base->program), workshop);
    return {patched.program, true, !patched.hasChanges, patched.notes};
}

} // namespace

std::shared_ptr<EnginePreparation> EnginePreparation::of(const Options& options) {
    // Without a patch there is nothing to share, and a build may be rebuilt at any time.
    if (options.llvmSource.empty())
        return std::make_shared<EnginePreparation>(options);
    auto& known = preparations()[{options.llvm, options.llvmSource, options.patch, options.isUnpatched}];
    return known ? known : known = std::make_shared<EnginePreparation>(options);
}

void EnginePreparation::forgetAll() {
    preparations().clear();
}

bool EnginePreparation::readsDumps(const Options& options) {
    const std::optional<Engine> engine = readyEngineFor(QString::fromStdString(options.llvm));
    return options.llvmSource.empty() && engine && !engine->linksBuild;
}

EnginePreparation::EnginePreparation(const Options& options) {
    if (options.llvmSource.empty())
        engine_ = readyEngineFor(QString::fromStdString(options.llvm));
    if (engine_)
        return;
    worker_ = std::jthread([this, options](const std::stop_token& stop) {
        const auto publish = [this](auto& member, const auto& value) {
            QMetaObject::invokeMethod(
                this,
                [this, &member, value] {
                    member = value;
                    Q_EMIT updated();
                },
                Qt::QueuedConnection);
        };
        try {
            publish(engine_, make(options, {stop, [&](const QString& text) { publish(activity_, text); }}));
        } catch (const BuildError& error) {
            publish(engine_, Engine{.error = error.what()});
        }
    });
}

} // namespace lanescope
