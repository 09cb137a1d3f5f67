#include "app/commands/fault_report.h"

#include "app/commands/commands.h"
#include "core/client/reduce/host_program.h"
#include "core/client/session/installed_builds.h"
#include "core/client/session/qt_text.h"
#include "core/model/finding_wording.h"
#include "core/model/wave_wording.h"

#include <QDir>
#include <QRegularExpression>

namespace lanescope {
namespace {

/// What stands between the fences stays text, whatever it has.
QString fenced(const QString& text, const char* language = "") {
    QString fence = "```";
    while (text.contains(fence))
        fence += '`';
    return fence + language + '\n' + text.trimmed() + '\n' + fence + "\n\n";
}

QString versionsOf(const Reduced& reduced, TimeLimit limit) {
    QString rows = "| LLVM | This test |\n| --- | --- |\n| " + toQt(reduced.llvmVersion) + " | wrong, at `" +
                   toQt(reduced.finding.pass) + "` |\n";
    for (const QString& build : QStringList("") + installedBuilds()) {
        Request request = reduced.request;
        if (build.toStdString() == request.options.llvm && request.options.llvmSource.empty())
            continue;
        request.options.llvm = build.toStdString();
        request.options.llvmSource = request.options.patch = "";
        FileCheck check(request, limit);
        check.wait();
        const Verdict verdict = check.results().empty() ? Verdict() : check.results().front().verdict;
        const QString outcome = verdict.kind() == Verdict::Kind::Clean ? "right" : "not checked";
        rows +=
            "| " + (check.trace().opened() ? toQt(check.trace().opened()->llvmVersion) : build) +
            (reduced.request.options.llvmSource.empty() ? "" : ", unpatched") + " | " +
            (verdict.findings.empty() ? outcome : "wrong, at `" + toQt(verdict.findings.front().pass) + '`') +
            " |\n";
    }
    return rows + '\n';
}

/// A GPU runs all lanes, so this runs them all too. Nothing unless the fault then shows in a buffer, or as a
/// hang.
std::optional<QString> hostProgramOf(const Reduced& reduced, TimeLimit limit) {
    Request request = reduced.request;
    request.job = Job::Run;
    request.scope = Scope::Function;
    request.steps = {"input", "asm"};
    request.input.lanes = allLanes;
    Recording recording(request, limit);
    recording.wait();
    const FunctionTrace* function = recording.trace().findFunction(request.function);
    if (!function || !function->runAt(0) || !function->runAt(function->stepCount() - 1))
        return std::nullopt;
    const WaveRun& right = *function->runAt(0);
    const WaveRun& wrong = *function->runAt(function->stepCount() - 1);
    const auto agree = [](const Buffer& expected, const Buffer& actual) {
        return std::ranges::equal(expected.words, actual.words,
                                  [](auto word, auto other) { return !word || word == other; });
    };
    const bool shows =
        wrong.ending == Ending::Hang ||
        (wrong.ending == Ending::Finished && !std::ranges::equal(right.buffers, wrong.buffers, agree));
    return right.host && right.ending == Ending::Finished && shows
               ? std::optional(hostProgramFor(request.function, right))
               : std::nullopt;
}

QString factsOf(const Finding& finding) {
    QString lines;
    const auto add = [&](const char* label, const std::string& value) {
        if (!value.empty())
            lines += QString(label).leftJustified(14) + toQt(value) + '\n';
    };
    add("Pass:", finding.step);
    add("Instruction:", finding.location.instruction.empty()
                            ? ""
                            : finding.location.instruction + " in " + finding.location.block);
    add("Launch:", finding.input ? optionsFor(*finding.input) : "");
    add("Lane:", finding.lane == none ? "" : std::to_string(finding.lane));
    add("Expected:", finding.expected.empty() && finding.cause ? finding.cause->expected : finding.expected);
    add("Actual:", finding.actual.empty() && finding.cause ? finding.cause->actual : finding.actual);
    return toQt(messageOf(finding)) + "\n\n" + lines;
}

} // namespace

bool writeFaultReport(const Invocation& invocation, const Reduced& reduced) {
    const QDir folder(invocation.reportFolder);
    const Finding& finding = reduced.finding;
    const Options& options = reduced.request.options;
    const bool isMir = reduced.request.source.path.ends_with(".mir");
    const QString test = isMir ? "test.mir" : "test.ll";
    if (!saveOrReport(folder.filePath(test), reduced.test))
        return false;

    Invocation drawing{.path = folder.filePath(test),
                       .options = options,
                       .function = finding.function,
                       .step = finding.step,
                       .limit = invocation.limit,
                       .output = folder.filePath("picture.svg"),
                       .style = invocation.style};
    drawing.style.detail = Detail::Instructions;
    const bool hasPicture = finding.kind != Finding::Kind::Crash && runRender(drawing) == ExitCode::Done;
    const std::optional<QString> program =
        isMir || !options.passes.empty() ? std::nullopt : hostProgramOf(reduced, invocation.limit);

    QString page =
        QString("# [AMDGPU] %1 in `%2`, for %3\n\n")
            .arg(toQt(std::string(nameOf(finding.kind))), toQt(finding.pass), toQt(options.processor));
    page += fenced(factsOf(finding)) + versionsOf(reduced, invocation.limit);
    page +=
        "## Test\n\nIt fails for as long as LLVM makes this code of it.\n\n" + fenced(reduced.test, "llvm");
    if (hasPicture)
        page += "![The function before and after the pass](picture.svg)\n\n";
    page += "## On a GPU\n\nThe values above come from Lanescope's interpreter, and not from a GPU. ";
    if (program) {
        const QString compile = QString(reduced.test)
                                    .section('\n', 0, 0)
                                    .section("RUN: ", 1)
                                    .section(" %s", 0, 0)
                                    .remove(QRegularExpression(" -stop-after=\\S+"));
        page += "`confirm.hip` launches the kernel and compares its buffers" +
                QString(finding.kind == Finding::Kind::Hang ? "; expect it to hang" : "") + ".\n\n" +
                fenced(compile + " -filetype=obj test.ll -o test.o\nld.lld -shared test.o -o "
                                 "test.hsaco\nhipcc -std=c++17 confirm.hip -o confirm\n./confirm test.hsaco",
                       "sh");
    } else {
        page +=
            "There is no host program, as the fault does not show in the plain buffers of a whole launch.\n";
    }
    return (!program || saveOrReport(folder.filePath("confirm.hip"), program->toUtf8())) &&
           saveOrReport(folder.filePath("report.md"), page.trimmed().toUtf8() + '\n');
}

} // namespace lanescope
