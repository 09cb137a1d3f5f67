#include "core/engine/frontend/compile_flags.h"

#include "core/engine/input/input_error.h"
#include "core/engine/input/limits.h"
#include "core/engine/input/run_options.h"
#include "core/model/command_words.h"
#include "core/model/harmless_options.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/StringSaver.h>

#include <filesystem>

namespace lanescope {
namespace {

using llvm::StringRef;
using Words = std::vector<std::string>;
namespace fs = std::filesystem;

constexpr std::uintmax_t maxBytes = 256 << 20;

llvm::Expected<std::string> readText(const fs::path& path) {
    std::error_code error;
    if (const std::uintmax_t size = fs::file_size(path, error); !error && size > maxBytes)
        return refuse(path.string() + " is larger than the limit of 256 MiB");
    // Anything but a plain file has given an error by now, so no pipe is waited for.
    const auto read = error ? error : llvm::MemoryBuffer::getFile(path.string());
    if (!read)
        return refuse("cannot read " + path.string() + ": " + read.getError().message());
    StringRef text = (*read)->getBuffer();
    text.consume_front("\xEF\xBB\xBF");
    return text.str();
}

/// Of a script, the lines that are no comments.
Words wordsOf(StringRef command) {
    llvm::BumpPtrAllocator memory;
    llvm::StringSaver saver(memory);
    llvm::SmallVector<const char*> words;
    llvm::cl::tokenizeConfigFile(command, saver, words);
    return {words.begin(), words.end()};
}

/// Each is known to do no more than shape the code. Whatever else a build gives is left out.
bool shapesCode(StringRef flag) {
    static const llvm::Regex known(std::string("^") + codeShapingFlags + '$');
    return known.match(flag);
}

class FlagReader {
public:
    FlagReader(llvm::ArrayRef<std::string> words, const std::string& folder, Options& options)
        : words_(words), folder_(folder), options_(options), given_(options) {}

    void run() {
        for (; at_ < words_.size(); ++at_)
            take(words_[at_]);
        // The user's own come last, and so win.
        options_.clangFlags.insert(options_.clangFlags.begin(), flags_.begin(), flags_.end());
        options_.llvmOptions.insert(options_.llvmOptions.begin(), tuning_.begin(), tuning_.end());
    }

private:
    /// Of "-Ivalue", "-I value" and "-name=value".
    std::optional<std::string> valueOf(std::initializer_list<StringRef> names) {
        for (const StringRef name : names)
            if (StringRef word = words_[at_];
                word.consume_front(name) && (name.size() == 2 || !word.starts_with("-"))) {
                word.consume_front("=");
                return word.empty() && at_ + 1 < words_.size() ? words_[++at_] : word.str();
            }
        return std::nullopt;
    }
    std::string pathOf(const std::string& value) const { return (fs::path(folder_) / value).string(); }

    void take(StringRef word) {
        if (const auto folder = valueOf({"-I", "-iquote", "-isystem", "-idirafter"})) {
            // HIP's headers have to be those that were precompiled, and come after the C++ library's.
            if (std::error_code ignored; !fs::exists(pathOf(*folder) + "/hip/hip_runtime.h", ignored))
                flags_.push_back("-I" + pathOf(*folder));
        } else if (const auto macro = valueOf({"-D", "-U"}); macro && !macro->empty()) {
            flags_.push_back(word.take_front(2).str() + *macro);
        } else if (const auto header = valueOf({"-include"})) {
            if (std::error_code ignored; fs::is_regular_file(pathOf(*header), ignored))
                flags_.insert(flags_.end(), {"-Xclang", "-include", "-Xclang", pathOf(*header)});
        } else if (const auto ids = valueOf(
                       {"--offload-arch", "--amdgpu-target", "--cuda-gpu-arch", "-mcpu", "-target-cpu"})) {
            if (options_.processor.empty() && ids->starts_with("gfx"))
                setTargetId(StringRef(*ids).split(',').first, options_);
        } else if (const auto feature = valueOf({"-target-feature"})) {
            if (llvm::Regex("^[-+](xnack|sramecc|cumode|wavefrontsize64)$").match(*feature) &&
                given_.features.empty())
                options_.features += (options_.features.empty() ? "" : ",") + *feature;
        } else if (const auto option = valueOf({"-mllvm"})) {
            if (isTuningOption(*option))
                tuning_.push_back(*option);
        } else if (word == "-Xarch_host" || word == "-Xcompiler" || word == "-Xlinker" || word == "-o") {
            ++at_;
        } else {
            takeSwitch(word);
        }
    }

