#include "core/client/session/compile_options.h"

#include "core/model/command_words.h"

#include <QRegularExpression>

namespace lanescope {

void declareCompileOptions(QCommandLineParser& parser) {
    // So that llc's spellings, -O2 and -mcpu=gfx900, work as they are.
    parser.setSingleDashWordOptionMode(QCommandLineParser::ParseAsLongOptions);
    for (const char* name : {"mtriple", "mcpu", "passes", "mllvm", "llvm", "order-inside-loop", "run",
                             "clang", "clang-flag", "I", "D", "through", "patch", "llvm-source", "mattr",
                             "offload-arch", "compile-commands", "compile-command"})
        parser.addOption(QCommandLineOption(name, "", "value"));
    for (const char* name : {"O0", "O1", "O2", "O3", "global-isel", "skip-uniform-regions", "middle-end",
                             "draw-invalid", "every-step", "unpatched", "internals", "live-registers"})
        parser.addOption(QCommandLineOption(name));
}

QStringList wordsOf(const QString& typed) {
    // QProcess::splitCommand knows no single quotes, which the commands that we print have.
    static const QRegularExpression word(R"((?:\\['"]|'[^']*'|"[^"]*"|\S)+)");
    static const QRegularExpression quoting(R"re('([^']*)'|"([^"]*)"|\\(['"]))re");
    QStringList words;
    for (const QRegularExpressionMatch& match : word.globalMatch(typed))
        words << match.captured().replace(quoting, R"(\1\2\3)");
    return words;
}

QStringList withSeparateValues(const QStringList& words) {
    QStringList separate;
    for (const QString& word : words)
        if (word.size() > 2 && (word.startsWith("-I") || word.startsWith("-D")) &&
            !separate.value(separate.size() - 1)
                 .contains(QRegularExpression("^--?(clang-flag|compile-command|mllvm|\\w+-options)$")))
            separate << word.first(2) << word.sliced(2);
        else
            separate << word;
    return separate;
}

std::variant<Options, QString> readCompileOptions(const QCommandLineParser& parser, Options options) {
    for (const auto& [name, text] : {std::pair("mtriple", &options.triple),
                                     {"compile-commands", &options.compileCommands},
                                     {"compile-command", &options.compileCommand},
                                     {"passes", &options.passes},
                                     {"llvm", &options.llvm},
                                     {"clang", &options.clang},
                                     {"patch", &options.patch},
                                     {"llvm-source", &options.llvmSource},
                                     {"through", &options.through}})
        if (parser.isSet(name))
            *text = parser.value(name).toStdString();
    for (const auto& [name, flag] : {std::pair("global-isel", &options.globalIsel),
                                     {"skip-uniform-regions", &options.skipUniformRegions},
                                     {"middle-end", &options.middleEnd},
                                     {"draw-invalid", &options.drawsInvalid},
                                     {"every-step", &options.everyStep},
                                     {"internals", &options.showsInternals},
                                     {"live-registers", &options.countsLiveRegisters},
                                     {"unpatched", &options.isUnpatched}})
        *flag |= parser.isSet(name);
    for (const auto& [name, prefix, list] : {std::tuple("mllvm", "", &options.llvmOptions),
                                             {"order-inside-loop", "", &options.orderInside},
                                             {"I", "-I", &options.clangFlags},
                                             {"D", "-D", &options.clangFlags},
                                             {"clang-flag", "", &options.clangFlags}})
        for (const QString& value : parser.values(name))
            list->push_back(prefix + value.toStdString());
    if (parser.isSet("mattr"))
        options.features =
            signedFeatures(options.features + ',' + parser.values("mattr").join(',').toStdString());
    for (const char* name : {"mcpu", "offload-arch"}) {
        if (!parser.isSet(name))
            continue;
        if (!parser.value(name).contains(QRegularExpression("^[^:,]*(:\\w+[-+])*$")))
            return QString("--%1 takes one processor, such as gfx90a or gfx90a:xnack-, not '%2'")
                .arg(name, parser.value(name));
        setTargetId(parser.value(name).toStdString(), options);
    }
    for (const QString& name : parser.optionNames())
        if (name.startsWith('O')) {
            options.optLevel = name.back().digitValue();
            options.hasOptLevel = true;
        }
    if (options.llvmSource.empty() &&
        (parser.isSet("patch") || parser.isSet("llvm-source") || options.isUnpatched))
        return "a patch needs --llvm-source, with the folder of LLVM's source that it applies to";
    if (parser.isSet("patch") && options.patch.empty())
        return "--patch takes the name of a file";
    if (parser.isSet("run"))
        options.runLine = parser.value("run").toInt();
    if (parser.isSet("run") && options.runLine <= 0)
        return "--run takes the number of a RUN line, from 1, not '" + parser.value("run") + "'";
    return options;
}

std::variant<Options, QString> readCompileOptions(const QString& text, const Options& options) {
    if (text.contains(QRegularExpression(R"(^\s*["']?\S*(hipcc|nvcc|clang(\+\+)?(-\d+)?)["']?\s)"))) {
        Options pasted = options;
        pasted.compileCommand = text.trimmed().toStdString();
        return pasted;
    }
    QCommandLineParser parser;
    declareCompileOptions(parser);
    if (!parser.parse(QStringList("lanescope") + withSeparateValues(wordsOf(text))))
        return parser.errorText();
    if (!parser.positionalArguments().isEmpty())
        return "'" + parser.positionalArguments().front() + "' is not an option";
    return readCompileOptions(parser, options);
}

} // namespace lanescope
