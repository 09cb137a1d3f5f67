// Preloaded into the tools of another build. LLVM hands its dumps to the system three bytes at a time, which
// takes five times as long as making them. Whole lines still arrive at once, so a hang or a crash hides none.
#include <cstdio>
#include <sys/syscall.h>
#include <unistd.h>

namespace {

[[gnu::constructor]] void bufferByLine() {
    std::setvbuf(stderr, nullptr, _IOLBF, 0);
}

} // namespace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library's names are reserved
extern "C" ssize_t write(int descriptor, const void* bytes, std::size_t size) {
    if (descriptor != STDERR_FILENO)
        return syscall(SYS_write, descriptor, bytes, size);
    return std::fwrite(bytes, 1, size, stderr) == size ? static_cast<ssize_t>(size) : -1;
}
