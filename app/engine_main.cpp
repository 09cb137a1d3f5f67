// lanescope-engine: reads one request from standard input and writes its events to standard output.
#include "core/engine/engine.h"

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

#include <csignal>
#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

int main(int argc, char**) {
    if (argc > 1 || isatty(STDIN_FILENO)) {
        llvm::errs() << "lanescope-engine is started by lanescope; run that instead.\n";
        return 2;
    }
    // The client kills this whole group. If the client itself is gone, the next write does.
    if (setpgid(0, 0) == 0)
        std::signal(SIGPIPE, [](int) { kill(0, SIGKILL); });
    // Some passes print to standard output, which must not end up among the events.
    const int events = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    dup2(STDERR_FILENO, STDOUT_FILENO);

    // Each run of a wave frees what the next one needs, and the system would have to clear those pages again.
    constexpr int keptBytes = 32 << 20;
    mallopt(M_TRIM_THRESHOLD, keptBytes);
    mallopt(M_MMAP_THRESHOLD, keptBytes / 8);

    const auto request = llvm::MemoryBuffer::getSTDIN();
    lanescope::serve(request ? (*request)->getBuffer() : "", lanescope::Channel::open(events));
}
