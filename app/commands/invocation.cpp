#include "app/commands/invocation.h"

#include "core/model/wave_wording.h"

#include <QCommandLineParser>
#include <QFileInfo>
#include <QMap>

#include <iostream>

namespace lanescope {
namespace {

using Command = Invocation::Command;

constexpr const char* help =
    R"(Steps an AMDGPU kernel through LLVM's passes, and draws it before and after each.

Usage:
  lanescope [FILE]                        Open the window
  lanescope steps FILE                    List the passes and what each changed
  lanescope show FILE --step S            Print one step with its facts
  lanescope render FILE --step S -o OUT   Draw before and after: .svg .png .pdf .dot .json
  lanescope run FILE [--step S]           Run one wave
  lanescope check PATH...                 Name the first pass that changes what a wave does
  lanescope reduce FILE -o OUT            Shrink a file and keep its finding
  lanescope hunt -o DIR                   Check generated kernels and keep those that fail

FILE is LLVM IR, bitcode or MIR; - reads standard input.
S is input, asm, a step's number, or a pass's name; name#2 is its second run.

Compiling:
  --function NAME          Mangled or not; by default all, or the first kernel
  --mtriple TRIPLE         By default the module's, else amdgcn-amd-amdhsa
  --mcpu PROCESSOR         By default the function's own, else gfx90a
  -O0 -O1 -O2 -O3          By default -O2
  --global-isel            Select instructions with GlobalISel
  --skip-uniform-regions   Let the structurizer skip uniform regions
  --passes PIPELINE        In place of llc's pipeline: as for opt, or machine passes for MIR
  --mllvm OPTION           Give LLVM an option; may be repeated
  --timeout SECONDS        Give up after this long; by default after 120 s in one pass

Waves:
  --arg NAME=VALUE         A scalar, or a list for a vector or a buffer; may be repeated
  --lanes LANES            The active lanes, as 0-7,12 or 0xff; by default all
  --seed N                 Decides what is not given; for hunt, the first kernel
  --count N                hunt: how many kernels; by default 10000
  --no-reduce              hunt: keep the kernels whole
  --expect KIND:PASS       check: exit with 0 only on this finding; reduce: keep this one

Output:
  --json                   Print JSON
  --only-changed           steps: leave out unchanged passes; render: fold unchanged blocks
  --before S               render: compare with this step, not the previous one
  --detail LEVEL           render: names, control-flow or instructions
  --regions                render: also draw the structurizer's regions
  --dark                   render: use the dark palette
  -h, --help, --version

Exit codes: 0 done and nothing found; 1 a finding, or a pass that failed; 2 bad usage or input;
3 could not be decided.
)";

const QMap<QString, Command> commands{{"steps", Command::Steps},   {"show", Command::Show},
                                      {"render", Command::Render}, {"run", Command::Run},
                                      {"check", Command::Check},   {"reduce", Command::Reduce},
                                      {"hunt", Command::Hunt}};

/// Options that only some commands take, and those commands. The window is "".
const QMap<QString, QStringList> restricted{
    {"step", {"", "show", "render", "run"}},
    {"before", {"", "render"}},
    {"json", commands.keys()},
    {"o", {"render", "reduce", "hunt"}},
    {"detail", {"render"}},
    {"regions", {"render"}},
    {"dark", {"render"}},
    {"only-changed", {"steps", "render"}},
    {"function", {"", "steps", "show", "render", "run", "check", "reduce"}},
    {"arg", {"", "run", "check", "reduce"}},
    {"lanes", {"", "run", "check", "reduce"}},
    {"seed", {"", "run", "check", "reduce", "hunt"}},
    {"count", {"hunt"}},
    {"no-reduce", {"hunt"}},
    {"expect", {"check", "reduce"}}};

void declareOptions(QCommandLineParser& parser) {
    // So that llc's spellings, -O2 and -mcpu=gfx900, work as they are.
    parser.setSingleDashWordOptionMode(QCommandLineParser::ParseAsLongOptions);
    for (const char* name : {"function", "mtriple", "mcpu", "passes", "mllvm", "timeout", "step", "before",
                             "detail", "arg", "lanes", "seed", "count", "expect"})
        parser.addOption(QCommandLineOption(name, "", "value"));
    parser.addOption(QCommandLineOption(QStringList{"o", "output"}, "", "value"));
    for (const char* name : {"O0", "O1", "O2", "O3", "global-isel", "skip-uniform-regions", "json",
                             "only-changed", "regions", "dark", "no-reduce", "h", "help", "version"})
        parser.addOption(QCommandLineOption(name));
}

Options compileOptions(const QCommandLineParser& parser) {
    Options options{.triple = parser.value("mtriple").toStdString(),
                    .processor = parser.value("mcpu").toStdString(),
                    .globalIsel = parser.isSet("global-isel"),
                    .skipUniformRegions = parser.isSet("skip-uniform-regions"),
                    .passes = parser.value("passes").toStdString()};
    for (const QString& name : parser.optionNames())
        if (name.startsWith('O'))
            options.optLevel = name.back().digitValue();
    for (const QString& option : parser.values("mllvm"))
        options.llvmOptions.push_back(option.toStdString());
    return options;
}

/// Returns what is wrong with them, if anything is.
QString readWaveOptions(const QCommandLineParser& parser, Invocation& invocation) {
    invocation.hasInput = parser.isSet("arg") || parser.isSet("lanes") || parser.isSet("seed");
    for (const QString& text : parser.values("arg")) {
        const auto argument = parseArgument(text.toStdString());
        if (!argument)
            return "--arg takes NAME=VALUE, not '" + text + "'";
        invocation.input.arguments.push_back(*argument);
    }
    const auto lanes = parser.isSet("lanes") ? parseLanes(parser.value("lanes").toStdString()) : allLanes;
    if (!lanes)
        return "--lanes takes one or more lanes from 0 to 63, as 0-7,12 or 0xff, not '" +
               parser.value("lanes") + "'";
    invocation.input.lanes = *lanes;
    bool isNumber = true;
    if (parser.isSet("seed"))
        invocation.input.seed = parser.value("seed").toUInt(&isNumber);
    if (!isNumber)
        return "--seed takes a whole number, not '" + parser.value("seed") + "'";
    if (parser.isSet("count"))
        invocation.count = parser.value("count").toInt();
    if (invocation.count <= 0)
        return "--count takes a number above 0, not '" + parser.value("count") + "'";
    invocation.keepsWhole = parser.isSet("no-reduce");
    invocation.expected = parser.value("expect").toStdString();
    if (parser.isSet("expect") && !parser.value("expect").contains(':'))
        return "--expect takes KIND:PASS, such as hang:fix-irreducible";
    return {};
}

ExitCode misuse(const QString& message) {
    return complain(message.toStdString() + "\nSee 'lanescope --help'.");
}

} // namespace

