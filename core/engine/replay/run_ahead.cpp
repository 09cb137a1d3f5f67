#include "core/engine/replay/run_ahead.h"

#include <condition_variable>
#include <deque>
#include <optional>
#include <thread>

namespace lanescope {

struct RunAhead::Backlog {
    /// Beyond this, the tool waits for its reader.
    static constexpr std::size_t mostBytes = 256 << 20;

    std::mutex mutex;
    std::condition_variable changed;
    std::deque<std::string> pieces;
    std::size_t bytes = 0;
    std::optional<ChildResult> result;
};

RunAhead::RunAhead(std::vector<std::string> command, std::string input)
    : backlog_(std::make_shared<Backlog>()) {
    std::thread([backlog = backlog_, command = std::move(command), input = std::move(input)] {
        ChildResult result = runChild(command, input, [&](llvm::StringRef piece) {
            std::unique_lock lock(backlog->mutex);
            backlog->changed.wait(lock, [&] { return backlog->bytes < Backlog::mostBytes; });
            backlog->bytes += backlog->pieces.emplace_back(piece).size();
            backlog->changed.notify_all();
        });
        const std::scoped_lock lock(backlog->mutex);
        backlog->result = std::move(result);
        backlog->changed.notify_all();
    }).detach();
}

ChildResult RunAhead::listenToEnd(llvm::function_ref<void(llvm::StringRef)> listen) {
    for (;;) {
        std::unique_lock lock(backlog_->mutex);
        backlog_->changed.wait(lock, [&] { return !backlog_->pieces.empty() || backlog_->result; });
        if (backlog_->pieces.empty())
            return std::move(*backlog_->result);
        const std::string piece = std::move(backlog_->pieces.front());
        backlog_->pieces.pop_front();
        backlog_->bytes -= piece.size();
        backlog_->changed.notify_all();
        lock.unlock();
        listen(piece);
    }
}

} // namespace lanescope
