#include "app/commands/invocation.h"

#include "app/commands/usage.h"
#include "app/commands/versions.h"
#include "app/commands/workspace_input.h"
#include "core/client/session/compile_options.h"
#include "core/client/session/files.h"
#include "core/client/session/launch_options.h"
#include "core/client/session/qt_text.h"
#include "core/model/code_text.h"
#include "core/model/command_words.h"
#include "core/model/wave_wording.h"
#include "core/model/wording.h"

#include <QCommandLineParser>
#include <QFileInfo>
#include <QMap>

#include <iostream>

namespace lanescope {
namespace {

using Command = Invocation::Command;

const QMap<QString, Command> commands{{"steps", Command::Steps},
                                      {"show", Command::Show},
                                      {"render", Command::Render},
                                      {"run", Command::Run},
                                      {"profile", Command::Profile},
                                      {"check", Command::Check},
                                      {"reduce", Command::Reduce},
                                      {"hunt", Command::Hunt},
                                      {"compare", Command::Compare},
                                      {"explain", Command::Explain},
                                      {"build-engine", Command::BuildEngine}};

const QStringList launchers{"", "run", "profile", "check", "reduce", "compare", "render"};

const QStringList checkers{"", "check", "reduce", "hunt", "compare"};

/// Options that only some commands take, and those commands. The window is "".
const QMap<QString, QStringList> restricted{
    {"step", {"", "show", "render", "run", "profile", "explain"}},
    {"before", {"", "render"}},
    {"json", commands.keys()},
    {"o", {"render", "reduce", "hunt", "compare"}},
    {"detail", {"render", "compare"}},
    {"regions", {"render", "compare"}},
    {"dark", {"render", "compare"}},
    {"only-changed", {"steps", "render", "compare"}},
    {"all-steps", {"render"}},
    {"slides", {"render"}},
    {"graph-changes", {"render"}},
    {"function", {"", "steps", "show", "render", "run", "profile", "check", "reduce", "compare", "explain"}},
    {"arg", launchers},
    {"lanes", launchers},
    {"workgroup", launchers},
    {"groups", launchers},
    {"only-group", launchers},
    {"dynamic-lds", launchers},
    {"wave", {"", "run", "render"}},
    {"seed", {"", "run", "profile", "check", "reduce", "hunt", "compare", "render"}},
    {"value", {"explain"}},
    {"effects", {"explain"}},
    {"line", {"explain"}},
    {"follow", {"steps"}},
    {"profile", {"", "compare"}},
    {"overview", {"render"}},
    {"baseline", {"", "compare", "hunt"}},
    {"patched", {"", "compare"}},
    {"baseline-options", {"", "compare"}},
    {"patched-options", {"", "compare"}},
    {"summary", {"compare"}},
    {"fail-on", {"compare"}},
    {"bisect", {"check", "compare"}},
    {"through", checkers},
    {"every-step", checkers},
    {"count", {"hunt"}},
    {"no-reduce", {"hunt"}},
    {"minutes", {"hunt"}},
    {"shard", {"hunt"}},
    {"selection-dag", {"hunt"}},
    {"report", {"reduce"}},
    {"expect", {"check", "reduce"}}};

void declareOptions(QCommandLineParser& parser) {
    declareCompileOptions(parser);
    for (const char* name : {"function", "timeout", "step", "before", "detail", "count", "expect", "value",
                             "line", "follow", "baseline", "patched", "baseline-options", "patched-options",
                             "fail-on", "minutes", "shard", "report"})
        parser.addOption(QCommandLineOption(name, "", "value"));
    declareLaunchOptions(parser);
    parser.addOption(QCommandLineOption(QStringList{"o", "output"}, "", "value"));
    for (const char* name : {"json", "only-changed", "regions", "dark", "no-reduce", "selection-dag",
                             "all-steps", "graph-changes", "effects", "profile", "overview", "summary",
                             "bisect", "trust", "slides", "h", "help", "version"})
        parser.addOption(QCommandLineOption(name));
}

/// Returns what is wrong with them, if anything is.
QString readSides(const QCommandLineParser& parser, Invocation& invocation) {
    ComparisonSpec spec{{invocation.path, invocation.path}, {invocation.options, invocation.options}};
    spec.options.before.orderInside.clear();
    bool hasSides = !invocation.options.orderInside.empty() || invocation.spec;
    spec = invocation.spec.value_or(spec);
    // Two workspaces bring their own options, and may hold the same kernel.
    if (invocation.paths.size() == 2 && !invocation.opened.empty())
        for (const Side side : bothSides)
            spec.options[side] = invocation.inputAt(static_cast<int>(side)).options;
    for (const Side side : bothSides) {
        const QString name = side == Side::Before ? "baseline" : "patched";
        hasSides |= parser.isSet(name) || parser.isSet(name + "-options");
        const auto options = readCompileOptions(parser.value(name + "-options"), spec.options[side]);
        if (const auto* errorText = std::get_if<QString>(&options))
            return "--" + name + "-options: " + *errorText;
        spec.options[side] = std::get<Options>(options);
        if (parser.isSet(name))
            spec.options[side].llvm = parser.value(name).toStdString();
    }
    const bool isWindow = invocation.command == Command::Window;
    // A baseline that is named is that build as it is.
    if (!invocation.options.llvmSource.empty() && parser.isSet("baseline"))
        spec.options.before.llvmSource = spec.options.before.patch = "";
    else if (!invocation.options.llvmSource.empty() && !invocation.options.isUnpatched &&
             !invocation.paths.isEmpty() && !invocation.spec)
        hasSides = spec.options.before.isUnpatched = true;
    if (!hasSides && invocation.paths.size() == 2)
        spec.paths.after = invocation.paths.back();
    else if (!hasSides && (!isWindow || invocation.paths.size() > 2))
        return "compare takes two files, or else --llvm-source, --baseline, --patched, options for one of "
               "them, or "
               "--order-inside-loop";
    else if (isWindow && invocation.paths.size() != 1)
        return hasSides ? "give one file or folder to compare" : "";
    else if (!hasSides)
        return {};
    if (QFileInfo(spec.paths.before).isDir() != QFileInfo(spec.paths.after).isDir())
        return "compare takes two files or two folders, not one of each";
    if (!hasSides)
        invocation.paths = {spec.paths.after};
    invocation.spec = spec;

    const qsizetype from = QStringList{"text", "graph", "cycle", "behaviour"}.indexOf(
        parser.value("fail-on").replace("behavior", "behaviour"));
    if (parser.isSet("fail-on") && (from < 0 || (from > 1 && invocation.onlySummary)))
        return "--fail-on takes text or graph and, without --summary, cycle or behaviour";
    invocation.failsFrom = static_cast<Difference>(std::max<qsizetype>(from, 0) + 1);
    return {};
}

QString readStyle(const QCommandLineParser& parser, Style& style) {
    const auto detail = parser.isSet("detail") ? detailNamed(parser.value("detail")) : Detail::Names;
    if (!detail)
        return "--detail is names, control-flow or instructions, not '" + parser.value("detail") + "'";
    style = {{parser.isSet("dark") ? &Theme::dark() : &Theme::light()},
             *detail,
             parser.isSet("only-changed"),
             parser.isSet("graph-changes"),
             parser.isSet("overview")};
    style.look.highlights.set(Highlight::Region, parser.isSet("regions"));
    return {};
}

/// By the files themselves, as a link or standard input may be the same file under another name.
QString checkOutput(const Invocation& invocation) {
    for (const QString& path : invocation.paths + QStringList(invocation.path))
        if (isSameFile(invocation.output, path == "-" ? "/dev/stdin" : path))
            return "the output would replace the input, " + (path == "-" ? invocation.output : path);
    return {};
}

/// Returns what is wrong with them, if anything is.
QString readWaveOptions(const QCommandLineParser& parser, Invocation& invocation) {
    const auto input = readLaunchOptions(parser);
    if (const auto* errorText = std::get_if<QString>(&input))
        return *errorText;
    invocation.input = std::get<WaveInput>(input);
    invocation.hasInput =
        std::ranges::any_of(launchOptionNames, [&](const QString& name) { return parser.isSet(name); });
    invocation.hasSeed = parser.isSet("seed");
    invocation.expected = parser.value("expect").toStdString();
    if (parser.isSet("expect") && !parser.value("expect").contains(':'))
        return "--expect takes KIND:PASS, such as hang:fix-irreducible";
    return {};
}

/// Returns what is wrong with them, if anything is.
QString readHunt(const QCommandLineParser& parser, Invocation& invocation) {
    if (parser.isSet("count") || parser.isSet("minutes"))
        invocation.count = parser.isSet("count") ? parser.value("count").toInt() : INT32_MAX;
    if (invocation.count <= 0)
        return "--count takes a number above 0, not '" + parser.value("count") + "'";
    if (const double minutes = parser.value("minutes").toDouble(); minutes > 0)
        invocation.huntingTime = std::chrono::milliseconds(qRound64(std::min(minutes, 1e7) * 60'000));
    else if (parser.isSet("minutes"))
        return "--minutes takes a number above 0, not '" + parser.value("minutes") + "'";
    if (parser.isSet("shard")) {
        invocation.shard = parser.value("shard").section('/', 0, 0).toUInt() - 1;
        invocation.shards = parser.value("shard").section('/', 1).toUInt();
    }
    if (invocation.shard >= invocation.shards)
        return "--shard takes I/N, with I from 1 to N, not '" + parser.value("shard") + "'";
    if (parser.isSet("selection-dag") && invocation.options.globalIsel)
        return "give --selection-dag or --global-isel, not both";
    invocation.hasSelector = parser.isSet("selection-dag") || invocation.options.globalIsel;
    invocation.keepsWhole = parser.isSet("no-reduce");
    invocation.reportFolder = parser.value("report");
    const bool hasBaseline = parser.isSet("baseline") ||
                             (!invocation.options.llvmSource.empty() && !invocation.options.isUnpatched);
    if (invocation.command == Command::Hunt && hasBaseline) {
        Options baseline = invocation.options;
        baseline.isUnpatched = !parser.isSet("baseline");
        if (parser.isSet("baseline"))
            baseline = {.llvm = parser.value("baseline").toStdString()};
        invocation.spec = ComparisonSpec{{}, {baseline, invocation.options}};
    }
    return {};
}

/// Returns what is wrong with them, if anything is.
QString readQuestions(const QCommandLineParser& parser, Invocation& invocation) {
    invocation.line = parser.value("line").section(':', -1).toInt();
    invocation.lineFile = QFileInfo(parser.value("line").section(':', 0, -2)).fileName().toStdString();
    if (parser.isSet("line") && invocation.line <= 0)
        return "--line takes N or FILE:N, from 1, not '" + parser.value("line") + "'";
    invocation.followed = quantityNamed(parser.value("follow").toLower().toStdString());
    if (invocation.followed)
        invocation.options.countsLiveRegisters |= invocation.followed->resource != nullptr;
    QStringList keys;
    for (const Quantity& each : allQuantities())
        keys << each.key;
    if (parser.isSet("follow") && !invocation.followed)
        return "--follow takes one of " + keys.join(", ") + ", not '" + parser.value("follow") + "'";
    invocation.profiles = parser.isSet("profile");
    return {};
}

ExitCode misuse(const QString& message) {
    return reportError(message.toStdString() + "\nSee 'lanescope --help'.");
}

} // namespace

OpenedInput Invocation::inputAt(qsizetype index) const {
    const auto found = opened.find(index);
    return found != opened.end() ? found->second : OpenedInput{paths[index], options, function, input};
}

std::variant<Invocation, ExitCode> parseArguments(const QStringList& arguments) {
    QCommandLineParser parser;
    declareOptions(parser);
    if (!parser.parse(withSeparateValues(arguments)))
        return misuse(parser.errorText());
    if (parser.isSet("help") || parser.isSet("h") || parser.isSet("version")) {
        std::cout << (parser.isSet("version") ? versions().join('\n').toStdString() + '\n' : usage);
        return ExitCode::Done;
    }

    QStringList words = parser.positionalArguments();
    const QString name = commands.contains(words.value(0)) ? words.takeFirst() : "";
    if (words.size() > 1 && name.isEmpty() && !QFileInfo::exists(words.front()))
        return misuse("unknown command '" + words.front() + "'");
    if (words.size() > 1 && name != "check" && name != "compare" && name != "hunt" && !name.isEmpty())
        return misuse("give one file, not " + QString::number(words.size()));
    if (words.isEmpty() && !name.isEmpty() && name != "hunt")
        return misuse(name + (name == "build-engine" ? " needs a build of LLVM" : " needs a file"));
    for (const auto& [option, takenBy] : restricted.asKeyValueRange())
        if (parser.isSet(option) && !takenBy.contains(name))
            return misuse((name.isEmpty() ? "the window" : name) + " does not take " +
                          (option == "o" ? "-" : "--") + option);

    const auto options = readCompileOptions(parser);
    if (const auto* errorText = std::get_if<QString>(&options))
        return misuse(*errorText);
    Invocation invocation{.command = commands.value(name, Command::Window),
                          .path = words.value(0),
                          .paths = words,
                          .options = std::get<Options>(options),
                          .function = parser.value("function").toStdString(),
                          .step = parser.value("step").toStdString(),
                          .before = parser.value("before").toStdString(),
                          .json = parser.isSet("json"),
                          .onlyChanged = parser.isSet("only-changed"),
                          .output = parser.value("o"),
                          .allSteps = parser.isSet("all-steps"),
                          .exportsDeck = parser.isSet("slides"),
                          .isTrusted = parser.isSet("trust"),
                          .value = parser.value("value").toStdString(),
                          .listsEffects = parser.isSet("effects"),
                          .onlySummary = parser.isSet("summary"),
                          .bisects = parser.isSet("bisect"),
                          .commandLine = "lanescope " + shellCommand(fromQt(arguments.mid(1)))};
    invocation.options.orderFunction = invocation.options.orderInside.empty() ? "" : invocation.function;

    const bool mayCompare = name.isEmpty() || name == "compare";
    for (const QString& errorText : {readWaveOptions(parser, invocation), readQuestions(parser, invocation),
                                     readStyle(parser, invocation.style), checkOutput(invocation)})
        if (!errorText.isEmpty())
            return misuse(errorText);
    if (const QString errorText = openWorkspaces(parser, invocation); !errorText.isEmpty())
        return reportError(errorText.toStdString());
    for (const QString& errorText :
         {readHunt(parser, invocation), mayCompare ? readSides(parser, invocation) : QString()})
        if (!errorText.isEmpty())
            return misuse(errorText);
    if (parser.isSet("timeout")) {
        const double seconds = parser.value("timeout").toDouble();
        if (!(seconds > 0))
            return misuse("--timeout takes a number of seconds above 0, not '" + parser.value("timeout") +
                          "'");
        invocation.limit.total = std::chrono::milliseconds(qRound(std::min(seconds, 2e6) * 1000));
    }
    return invocation;
}

} // namespace lanescope
