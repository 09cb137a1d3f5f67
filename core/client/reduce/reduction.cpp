#include "core/client/reduce/reduction.h"

#include "core/client/session/files.h"
#include "core/client/session/llvm_command.h"
#include "core/client/session/qt_text.h"
#include "core/model/command_words.h"
#include "core/model/failure_wording.h"
#include "core/model/invariant.h"
#include "core/model/wave_wording.h"
#include "core/model/wording.h"

#include <QEventLoop>
#include <QFileInfo>
#include <QThread>

namespace lanescope {
namespace {

constexpr int progressMilliseconds = 200;

struct Found {
    const std::string& function;
    const Finding& finding;
};

/// The others may only be what leads to harm.
bool isHarmful(const Finding& finding) {
    return finding.kind != Finding::Kind::UnsoundUniformity && finding.kind != Finding::Kind::LaneSet;
}

std::optional<Found> findingToKeep(const FileCheck& check, const std::string& key) {
    for (const auto& [function, verdict, steps] : check.results())
        for (const bool wantsHarm : {true, false})
            for (const Finding& finding : verdict.findings)
                if ((key.empty() || matchesKey(finding, key)) && isHarmful(finding) == wantsHarm)
                    return Found{function.name, finding};
    return std::nullopt;
}

/// Each try starts two processes, so these leave out the passes that try much and gain little.
QStringList strategyFor(Reduction::Effort effort, bool keepsArguments) {
    const QString quick = "instructions,simplify-conditionals-true,simplify-conditionals-false,simplify-cfg,"
                          "simplify-instructions";
    if (effort == Reduction::Effort::Quick)
        return {"--delta-passes=" + quick, "--max-pass-iterations=1", "--starting-granularity-level=3"};
    return {"--delta-passes=strip-debug-info,function-bodies,attributes," + quick +
                ",unreachable-basic-blocks,basic-blocks,operands-zero,operands-one,operands-skip," +
                (keepsArguments ? "" : "arguments,") +
                "functions,global-variables,metadata,named-metadata,instruction-flags",
            "--max-pass-iterations=3", "--starting-granularity-level=2"};
}

QStringList strategyForMir(const Opened& opened) {
    return {"-x=mir", "-mtriple=" + toQt(opened.triple), "-mcpu=" + toQt(opened.processor),
            "--delta-passes=instructions,instruction-flags,register-hints", "--max-pass-iterations=2"};
}

/// The tries run in another folder.
QStringList optionsOf(WaveInput input) {
    for (Argument& argument : input.arguments)
        if (argument.value.starts_with('@'))
            argument.value = '@' + QFileInfo(toQt(argument.value.substr(1))).absoluteFilePath().toStdString();
    return toQt(optionWordsFor(input));
}

QStringList optionsOf(Options options) {
    for (std::string* path : {&options.llvmSource, &options.patch, &options.llvm})
        if (const QFileInfo file(toQt(*path)); file.exists())
            *path = file.absoluteFilePath().toStdString();
    return toQt(optionWords(options));
}

std::string withoutPreamble(const QString& module) {
    QStringList lines = module.split('\n');
    lines.removeIf([](const QString& line) {
        return line.startsWith("; ModuleID") || line.startsWith("source_filename") ||
               line.startsWith("target datalayout");
    });
    return lines.join('\n').trimmed().toStdString() + '\n';
}

QByteArray headerFor(const Request& request, const Opened& opened, const Finding& finding) {
    std::vector<std::string> check = optionWords(request.options);
    check.insert(check.begin(), {"lanescope", "check"});
    const QString description =
        toQt(finding.pass + " [" + std::string(nameOf(finding.kind)) + "]: " + messageOf(finding) +
             (finding.input ? "\nInput: " + optionsFor(*finding.input) : "") + "\nFound with LLVM " +
             opened.llvmVersion + " by: " + shellCommand(check) + " FILE");
    const QString comment = opened.isMir ? "#" : ";";
    return (comment + " RUN: " + litCommand(request.options, opened) + '\n' + comment +
            QString('\n' + description).replace('\n', '\n' + comment + ' ') + "\n\n")
        .toUtf8();
}

} // namespace

Reduction::Reduction(Request request, TimeLimit limit, std::string key, Effort effort, QString lanescope)
    : request_(std::move(request)), limit_(limit), key_(std::move(key)), effort_(effort),
      lanescope_(std::move(lanescope)) {
    connect(&watching_, &QTimer::timeout, this, [this] {
        if (const QFileInfo reduced(folder_.filePath("reduced.ll")); reduced.exists())
            Q_EMIT progressed("Reducing " + key_ + ": " + counted(reduced.size(), "byte"));
    });
    connect(&reducer_, &QProcess::finished, this, &Reduction::confirm);
    connect(&reducer_, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            fail("llvm-reduce failed: it is not in " + opened_.toolsFolder + "; Debian has it in llvm-" +
                 toQt(opened_.llvmVersion).section('.', 0, 0).toStdString());
    });
    check(Stage::Checking);
}

