#include "core/engine/jobs/machine_blame.h"

#include "core/engine/input/child_process.h"
#include "core/model/wire.h"

#include <llvm/Support/FileSystem.h>

namespace lanescope {

void blameInAnotherRun(const WaveJob& job, std::map<FunctionId, Verdict> verdicts,
                       std::vector<std::string> keys) {
    Request request = wire::unpackRequest(job.packedRequest);
    request.capture = Capture::Nothing;
    if (request.isBatch)
        request.group = keys;
    request.suspects = std::move(keys);
    // The client takes an engine that makes no progress for one that hangs.
    Progress progress{.phase = Progress::Phase::Analysing};
    const ChildResult result = runChild({llvm::sys::fs::getMainExecutable(nullptr, nullptr)},
                                        wire::pack(request), [&](llvm::StringRef) {
                                            ++progress.runs;
                                            job.channel.setProgress(progress);
                                        });
    for (const Event& event : wire::EventReader().feed(result.output))
        if (const auto* checked = std::get_if<Checked>(&event);
            checked && checked->verdict.isFinal && verdicts.contains(checked->function) &&
            llvm::any_of(checked->verdict.findings,
                         [](const Finding& each) { return each.level != Level::Ir; }))
            verdicts[checked->function] = checked->verdict;
    for (auto& [function, verdict] : verdicts) {
        if (!std::exchange(verdict.isFinal, true))
            verdict.notes.emplace_back(
                "a second compilation did not show which pass is to blame; --every-step may");
        job.channel.send(Checked{function, std::move(verdict)});
    }
}

} // namespace lanescope
