#include "views/inspector/finding_text.h"

#include "core/client/explain/finding_marks.h"
#include "core/model/finding_wording.h"
#include "views/controls/rich_text.h"
#include "views/inspector/inspector_text.h"

namespace lanescope {

QString describeFinding(const Finding& finding, const Shown& shown, const Theme& theme) {
    const Sides<Snapshot>& snapshots = shown.comparison->snapshots;
    const Sides<FindingMarks> marks = marksOf(finding, snapshots);
    QString rows;
    const auto add = [&](const char* title, const QString& body) {
        if (!body.isEmpty())
            rows +=
                QString("<tr><td class=muted><nobr>%1&nbsp;</nobr></td><td>%2</td></tr>").arg(title, body);
    };
    const auto block = [&](Side side, int index) {
        return linkTo(side, {index, none}, escaped(snapshots[side].blocks[index].name));
    };
    const auto instruction = [&](Side side, const CodeLocation& location) {
        const InstructionRef at = marks[side].instruction;
        return at.block == none ? ""
                                : linkTo(side, at, "<code>" + escaped(location.instruction) + "</code>") +
                                      " in " + block(side, at.block);
    };
    const auto value = [](const std::string& text) {
        return text.empty() ? "" : "<b>" + escaped(text) + "</b>";
    };
    const RootCause cause =
        finding.cause.value_or(RootCause{.actual = finding.actual, .expected = finding.expected});
    add("Before", instruction(Side::Before, cause.counterpart.value_or(CodeLocation())));
    add("Now", instruction(Side::After, finding.location));
    if (marks.after.from != none)
        add("Edge", block(Side::After, marks.after.from) + " → " + block(Side::After, marks.after.to));
    add("Expected", value(cause.expected));
    add("Actual", value(cause.actual));
    return QString("<p><b style='color: %1'>Finding: %2</b><br>%3</p><table cellspacing=0 cellpadding=1 "
                   "style='margin-bottom: 12px'>%4</table>")
        .arg(theme.removed.name(), escaped(nameOf(finding.kind)), sentence(describe(finding)), rows);
}

} // namespace lanescope
