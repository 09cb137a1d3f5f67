#include "app/commands/commands.h"
#include "app/commands/json_output.h"
#include "app/commands/recorded_run.h"
#include "core/client/explain/reasons.h"
#include "core/model/step_selector.h"
#include "core/model/wording.h"

#include <QJsonArray>

#include <iostream>

namespace lanescope {
namespace {

std::string whyNoUniformity(const Snapshot& snapshot) {
    if (!snapshot.invalid.empty())
        return "The IR is invalid.";
    return snapshot.caveat.empty() ? "The code is not in SSA form." : snapshot.caveat;
}

struct Answer {
    std::string name;
    std::vector<Link> chain;
    std::vector<Link> effects;
    std::vector<Reason> reasons;
};

/// An argument that is uniform is in the text and nowhere else.
bool isArgument(const Snapshot& snapshot, std::string_view name) {
    return snapshot.level == Level::Ir && !snapshot.header.empty() &&
           std::ranges::count(localNamesIn(snapshot.lines[snapshot.header.back()], false).used,
                              name.substr(name.starts_with('%'))) > 0;
}

QJsonArray toJson(const std::vector<Link>& links, const Divergence& divergence, const Snapshot& snapshot) {
    QJsonArray array;
    for (const Link& link : links)
        array.append(QJsonObject{{"cause", toQt(nameOf(link.cause))},
                                 {"text", toQt(divergence.textOf(link.subject))},
                                 {"block", link.subject.block == none
                                               ? QJsonValue()
                                               : toQt(snapshot.blocks[link.subject.block].name)},
                                 {"why", toQt(divergence.describe(link))}});
    return array;
}

QJsonObject toJson(const Answer& answer, const Divergence& divergence, const Snapshot& snapshot,
                   bool hasEffects) {
    QJsonArray reasons;
    for (const Reason& reason : answer.reasons)
        reasons.append(
            QJsonObject{{"title", toQt(titleOf(reason.topic))},
                        {"text", toQt(joined({reason.plainText(snapshot), joined(reason.code, "\n")},
                                             reason.code.empty() ? "" : "\n"))}});
    QJsonObject object{{"divergent", !answer.chain.empty()},
                       {"chain", toJson(answer.chain, divergence, snapshot)},
                       {"highlights", reasons}};
    if (hasEffects)
        object["effects"] = toJson(answer.effects, divergence, snapshot);
    return object;
}

void print(const std::vector<Link>& links, const Divergence& divergence, const Snapshot& snapshot) {
    for (const Link& link : links)
        std::cout << "  "
                  << (link.subject.block == none ? "" : snapshot.blocks[link.subject.block].name + ": ")
                  << divergence.textOf(link.subject) << "\n      " << divergence.describe(link) << '\n';
}

void print(const Answer& answer, const Divergence& divergence, const Snapshot& snapshot, bool hasEffects) {
    std::cout << "LLVM calls " << answer.name << (answer.chain.empty() ? " uniform.\n" : " divergent:\n");
    print(answer.chain, divergence, snapshot);
    if (hasEffects)
        std::cout << "\nIt makes " << counted(std::ssize(answer.effects), "instruction") << " divergent"
                  << (answer.effects.empty() ? ".\n" : ":\n");
    print(answer.effects, divergence, snapshot);
    for (const Reason& reason : answer.reasons) {
        std::cout << '\n' << titleOf(reason.topic) << ": " << reason.plainText(snapshot) << '\n';
        for (const std::string& line : reason.code)
            std::cout << "  " << line << '\n';
    }
}

} // namespace

ExitCode runExplain(const Invocation& invocation) {
    if (invocation.value.empty())
        return reportError("explain needs a value or a block: --value NAME");
    const std::string wanted = invocation.step.empty() ? std::string(inputStepName) : invocation.step;
    // At a later step, what a block was made for and what it becomes are in other steps.
    const auto recording =
        record(invocation, wanted == inputStepName ? Capture::Selected : Capture::Everything, {wanted},
               /*oneFunction=*/true);
    const Trace& trace = recording->trace();
    const FunctionTrace* function = trace.opened() ? &trace.function(trace.opened()->chosen) : nullptr;
    const int step = function ? trace.findStep(*function, wanted) : none;
    if (step == none || !function->snapshotAfter(step)) {
        if (invocation.json)
            printJson({}, trace);
        return conclude(*recording);
    }
    const Snapshot snapshot = function->snapshotAfter(step).unpack();
    if (!snapshot.hasUniformity)
        return reportError("there is no uniformity at " + wanted + " to explain. " +
                               whyNoUniformity(snapshot),
                           ExitCode::Undecided);
    const Values values(snapshot);
    const Divergence divergence(values);
    const auto subject = divergence.find(invocation.value);
    if (!subject && !isArgument(snapshot, invocation.value))
        return reportError(function->info().name + " has no value or block '" + invocation.value + "' at " +
                           wanted);

    Answer answer{invocation.value};
    if (subject)
        answer = {divergence.nameOf(*subject), divergence.chainOf(*subject),
                  invocation.listsEffects ? divergence.effectsOf(*subject) : std::vector<Link>()};
    if (subject && subject->block != none && !answer.name.starts_with('%'))
        answer.reasons = reasonsFor(values, divergence, subject->block, {&trace, function});
    if (invocation.json)
        printJson(toJson(answer, divergence, snapshot, invocation.listsEffects), trace);
    else
        print(answer, divergence, snapshot, invocation.listsEffects);
    return conclude(*recording);
}

} // namespace lanescope
