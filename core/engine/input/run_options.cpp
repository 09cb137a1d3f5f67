#include "core/engine/input/run_options.h"

#include "core/engine/input/input_error.h"
#include "core/engine/input/pass_names.h"
#include "core/engine/input/target.h"
#include "core/model/command_words.h"
#include "core/model/harmless_options.h"
#include "core/model/wording.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>

namespace lanescope {
namespace {

using llvm::StringRef;

class Reader {
public:
    Reader(const RunLine& line, Options& options) : line_(line), options_(options) {}

    void run() {
        const std::vector<std::string>& words = line_.arguments;
        for (std::size_t index = 0; index < words.size(); ++index) {
            const StringRef word = words[index];
            if (!word.starts_with("-") || word == "-")
                continue;
            auto [name, value] = word.ltrim('-').split('=');
            if (!word.contains('=') && takesValue(name) && index + 1 < words.size())
                value = words[++index];
            take(name, value);
        }
        if (options_.triple.empty())
            options_.triple = line_.triple();
        if (options_.processor.empty())
            options_.processor = line_.valueOf("mcpu");
        if (!features_.empty())
            options_.features =
                joined(features_, ",") + (options_.features.empty() ? "" : ",") + options_.features;
        if (const StringRef triple =
                options_.triple.empty() ? StringRef(line_.moduleTriple) : StringRef(options_.triple);
            options_.processor.empty() && triple.starts_with("amdg") && processorIn(triple).empty())
            options_.processor = triple.contains("amdhsa") ? "generic-hsa" : "generic"; // as in both tools
        if (options_.passes.empty())
            options_.passes = passes_.empty() && line_.tool == "opt" ? "verify" : joined(passes_, ",");
        options_.llvmOptions.insert(options_.llvmOptions.begin(), tuning_.begin(), tuning_.end());
    }

    std::vector<std::string> unknown;
    std::vector<std::string> unsafe;

private:
    static const llvm::cl::Option* registered(StringRef name) {
        return llvm::cl::getRegisteredOptions().lookup(name);
    }

    static bool takesValue(StringRef name) {
        return llvm::is_contained({"o", "x", "passes", "p", "run-pass", "mtriple"}, name) ||
               (registered(name) && registered(name)->getValueExpectedFlag() == llvm::cl::ValueRequired);
    }

    void takePasses(StringRef pipeline) {
        if (passReachesOutside(pipeline))
            return unsafe.push_back(pipeline.str());
        // Printers change nothing, and what they would say is drawn.
        const bool isFlat = !pipeline.contains('(');
        for (const StringRef pass : llvm::split(pipeline, ','))
            if (!isFlat || (!pass.trim().starts_with("print") && pass != "none"))
                passes_.push_back(pass.str());
    }

    void take(StringRef name, StringRef value) {
        if (name == "O" && value.size() == 1)
            return take(("O" + value).str(), "");
        const std::string whole = ("-" + name + (value.empty() ? "" : "=") + value).str();
        if (llvm::is_contained({"S", "o", "x", "f", "mtriple", "march", "mcpu", "disable-output", "filetype",
                                "verify-each", "analyze", "simplify-mir", "show-mc-encoding", "asm-verbose"},
                               name))
            return;
        if (name == "passes" || name == "p" || name == "run-pass") {
            takePasses(value);
        } else if (name.size() == 2 && name[0] == 'O' && line_.tool == "opt") {
            passes_.push_back(("default<" + name + ">").str());
        } else if (name.size() == 2 && name[0] == 'O' && name[1] >= '0' && name[1] <= '3') {
            options_.optLevel = options_.hasOptLevel ? options_.optLevel : name[1] - '0';
        } else if (name == "mattr") {
            if (!value.empty())
                features_.push_back(signedFeatures(value));
        } else if (name == "global-isel") {
            options_.globalIsel |= value != "0" && value != "false";
        } else if (name == "structurizecfg-skip-uniform-regions") {
            options_.skipUniformRegions |= value != "0" && value != "false";
        } else if (line_.tool == "opt" && value.empty() && isOptPass(name)) {
            takePasses(name);
        } else if (name != "divergence") {
            if (!registered(name))
                unknown.push_back(whole);
            else if (onlyTunesPasses(name))
                tuning_.push_back(whole);
            else
                unsafe.push_back(whole);
        }
    }

    const RunLine& line_;
    Options& options_;
    std::vector<std::string> passes_;
    std::vector<std::string> tuning_;
    std::vector<std::string> features_;
};

} // namespace

bool isTuningOption(StringRef option) {
    const StringRef name = option.ltrim('-').split('=').first;
    return option.starts_with("-") && llvm::cl::getRegisteredOptions().lookup(name) && onlyTunesPasses(name);
}

llvm::Error followRunLine(const std::vector<RunLine>& lines, Options& options,
                          std::vector<std::string>& notes) {
    if (options.runLine == 0)
        return llvm::Error::success();
    const std::string name = "RUN line " + std::to_string(options.runLine);
    if (options.runLine > lines.size())
        return refuse("there is no " + name + ": the file has " + counted(std::ssize(lines), "RUN line"));
    const RunLine& line = lines[options.runLine - 1];
    if (line.tool.empty())
        return refuse(name + " runs neither opt nor llc\n" + line.text);
    if (!line.filter.empty())
        return refuse(name + " gives " + line.tool + " what " + line.filter +
                      " makes of the file, and no command of a file is run\nRun that yourself, and open what "
                      "it writes.");
    if (const auto open =
            llvm::find_if(line.arguments, [](StringRef each) { return each.starts_with("%{"); });
        open != line.arguments.end())
        return refuse(name + " has the substitution " + *open + ", which the file does not define");
    Reader reader(line, options);
    reader.run();
    if (line.hasSecondTool)
        notes.push_back("Of " + name + ", only the " + line.tool + " at its start is followed.");
    if (!reader.unknown.empty())
        notes.push_back("Left out of " + name + ", as the pipeline of LLVM " +
                        std::to_string(LLVM_VERSION_MAJOR) + " does not know it: " + joined(reader.unknown) +
                        '.');
    if (!reader.unsafe.empty())
        notes.push_back("Left out of " + name + ", as it may do more than tune the passes: " +
                        joined(reader.unsafe) + ". --mllvm and --passes can give it.");
    return llvm::Error::success();
}

} // namespace lanescope
