#include "core/engine/frontend/clang.h"

#include "core/engine/frontend/precompiled_headers.h"
#include "core/engine/frontend/skipped_code.h"
#include "core/engine/input/child_process.h"
#include "core/engine/input/input_error.h"
#include "core/engine/input/needed_processor.h"
#include "core/model/command_words.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

#include <deque>
#include <filesystem>

namespace lanescope {
namespace {

using llvm::StringRef;

/// Each takes out a header, or all that the last one has broken.
constexpr int maxRounds = 40;

Words operator+(Words first, const Words& second) {
    llvm::append_range(first, second);
    return first;
}

/// Lines keep their numbers.
std::string withoutPreamble(StringRef text, std::size_t size) {
    return std::string(text.take_front(size).count('\n'), '\n') + text.substr(size).str();
}

/// For text on its standard input, clang looks in the current folder before the source's own.
Source withOwnHeaders(Source source) {
    namespace fs = std::filesystem;
    const llvm::Regex include("^([ \t]*#[ \t]*include[ \t]*\")([^\"]+)(\".*)");
    std::string text;
    for (const StringRef line : llvm::split(source.bytes, '\n')) {
        llvm::SmallVector<StringRef, 4> parts;
        std::error_code ignored;
        const fs::path own =
            line.contains("include") && include.match(line, &parts) && fs::exists(parts[2].str(), ignored)
                ? fs::absolute(source.path, ignored).parent_path() / parts[2].str()
                : fs::path();
        const bool isHidden = fs::exists(own, ignored) && !fs::equivalent(own, parts[2].str(), ignored);
        text += (isHidden ? (parts[1] + own.string() + parts[3]).str() : line.str()) + '\n';
    }
    text.pop_back();
    source.bytes = std::move(text);
    return source;
}

/// The processor that a built-in function needs, if clang says that one does.
std::string processorFor(StringRef said) {
    const StringRef features = said.split(" needs target feature ").second.split('\n').first;
    return features.empty() ? "" : processorWithFeatures(features);
}

class Compilation {
public:
    Compilation(const Source& source, Toolchain toolchain, Opened& opened)
        : source_(withOwnHeaders(source)), toolchain_(std::move(toolchain)), notes_(opened.notes),
          opened_(opened) {
        const StringRef folder = llvm::sys::path::parent_path(source.path);
        toolchain_.headerFolders.insert(toolchain_.headerFolders.begin(),
                                        "-I" + (folder.empty() ? "." : folder.str()));
    }

    llvm::Expected<std::string> run(Language language, bool expectsEdits) {
        switch (language) {
        case Language::OpenCl: return ofOpenCl();
        case Language::Preprocessed: return finish(runClang(toolchain_.command, source_.bytes));
        default: return ofHip(expectsEdits);
        }
    }

private:
    /// Clang's own default is OpenCL C 1.2.
    llvm::Expected<std::string> ofOpenCl() {
        ChildResult result = runClang(toolchain_.command, source_.bytes);
        const char* version = "1.2";
        for (const char* later : {"2.0", "3.0"}) {
            if (result.succeeded() || hasFlag("-cl-std"))
                break;
            ChildResult next =
                runClang(toolchain_.command + Words{std::string("-cl-std=CL") + later}, source_.bytes);
            if (readErrors(next.errors).size() < readErrors(result.errors).size())
                std::tie(result, version) = std::pair(std::move(next), later);
        }
        if (version != StringRef("1.2"))
            notes_.push_back(std::string("It is compiled as OpenCL C ") + version + ", which it needs.");
        return finish(std::move(result));
    }

    llvm::Expected<std::string> ofHip(bool expectsEdits) {
        const StringRef preamble = preambleOf(source_.bytes);
        const PrecompiledHeader own(withPrelude() + toolchain_.headerFolders, preamble);
        const bool hasOwn = !preamble.empty() && !own.flags().empty();
        ChildResult result =
            hasOwn ? runClang(withPrelude() + own.flags(), withoutPreamble(source_.bytes, preamble.size()))
                   : ChildResult();
        const bool isStale = hasOwn && isAboutPrecompiledHeader(result);
        if (isStale)
            own.discard();
        // What clang says has to lead to the source, and not to the copy of its first lines.
        if (!hasOwn || isStale || (!result.succeeded() && result.errors.contains("llvmcache-")))
            result = runWithPrelude({}, source_.bytes);
        if (expectsEdits && !preamble.empty() && (!hasOwn || isStale))
            own.make();
        if (!result.succeeded() && !hasFlag("-std=") && asksForCpp20(result)) {
            toolchain_.command.emplace_back("-std=c++20");
            notes_.emplace_back("It is compiled as C++20, which it needs.");
            result = runWithPrelude({}, source_.bytes);
        }
        const bool isHopeless = result.signal != 0 || !processorFor(result.errors).empty();
        return result.succeeded() || isHopeless ? finish(std::move(result)) : skipHostCode(std::move(result));
    }

