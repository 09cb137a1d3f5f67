// Checks the functions of one input. A pass that crashes on one of them ends its engine, so the others are
// then checked again without it.
#pragma once

#include "core/client/session/recording.h"

#include <deque>

namespace lanescope {

struct CheckedFunction {
    FunctionInfo function;
    Verdict verdict;
    std::shared_ptr<const Trace> trace; ///< Of the run that decided it, if snapshots were asked for.
};

class FileCheck : public QObject {
    Q_OBJECT

public:
    /// With `request.function`, checks only that one.
    FileCheck(Request request, TimeLimit limit, Capture capture = Capture::Nothing);

    bool isRunning() const { return running_; }
    const Request& request() const { return request_; }
    const Trace& trace() const { return recording_->trace(); }
    /// In the module's order.
    const std::vector<CheckedFunction>& results() const { return results_; }
    /// Why the input could not be checked at all; empty if it could.
    const std::string& inputError() const { return inputError_; }
    /// What stopped an engine that was killed or ran out of memory, if one did.
    const std::string& interruption() const { return interruption_; }
    void cancel() { recording_->cancel(); }
    /// Runs an event loop until the check has ended.
    void wait();

Q_SIGNALS:
    void progressed();
    void finished();

private:
    void start(std::vector<std::string> group);
    void collect();
    void store(CheckedFunction checked);

    Request request_;
    TimeLimit limit_;
    std::unique_ptr<Recording> recording_;
    std::deque<std::vector<std::string>> groups_;
    std::vector<CheckedFunction> results_;
    std::unordered_map<std::string, std::size_t> positions_;
    std::string inputError_;
    std::string interruption_;
    bool running_ = true;
};

/// Checks inputs on all cores, and reports them in order. `next` gives nothing at the end.
void checkAll(const std::function<std::optional<Request>()>& next, TimeLimit limit,
              const std::function<void(const FileCheck&)>& report);

} // namespace lanescope
