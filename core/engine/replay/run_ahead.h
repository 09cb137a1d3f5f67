// A tool of another build that runs while an earlier one is still being read.
#pragma once

#include "core/engine/input/child_process.h"

#include <memory>

namespace lanescope {

class RunAhead {
public:
    /// Nothing waits for it unless it is listened to.
    RunAhead(std::vector<std::string> command, std::string input);

    /// As `runChild`, with what has been printed so far and all that is to come.
    ChildResult listenToEnd(llvm::function_ref<void(llvm::StringRef)> listen);

private:
    struct Backlog;
    std::shared_ptr<Backlog> backlog_;
};

} // namespace lanescope
