#include "core/client/reduce/fault_cause.h"

#include "core/client/session/qt_text.h"

#include <QRegularExpression>

namespace lanescope {
namespace {

/// Without the names and numbers of one kernel.
QString gistOf(const symptom::LlvmMessage& message) {
    static const QRegularExpression particular(R"(^.*?, for \w+:?|[%@$][\w.]+|\b\w*\d\w*|[^\w ])");
    return toQt(message.text).section('\n', 0, 0).replace(particular, " ").simplified().section(' ', 0, 5);
}

bool isOfControlFlow(const Finding& finding) {
    return finding.kind == Finding::Kind::UnsoundUniformity || finding.kind == Finding::Kind::LaneSet ||
           (finding.level == Level::Ir && (!finding.phi.empty() || !finding.cause));
}

} // namespace

bool FaultCause::explains(const FaultCause& other) const {
    return culprit == other.culprit && operations.empty() == other.operations.empty() &&
           std::ranges::all_of(operations,
                               [&](const QString& each) { return other.operations.contains(each); });
}

FaultCause causeOf(const Finding& finding, const std::vector<std::string>& operations) {
    // The analysis is asked after every pass, and is wrong wherever the code first has the shape that it
    // trips over.
    if (const auto* claim = std::get_if<symptom::FalseClaim>(&finding.symptom);
        claim && claim->claim == Claim::Analysis)
        return {"uniformity"};
    const QString pass = toQt(finding.pass);
    if (const auto* message = std::get_if<symptom::LlvmMessage>(&finding.symptom))
        return {(pass + " fails " + gistOf(*message)).trimmed()};
    if (finding.kind == Finding::Kind::LaneSet)
        return {pass + " lanes"};
    if (finding.isOnlyPoison)
        return {pass + " poison"};
    return {pass, isOfControlFlow(finding) ? QStringList() : toQt(operations)};
}

QString hintOf(const Finding& finding) {
    return causeOf(finding, {}).culprit + ' ' +
           (finding.level != Level::Ir && finding.cause ? toQt(finding.location.instruction) : "");
}

QString causeLineOf(const FaultCause& cause) {
    return "Cause: " + cause.culprit + (cause.operations.empty() ? "" : "; " + cause.operations.join(' '));
}

std::optional<FaultCause> readCause(const QByteArray& test) {
    static const QRegularExpression line(R"(^[;#] Cause: ([^;\r\n]+);?([^\r\n]*))",
                                         QRegularExpression::MultilineOption);
    const QRegularExpressionMatch match = line.match(test);
    return match.hasMatch() ? std::optional(FaultCause{match.captured(1),
                                                       match.captured(2).split(' ', Qt::SkipEmptyParts)})
                            : std::nullopt;
}

} // namespace lanescope
