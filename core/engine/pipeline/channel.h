// Carries events to the client. A thread of its own does the writing, so passes never wait for the
// client, and the steps so far get out even while a pass hangs or after it has crashed.
#pragma once

#include "core/model/events.h"

#include <atomic>
#include <functional>
#include <mutex>

namespace lanescope {

class Channel {
public:
    /// Lives until the process ends.
    static Channel& open(int descriptor);

    void send(Event event);
    void setProgress(const Progress& progress);
    /// Reports a failure in whatever is running now.
    void fail(Failure failure);
    /// `advise` is asked about the first error of a pass. What it says, if anything, is the input's fault.
    void setAdviser(std::function<std::string()> advise) { advise_ = std::move(advise); }
    /// Writes what is left and ends the process, without the cost of tearing LLVM down.
    [[noreturn]] void finish();
    /// Both in one.
    [[noreturn]] void endWith(Failure failure);

    /// Safe in a signal handler. Returns once the crash is reported, or has proved impossible to report.
    void reportCrash(int signal);
    void flush();

private:
    explicit Channel(int descriptor) : descriptor_(descriptor) {}
    [[noreturn]] void keepFlushing();

    int descriptor_;
    std::mutex writing_;
    std::mutex queueing_;
    std::vector<Event> queue_;
    Progress progress_;
    std::function<std::string()> advise_;
    std::atomic<int> crashSignal_ = 0;
};

} // namespace lanescope
