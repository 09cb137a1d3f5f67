#include "core/engine/shrink/trials.h"

#include "core/engine/input/child_process.h"
#include "core/model/failure_verdict.h"
#include "core/model/finding_wording.h"
#include "core/model/harm.h"
#include "core/model/trace.h"
#include "core/model/wire.h"

#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/MemoryBuffer.h>

#include <csignal>
#include <deque>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lanescope::shrink {
namespace {

/// A pass may not end on a candidate.
constexpr unsigned secondsForTrial = 20;

[[noreturn]] void becomeTrial(const Request& request, int events, Serve serve) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    alarm(secondsForTrial);
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    llvm::remove_fatal_error_handler();
    llvm::remove_bad_alloc_error_handler();
    serve(wire::pack(request), Channel::open(events));
    std::_Exit(EXIT_FAILURE);
}

std::optional<KeptFinding> findingIn(const Trace& trace, const std::string& key) {
    std::vector<Finding> findings;
    for (const FunctionTrace& function : trace.functions())
        if (function.verdict())
            llvm::append_range(findings, (trace.failure() ? verdictAfter(*trace.failure(), trace, function)
                                                          : *function.verdict())
                                             .findings);
    const auto found = llvm::find_if(findings, [&](const Finding& each) { return matchesKey(each, key); });
    if (found == findings.end())
        return std::nullopt;
    return KeptFinding{*found, std::any_of(findings.begin(), found, isHarmful)};
}

} // namespace

std::vector<std::optional<KeptFinding>> runTrials(std::span<const Request> requests, Serve serve) {
    std::deque<MemoryFile> outputs(requests.size());
    std::vector<pid_t> children;
    for (const auto [request, output] : llvm::zip(requests, outputs))
        if (children.push_back(fork()); children.back() == 0)
            becomeTrial(request, output.descriptor(), serve);
    std::vector<std::optional<KeptFinding>> findings;
    for (const auto [request, output, child] : llvm::zip(requests, outputs, children)) {
        Trace trace;
        if (child > 0 && waitpid(child, nullptr, 0) == child)
            if (const auto bytes = llvm::MemoryBuffer::getFile(output.path(), false, false))
                for (Event& event : wire::EventReader().feed((*bytes)->getBuffer()))
                    trace.apply(std::move(event));
        findings.push_back(findingIn(trace, request.findingKey));
    }
    return findings;
}

} // namespace lanescope::shrink
