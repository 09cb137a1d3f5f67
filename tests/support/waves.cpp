#include "tests/support/waves.h"

#include "core/model/wave_wording.h"
#include "tests/support/programs.h"
#include "tests/support/recorded.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace lanescope::test {

std::vector<WaveRun> runWaves(const QString& path, const std::vector<std::string>& steps,
                              const WaveInput& input, const Options& options) {
    Request request = requestFor(path, options);
    request.scope = Scope::Function;
    request.capture = Capture::Selected;
    request.steps = steps;
    request.job = Job::Run;
    request.input = input;
    const Recorded recorded(request);
    std::vector<WaveRun> runs;
    for (const std::string& step : steps) {
        const auto run = recorded.function().runAt(recorded.step(step));
        if (!run)
            qFatal("no run at %s: %s", step.c_str(), qPrintable(recorded.failure()));
        runs.push_back(*run);
    }
    return runs;
}

WaveRun runWave(const QString& path, const WaveInput& input, const std::string& step,
                const Options& options) {
    return runWaves(path, {step}, input, options).front();
}

QString wordsOf(const WaveRun& run, std::size_t count) {
    if (run.ending != Ending::Finished || run.buffers.empty())
        return qt(describeEnding(run));
    QStringList words;
    for (const auto& word : run.buffers.front().words)
        if (words.size() < count)
            words << (word ? QString::number(*word) : "poison");
    return words.join(' ');
}

std::vector<CheckedFunction> checkFile(const QString& path, const Options& options, const WaveInput& input) {
    std::optional<Request> request = requestFor(path, options);
    request->input = input;
    std::vector<CheckedFunction> results;
    checkAll([&] { return std::exchange(request, std::nullopt); }, {},
             [&](const FileCheck& check) {
                 if (!check.inputError().empty())
                     qFatal("%s", check.inputError().c_str());
                 results = check.results();
             });
    return results;
}

QString summaryOf(const Verdict& verdict) {
    QStringList keys;
    for (const Finding& finding : verdict.findings)
        keys << qt(nameOf(finding.kind)) + ':' + qt(finding.pass);
    return keys.isEmpty() ? qt(nameOf(verdict.kind())) : keys.join(' ');
}

QString summaryOf(const Outcome& outcome) {
    QStringList findings;
    QStringList verdicts;
    for (const QJsonValue result : outcome.json().value("results").toArray()) {
        verdicts << result["verdict"].toString();
        for (const QJsonValue finding : result["findings"].toArray())
            findings << finding["kind"].toString() + ':' + finding["pass"].toString();
    }
    QStringList& words = findings.isEmpty() ? verdicts : findings;
    words.removeDuplicates();
    return words.isEmpty() ? outcome.err : words.join(' ');
}

std::vector<QString> wordsFromLli(const QByteArray& module, int n, const QStringList& options) {
    QString text = module;
    text.remove(QRegularExpression(
        R"((?m)^(target |attributes |declare .*workitem).*$| addrspace\(1\)|amdgpu_kernel | #\d+)"));
    text.replace("call i32 @llvm.amdgcn.workitem.id.x()", "load i32, ptr @lane");
    QString calls;
    for (const auto& kernel : QRegularExpression(R"(define void (@\w+))").globalMatch(text))
        calls += "  call void @wave(ptr " + kernel.captured(1) + ")\n";
    text += R"(
@lane = global i32 0
@out = global [64 x i32] zeroinitializer
@word = constant [4 x i8] c"%u \00"
declare i32 @printf(ptr, ...)
declare i32 @putchar(i32)
define void @wave(ptr %kernel) {
entry:
  br label %each
each:
  %lane = phi i32 [ 0, %entry ], [ %next, %each ]
  store i32 %lane, ptr @lane
  call void %kernel(ptr @out, i32 )" +
            QString::number(n) + R"()
  %slot = getelementptr i32, ptr @out, i32 %lane
  %word = load i32, ptr %slot
  call i32 (ptr, ...) @printf(ptr @word, i32 %word)
  %next = add i32 %lane, 1
  %more = icmp ult i32 %next, 64
  br i1 %more, label %each, label %done
done:
  call i32 @putchar(i32 10)
  ret void
}
define i32 @main() {
)" + calls + "  ret i32 0\n}\n";
    const Outcome lli = runProgram(
        "timeout", QStringList{"20", LANESCOPE_LLVM_TOOLS + QString("/lli"), "-O0"} + options, text.toUtf8());
    std::vector<QString> results;
    for (const QString& line : QString(lli.exitCode == 0 ? lli.out : "").split('\n', Qt::SkipEmptyParts))
        results.push_back(line.trimmed());
    return results;
}

} // namespace lanescope::test
