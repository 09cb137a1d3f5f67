#include "app/commands/invocation.h"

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

Output:
  --json                   Print JSON
  --only-changed           steps: leave out unchanged passes; render: fold unchanged blocks
  --before S               render: compare with this step, not the previous one
  --detail LEVEL           render: names, control-flow or instructions
  --regions                render: also draw the structurizer's regions
  --dark                   render: use the dark palette
  -h, --help, --version

Exit codes: 0 done; 1 a pass failed; 2 bad usage or input.
)";

const QMap<QString, Command> commands{
    {"steps", Command::Steps}, {"show", Command::Show}, {"render", Command::Render}};

/// Options that only some commands take, and those commands. The window is "".
const QMap<QString, QStringList> restricted{{"step", {"", "show", "render"}},
                                            {"before", {"", "render"}},
                                            {"json", {"steps", "show", "render"}},
                                            {"o", {"render"}},
                                            {"detail", {"render"}},
                                            {"regions", {"render"}},
                                            {"dark", {"render"}},
                                            {"only-changed", {"steps", "render"}}};

void declareOptions(QCommandLineParser& parser) {
    // So that llc's spellings, -O2 and -mcpu=gfx900, work as they are.
    parser.setSingleDashWordOptionMode(QCommandLineParser::ParseAsLongOptions);
    for (const char* name :
         {"function", "mtriple", "mcpu", "passes", "mllvm", "timeout", "step", "before", "detail"})
        parser.addOption(QCommandLineOption(name, "", "value"));
    parser.addOption(QCommandLineOption(QStringList{"o", "output"}, "", "value"));
    for (const char* name : {"O0", "O1", "O2", "O3", "global-isel", "skip-uniform-regions", "json",
                             "only-changed", "regions", "dark", "h", "help", "version"})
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
    if (words.size() > 1)
        return misuse("give one file, not " + QString::number(words.size()));
    if (words.isEmpty() && !name.isEmpty())
        return misuse(name + " needs a file");
    for (const auto& [option, takenBy] : restricted.asKeyValueRange())
        if (parser.isSet(option) && !takenBy.contains(name))
            return misuse((name.isEmpty() ? "the window" : name) + " does not take " +
                          (option == "o" ? "-" : "--") + option);

    Invocation invocation{.command = commands.value(name, Command::Window),
                          .path = words.value(0),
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
