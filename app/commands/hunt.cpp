#include "app/commands/commands.h"
#include "app/commands/json_output.h"
#include "app/commands/progress_line.h"
#include "app/commands/reduce.h"
#include "app/commands/verdict_output.h"
#include "core/client/hunt/fault_folder.h"
#include "core/client/hunt/quarry.h"
#include "core/client/session/files.h"
#include "core/client/session/qt_text.h"
#include "core/client/session/source_file.h"
#include "core/model/command_words.h"
#include "core/model/failure_wording.h"
#include "core/model/harm.h"
#include "core/model/wording.h"

#include <QDeadlineTimer>
#include <QJsonArray>

#include <iostream>
#include <map>

namespace lanescope {
namespace {

class Hunt {
public:
    Hunt(const Invocation& invocation, Quarry quarry)
        : invocation_(invocation), quarry_(std::move(quarry)), folder_(invocation.output),
          nextSeed_(invocation.input.seed),
          deadline_(invocation.huntingTime ? QDeadlineTimer(*invocation.huntingTime)
                                           : QDeadlineTimer::Forever) {}

    ExitCode run() {
        checkAll([this] { return nextBatch(); }, invocation_.limit,
                 [this](const FileCheck& check) { take(check); });
        progress_.clear();
        return errorText_.empty() ? conclude() : reportError(errorText_);
    }

private:
    std::optional<Request> nextBatch() {
        const std::uint64_t end =
            std::min<std::uint64_t>(UINT32_MAX, std::uint64_t{invocation_.input.seed} + invocation_.count);
        while (nextSeed_ < end && errorText_.empty() && !deadline_.hasExpired()) {
            const std::uint32_t first = nextSeed_;
            nextSeed_ = static_cast<std::uint32_t>(std::min(end, quarry_.endOfModule(first)));
            if (quarry_.batchOf(first) % invocation_.shards == invocation_.shard) {
                firstSeeds_.push_back(first);
                Request request = quarry_.requestFor(first, nextSeed_ - first);
                request.isBatch = quarry_.originals.empty();
                gathersSteps_ = request.gathersSteps();
                return request;
            }
        }
        return std::nullopt;
    }

    void take(const FileCheck& check) {
        const std::uint32_t firstSeed = firstSeeds_.front();
        firstSeeds_.pop_front();
        if (!check.inputError().empty())
            errorText_ = check.inputError();
        for (const auto& [function, verdict, trace] : check.results()) {
            if (quarry_.originals.empty() && !function.isKernel) // its kernel stands for it
                continue;
            ++checked_;
            undecided_ += verdict.kind() == Verdict::Kind::Inconclusive;
            for (const Finding& finding : verdict.findings) {
                trackDown(finding, function.name, quarry_.seedOf(function.name, firstSeed));
                if (isHarmful(finding)) // later passes work on wrong code
                    break;
            }
        }
        progress_.show("Checked " + counted(checked_, "kernel") + "; " + counted(newFaults(), "new fault"));
    }

    bool isRightInBaseline(Request request) const {
        if (!invocation_.spec)
            return true;
        const Options& baseline = invocation_.spec->options.before;
        request.options.llvm = baseline.llvm;
        request.options.llvmSource = baseline.llvmSource;
        request.options.patch = baseline.patch;
        request.options.isUnpatched = baseline.isUnpatched;
        FileCheck check(request, invocation_.limit);
        check.wait();
        return !check.results().empty() && check.results().front().verdict.kind() == Verdict::Kind::Clean;
    }

    /// A common fault would take all the time, so ever fewer of the findings that look alike are reduced.
    bool isWorthReducing(const Finding& finding) {
        Likeness& alike = likenesses_[hintOf(finding)];
        return ++alike.sinceReduction > alike.repeats * alike.repeats && !deadline_.hasExpired();
    }

    void trackDown(const Finding& finding, const std::string& function, std::uint32_t seed) {
        Request request = quarry_.requestFor(seed, 1);
        request.function = function;
        FaultCause cause = causeOf(finding, {"unreduced"});
        // A kernel that an interrupted hunt left whole does not stand for all faults of its pass.
        if (KeptFault* known = folder_.find(cause);
            known && (invocation_.keepsWhole || cause.operations.empty()))
            return void(++known->kernels);
        if (!isRightInBaseline(request))
            return void(++inBaselineToo_);
        if (!invocation_.keepsWhole && !isWorthReducing(finding))
            return void(++unreduced_);
        // It is saved whole first, as the hunt may be interrupted.
        const QString whole = folder_.freePath(toQt(keyOf(finding)));
        if (!save(whole, wholeTestOf(request, finding, cause)))
            return;
        if (invocation_.keepsWhole)
            return keep({whole, cause, finding, seed, 1});
        const auto reduced = reduceWithProgress(request, invocation_.limit, keyOf(finding));
        Likeness& alike = likenesses_[hintOf(finding)];
        alike.sinceReduction = 0;
        if (!reduced)
            return keep({whole, cause, finding, seed, 1});
        cause = causeOf(reduced->finding, reduced->operations);
        const QString path = folder_.freePath(cause.culprit + ' ' + cause.operations.join(' '));
        if (KeptFault* known = folder_.find(cause)) {
            ++known->kernels;
            ++alike.repeats;
        } else if (!isRightInBaseline(reduced->request)) { // it has slipped into an old fault
            return keep({whole, causeOf(finding, {"unreduced"}), finding, seed, 1});
        } else if (save(path, reduced->test)) {
            keep({path, cause, reduced->finding, seed, 1});
        }
        if (errorText_.empty())
            QFile::remove(whole);
    }