Reduction::~Reduction() {
    reducer_.disconnect(this);
    reducer_.kill();
    reducer_.waitForFinished();
}

const std::expected<Reduced, ReductionError>& Reduction::result() const {
    invariant(!isRunning(), "a reduction has ended before its result is read");
    return result_;
}

void Reduction::wait() {
    QEventLoop loop;
    while (isRunning())
        loop.processEvents(QEventLoop::WaitForMoreEvents);
}

void Reduction::check(Stage stage) {
    stage_ = stage;
    check_ = std::make_unique<FileCheck>(request_, limit_);
    connect(check_.get(), &FileCheck::finished, this, &Reduction::takeVerdict);
}

void Reduction::takeVerdict() {
    if (!check_->inputError().empty())
        return fail(check_->inputError(), /*isBadInput=*/true);
    if (request_.source.isFinished())
        return fail("only IR, MIR and sources can be reduced, and this is finished code",
                    /*isBadInput=*/true);
    const std::optional<Found> found = findingToKeep(*check_, key_);
    if (!found)
        return fail("check finds " + (key_.empty() ? "nothing" : "no " + key_) + " in " +
                    request_.source.path + ", so there is nothing to keep");
    opened_ = check_->trace().opened().value();
    if (stage_ == Stage::Confirming)
        return finish(Reduced{headerFor(request_, opened_, found->finding) +
                                  QByteArray::fromStdString(request_.source.bytes),
                              found->finding});
    key_ = keyOf(found->finding);
    // The reduced file is plain IR, with no RUN line to follow and nothing for clang to do.
    request_.options = opened_.options;
    request_.options.runLine = 0;
    request_.options.triple = opened_.triple;
    request_.options.processor = opened_.processor;
    opened_.isMir ? shrink(request_.source.bytes) : print(found->function);
}

/// llvm-reduce reads neither CRLF nor a module without its triple as the engine does, so it gets the
/// engine's.
void Reduction::print(const std::string& function) {
    stage_ = Stage::Printing;
    Request request = request_;
    request.job = Job::Print;
    request.capture = Capture::Nothing;
    request.scope = Scope::Preview;
    request.function = function;
    printing_ = std::make_unique<Recording>(request);
    const auto follow = [this] {
        if (stage_ != Stage::Printing || printing_->isRunning())
            return;
        const Trace& printed = printing_->trace();
        printed.output() ? shrink(*printed.output()) : fail(describe(printed, printed.failure().value()));
    };
    connect(printing_.get(), &Recording::updated, this, follow);
    follow();
}

void Reduction::shrink(const std::string& module) {
    stage_ = Stage::Shrinking;
    if (const auto problem = saveFile(folder_.filePath("whole.ll"), QByteArray::fromStdString(module)))
        return fail(problem->toStdString());
    QStringList arguments =
        opened_.isMir ? strategyForMir(opened_) : strategyFor(effort_, !request_.input.arguments.empty());
    arguments << "--test=" + lanescope_;
    if (!opened_.isMir) // on which llvm-reduce crashes with more than one thread
        arguments << "-j=" + QString::number(QThread::idealThreadCount());
    for (const QString& word : QStringList{"check", "--timeout=20", "--expect=" + toQt(key_)} +
                                   optionsOf(request_.options) + optionsOf(request_.input))
        arguments << "--test-arg=" + word;
    folder_.host(reducer_);
    reducer_.setProcessChannelMode(QProcess::MergedChannels);
    watching_.start(progressMilliseconds);
    reducer_.start(toQt(opened_.toolsFolder) + "/llvm-reduce",
                   arguments << "whole.ll" << "-o" << "reduced.ll");
}

void Reduction::confirm() {
    watching_.stop();
    QFile reduced(folder_.filePath("reduced.ll"));
    if (!reduced.open(QIODevice::ReadOnly))
        return fail("llvm-reduce failed: " +
                    QString(reducer_.readAll()).trimmed().section('\n', -3).toStdString());
    request_ = {.source = {"the reduced file", withoutPreamble(reduced.readAll())},
                .options = request_.options,
                .input = request_.input};
    check(Stage::Confirming);
}

void Reduction::fail(std::string message, bool isBadInput) {
    finish(std::unexpected(ReductionError{std::move(message), isBadInput}));
}

void Reduction::finish(std::expected<Reduced, ReductionError> result) {
    watching_.stop();
    stage_ = Stage::Done;
    result_ = std::move(result);
    Q_EMIT finished();
}

} // namespace lanescope