    void takeSwitch(StringRef word) {
        if (word == "--use_fast_math" || word == "-use_fast_math" || word == "-Ofast")
            flags_.emplace_back("-ffast-math");
        else if (shapesCode(word))
            flags_.push_back(word.str());
        if (llvm::Regex("^-O([0-3]|fast)$").match(word) && !given_.hasOptLevel)
            options_.optLevel = std::min(word[2] - '0', 3);
    }

    llvm::ArrayRef<std::string> words_;
    std::size_t at_ = 0;
    const std::string& folder_;
    Options& options_;
    const Options given_;
    Words flags_;
    Words tuning_;
};

/// With the words of each "@file" in its place, as CMake gives the folders of headers to nvcc.
Words withResponseFiles(const Words& words, const fs::path& folder) {
    Words all;
    for (const auto [index, word] : llvm::enumerate(words)) {
        const bool isFile = word.starts_with('@') || (index > 0 && words[index - 1] == "--options-file");
        const auto text = isFile
                              ? llvm::expectedToOptional(readText(folder / StringRef(word).ltrim('@').str()))
                              : std::nullopt;
        llvm::append_range(all, text ? wordsOf(*text) : Words{word});
    }
    return all;
}

struct Command {
    Words words;
    std::string folder;
};

/// Gives no words if the file has no entry for the source.
llvm::Expected<Command> commandIn(const fs::path& file, const fs::path& source) {
    auto text = readText(file);
    if (!text)
        return text.takeError();
    if (!StringRef(*text).ltrim().starts_with("["))
        return Command{wordsOf(*text), file.parent_path()};
    if (llvm::Error error = checkBrackets(*text))
        return error;
    auto parsed = llvm::json::parse(*text);
    if (!parsed)
        return refuse(file.string() + " is not valid JSON: " + llvm::toString(parsed.takeError()));
    for (const llvm::json::Value& value : *parsed->getAsArray()) {
        const llvm::json::Object* entry = value.getAsObject();
        const auto field = [&](StringRef name) {
            return entry ? entry->getString(name).value_or("").str() : "";
        };
        Command command{{}, file.parent_path() / field("directory")};
        if (std::error_code ignored;
            !entry || fs::path(field("file")).filename() != source.filename() ||
            !fs::equivalent(fs::path(command.folder) / field("file"), source, ignored))
            continue;
        command.words = wordsOf(field("command"));
        if (const llvm::json::Array* arguments = entry->getArray("arguments"))
            for (const llvm::json::Value& argument : *arguments)
                command.words.push_back(argument.getAsString().value_or("").str());
        return command;
    }
    return Command();
}

std::vector<fs::path> filesNear(const fs::path& source) {
    std::vector<fs::path> files;
    if (const fs::path script = fs::path(source).replace_extension(".sh");
        llvm::expectedToOptional(readText(script)).value_or("").starts_with("# Crash reproducer for "))
        files.push_back(script);
    for (fs::path folder = source; folder.has_relative_path();) {
        folder = folder.parent_path();
        for (const char* name : {"compile_commands.json", "build/compile_commands.json"})
            if (std::error_code ignored; fs::is_regular_file(folder / name, ignored))
                files.push_back(folder / name);
    }
    return files;
}

} // namespace

void takeCompilerFlags(llvm::ArrayRef<std::string> words, const std::string& folder, Options& options) {
    FlagReader(words, folder, options).run();
}

llvm::Error addBuildFlags(const std::string& sourcePath, Options& options, Words& notes) {
    if (!options.compileCommand.empty()) {
        takeCompilerFlags(withResponseFiles(wordsOf(options.compileCommand), ""), "", options);
        return llvm::Error::success();
    }
    std::error_code ignored;
    const fs::path source = fs::absolute(sourcePath, ignored).lexically_normal();
    fs::path named = options.compileCommands;
    if (fs::is_directory(named, ignored))
        named /= "compile_commands.json";
    if (named.empty() && !fs::exists(source, ignored))
        return llvm::Error::success();
    for (const fs::path& file : named.empty() ? filesNear(source) : std::vector{named}) {
        auto command = commandIn(file, source);
        if (!command && named.empty()) {
            notes.push_back("No flags were taken, as " + toFailure(command.takeError()).message + '.');
        } else if (!command) {
            return command.takeError();
        } else if (!command->words.empty()) {
            takeCompilerFlags(withResponseFiles(command->words, command->folder), command->folder, options);
            notes.push_back("Its flags come from " + file.string() + '.');
            return llvm::Error::success();
        }
    }
    return named.empty() ? llvm::Error::success()
                         : refuse(named.string() + " has no command for " + sourcePath);
}

} // namespace lanescope
