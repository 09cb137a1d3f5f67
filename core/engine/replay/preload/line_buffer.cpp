// Preloaded into the tools of another build. LLVM hands its dumps to the system three bytes at a time, which
// takes five times as long as making them. Here the body of a dump waits for the next line of another kind,
// such as a header or a crash report. A thread sends it on if that does not come, so a hang hides nothing.
#include <csignal>
#include <cstdio>
#include <cstring>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace {

char buffer[1 << 16];
[[gnu::tls_model("initial-exec")]] thread_local bool isAtLineStart = true;
bool isInBody = false;

[[gnu::constructor]] void startBuffering() {
    std::setvbuf(stderr, buffer, _IOLBF, sizeof buffer);
}

void* flushNowAndThen(void*) {
    constexpr useconds_t interval = 50'000;
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);
    for (;;) {
        usleep(interval);
        std::fflush(stderr);
    }
}

/// Only a program that prints dumps comes here, and not a script around it.
void startHoldingLines() {
    pthread_t thread{};
    if (pthread_create(&thread, nullptr, flushNowAndThen, nullptr) == 0)
        std::setvbuf(stderr, buffer, _IOFBF, sizeof buffer);
}

} // namespace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library's names are reserved
extern "C" ssize_t write(int descriptor, const void* bytes, std::size_t size) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (descriptor != STDERR_FILENO || size == 0)
        return syscall(SYS_write, descriptor, bytes, size);
    const char* text = static_cast<const char*>(bytes);
    if (isAtLineStart) {
        isInBody = std::strchr(" \t\n!%@;abd", text[0]) != nullptr;
        if (text[0] == '*' || text[0] == '#')
            pthread_once(&once, startHoldingLines);
        flockfile(stderr); // once for the line, as a lock for each piece would double the time
    }
    isAtLineStart = text[size - 1] == '\n';
    bool isWritten = true;
    for (std::size_t at = 0; at < size; ++at) // inline, and so quicker than fwrite for a few bytes
        isWritten &= putc_unlocked(text[at], stderr) != EOF;
    isWritten &= !isAtLineStart || isInBody || std::fflush(stderr) == 0;
    if (isAtLineStart)
        funlockfile(stderr);
    return isWritten ? static_cast<ssize_t>(size) : -1;
}
