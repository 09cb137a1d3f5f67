#include "core/client/session/launch_options.h"

#include "core/model/code_text.h"
#include "core/model/wave_wording.h"

namespace lanescope {
namespace {

/// Returns what is wrong with them, if anything is.
QString readShape(const QCommandLineParser& parser, WaveInput& input) {
    for (const auto& [name, size, least] : {std::tuple(QString("workgroup"), &input.workgroup, 1),
                                            {"groups", &input.groups, 1},
                                            {"only-group", &input.onlyGroup, 0}}) {
        if (!parser.isSet(name))
            continue;
        *size = parseDim3(parser.value(name).toStdString(), least);
        if (!*size)
            return QString("--%1 takes X, X,Y or X,Y,Z, each from %2 to 1048576, not '")
                       .arg(name)
                       .arg(least) +
                   parser.value(name) + "'";
    }
    if (input.workgroup && volumeOf(*input.workgroup) > maxWorkItems)
        return "a workgroup has at most 1024 work-items, and --workgroup " + parser.value("workgroup") +
               " has more";
    if (parser.isSet("dynamic-lds")) {
        input.dynamicLds = toNumber<std::uint32_t>(parser.value("dynamic-lds").toStdString());
        if (!input.dynamicLds || *input.dynamicLds > maxDynamicLds)
            return QString("--dynamic-lds takes a number of bytes up to %1, not '").arg(maxDynamicLds) +
                   parser.value("dynamic-lds") + "'";
    }
    if (parser.isSet("wave"))
        input.wave = toNumber<int>(parser.value("wave").toStdString()).value_or(none);
    return input.wave < 0 ? "--wave takes a wave's number, from 0, not '" + parser.value("wave") + "'" : "";
}

} // namespace

void declareLaunchOptions(QCommandLineParser& parser) {
    for (const QString& name : launchOptionNames)
        parser.addOption(QCommandLineOption(name, "", "value"));
}

std::variant<WaveInput, QString> readLaunchOptions(const QCommandLineParser& parser, WaveInput input) {
    std::vector<Argument> given;
    for (const QString& text : parser.values("arg")) {
        const auto argument = parseArgument(text.toStdString());
        if (!argument)
            return "--arg takes NAME=VALUE, not '" + text + "'";
        given.push_back(*argument);
    }
    std::erase_if(input.arguments, [&](const Argument& each) {
        return std::ranges::contains(given, each.name, &Argument::name);
    });
    input.arguments.append_range(given);
    const auto lanes = parser.isSet("lanes") ? parseLanes(parser.value("lanes").toStdString()) : input.lanes;
    if (!lanes)
        return "--lanes takes one or more lanes from 0 to 63, as 0-7,12 or 0xff, not '" +
               parser.value("lanes") + "'";
    input.lanes = *lanes;
    bool isNumber = true;
    if (parser.isSet("seed"))
        input.seed = parser.value("seed").toUInt(&isNumber);
    if (!isNumber)
        return "--seed takes a whole number, not '" + parser.value("seed") + "'";
    if (QString problem = readShape(parser, input); !problem.isEmpty())
        return problem;
    return input;
}

} // namespace lanescope
