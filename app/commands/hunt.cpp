#include "app/commands/commands.h"
#include "app/commands/json_output.h"
#include "app/commands/progress_line.h"
#include "app/commands/reduce.h"
#include "app/commands/verdict_output.h"
#include "core/client/generator/kernel_generator.h"
#include "core/client/session/file_check.h"
#include "core/model/wording.h"

#include <QDir>
#include <QJsonArray>
#include <QRegularExpression>

#include <iostream>
#include <map>

namespace lanescope {
namespace {

/// Enough that starting an engine hardly counts.
constexpr int kernelsInBatch = 250;

struct Fault {
    std::uint32_t seed; ///< Of the shortest kernel that shows it.
    Finding finding;
    int count = 0;
};

std::string moduleOf(std::uint32_t firstSeed, int count) {
    std::string text = kernelPreamble;
    for (std::uint32_t seed = firstSeed; count-- > 0; ++seed)
        text += '\n' + generateSmallKernel("seed" + std::to_string(seed), seed);
    return text;
}

/// A name that no file in the folder has, as an earlier hunt's are not to be lost.
QString freePath(const QDir& folder, const Finding& finding) {
    const QString stem = toQt(keyOf(finding)).replace(QRegularExpression("[^\\w-]"), "-");
    QString name = stem + ".ll";
    for (int number = 2; folder.exists(name); ++number)
        name = stem + '-' + QString::number(number) + ".ll";
    return folder.filePath(name);
}

struct HuntResults {
    std::map<std::string, Fault> faults;
    int checked = 0;
    int undecided = 0;
    std::string inputError;

    void add(const CheckedFunction& result, ProgressLine& progress) {
        ++checked;
        undecided += result.verdict.kind() == Verdict::Kind::Inconclusive;
        for (const Finding& finding : result.verdict.findings) {
            const auto seed = static_cast<std::uint32_t>(std::stoul(result.function.name.substr(4)));
            const auto [known, isNew] = faults.try_emplace(keyOf(finding), Fault{seed, finding});
            Fault& fault = known->second;
            if (moduleOf(seed, 1).size() < moduleOf(fault.seed, 1).size())
                fault = {seed, finding, fault.count};
            ++fault.count;
            if (isNew) {
                progress.clear();
                std::cerr << "Found " << known->first << " in kernel " << seed << '\n';
            }
        }
    }
};

HuntResults search(const Invocation& invocation) {
    HuntResults results;
    ProgressLine progress;
    int started = 0;
    const auto next = [&]() -> std::optional<Request> {
        const int count = std::min(kernelsInBatch, invocation.count - started);
        if (count == 0 || !results.inputError.empty())
            return std::nullopt;
        const std::uint32_t seed = invocation.input.seed + std::exchange(started, started + count);
        return Request{.source = {"generated kernels", moduleOf(seed, count)}, .options = invocation.options};
    };
    checkAll(next, invocation.limit, [&](const FileCheck& check) {
        if (!check.inputError().empty())
            results.inputError = check.inputError();
        for (const CheckedFunction& result : check.results())
            results.add(result, progress);
        progress.show("Checked " + std::to_string(results.checked) + " of " +
                      counted(invocation.count, "kernel") + "; " +
                      counted(std::ssize(results.faults), "distinct fault"));
    });
    return results;
}

} // namespace

ExitCode runHunt(const Invocation& invocation) {
    if (invocation.output.isEmpty())
        return reportError("hunt needs a folder for what it finds: -o DIR");
    if (!QDir().mkpath(invocation.output))
        return reportError("cannot make the folder " + invocation.output.toStdString());
    HuntResults results = search(invocation);
    if (!results.inputError.empty())
        return reportError(results.inputError);

    // All are saved whole before any is reduced, which takes longer and may be interrupted.
    std::map<std::string, QString> paths;
    for (const auto& [key, fault] : results.faults) {
        paths[key] = freePath(invocation.output, fault.finding);
        if (!saveOrReport(paths[key], QByteArray::fromStdString(moduleOf(fault.seed, 1))))
            return ExitCode::BadInput;
    }
    QJsonArray faults;
    for (auto& [key, fault] : results.faults) {
        const QString& path = paths[key];
        if (!invocation.keepsWhole) {
            const auto reduced = reduceWithProgress(
                {.source = {path.toStdString(), moduleOf(fault.seed, 1)}, .options = invocation.options},
                invocation.limit, key, Reduction::Effort::Quick);
            if (!reduced)
                reportError(reduced.error().message);
            else if (saveOrReport(path, reduced->test))
                fault.finding = reduced->finding;
        }
        faults.append(QJsonObject{{"file", path},
                                  {"kernels", fault.count},
                                  {"seed", static_cast<qint64>(fault.seed)},
                                  {"finding", toJson(fault.finding)}});
        if (!invocation.json)
            printVerdict(std::cout, path.toStdString() + " (" + counted(fault.count, "kernel") + ')',
                         {.findings = {fault.finding}});
        std::cout.flush();
    }
    if (invocation.json)
        printJson({{"checked", results.checked}, {"inconclusive", results.undecided}, {"faults", faults}});
    else
        std::cout << counted(results.checked, "kernel") << " checked, " << results.undecided
                  << " inconclusive; " << counted(faults.size(), "distinct fault") << '\n';
    if (!faults.empty())
        return ExitCode::Found;
    return results.undecided == results.checked ? ExitCode::Undecided : ExitCode::Done;
}

} // namespace lanescope
