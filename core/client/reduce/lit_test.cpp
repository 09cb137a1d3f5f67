#include "core/client/reduce/lit_test.h"

#include "core/client/reduce/fault_cause.h"
#include "core/client/session/llvm_command.h"
#include "core/client/session/qt_text.h"
#include "core/model/command_words.h"
#include "core/model/finding_wording.h"
#include "core/model/wave_wording.h"

#include <QRegularExpression>

namespace lanescope {
namespace {

QString withoutPreamble(const std::string& module) {
    // Intrinsics need no declaration, and theirs have attributes that older versions cannot read.
    const QString code = toQt(module).remove(QRegularExpression(R"(\ndeclare [^@\n]*@llvm\..*)"));
    QStringList lines = code.split('\n');
    lines.removeIf([&](const QString& line) {
        return line.startsWith("attributes #") &&
               code.count(QRegularExpression(line.section(' ', 1, 1) + "\\b")) == 1;
    });
    lines.removeIf([](const QString& line) {
        return line.startsWith("; ModuleID") || line.startsWith("source_filename") ||
               line.startsWith("target datalayout") || line.startsWith("; Function Attrs:") ||
               line.contains(QRegularExpression("^[;#] (RUN|WRONG|Cause)\\b"));
    });
    return lines.join('\n').replace(QRegularExpression("\n{3,}"), "\n\n").trimmed() + '\n';
}

QStringList checksFor(const std::string& output) {
    constexpr int mostLines = 200;
    static const QRegularExpression instruction(
        R"(^(\t[a-z]+_\w|\s+([%$]\S.* = |(store|br|ret|call|switch) |[A-Z]+_[A-Z]+\w* )))");
    QStringList checks;
    for (const QString& line : toQt(output).split('\n'))
        if (line.contains(instruction) && checks.size() < mostLines)
            checks << (line.contains("[[") || line.contains("{{") ? "WRONG{LITERAL}: " : "WRONG: ") +
                          line.section(';', 0, 0).simplified();
    return checks;
}

} // namespace

QByteArray litTestOf(const Shrunk& shrunk, const Options& options, const Opened& opened,
                     const std::string& stopOption, const std::string& output) {
    const Finding& finding = shrunk.finding;
    Options ofRun = options;
    if (!stopOption.empty())
        ofRun.llvmOptions.push_back(stopOption);
    // LLVM fails by itself on these, and llc does not run the optimizer.
    const bool needsChecks = finding.kind != Finding::Kind::Crash &&
                             finding.kind != Finding::Kind::InvalidIr && !options.middleEnd;
    const QStringList checks = needsChecks ? checksFor(output) : QStringList();
    std::vector<std::string> check = optionWords(options);
    check.insert(check.begin(), {"lanescope", "check"});

    QStringList lines{"RUN: " + litCommand(ofRun, opened) +
                          (checks.empty() ? "" : " | not FileCheck --check-prefix=WRONG %s"),
                      ""};
    lines << toQt(finding.pass + " [" + std::string(nameOf(finding.kind)) + "]: " + messageOf(finding))
                 .split('\n');
    if (finding.input)
        lines << "Input: " + toQt(optionsFor(*finding.input));
    lines << "Found with LLVM " + toQt(opened.llvmVersion + " by: " + shellCommand(check)) + " FILE"
          << causeLineOf(causeOf(finding, shrunk.operations));
    const auto commented = [&](const QStringList& texts) {
        QString text;
        for (const QString& each : texts)
            text += ((opened.isMir ? "# " : "; ") + each).trimmed() + '\n';
        return text;
    };
    return (commented(lines) + '\n' + withoutPreamble(shrunk.text) +
            (checks.empty() ? "" : '\n' + commented(checks)))
        .toUtf8();
}

} // namespace lanescope
