#include "core/engine/input/pass_names.h"

#include "core/engine/llvm/releases.h"
#include "core/model/step_selector.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Pass.h>
#include <llvm/PassInfo.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Target/TargetMachine.h>

namespace lanescope {
namespace {

struct Catalogue {
    Catalogue() {
        const llvm::Triple triple("amdgcn-amd-amdhsa");
        std::string error;
        machine.reset(llvm::TargetRegistry::lookupTarget(releases::asArgument(triple), error)
                          ->createTargetMachine(releases::asArgument(triple), "", "", {}, {}));
        builder.emplace(machine.get(), llvm::PipelineTuningOptions(), std::nullopt, &callbacks);
        std::string listing;
        llvm::raw_string_ostream out(listing);
        builder->printPassNames(out);
        names = passNamesIn(listing);
        names.emplace_back(legacyOnlyPass);
    }

    std::unique_ptr<llvm::TargetMachine> machine;
    llvm::PassInstrumentationCallbacks callbacks;
    std::optional<llvm::PassBuilder> builder;
    std::vector<std::string> names;
};

Catalogue& catalogue() {
    static Catalogue only;
    return only;
}

const std::string* spellingOf(llvm::StringRef name, llvm::ArrayRef<std::string> known) {
    const auto* found = llvm::find(known, name);
    if (found == known.end())
        found = llvm::find_if(known, [&](const std::string& each) { return isSamePass(each, name); });
    return found == known.end() ? nullptr : found;
}

} // namespace

std::vector<std::string> passNamesIn(llvm::StringRef listing) {
    std::vector<std::string> names;
    bool arePasses = false;
    for (const llvm::StringRef line : llvm::split(listing, '\n')) {
        if (!line.starts_with("  "))
            arePasses = line.contains("passes");
        else if (arePasses)
            names.push_back(line.trim().split('<').first.str());
    }
    return names;
}

const std::vector<std::string>& optPassNames() {
    return catalogue().names;
}

bool isOptPass(llvm::StringRef name) {
    llvm::ModulePassManager passes;
    return spellingOf(name, optPassNames()) ||
           !llvm::errorToBool(catalogue().builder->parsePassPipeline(passes, name));
}

std::string respell(llvm::StringRef pipeline, llvm::ArrayRef<std::string> known) {
    std::string result;
    while (!pipeline.empty()) {
        const llvm::StringRef entry = pipeline.take_front(pipeline.find_first_of(",()"));
        const llvm::StringRef name = entry.split('<').first;
        const std::string* spelling = spellingOf(name.trim(), known);
        result += spelling ? *spelling : name.trim();
        result += pipeline.slice(name.size(), entry.size() + 1);
        pipeline = pipeline.substr(entry.size() + 1);
    }
    return result;
}

std::string passNameOfClass(llvm::StringRef className) {
    if (const llvm::StringRef name = catalogue().callbacks.getPassNameForClassName(className); !name.empty())
        return name.str();
    className.consume_back("Pass");
    const std::string* spelling = spellingOf(className, optPassNames());
    return spelling ? *spelling : className.str();
}

bool isAnalysisByName(const std::string& pass) {
    const llvm::PassInfo* registration = llvm::Pass::lookupPassInfo(pass);
    return registration && registration->isAnalysis();
}

} // namespace lanescope