ExitCode complain(const std::string& message, ExitCode code) {
    std::cerr << "lanescope: " << message << '\n';
    return code;
}

std::variant<Invocation, ExitCode> parseArguments(const QStringList& arguments) {
    QCommandLineParser parser;
    declareOptions(parser);
    if (!parser.parse(arguments))
        return misuse(parser.errorText());
    if (parser.isSet("help") || parser.isSet("h") || parser.isSet("version")) {
        std::cout << (parser.isSet("version") ? "Lanescope " LANESCOPE_VERSION "\n" : help);
        return ExitCode::Done;
    }

    QStringList words = parser.positionalArguments();
    const QString name = commands.contains(words.value(0)) ? words.takeFirst() : "";
    if (words.size() > 1 && name.isEmpty() && !QFileInfo::exists(words.front()))
        return misuse("unknown command '" + words.front() + "'");
    if (!words.isEmpty() && name == "hunt")
        return misuse("hunt makes its own kernels, and takes no file");
    if (words.size() > 1 && name != "check")
        return misuse("give one file, not " + QString::number(words.size()));
    if (words.isEmpty() && !name.isEmpty() && name != "hunt")
        return misuse(name + " needs a file");
    for (const auto& [option, takenBy] : restricted.asKeyValueRange())
        if (parser.isSet(option) && !takenBy.contains(name))
            return misuse((name.isEmpty() ? "the window" : name) + " does not take " +
                          (option == "o" ? "-" : "--") + option);

    Invocation invocation{.command = commands.value(name, Command::Window),
                          .path = words.value(0),
                          .paths = words,
                          .options = compileOptions(parser),
                          .function = parser.value("function").toStdString(),
                          .step = parser.value("step").toStdString(),
                          .before = parser.value("before").toStdString(),
                          .json = parser.isSet("json"),
                          .onlyChanged = parser.isSet("only-changed"),
                          .output = parser.value("o"),
                          .detail = parser.value("detail"),
                          .dark = parser.isSet("dark"),
                          .regions = parser.isSet("regions")};
    if (const QString complaint = readWaveOptions(parser, invocation); !complaint.isEmpty())
        return misuse(complaint);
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