    static QByteArray wholeTestOf(const Request& request, const Finding& finding, const FaultCause& cause) {
        return QByteArray::fromStdString("; " + keyOf(finding) + " in " + request.function +
                                         ", found by: lanescope check " +
                                         shellCommand(optionWords(request.options)) + " FILE\n; " +
                                         causeLineOf(cause).toStdString() + "\n\n" + request.source.bytes);
    }

    bool save(const QString& path, const QByteArray& text) {
        errorText_ = errorText_.empty() ? saveFile(path, text).value_or("").toStdString() : errorText_;
        return errorText_.empty();
    }

    void keep(KeptFault fault) {
        progress_.clear();
        if (!invocation_.json)
            printVerdict(std::cout, fault.path.toStdString() + " (seed " + std::to_string(fault.seed) + ')',
                         {.findings = {fault.finding.value()}});
        std::cout.flush();
        folder_.add(std::move(fault));
    }

    int newFaults() const {
        return static_cast<int>(std::ranges::count_if(
            folder_.faults(), [](const KeptFault& each) { return each.finding.has_value(); }));
    }

    ExitCode conclude() const {
        QJsonArray faults;
        int known = 0;
        for (const KeptFault& each : folder_.faults()) {
            known += !each.finding && each.kernels > 0;
            if (each.finding)
                faults.append(QJsonObject{{"file", each.path},
                                          {"kernels", each.kernels},
                                          {"seed", static_cast<qint64>(each.seed)},
                                          {"cause", causeLineOf(each.cause).section(": ", 1)},
                                          {"finding", toJson(*each.finding)}});
        }
        const auto remark = [](int count, const char* what, const char* how) {
            return count == 0 ? "" : "; " + counted(count, what) + how;
        };
        if (gathersSteps_)
            std::cerr << "lanescope: note: steps were judged together, so a fault that a later pass undoes "
                         "may have been missed; --every-step judges each\n";
        if (invocation_.json)
            printJson({{"checked", checked_},
                       {"inconclusive", undecided_},
                       {"faults", faults},
                       {"known_faults", known},
                       {"unreduced_findings", unreduced_},
                       {"findings_in_baseline", inBaselineToo_},
                       {"next_seed", static_cast<qint64>(nextSeed_)}});
        else
            std::cout << counted(checked_, "kernel") << " checked, " << undecided_ << " inconclusive; "
                      << counted(faults.size(), "new fault") << remark(known, "fault", " that the folder had")
                      << remark(unreduced_, "finding", " left unreduced")
                      << remark(inBaselineToo_, "finding", " where the baseline is not clean either")
                      << ". The next seed is " << nextSeed_ << ".\n";
        if (!faults.empty())
            return ExitCode::Found;
        return undecided_ == checked_ || (unreduced_ > 0 && known == 0) ? ExitCode::Undecided
                                                                        : ExitCode::Done;
    }

    struct Likeness {
        int sinceReduction = 0;
        int repeats = 0; ///< Reductions that ended at a known cause.
    };

    const Invocation& invocation_;
    Quarry quarry_;
    FaultFolder folder_;
    std::uint32_t nextSeed_;
    QDeadlineTimer deadline_;
    std::deque<std::uint32_t> firstSeeds_; ///< Of the batches that are being checked.
    std::map<QString, Likeness> likenesses_;
    ProgressLine progress_;
    std::string errorText_;
    bool gathersSteps_ = false;
    int checked_ = 0;
    int undecided_ = 0;
    int unreduced_ = 0;
    int inBaselineToo_ = 0;
};

/// Gives what went wrong, if anything did.
std::string addOriginal(const QString& path, const Invocation& invocation, Quarry& quarry) {
    auto source = readSource(path);
    if (const auto* failure = std::get_if<Failure>(&source))
        return failure->message;
    Recording printing({.source = std::get<Source>(std::move(source)),
                        .options = invocation.options,
                        .capture = Capture::Nothing,
                        .job = Job::Print},
                       invocation.limit);
    printing.wait();
    const Trace& trace = printing.trace();
    if (trace.failure())
        return describe(trace, *trace.failure());
    if (!trace.output() || trace.opened().value().isMir || trace.opened()->origin != Opened::Origin::Linked)
        return "only IR and sources can be mutated, and " + path.toStdString() + " is neither";
    quarry.originals.push_back({path.toStdString(), *trace.output()});
    return {};
}

} // namespace

ExitCode runHunt(const Invocation& invocation) {
    if (invocation.output.isEmpty())
        return reportError("hunt needs a folder for what it finds: -o DIR");
    Quarry quarry{invocation.spec ? invocation.spec->options.after : invocation.options,
                  invocation.hasSelector};
    quarry.isPortable = !invocation.options.llvm.empty() ||
                        (invocation.spec && !invocation.spec->options.before.llvm.empty());
    for (const QString& path : invocation.paths)
        for (const QString& file : filesUnder(path))
            if (const std::string problem = addOriginal(file, invocation, quarry); !problem.empty())
                return reportError(problem);
    if (!invocation.paths.empty() && quarry.originals.empty())
        return reportError("there is no kernel in " + invocation.path.toStdString());
    if (!QDir().mkpath(invocation.output))
        return reportError("cannot make the folder " + invocation.output.toStdString());
    return Hunt(invocation, std::move(quarry)).run();
}

} // namespace lanescope
