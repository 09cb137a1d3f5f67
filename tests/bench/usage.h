// The time and the memory that a program takes, with the processes that it starts.
#pragma once

#include <QStringList>

namespace lanescope::bench {

struct Usage {
    double milliseconds = 0;
    double ownKiB = 0;
    double childrenKiB = 0; ///< The most for those that were alive together.

    double totalKiB() const { return ownKiB + childrenKiB; }
};

/// The time is as for `medianTimeOf`. Ends the benchmark on an exit code above 1, that of a finding.
Usage usageOf(const QString& program, const QStringList& arguments);
/// In KiB, of a process as /proc names it; 0 once it has ended.
double peakOf(const QString& process);

/// "78 MiB".
QString memory(double kiB);

} // namespace lanescope::bench
