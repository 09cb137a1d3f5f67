// What the command line asks for.
#pragma once

#include "app/commands/exit_code.h"
#include "core/client/profile/quantities.h"
#include "core/client/session/file_comparison.h"
#include "core/client/workspace/saved_workspace.h"
#include "views/export/report.h"

#include <QStringList>

namespace lanescope {

/// One of the given files, with the options that hold for it.
struct OpenedInput {
    QString kernel;
    Options options;
    std::string function;
    WaveInput input;
    QString workspace; ///< That it came from, if any.
};

struct Invocation {
    enum class Command : std::uint8_t {
        Window,
        Steps,
        Show,
        Render,
        Run,
        Profile,
        Check,
        Reduce,
        Hunt,
        Compare,
        Explain,
        BuildEngine
    };

    Command command = Command::Window;
    QString path;
    QStringList paths; ///< All that were given, for the commands that take several.
    Options options;
    std::string function;
    std::string step;
    std::string before;
    TimeLimit limit;
    bool json = false;
    bool onlyChanged = false;
    QString output;
    Style style;
    WaveInput input;
    bool hasInput = false;
    bool hasSeed = false;
    std::string expected; ///< "KIND:PASS".
    int count = 10000;
    std::optional<std::chrono::milliseconds> huntingTime;
    std::uint32_t shard = 0;
    std::uint32_t shards = 1;
    bool hasSelector = false; ///< The user has chosen GlobalISel or SelectionDAG.
    bool keepsWhole = false;
    QString reportFolder;
    bool allSteps = false;
    bool exportsDeck = false;
    bool isTrusted = false; ///< A workspace may name programs.
    std::string value;
    int line = 0;
    std::string lineFile; ///< Without its folder; empty if only a number was given.
    const Quantity* followed = nullptr;
    bool profiles = false;
    bool listsEffects = false;
    std::optional<ComparisonSpec> spec; ///< With several paths, that of the first.
    bool onlySummary = false;
    Difference failsFrom = Difference::Text;
    bool bisects = false;
    std::string commandLine;

    std::map<qsizetype, OpenedInput> opened; ///< The workspaces among `paths`, by their index.
    std::optional<SavedWorkspace> workspace; ///< If that is the only file.
    Options givenOptions;                    ///< Without that workspace's.

    OpenedInput inputAt(qsizetype index) const;
};

/// Prints help, the version or an error where that is all there is to do, and gives the exit code then.
std::variant<Invocation, ExitCode> parseArguments(const QStringList& arguments);

} // namespace lanescope
