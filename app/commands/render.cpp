#include "app/commands/commands.h"
#include "app/commands/shared.h"
#include "views/export/export.h"

#include <QFileInfo>
#include <QMap>

namespace lanescope {
namespace {

const QMap<QString, Detail> details{{"", Detail::Names},
                                    {"names", Detail::Names},
                                    {"control-flow", Detail::ControlFlow},
                                    {"instructions", Detail::Instructions}};

std::optional<Picture> pictureOf(const Invocation& invocation, const Trace& trace) {
    if (!trace.opened())
        return std::nullopt;
    const FunctionTrace& function = trace.function(trace.opened()->chosen);
    if (function.stepCount() == 0)
        return std::nullopt;
    const int after =
        invocation.step.empty() ? trace.stepThatMatters(function) : trace.findStep(function, invocation.step);
    if (after == none)
        return std::nullopt;
    const int before = invocation.before.empty() ? function.stateBefore(after).step
                                                 : trace.findStep(function, invocation.before);
    if (before == none || !function.snapshotAfter(before) || !function.snapshotAfter(after))
        return std::nullopt;

    const bool isGeometry = invocation.output.endsWith(".json", Qt::CaseInsensitive);
    Picture picture{.comparison = std::make_shared<Comparison>(
                        Recipe{{function.snapshotAfter(before), function.snapshotAfter(after)},
                               details[invocation.detail],
                               {.onlyChanged = invocation.onlyChanged && !isGeometry}}),
                    .title = titleOf(trace, function),
                    .captions = {captionOf(trace, function, before), captionOf(trace, function, after)},
                    .hasBefore = before != after,
                    .look = {invocation.dark ? &Theme::dark() : &Theme::light()}};
    picture.look.highlights.set(Highlight::Region, invocation.regions);
    return picture;
}

} // namespace

bool needsFonts(const Invocation& invocation) {
    const ExportFormat* format = exportFormatOf(invocation.output);
    return format && format->needsFonts;
}

ExitCode runRender(const Invocation& invocation) {
    if (invocation.output.isEmpty())
        return complain("render needs a file to write: -o OUT.svg");
    if (!exportFormatOf(invocation.output))
        return complain(unknownFormatMessage(invocation.output).toStdString());
    if (!details.contains(invocation.detail))
        return complain("--detail is names, control-flow or instructions, not '" +
                        invocation.detail.toStdString() + "'");
    if (QFileInfo::exists(invocation.output) && QFileInfo(invocation.output) == QFileInfo(invocation.path))
        return complain("the output would replace the input, " + invocation.path.toStdString());

    std::vector<std::string> steps{invocation.step, invocation.before};
    std::erase(steps, "");
    const auto recording =
        record(invocation, invocation.step.empty() ? Capture::Everything : Capture::Selected, steps,
               /*oneFunction=*/true);
    QJsonObject report;
    if (const auto picture = pictureOf(invocation, recording->trace())) {
        if (const auto problem = exportPicture(*picture, invocation.output))
            return complain(problem->toStdString());
        report = {{"output", invocation.output},
                  {"before", toQt(picture->captions.before.step)},
                  {"after", toQt(picture->captions.after.step)}};
    }
    if (invocation.json)
        printJson(report, recording->trace());
    return conclude(*recording);
}

} // namespace lanescope
