#include "core/engine/input/child_process.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/raw_ostream.h>

#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lanescope {
namespace {

constexpr int cannotStart = 127;
constexpr int silenceMilliseconds = 1000;

constexpr ssize_t smallPiece = 4096;

void readAll(int descriptor, llvm::function_ref<void(llvm::StringRef)> listen) {
    std::vector<char> piece(1 << 18);
    for (;;) {
        if (pollfd wanted{descriptor, POLLIN, 0}; poll(&wanted, 1, silenceMilliseconds) <= 0) {
            listen({});
            continue;
        }
        const ssize_t size = read(descriptor, piece.data(), piece.size());
        if (size <= 0)
            return;
        listen({piece.data(), static_cast<std::size_t>(size)});
        // LLVM prints a few bytes at a time, and waking for each would cost more than compiling.
        if (size < smallPiece)
            poll(nullptr, 0, 1);
    }
}

} // namespace

MemoryFile::MemoryFile(llvm::StringRef content) : descriptor_(memfd_create("lanescope", MFD_CLOEXEC)) {
    llvm::raw_fd_ostream(descriptor_, /*shouldClose=*/false) << content;
    lseek(descriptor_, 0, SEEK_SET);
}

MemoryFile::~MemoryFile() {
    close(descriptor_);
}

std::string MemoryFile::path() const {
    return "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(descriptor_);
}

// LLVM's own ExecuteAndWait cannot tie the child's life to ours, nor stream what it writes.
ChildResult runChild(const std::vector<std::string>& command, llvm::StringRef input,
                     llvm::function_ref<void(llvm::StringRef)> listen) {
    std::vector<char*> words;
    words.reserve(command.size() + 1);
    for (const std::string& word : command)
        words.push_back(const_cast<char*>(word.c_str()));
    words.push_back(nullptr);
    const MemoryFile inputFile(input);
    const MemoryFile outputFile;
    const int in = inputFile.descriptor();
    const int out = outputFile.descriptor();
    std::array<int, 2> errors{};
    const pid_t parent = getpid();
    // NOLINTNEXTLINE(bugprone-unsafe-functions): fork would copy a large engine's page tables each time
    const pid_t child = pipe2(errors.data(), O_CLOEXEC) == 0 ? vfork() : -1;
    if (child < 0)
        return {.exitCode = cannotStart, .errors = std::strerror(errno)};
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(in, STDIN_FILENO);
        dup2(out, STDOUT_FILENO);
        dup2(errors[1], STDERR_FILENO);
        if (getppid() == parent)
            execv(words.front(), words.data());
        _exit(cannotStart);
    }

    ChildResult result;
    close(errors[1]);
    fcntl(errors[0], F_SETPIPE_SZ, 1 << 20); // it can then run ahead while a piece is worked on
    const auto keep = [&](llvm::StringRef piece) { result.errors += piece; };
    readAll(errors[0], listen ? listen : keep);
    int status = 0;
    waitpid(child, &status, 0);
    result.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    result.exitCode = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    lseek(out, 0, SEEK_SET);
    readAll(out, [&](llvm::StringRef piece) { result.output += piece; });
    close(errors[0]);
    return result;
}

} // namespace lanescope
