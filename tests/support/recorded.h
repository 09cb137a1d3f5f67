// Records a file with the real engine, and looks things up in the result by name.
#pragma once

#include "core/client/session/recording.h"

#include <QStringList>

namespace lanescope::test {

class Recorded {
public:
    /// Waits until the engine has ended.
    explicit Recorded(const QString& path, const Options& options = {}, TimeLimit limit = {});
    explicit Recorded(const Request& request, TimeLimit limit = {});

    const Trace& trace() const { return recording_.trace(); }
    const QString& log() const { return recording_.log(); }
    /// The headline and its details; empty if nothing failed.
    QString failure() const;
    /// With no name, the one that the engine chose.
    const FunctionTrace& function(const std::string& name = {}) const;
    int step(const std::string& selector, const std::string& function = {}) const;
    Snapshot at(const std::string& selector, const std::string& function = {}) const;
    /// The selectors of the steps that changed the function.
    QStringList changes(const std::string& function = {}) const;

private:
    Recording recording_;
};

Request requestFor(const QString& path, const Options& options = {});
/// -mtriple and -mcpu, as the engine chose them.
QStringList targetOf(const Trace& trace);

/// Ends the test if there is no such block.
int indexOf(const Snapshot& snapshot, const std::string& name);
const Block& blockOf(const Snapshot& snapshot, const std::string& name);
/// Sorted, and joined by spaces.
QString namesOf(const Snapshot& snapshot, const std::vector<int>& blocks);
QString namesWith(const Snapshot& snapshot, Role role);

inline QString qt(std::string_view text) {
    return QString::fromUtf8(text);
}

} // namespace lanescope::test
