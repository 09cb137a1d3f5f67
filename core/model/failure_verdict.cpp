#include "core/model/failure_verdict.h"

#include "core/model/failure_wording.h"

#include <algorithm>

namespace lanescope {

Verdict verdictAfter(const Failure& failure, const Trace& trace, const FunctionTrace& function) {
    Verdict verdict = function.verdict().value();
    const std::string more = details(failure);
    const std::string message = headline(trace, failure) + ", for " + trace.opened().value().processor +
                                (more.empty() ? "" : ": " + more);
    const bool isLlvmsFault = failure.during.phase == Progress::Phase::Running &&
                              (failure.kind == Failure::Kind::Crash || failure.kind == Failure::Kind::Error);
    if (!isLlvmsFault) {
        verdict.inconclusiveReason = message;
        return verdict;
    }
    // No pass has to cope with invalid IR.
    if (std::ranges::count(verdict.findings, Finding::Kind::InvalidIr, &Finding::kind) > 0)
        return verdict;
    const FunctionTrace& culprit =
        failure.during.function ? trace.function(*failure.during.function) : function;
    // Another build compiles all the functions of a MIR file, whichever are asked for.
    if (&culprit != &function && trace.opened()->isMir) {
        verdict.inconclusiveReason = message;
        return verdict;
    }
    // LLVM goes on after an error, but what it then makes is no program.
    if (&culprit == &function &&
        std::erase_if(verdict.findings, [](const Finding& each) { return each.level != Level::Ir; }) > 0)
        verdict.notes.emplace_back(
            "the machine code differs too, which does not count, as LLVM failed on it");
    verdict.findings.push_back(
        {.kind = Finding::Kind::Crash,
         .symptom = symptom::LlvmMessage{message},
         .function = culprit.info().name,
         .pass = trace.pass(failure.during.pass).name,
         .step = culprit.stepCount() == 0 ? "" : trace.selectorOf(culprit, culprit.stepCount() - 1)});
    return verdict;
}

} // namespace lanescope
