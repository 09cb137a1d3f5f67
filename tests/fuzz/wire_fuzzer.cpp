// The engine's messages. The first byte says whether the rest is a stream of events or one snapshot.
#include "core/model/compression.h"
#include "core/model/wire.h"
#include "core/model/wording.h"

using namespace lanescope;
#include "core/model/failure_wording.h"

namespace {

void read(const Snapshot& snapshot) {
    snapshot.joinedBranches();
    for (const Block& block : snapshot.blocks)
        for (const Instruction& instruction : block.instructions)
            snapshot.text(instruction);
}

void read(const Trace& trace) {
    describe(trace, trace.progress());
    if (trace.failure())
        describe(trace, *trace.failure());
    for (const FunctionTrace& function : trace.functions())
        for (int step = 0; step < function.stepCount(); ++step) {
            summarize(function, step);
            trace.selectorOf(function, step);
            read(function.snapshotAfter(step).unpack());
        }
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    const std::string_view bytes(data, size);
    Trace trace;
    try {
        if (bytes.starts_with('S'))
            read(wire::unpackSnapshot(compress(bytes.substr(1)), {}));
        for (Event& event : wire::EventReader().feed(bytes))
            trace.apply(std::move(event));
    } catch (const wire::Malformed&) { // NOLINT(bugprone-empty-catch): what came before has to stay usable
    }
    read(trace);
    return 0;
}
