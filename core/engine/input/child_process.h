// Runs clang, or a tool of another build. No shell is involved, and it dies with the engine.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace lanescope {

struct ChildResult {
    int exitCode = 0;
    int signal = 0;
    std::string output;
    std::string errors; ///< Unless they were listened to.

    bool succeeded() const { return exitCode == 0 && signal == 0; }
};

/// It needs no clearing away, and unlike a pipe it never blocks.
class MemoryFile {
public:
    explicit MemoryFile(llvm::StringRef content = {});
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;
    ~MemoryFile();

    int descriptor() const { return descriptor_; }
    /// By which a child can open it.
    std::string path() const;

private:
    int descriptor_;
};

/// `command` starts with the program's path. `listen` gets its standard error piece by piece, and an empty
/// piece for each second of silence.
ChildResult runChild(const std::vector<std::string>& command, llvm::StringRef input = {},
                     llvm::function_ref<void(llvm::StringRef)> listen = {});

} // namespace lanescope
