// The options that say what goes into a launch, for the command line and for workspace files.
#pragma once

#include "core/model/wave_input.h"

#include <QCommandLineParser>

#include <variant>

namespace lanescope {

inline const QStringList launchOptionNames{"arg",    "lanes",      "seed",        "workgroup",
                                           "groups", "only-group", "dynamic-lds", "wave"};

void declareLaunchOptions(QCommandLineParser& parser);
/// Those given are laid over `input`. The other result is what is wrong with them.
std::variant<WaveInput, QString> readLaunchOptions(const QCommandLineParser& parser, WaveInput input = {});

} // namespace lanescope
