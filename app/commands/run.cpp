#include "app/commands/commands.h"
#include "app/commands/json_output.h"
#include "app/commands/recorded_run.h"
#include "app/commands/verdict_output.h"
#include "core/model/step_selector.h"
#include "core/model/wave_wording.h"
#include "core/model/wording.h"

#include <QJsonArray>

#include <iomanip>
#include <iostream>
#include <span>

namespace lanescope {
namespace {

constexpr std::size_t maxLinesListed = 64;
constexpr std::size_t wordsOnALine = 8;

std::string stripOf(LaneMask lanes, int size) {
    std::string strip;
    for (int lane = 0; lane < size; ++lane)
        strip += (lanes & laneBit(lane)) != 0 ? '#' : '.';
    return strip;
}

void printRest(std::size_t count, std::size_t listed, std::string_view noun) {
    if (count > listed)
        std::cout << "  … " << counted(static_cast<long long>(count - listed), "more " + std::string(noun))
                  << "; --json has them\n";
}

void printText(const WaveRun& run, const Snapshot& snapshot) {
    std::cout << "; " << optionsFor(run.input, run.size) << "\n; " << describeWave(run)
              << (run.usesExecMask ? ", with an exec mask" : ", by maximal convergence") << '\n';
    const std::vector<Visit> visits = run.blockVisits();
    for (const Visit& visit : std::span(visits).first(std::min(visits.size(), maxLinesListed)))
        std::cout << "  " << stripOf(visit.lanes, run.size) << "  " << snapshot.blocks[visit.block].name
                  << '\n';
    printRest(visits.size(), maxLinesListed, "block");
    for (const Buffer& buffer : run.buffers) {
        std::cout << buffer.name << (buffer.isCut ? " (also written out of this range):" : ":");
        for (std::size_t index = 0; index < std::min(buffer.words.size(), maxLinesListed * wordsOnALine);
             ++index)
            std::cout << (index % wordsOnALine == 0 ? "\n " : "") << std::setw(11)
                      << (buffer.words[index] ? std::to_string(*buffer.words[index]) : "poison");
        std::cout << '\n';
        printRest(buffer.words.size(), maxLinesListed * wordsOnALine, "word");
    }
    for (const Texel& texel : std::span(run.texels).first(std::min(run.texels.size(), maxLinesListed))) {
        std::cout << texel.image << '(' << dim3List(texel.position, 0) << "):";
        for (const auto& channel : texel.channels)
            std::cout << std::setw(11) << (channel ? std::to_string(*channel) : "poison");
        std::cout << '\n';
    }
    printRest(run.texels.size(), maxLinesListed, "texel");
    for (std::size_t lane = 0; lane < run.returned.size(); ++lane)
        if (!run.returned[lane].empty())
            std::cout << "lane " << lane << " returns " << run.returned[lane] << '\n';
    for (const LaneEvent& event : std::span(run.events).first(std::min(run.events.size(), maxLinesListed)))
        std::cout << "lane " << event.lane << (run.waves > 1 ? " of wave " + std::to_string(event.wave) : "")
                  << " calls " << event.text << '\n';
    printRest(run.events.size(), maxLinesListed, "call");
    if (const std::string untaken = describeUntaken(run, snapshot); !untaken.empty())
        std::cout << "no lane took " << untaken << '\n';
    if (!run.seededCalls.empty())
        std::cout << "note: the seed decided the results of " << joined(run.seededCalls)
                  << ", whose meaning is unknown\n";
    for (const Warning& warning : run.warnings)
        printWarning(std::cout, "", warning);
    std::cout << describeEnding(run) << "; lane utilisation " << qRound(100 * run.utilisation()) << "%\n";
}

QJsonArray toJson(std::span<const std::optional<std::uint32_t>> words) {
    QJsonArray array;
    for (const auto& word : words)
        array.append(word ? QJsonValue(static_cast<qint64>(*word)) : QJsonValue());
    return array;
}

QJsonObject toJson(const WaveRun& run, const Snapshot& snapshot) {
    QJsonObject buffers;
    for (const Buffer& buffer : run.buffers)
        buffers[toQt(buffer.name)] = toJson(buffer.words);
    QJsonArray texels;
    for (const Texel& texel : run.texels)
        texels.append(QJsonObject{{"image", toQt(texel.image)},
                                  {"position", lanescope::toJson(texel.position)},
                                  {"channels", toJson(std::span(texel.channels))}});
    const auto nameOfBlock = [&](int block) { return toQt(snapshot.blocks[block].name); };
    QJsonArray visits;
    for (const Visit& visit : run.blockVisits())
        visits.append(
            QJsonObject{{"block", nameOfBlock(visit.block)}, {"lanes", toQt(laneList(visit.lanes))}});
    QJsonArray untaken;
    for (const EdgeUse& edge : run.edges)
        if (edge.lanes == 0)
            untaken.append(QJsonArray{nameOfBlock(edge.from), nameOfBlock(edge.to)});
    QJsonArray events;
    for (const LaneEvent& event : run.events)
        events.append(QJsonObject{{"lane", event.lane}, {"wave", event.wave}, {"call", toQt(event.text)}});
    QJsonArray returned;
    for (const std::string& value : run.returned)
        returned.append(value.empty() ? QJsonValue() : toQt(value));
    return {{"outcome", toQt(nameOf(run.ending))},
            {"reason", toQt(run.reason)},
            {"buffers", buffers},
            {"returned", returned},
            {"events", events},
            {"texels", texels},
            {"warnings", lanescope::toJson(run.warnings)},
            {"seeded_calls", QJsonArray::fromStringList(toQt(run.seededCalls))},
            {"workgroup", lanescope::toJson(run.workgroup)},
            {"wave", run.input.wave},
            {"waves", run.waves},
            {"input", toJson(run.input)},
            {"wave_size", run.size},
            {"exec_mask", run.usesExecMask},
            {"visits", visits},
            {"visits_complete", !run.visitsAreCut},
            {"untaken_edges", untaken},
            {"utilisation", run.utilisation()},
            {"lane_instructions", static_cast<qint64>(run.laneInstructions)}};
}

} // namespace

ExitCode runWave(const Invocation& invocation) {
    const std::string wanted = invocation.step.empty() ? std::string(inputStepName) : invocation.step;
    const auto recording = record(invocation, Capture::Selected, {wanted}, /*oneFunction=*/true);
    const Trace& trace = recording->trace();
    const FunctionTrace* function = trace.opened() ? &trace.function(trace.opened()->chosen) : nullptr;
    const int step = function ? trace.findStep(*function, wanted) : none;
    if (step == none || trace.failure()) {
        if (invocation.json)
            printJson({}, trace);
        return conclude(*recording);
    }
    const auto ran = function->runAt(step);
    const WaveRun lacking{.ending = Ending::Unsupported, .reason = "the function has no code at this step"};
    const WaveRun& run = ran ? *ran : lacking;
    const Snapshot snapshot = function->snapshotAfter(step).unpack();
    if (invocation.json) {
        QJsonObject document = toJson(run, snapshot);
        document["function"] = toQt(function->info().name);
        document["step"] = toQt(trace.selectorOf(*function, step));
        printJson(document, trace);
    } else {
        std::cout << "; " << function->info().name << " at " << trace.selectorOf(*function, step) << '\n';
        printText(run, snapshot);
    }
    if (const ExitCode code = conclude(*recording); code != ExitCode::Done)
        return code;
    return exitCodeOf(run.ending);
}

} // namespace lanescope
