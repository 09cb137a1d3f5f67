#include "app/commands/reduction.h"

#include "app/commands/json_output.h"
#include "app/commands/progress_line.h"
#include "app/commands/recorded_run.h"
#include "app/commands/scratch_folder.h"
#include "app/commands/verdict_output.h"
#include "core/client/session/file_check.h"
#include "core/client/session/llvm_command.h"
#include "core/client/session/source_file.h"
#include "core/model/command_words.h"
#include "core/model/wave_wording.h"
#include "core/model/wording.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QThread>

namespace lanescope {
namespace {

struct Found {
    std::string function;
    Finding finding;
    Opened opened;
};

/// The others may only be what leads to harm.
bool isHarmful(const Finding& finding) {
    return finding.kind != Finding::Kind::UnsoundUniformity && finding.kind != Finding::Kind::LaneSet;
}

std::variant<Found, ExitCode> find(const Request& request, TimeLimit limit, const std::string& key) {
    FileCheck check(request, limit);
    check.wait();
    if (!check.refusal().empty())
        return complain(check.refusal());
    for (const auto& [function, verdict, steps] : check.results())
        for (const bool wantsHarm : {true, false})
            for (const Finding& finding : verdict.findings)
                if ((key.empty() || matchesKey(finding, key)) && isHarmful(finding) == wantsHarm)
                    return Found{function.name, finding, check.trace().opened().value()};
    return complain("check finds " + (key.empty() ? "nothing" : "no " + key) + " in " + request.source.path +
                        ", so there is nothing to keep",
                    ExitCode::Undecided);
}

/// Each try starts two processes, so these leave out the passes that try much and gain little.
QStringList strategyFor(Effort effort, bool keepsArguments) {
    const QString quick = "instructions,simplify-conditionals-true,simplify-conditionals-false,simplify-cfg,"
                          "simplify-instructions";
    if (effort == Effort::Quick)
        return {"--delta-passes=" + quick, "--max-pass-iterations=1", "--starting-granularity-level=3"};
    return {"--delta-passes=strip-debug-info,function-bodies,attributes," + quick +
                ",unreachable-basic-blocks,basic-blocks,operands-zero,operands-one,operands-skip," +
                (keepsArguments ? "" : "arguments,") +
                "functions,global-variables,metadata,named-metadata,instruction-flags",
            "--max-pass-iterations=3", "--starting-granularity-level=2"};
}

/// The tries run in another folder.
QStringList optionsOf(WaveInput input) {
    for (Argument& argument : input.arguments)
        if (argument.value.starts_with('@'))
            argument.value = '@' + QFileInfo(toQt(argument.value.substr(1))).absoluteFilePath().toStdString();
    return toQt(optionWordsFor(input));
}

/// Runs llvm-reduce, and gives the smallest IR that it reached.
std::optional<QByteArray> shrink(const Request& request, const Found& found, Effort effort) {
    const ScratchFolder folder;
    // llvm-reduce reads neither CRLF nor a module without its triple as the engine does, so it gets the
    // engine's.
    Request print = request;
    print.job = Job::Print;
    print.capture = Capture::Nothing;
    print.scope = Scope::Preview;
    print.function = found.function;
    Recording printed(print);
    printed.wait();
    if (!printed.trace().output()) {
        conclude(printed);
        return std::nullopt;
    }
    if (!saveOrComplain(folder.filePath("whole.ll"), QByteArray::fromStdString(*printed.trace().output())))
        return std::nullopt;

    QStringList arguments = strategyFor(effort, !request.input.arguments.empty());
    arguments << "--test=" + QCoreApplication::applicationFilePath()
              << "-j=" + QString::number(QThread::idealThreadCount());
    for (const QString& word :
         QStringList{"check", "--timeout=20", "--expect=" + toQt(keyOf(found.finding))} +
             toQt(optionWords(request.options)) + optionsOf(request.input))
        arguments << "--test-arg=" + word;
    QProcess reducer;
    folder.host(reducer);
    reducer.setProcessChannelMode(QProcess::MergedChannels);
    reducer.start(toQt(found.opened.toolsFolder) + "/llvm-reduce",
                  arguments << "whole.ll" << "-o" << "reduced.ll");
    ProgressLine progress;
    QFile reduced(folder.filePath("reduced.ll"));
    while (reducer.state() != QProcess::NotRunning && !reducer.waitForFinished(200))
        if (reduced.exists())
            progress.show("Reducing " + keyOf(found.finding) + ": " + counted(reduced.size(), "byte"));
    progress.clear();
    if (reduced.open(QIODevice::ReadOnly))
        return reduced.readAll();
    complain("llvm-reduce failed: " +
             (reducer.error() == QProcess::FailedToStart
                  ? "it is not in " + toQt(found.opened.toolsFolder) + "; Debian has it in llvm-" +
                        toQt(found.opened.llvmVersion).section('.', 0, 0)
                  : QString(reducer.readAll()).trimmed().section('\n', -3))
                 .toStdString());
    return std::nullopt;
}

QByteArray headerFor(const Request& request, const Found& found) {
    const Finding& finding = found.finding;
    std::vector<std::string> check = optionWords(request.options);
    check.insert(check.begin(), {"lanescope", "check"});
    const QString story =
        toQt(finding.pass + " [" + std::string(nameOf(finding.kind)) + "]: " + finding.message +
             (finding.input ? "\nInput: " + optionsFor(*finding.input) : "") + "\nFound with LLVM " +
             found.opened.llvmVersion + " by: " + shellCommand(check) + " FILE");
    return ("; RUN: " + litCommand(request.options, found.opened) + "\n;\n; " +
            story.split('\n').join("\n; ") + "\n\n")
        .toUtf8();
}

} // namespace

std::variant<Reduced, ExitCode> reduce(const Request& original, TimeLimit limit, const std::string& key,
                                       Effort effort) {
    const auto first = find(original, limit, key);
    const auto* found = std::get_if<Found>(&first);
    if (!found)
        return std::get<ExitCode>(first);
    if (found->opened.isMir)
        return complain("reduce takes IR, not MIR");
    Request request = original;
    // The reduced file is plain IR, with no RUN line to follow and nothing for clang to do.
    request.options = found->opened.options;
    request.options.runLine = 0;
    request.options.triple = found->opened.triple;
    request.options.processor = found->opened.processor;
    const auto text = shrink(request, *found, effort);
    if (!text)
        return ExitCode::Undecided;

    QStringList lines = QString(*text).split('\n');
    lines.removeIf([](const QString& line) {
        return line.startsWith("; ModuleID") || line.startsWith("source_filename") ||
               line.startsWith("target datalayout");
    });
    const QByteArray body = lines.join('\n').trimmed().toUtf8() + '\n';
    request = {.source = {"the reduced file", body.toStdString()},
               .options = request.options,
               .input = request.input};
    const auto last = find(request, limit, keyOf(found->finding));
    if (const auto* kept = std::get_if<Found>(&last))
        return Reduced{headerFor(request, *kept) + body, kept->finding};
    return std::get<ExitCode>(last);
}

} // namespace lanescope
