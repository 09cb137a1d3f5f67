#include "core/engine/dump/crash_report.h"
#include "core/engine/input/input_error.h"
#include "core/engine/input/llvm_setup.h"
#include "core/engine/input/program.h"
#include "core/engine/replay/replay.h"
#include "core/engine/replay/replays.h"

#include <llvm/Support/FileSystem.h>

namespace lanescope {
namespace {

constexpr std::size_t pieceSize = 1 << 20;
constexpr std::size_t maxDumpBytes = 512 << 20;

/// A log in pieces, so that only one dump of it is in memory at a time.
class Pieces {
public:
    explicit Pieces(const Source& source) : source_(source), size_(source.bytes.size()) {}

    llvm::Error open() {
        if (!source_.bytes.empty())
            return llvm::Error::success();
        if (const std::error_code error = llvm::sys::fs::file_size(source_.path, size_))
            return llvm::errorCodeToError(error);
        return llvm::sys::fs::openNativeFileForRead(source_.path).moveInto(file_);
    }

    /// Empty at the end.
    llvm::Expected<llvm::StringRef> next() {
        llvm::StringRef piece = llvm::StringRef(source_.bytes).substr(done_, pieceSize);
        if (source_.bytes.empty()) {
            auto size = llvm::sys::fs::readNativeFile(file_, buffer_);
            if (!size)
                return size.takeError();
            piece = {buffer_.data(), *size};
        }
        done_ += piece.size();
        return piece;
    }

    float fraction() const { return static_cast<float>(done_) / std::max(1.0F, static_cast<float>(size_)); }

private:
    const Source& source_;
    std::uint64_t size_;
    std::uint64_t done_ = 0;
    llvm::sys::fs::file_t file_{};
    std::vector<char> buffer_ = std::vector<char>(pieceSize);
};

} // namespace

llvm::Error replayLog(const Request& request, Opened opened, const CreateListener& createListener,
                      Channel& channel) {
    const Options& options = request.options;
    if (!options.passes.empty() || !options.llvm.empty() || !options.llvmSource.empty() ||
        !options.orderInside.empty() || options.middleEnd)
        return refuse("a log shows passes that have already run, so no others can be run on it");
    Pieces pieces(request.source);
    llvm::StringRef piece;
    if (llvm::Error error = pieces.open())
        return error;
    if (llvm::Error error = pieces.next().moveInto(piece))
        return error;
    piece.consume_front("\xEF\xBB\xBF");
    auto target = Program::loadTargetOf(piece, options);
    if (!target)
        return target.takeError();
    setLlvmFlag("allow-incomplete-ir");

    opened = (*target)->describe(std::move(opened));
    opened.origin = Opened::Origin::Log;
    opened.llvmVersion.clear();
    DumpFacts facts((*target)->machine(), {});
    // What the linked analysis would claim is no fault of the compiler that wrote the log.
    const auto listener =
        createListener((*target)->machine(), false, [](const llvm::Function&) { return nullptr; });
    Replay replay(request, opened, facts, channel, listener.get());
    bool hasModule = false;
    DumpReader reader([&](const DumpHeader& header, llvm::StringRef body) {
        hasModule |= body.take_front(4096).contains("target triple");
        replay.take(header, body);
    });
    while (!piece.empty()) {
        reader.feed(piece);
        replay.setFraction(pieces.fraction());
        if (reader.tail().size() > maxDumpBytes)
            return refuse("one dump of the log is larger than the limit of 512 MiB");
        if (llvm::Error error = pieces.next().moveInto(piece))
            return error;
    }
    reader.finish();

    if (!hasModule)
        replay.note("The log does not name its target; " + opened.triple + " and " + opened.processor +
                    " are assumed.");
    const llvm::StringRef tail = reader.tail();
    if (const auto words = findCrashReport(tail); words && replay.runs() > 0)
        replay.fail(words->isCrash ? Failure::Kind::Crash : Failure::Kind::Error, *words);
    else if (tail.contains("-- Begin function "))
        replay.endWithAssembly(tail);
    else if (functionsIn(tail).empty() && (tail.contains("define ") || tail.contains("# Machine code for")))
        replay.note("The log is cut off inside its last dump, which is left out.");
    replay.finish();
}

} // namespace lanescope
