#include "core/engine/pipeline/channel.h"

#include "core/model/wire.h"

#include <llvm/Support/raw_ostream.h>

#include <cstring>
#include <thread>

namespace lanescope {
namespace {

constexpr std::chrono::milliseconds flushInterval(10);
constexpr int flushesToAwaitAfterCrash = 300;

} // namespace

Channel& Channel::open(int descriptor) {
    auto* channel = new Channel(descriptor);
    std::thread(&Channel::keepFlushing, channel).detach();
    return *channel;
}

void Channel::send(Event event) {
    const std::lock_guard lock(queueing_);
    queue_.push_back(std::move(event));
}

void Channel::setProgress(const Progress& progress) {
    const std::lock_guard lock(queueing_);
    progress_ = progress;
}

void Channel::fail(Failure failure) {
    if ((failure.kind == Failure::Kind::Error || failure.kind == Failure::Kind::Crash) && advise_)
        if (std::string advice = std::exchange(advise_, nullptr)(); !advice.empty())
            failure = {.message = std::move(advice)};
    const std::lock_guard lock(queueing_);
    failure.during = progress_;
    // LLVM also ends with a fatal error when it finds fault with a file that it is reading.
    if (failure.kind == Failure::Kind::Error && progress_.phase == Progress::Phase::Loading)
        failure.kind = Failure::Kind::BadInput;
    queue_.emplace_back(std::move(failure));
}

void Channel::flush() {
    const std::lock_guard writeLock(writing_);
    std::vector<Event> events;
    {
        const std::lock_guard queueLock(queueing_);
        queue_.emplace_back(progress_);
        events.swap(queue_);
    }
    llvm::raw_fd_ostream out(descriptor_, /*shouldClose=*/false, /*unbuffered=*/true);
    out << wire::pack(events);
    // There is always progress to write, so an engine whose client is gone ends here within moments.
    if (out.has_error())
        std::_Exit(EXIT_FAILURE);
}

void Channel::keepFlushing() {
    for (;;) {
        std::this_thread::sleep_for(flushInterval);
        const int signal = crashSignal_;
        if (signal != 0)
            fail({.kind = Failure::Kind::Crash, .message = strsignal(signal)});
        flush();
        if (signal != 0)
            crashSignal_ = 0;
    }
}

void Channel::reportCrash(int signal) {
    crashSignal_ = signal;
    for (int waited = 0; crashSignal_ != 0 && waited < flushesToAwaitAfterCrash; ++waited)
        std::this_thread::sleep_for(flushInterval);
}

void Channel::endWith(Failure failure) {
    fail(std::move(failure));
    finish();
}

void Channel::finish() {
    llvm::outs().flush();
    send(Finished());
    flush();
    std::_Exit(EXIT_SUCCESS);
}

} // namespace lanescope
