#include "app/commands/commands.h"
#include "app/commands/json_output.h"
#include "app/commands/progress_line.h"
#include "app/commands/verdict_output.h"
#include "core/client/session/file_check.h"
#include "core/client/session/files.h"
#include "core/client/session/source_file.h"
#include "core/model/wording.h"

#include <QJsonArray>

#include <format>
#include <iostream>

namespace lanescope {
namespace {

class Results {
public:
    explicit Results(const Invocation& invocation) : invocation_(invocation) {}

    void refuse(const std::string& file, const std::string& message, bool isInterrupted = false) {
        reportFileError(file, message, errors_);
        interrupted_ += isInterrupted;
    }

    /// How the file was read may say what the verdicts leave out.
    void addNotes(const std::string& file, const Opened& opened) {
        lacksCode_ |= opened.lacksDeviceCode;
        for (const std::string& note :
             opened.sourceKind == Source::Kind::Llvm ? std::vector<std::string>() : opened.notes)
            if (invocation_.json)
                notes_.append(QJsonObject{{"file", toQt(file)}, {"message", toQt(note)}});
            else
                reportError(std::format("{}: note: {}", file, note));
    }

    void add(const std::string& file, const CheckedFunction& checked) {
        const Verdict& verdict = checked.verdict;
        ++counts_[static_cast<int>(verdict.kind())];
        sawExpected_ |= std::ranges::any_of(
            verdict.findings, [&](const Finding& each) { return matchesKey(each, invocation_.expected); });
        if (!invocation_.json)
            return printVerdict(std::cout, file + ", " + checked.function.demangled, verdict);
        QJsonObject result = toJson(verdict);
        result["file"] = toQt(file);
        result["function"] = toQt(checked.function.name);
        results_.append(result);
    }

    ExitCode conclude() const {
        const auto [clean, found, undecided] = counts_;
        if (invocation_.json)
            printJson({{"results", results_}, {"errors", errors_}, {"notes", notes_}});
        else if (clean + found + undecided + errors_.size() > 1)
            std::cout << '\n'
                      << counted(clean + found + undecided, "function") << ": " << clean << " clean, "
                      << found << " with findings, " << undecided << " inconclusive"
                      << (errors_.empty() ? "" : "; " + counted(errors_.size(), "file") + " refused") << '\n';
        if (!std::cout.flush())
            return reportError("cannot write to standard output");
        if (!invocation_.expected.empty())
            return sawExpected_ ? ExitCode::Done : ExitCode::Found;
        if (found > 0)
            return ExitCode::Found;
        if (errors_.size() > interrupted_)
            return ExitCode::BadInput;
        return undecided + interrupted_ > 0 || lacksCode_ ? ExitCode::Undecided : ExitCode::Done;
    }

private:
    const Invocation& invocation_;
    QJsonArray results_;
    QJsonArray errors_;
    QJsonArray notes_;
    bool lacksCode_ = false;
    std::array<int, 3> counts_{};
    int interrupted_ = 0;
    bool sawExpected_ = false;
};

} // namespace

ExitCode runCheck(const Invocation& invocation) {
    QList<OpenedInput> files;
    for (qsizetype index = 0; index < invocation.paths.size(); ++index) {
        const QStringList found = filesUnder(invocation.paths[index]);
        if (found.isEmpty())
            return reportError("there is no kernel in " + invocation.paths[index].toStdString());
        for (const QString& file : found)
            files.emplace_back(invocation.inputAt(index)).kernel = file;
    }
    std::deque<QString> workspaces; // of the checks that are running, which end in order
    Results report(invocation);
    ProgressLine progress;
    qsizetype started = 0;
    qsizetype done = 0;
    const auto next = [&]() -> std::optional<Request> {
        while (started < files.size()) {
            const OpenedInput& file = files[started++];
            auto source = readSource(file.kernel);
            if (auto* read = std::get_if<Source>(&source)) {
                workspaces.push_back(file.workspace);
                return Request{.source = std::move(*read),
                               .options = file.options,
                               .function = file.function,
                               .input = file.input};
            }
            progress.clear();
            report.refuse(file.kernel.toStdString(), std::get<Failure>(source).message);
            ++done;
        }
        return std::nullopt;
    };
    checkAll(next, invocation.limit, [&](const FileCheck& check) {
        progress.clear();
        const std::string file =
            workspaces.front().isEmpty() ? check.request().source.path : workspaces.front().toStdString();
        workspaces.pop_front();
        if (!check.inputError().empty())
            report.refuse(file, check.inputError(), !check.interruption().empty());
        else if (check.trace().opened())
            report.addNotes(file, *check.trace().opened());
        for (const CheckedFunction& checked : check.results())
            report.add(file, checked);
        if (const auto& opened = check.trace().opened();
            files.size() == 1 && !invocation.json && opened && !opened->runLines.empty() &&
            invocation.options.runLine == 0 && invocation.options.passes.empty())
            std::cout << "That was llc's pipeline. --run 1 checks the file's first RUN line.\n";
        std::cout.flush();
        if (++done < files.size())
            progress.show("Checked " + std::to_string(done) + " of " + counted(files.size(), "file"));
    });
    return report.conclude();
}

} // namespace lanescope
