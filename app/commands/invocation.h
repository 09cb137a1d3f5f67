// What the command line asks for.
#pragma once

#include "core/client/recording.h"
#include "core/model/request.h"

#include <QStringList>

namespace lanescope {

enum class ExitCode : std::uint8_t { Done = 0, PassFailed = 1, BadInput = 2 };

struct Invocation {
    enum class Command : std::uint8_t { Window, Steps, Show, Render };

    Command command = Command::Window;
    QString path;
    Options options;
    std::string function;
    std::string step;
    std::string before;
    TimeLimit limit;
    bool json = false;
    bool onlyChanged = false;
    QString output;
    QString detail;
    bool dark = false;
    bool regions = false;
};

/// Prints help, the version or a complaint where that is all there is to do, and gives the exit code then.
std::variant<Invocation, ExitCode> parseArguments(const QStringList& arguments);

/// Prints "lanescope: message" to standard error.
ExitCode complain(const std::string& message, ExitCode code = ExitCode::BadInput);

} // namespace lanescope