    bool hasFlag(const char* start) const {
        return llvm::any_of(toolchain_.command,
                            [&](const std::string& each) { return each.starts_with(start); });
    }
    static bool isAboutPrecompiledHeader(const ChildResult& result) {
        const std::vector<ClangError> errors = readErrors(result.errors);
        return result.signal != 0 ||
               (!errors.empty() &&
                llvm::Regex("llvmcache-|precompiled|PCH|AST file").match(errors.front().message));
    }
    bool asksForCpp20(const ChildResult& result) const {
        // From then on, device code may assign pairs and tuples.
        return result.errors.contains("C++20") || result.errors.contains("/stl_pair.h:") ||
               result.errors.contains("/tuple:") ||
               llvm::any_of(std::array{"<bit>", "<compare>", "<concepts>", "<numbers>", "<ranges>", "<span>"},
                            [&](const char* header) { return source_.bytes.contains(header); });
    }
    Words withPrelude() const { return toolchain_.command + Words{"-include", toolchain_.prelude}; }

    /// The text may be newer than the file, so it goes through standard input.
    ChildResult runClang(const Words& command, StringRef text) const {
        return runChild(
            command + toolchain_.headerFolders +
                Words{"-fdebug-prefix-map=<stdin>=" + llvm::sys::path::filename(source_.path).str(),
                      "-ferror-limit=0", "-", "-o", "-"},
            text);
    }

    ChildResult runWithPrelude(const Words& flags, StringRef text) const {
        const PrecompiledHeader prelude(withPrelude(), "");
        if (const Words precompiled = prelude.flags(); !precompiled.empty()) {
            ChildResult result = runClang(withPrelude() + precompiled + flags, text);
            if (!isAboutPrecompiledHeader(result))
                return result;
            prelude.discard();
        }
        ChildResult result = runClang(withPrelude() + flags, text);
        prelude.make();
        return result;
    }

    llvm::Expected<std::string> skipHostCode(ChildResult first) {
        SkippedCode skipped(source_);
        ChildResult result = first;
        for (int round = 0; !result.succeeded(); ++round) {
            const std::vector<ClangError> errors = readErrors(result.errors);
            if (errors.empty() || round == maxRounds)
                return finish(std::move(first));
            if (auto obstacle = skipped.skip(errors)) {
                show(first);
                if (const ClangError earliest = readErrors(first.errors).front();
                    earliest.message != obstacle->message)
                    obstacle->message += "\nIt may follow from the first error: " + earliest.message + '.';
                return refuseWith(*obstacle);
            }
            Words flags{"-D$=__lanescope_skipped()", "-w", "-fno-spell-checking", "-fno-caret-diagnostics"};
            std::deque<MemoryFile> headers;
            auto texts = skipped.texts();
            const StringRef text = texts.extract(SkippedCode::mainFile).mapped();
            for (const auto& [path, content] : texts)
                flags = flags + Words{"-Xclang", "-remap-file", "-Xclang",
                                      path + ';' + headers.emplace_back(content).path()};
            result = runWithPrelude(flags, text);
        }
        // With no kernel left, the errors were no side issue.
        if (!result.output.contains(" amdgpu_kernel "))
            return finish(std::move(first));
        skipped.describe(notes_);
        opened_.lacksDeviceCode = skipped.lacksDeviceCode();
        return std::move(result.output);
    }

    void show(const ChildResult& result) const {
        llvm::errs() << llvm::join(llvm::split(result.errors, SkippedCode::mainFile), source_.path);
    }

    llvm::Error refuseWith(const ClangError& error) const {
        if (error.places.empty())
            return refuse("clang could not compile " + source_.path + ": " + error.message);
        SourceLocation place = error.places.front();
        if (place.path == SkippedCode::mainFile)
            place.path = source_.path;
        const std::string other = processorFor(error.message);
        return refuse(error.message + (other.empty()
                                           ? ""
                                           : "\nGive a processor that has it, such as --mcpu " + other + '.'),
                      place);
    }

    llvm::Expected<std::string> finish(ChildResult result) const {
        if (processorFor(result.errors).empty()) // or another try may follow
            show(result);
        if (result.succeeded())
            return std::move(result.output);
        const std::vector<ClangError> errors = readErrors(result.errors);
        return errors.empty() ? refuse("clang could not compile " + source_.path)
                              : refuseWith(errors.front());
    }

    const Source source_;
    Toolchain toolchain_;
    Words& notes_;
    Opened& opened_;
};

} // namespace

llvm::Expected<std::string> compileSource(const Source& source, const Options& options, bool expectsEdits,
                                          Opened& opened) {
    const Language language = languageOf(source);
    const Words notes = opened.notes;
    // --save-temps names the processor that it has preprocessed the source for.
    if (const StringRef id = llvm::sys::path::stem(source.path).split("-amdhsa-").second;
        language == Language::Preprocessed && options.processor.empty() && !id.empty()) {
        Options own = options;
        setTargetId(id, own);
        if (!own.processor.empty())
            return compileSource(source, own, expectsEdits, opened);
    }
    auto toolchain = Toolchain::find(language, options, opened.notes);
    if (!toolchain)
        return toolchain.takeError();
    auto ir = Compilation(source, std::move(*toolchain), opened).run(language, expectsEdits);
    if (ir || !options.processor.empty())
        return ir;
    const Failure failure = toFailure(ir.takeError());
    Options other = options;
    other.processor = processorFor(failure.message);
    if (other.processor.empty())
        return refuse(failure.message, failure.location);
    opened.notes = notes + Words{"It is compiled for " + other.processor + ", as " +
                                 StringRef(failure.message).split('\n').first.str() + '.'};
    return compileSource(source, other, expectsEdits, opened);
}

} // namespace lanescope
