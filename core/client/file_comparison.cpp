#include "core/client/file_comparison.h"

#include "core/client/source_file.h"
#include "core/model/code_text.h"
#include "core/model/step_selector.h"
#include "core/model/wording.h"

#include <QDir>
#include <QtConcurrentRun>

namespace lanescope {
namespace {

using Verdicts = std::map<std::string, Verdict>;
using Checks = std::map<std::string, CheckedFunction>;

std::vector<ComparedFunction> pairFunctions(Sides<const Trace*> traces, bool isOne) {
    std::vector<ComparedFunction> functions;
    std::unordered_map<std::string, std::size_t> positions;
    const bool arePartners =
        isOne || (traces.before->functions().size() == 1 && traces.after->functions().size() == 1);
    for (const Side side : {Side::After, Side::Before}) {
        const Trace& trace = *traces[side];
        const auto assembly = splitAssembly(trace.output() ? std::string_view(*trace.output()) : "");
        for (const FunctionTrace& function : trace.functions()) {
            if (isOne && &function != &trace.function(trace.opened()->chosen))
                continue;
            const std::string& name = function.info().name;
            const auto [position, isNew] = positions.try_emplace(arePartners ? "" : name, functions.size());
            if (isNew)
                functions.push_back({.demangled = function.info().demangled});
            const auto own = assembly.find(plainName(name));
            functions[position->second].names[side] = name;
            if (!trace.failure())
                functions[position->second].figures[side] =
                    Figures::of(function, own == assembly.end() ? "" : own->second);
        }
    }
    return functions;
}

/// The patched side's step at which a finding of either side shows.
int stepOf(const Finding& finding, Side side, const Trace& trace, const FunctionTrace& function,
           const TraceDiff& diff) {
    const int own = trace.findStep(function, finding.step);
    const int step = own == none ? function.stepCount() - 1 : own;
    if (side == Side::After)
        return step;
    const auto later = std::ranges::lower_bound(diff.baselineStep, step);
    return static_cast<int>(std::min(later, diff.baselineStep.end() - 1) - diff.baselineStep.begin());
}

void compareSteps(ComparedFunction& compared, const Sides<Checks>& checks, const Verdicts& contrasts) {
    Sides<const Trace*> traces;
    Sides<const FunctionTrace*> functions;
    for (const Side side : bothSides) {
        const auto checked = checks[side].find(compared.names[side]);
        if (checked == checks[side].end())
            return;
        compared.traces[side] = checked->second.trace;
        const Trace& trace = *(traces[side] = checked->second.trace.get());
        functions[side] = trace.findFunction(compared.names[side]);
        if (functions[side]->stepCount() == 0)
            return;
        // A crash in another function has cost this one its figures.
        if (compared.figures[side] == Figures() && trace.output())
            compared.figures[side] = Figures::of(
                *functions[side], splitAssembly(*trace.output())[plainName(compared.names[side])]);
    }
    compared.steps = std::make_shared<const TraceDiff>(traces, functions);
    compared.verdict = checks.after.at(compared.names.after).verdict;
    if (const auto contrast = contrasts.find(compared.names.before); contrast != contrasts.end()) {
        compared.doubt = contrast->second.doubt;
        for (const Finding& finding : contrast->second.findings)
            compared.findings.push_back({finding, Side::After, 0});
    }
    // Each side is held against its own input, so they part where only one of them strays from that.
    for (const Side side : {Side::After, Side::Before}) {
        const Verdict& own = checks[side].at(compared.names[side]).verdict;
        const Verdict& other = checks[opposite(side)].at(compared.names[opposite(side)]).verdict;
        if (compared.doubt.empty())
            compared.doubt = own.doubt;
        for (const Finding& finding : own.findings)
            if (std::ranges::none_of(other.findings, [&](const Finding& each) {
                    return each.kind == finding.kind && isSamePass(each.pass, finding.pass);
                }))
                compared.findings.push_back(
                    {finding, side, stepOf(finding, side, *traces[side], *functions[side], *compared.steps)});
        if (compared.doubt.empty() && !own.findings.empty() && compared.findings.empty() &&
            side == Side::Before)
            compared.doubt = "both sides have a finding at " + own.findings.front().pass;
    }
    std::ranges::sort(compared.findings, {},
                      [](const auto& each) { return std::tuple(each.step, each.side, each.finding.kind); });
}

std::string quoted(const std::vector<std::string>& words) {
    std::vector<std::string> safe;
    std::ranges::transform(words, std::back_inserter(safe), shellWord);
    return joined(safe, " ");
}

} // namespace

Sides<std::string> Rivalry::labels() const {
    Sides<std::string> labels;
    for (const Side side : bothSides) {
        Options own = options[side];
        const Options& other = options[opposite(side)];
        std::vector<std::string> parts;
        if (paths.before != paths.after)
            parts.push_back((QFileInfo(paths.before).fileName() == QFileInfo(paths.after).fileName()
                                 ? paths[side]
                                 : QFileInfo(paths[side]).fileName())
                                .toStdString());
        if (const std::string build = std::exchange(own.llvm, other.llvm);
            build != other.llvm || (paths.before == paths.after && options.before == options.after))
            parts.push_back(build.empty() ? "linked LLVM" : isNumber(build) ? "LLVM " + build : build);
        if (own != other) {
            own.llvm.clear();
            parts.push_back(optionWords(own).empty() ? "default options" : joined(optionWords(own), " "));
        }
        labels[side] = joined(parts);
    }
    return labels;
}

std::vector<Rivalry> Rivalry::perFile() const {
    std::vector<Rivalry> rivalries;
    QStringList files = filesUnder(paths.after);
    for (const QString& file : QFileInfo(paths.before).isDir() && paths.before != paths.after
                                   ? filesUnder(paths.before)
                                   : QStringList())
        if (const QString twin =
                QDir(paths.after)
                    .filePath(QDir(paths.before).relativeFilePath(QFileInfo(file).absoluteFilePath()));
            !QFileInfo::exists(twin))
            files << twin;
    for (const QString& file : files)
        rivalries.push_back(
            {{paths.before == paths.after ? file
              : file == paths.after
                  ? paths.before
                  : QDir(paths.before)
                        .filePath(QDir(paths.after).relativeFilePath(QFileInfo(file).absoluteFilePath())),
              file},
             options});
    return rivalries;
}

std::string Rivalry::command() const {
    std::vector<std::string> words{"lanescope", "compare", paths.before.toStdString()};
    if (paths.before != paths.after)
        words.push_back(paths.after.toStdString());
    if (paths.before != paths.after && options.before == options.after)
        std::ranges::copy(optionWords(options.after), std::back_inserter(words));
    else
        for (const Side side : bothSides) {
            const std::string name = side == Side::Before ? "--baseline" : "--patched";
            Options own = options[side];
            if (const std::string build = std::exchange(own.llvm, {}); !build.empty())
                words.insert(words.end(), {name, build});
            if (!optionWords(own).empty())
                words.push_back(name + "-options=" + quoted(optionWords(own)));
        }
    return quoted(words);
}

FileComparison::FileComparison(Rivalry rivalry, const std::string& function, const WaveInput& input,
                               Depth depth, TimeLimit limit, std::optional<Source> patched)
    : rivalry_(std::move(rivalry)), depth_(depth), limit_(limit) {
    for (const Side side : {Side::After, Side::Before}) {
        if (!patched || (side == Side::Before && rivalry_.paths.before != rivalry_.paths.after)) {
            auto read = readSource(rivalry_.paths[side]);
            if (const auto* failure = std::get_if<Failure>(&read)) {
                QMetaObject::invokeMethod(
                    this, [this, why = failure->message] { finish(why); }, Qt::QueuedConnection);
                return;
            }
            patched = std::get<Source>(std::move(read));
        }
        requests_[side] = {.source = *patched,
                           .options = rivalry_.options[side],
                           .function = function,
                           .scope = function.empty() ? Scope::Module : Scope::Function,
                           .capture = Capture::Nothing,
                           .job = Job::Measure,
                           .input = input};
    }
    for (const Side side : bothSides) {
        measures_[side] = std::make_unique<Recording>(requests_[side], limit_);
        connect(measures_[side].get(), &Recording::updated, this, &FileComparison::takeFigures,
                Qt::QueuedConnection);
    }
    QMetaObject::invokeMethod(this, &FileComparison::takeFigures, Qt::QueuedConnection);
}

void FileComparison::takeFigures() {
    if (!running_ || checks_.after || measures_.before->isRunning() || measures_.after->isRunning())
        return;
    bool isDecided = true;
    for (const Side side : bothSides) {
        const Trace& trace = measures_[side]->trace();
        if (const auto& failure = trace.failure(); failure && (failure->kind == Failure::Kind::BadInput ||
                                                               !trace.opened() || depth_ == Depth::Figures)) {
            isSettled_ = failure->kind == Failure::Kind::BadInput;
            return finish((side == Side::Before ? "baseline: " : "patched: ") + describe(trace, *failure));
        }
        isDecided &= trace.output().has_value();
        opened_[side] = *trace.opened();
        if (trace.compiled())
            requests_[side].source = {requests_[side].source.path, *trace.compiled(), Source::Kind::Compiled};
    }
    functions_ = pairFunctions({&measures_.before->trace(), &measures_.after->trace()},
                               !requests_.after.function.empty());
    isDecided &= std::ranges::all_of(
        functions_, [](const ComparedFunction& each) { return each.difference() == Difference::None; });
    isSettled_ = isDecided;
    if (depth_ == Depth::Figures || (depth_ == Depth::StepsIfDifferent && isDecided))
        return finish();
    fetchSteps();
}

void FileComparison::fetchSteps() {
    for (const Side side : bothSides) {
        checks_[side] = std::make_unique<FileCheck>(requests_[side], limit_, Capture::Everything);
        connect(checks_[side].get(), &FileCheck::finished, this, &FileComparison::takeSteps);
    }
    if (rivalry_.paths.before == rivalry_.paths.after)
        return;
    Request request = requests_.before;
    request.job = Job::Contrast;
    request.rival = requests_.after.source;
    contrast_ = std::make_unique<Recording>(request, limit_);
    connect(contrast_.get(), &Recording::updated, this, &FileComparison::takeSteps);
}

void FileComparison::takeSteps() {
    if (checks_.before->isRunning() || checks_.after->isRunning() || (contrast_ && contrast_->isRunning()))
        return;
    Sides<Checks> checks;
    for (const Side side : bothSides) {
        if (!checks_[side]->refusal().empty())
            return finish(checks_[side]->refusal());

        for (const CheckedFunction& checked : checks_[side]->results())
            checks[side][checked.function.name] = checked;
    }
    Verdicts contrasts;
    for (const ComparedFunction& compared : contrast_ ? functions_ : std::vector<ComparedFunction>()) {
        const FunctionTrace* function = contrast_->trace().findFunction(compared.names.before);
        contrasts[compared.names.before] = function && function->verdict()
                                               ? *function->verdict()
                                               : Verdict{.doubt = "waves could not be run on both inputs"};
    }
    connect(&analysis_, &QFutureWatcherBase::finished, this, [this] {
        functions_ = analysis_.future().takeResult();
        finish();
    });
    analysis_.setFuture(QtConcurrent::run([functions = functions_, checks, contrasts]() mutable {
        for (ComparedFunction& function : functions)
            compareSteps(function, checks, contrasts);
        return std::move(functions);
    }));
}

void FileComparison::finish(std::string refusal) {
    refusal_ = std::move(refusal);
    if (!refusal_.empty())
        functions_.clear();
    running_ = false;
    Q_EMIT finished();
}

} // namespace lanescope
