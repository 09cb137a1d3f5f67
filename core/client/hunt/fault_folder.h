// The folder in which a hunt keeps one test for each cause. The tests themselves are all that it remembers
// by.
#pragma once

#include "core/client/reduce/fault_cause.h"

#include <QDir>

#include <deque>

namespace lanescope {

struct KeptFault {
    QString path;
    FaultCause cause;
    std::optional<Finding> finding; ///< Empty for one of an earlier hunt.
    std::uint32_t seed = 0;
    int kernels = 0; ///< Of this hunt, that were traced to it.
};

class FaultFolder {
public:
    explicit FaultFolder(const QString& path);

    const std::deque<KeptFault>& faults() const { return faults_; }
    KeptFault* find(const FaultCause& cause);
    /// A name that no file has, as an earlier hunt's are not to be lost.
    QString freePath(const QString& stem) const;
    void add(KeptFault fault) { faults_.push_back(std::move(fault)); }

private:
    QDir folder_;
    std::deque<KeptFault> faults_;
};

} // namespace lanescope
