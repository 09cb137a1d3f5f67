#include "core/engine/frontend/precompiled_headers.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/xxhash.h>

namespace lanescope {

using llvm::StringRef;
using namespace std::chrono_literals;

StringRef preambleOf(StringRef text) {
    std::size_t end = 0;
    for (StringRef rest = text.ltrim();; rest = rest.ltrim()) {
        const auto [line, next] = rest.split('\n');
        if (rest.starts_with("/*")) {
            rest = rest.drop_front(2).split("*/").second;
        } else if (line.starts_with("//") && !line.ends_with("\\")) {
            rest = next;
        } else if (const StringRef after = line.split('>').second.ltrim();
                   line.starts_with("#include") && line.substr(8).ltrim().starts_with("<") &&
                   !line.ends_with("\\") && (!after.contains("/*") || after.contains("*/"))) {
            end = line.end() - text.begin();
            rest = next;
        } else {
            return text.take_front(end);
        }
    }
}

PrecompiledHeader::PrecompiledHeader(Words command, StringRef preamble)
    : command_(std::move(command)), preamble_(preamble) {
    // A new clang may have the old one's path.
    llvm::sys::fs::file_status clang;
    llvm::SmallString<128> folder;
    if (llvm::sys::fs::status(command_.front(), clang) || !llvm::sys::path::cache_directory(folder))
        return;
    const std::string key = llvm::join(command_, "\n") + '\n' + preamble_ +
                            std::to_string(clang.getLastModificationTime().time_since_epoch().count());
    // LLVM prunes only files whose names start like this.
    path_ = (folder + "/lanescope/headers/llvmcache-" + llvm::utohexstr(llvm::xxh3_64bits(key))).str();
}

Words PrecompiledHeader::flags() const {
    if (path_.empty() || !llvm::sys::fs::exists(path_ + ".pch"))
        return {};
    return {"-Xclang",      "-include-pch", "-Xclang",
            path_ + ".pch", "-Xclang",      "-fmodules-validate-system-headers"};
}

void PrecompiledHeader::make() const {
    const StringRef folder = llvm::sys::path::parent_path(path_);
    const std::string header = path_ + ".h";
    // A header that is new tells that another engine is at it, or has just failed.
    if (llvm::sys::fs::file_status begun;
        path_.empty() || (!llvm::sys::fs::status(header, begun) &&
                          std::chrono::system_clock::now() < begun.getLastModificationTime() + 1min))
        return;
    std::error_code error = llvm::sys::fs::create_directories(folder);
    llvm::pruneCache(folder, {.Interval = 0s, .Expiration = 30 * 24h, .MaxSizeBytes = 512 << 20});
    {
        llvm::raw_fd_ostream out(header, error);
        out << preamble_ << '\n';
        out.flush();
        error = error ? error : out.error();
        out.clear_error();
    }
    if (error)
        return;
    const std::string output = path_ + ".pch";
    std::vector<StringRef> words(command_.begin(), command_.end());
    words.insert(words.end(), {"-Xclang", "-emit-pch", "-fpch-instantiate-templates", header, "-o", output});
    llvm::sys::ExecuteNoWait(words.front(), words, std::nullopt, {StringRef(), StringRef(), StringRef()}, 0,
                             nullptr, nullptr, nullptr, /*DetachProcess=*/true);
}

void PrecompiledHeader::discard() const {
    for (const char* suffix : {".pch", ".h"})
        std::ignore = llvm::sys::fs::remove(path_ + suffix);
}

} // namespace lanescope
