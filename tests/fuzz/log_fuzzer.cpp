// All that Lanescope itself reads of a log or of another build's output. LLVM's parser is left out.
#include "core/engine/analysis/graph_facts.h"
#include "core/engine/dump/crash_report.h"
#include "core/engine/dump/dump_reader.h"
#include "core/engine/dump/printed_claims.h"
#include "core/engine/input/llvm_setup.h"
#include "core/engine/input/program.h"
#include "core/engine/replay/dump_watcher.h"
#include "core/engine/replay/dumped_module.h"
#include "core/model/code_text.h"

using namespace lanescope;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const auto target = (registerLlvm(), llvm::cantFail(Program::loadTargetOf("", {})));
    const llvm::StringRef text(data, size);
    const Claims uniform;
    DumpedModule module(target->machine());
    DumpWatcher watcher([&](Snapshot& snapshot) {
        addGraphFacts(target->machine(), snapshot);
        applyClaims(target->machine(), &uniform, snapshot);
        if (!snapshot.isConsistent())
            std::abort();
    });
    DumpReader reader([&](const DumpHeader& header, llvm::StringRef body) {
        watcher.holdsAllOf(body);
        if (header.function.empty())
            module.takeModule(body);
        for (const FunctionText& function : functionsIn(body)) {
            module.takeFunction(function);
            module.textFor(function.name);
            watcher.see(function);
            if (watcher.lookAt("pass"))
                watcher.capture();
        }
    });
    reader.feed(text.take_front(size / 2));
    reader.feed(text.drop_front(size / 2));
    reader.finish();
    findCrashReport(reader.tail());
    readClaims(text);
    splitAssembly(text);
    return 0;
}
