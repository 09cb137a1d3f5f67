#include "tests/support/recorded.h"

#include "core/client/session/source_file.h"
#include "core/model/failure_wording.h"
#include "core/model/wording.h"
#include "tests/support/inputs.h"

namespace lanescope::test {

// The tests do not lie beside the engine as the program does.
[[maybe_unused]] const bool engineIsSet =
    setenv("LANESCOPE_ENGINE", LANESCOPE_BIN "/lanescope-engine", 1) == 0;

Request requestFor(const QString& path, const Options& options) {
    return {.source = sourceFrom(path, readFile(path)), .options = options};
}

Recorded::Recorded(const QString& path, const Options& options, TimeLimit limit)
    : Recorded(requestFor(path, options), limit) {}

Recorded::Recorded(const Request& request, TimeLimit limit) : recording_(request, limit) {
    recording_.wait();
}

QString Recorded::failure() const {
    const auto& failure = trace().failure();
    return failure ? qt(headline(trace(), *failure) + '\n' + details(*failure)) : QString();
}

const FunctionTrace& Recorded::function(const std::string& name) const {
    if (!trace().opened() || (!name.empty() && !trace().findFunction(name)))
        qFatal("no function '%s': %s", name.c_str(), qPrintable(failure()));
    return name.empty() ? trace().function(trace().opened()->chosen) : *trace().findFunction(name);
}

int Recorded::step(const std::string& selector, const std::string& name) const {
    const int found = trace().findStep(function(name), selector);
    if (found == none)
        qFatal("no step '%s': %s", selector.c_str(), qPrintable(failure()));
    return found;
}

Snapshot Recorded::at(const std::string& selector, const std::string& name) const {
    return function(name).snapshotAfter(step(selector, name)).unpack();
}

QStringList Recorded::changes(const std::string& name) const {
    QStringList selectors;
    const FunctionTrace& steps = function(name);
    for (int each = 0; each < steps.stepCount(); ++each)
        if (steps.changed(each))
            selectors << qt(trace().selectorOf(steps, each));
    return selectors;
}

QStringList targetOf(const Trace& trace) {
    return {"-mtriple=" + qt(trace.opened().value().triple), "-mcpu=" + qt(trace.opened().value().processor)};
}

int indexOf(const Snapshot& snapshot, const std::string& name) {
    const auto found = std::ranges::find(snapshot.blocks, name, &Block::name);
    if (found == snapshot.blocks.end())
        qFatal("no block '%s'", name.c_str());
    return static_cast<int>(found - snapshot.blocks.begin());
}

const Block& blockOf(const Snapshot& snapshot, const std::string& name) {
    return snapshot.blocks[indexOf(snapshot, name)];
}

QString namesOf(const Snapshot& snapshot, const std::vector<int>& blocks) {
    std::vector<std::string> names = blockNames(snapshot, blocks);
    std::ranges::sort(names);
    return qt(joined(names, " "));
}

QString namesWith(const Snapshot& snapshot, Role role) {
    std::vector<int> blocks;
    for (int index = 0; index < snapshot.blocks.size(); ++index)
        if (snapshot.blocks[index].role == role)
            blocks.push_back(index);
    return namesOf(snapshot, blocks);
}

} // namespace lanescope::test
