// Wall-clock time, in milliseconds.
#pragma once

#include <QStringList>

#include <functional>

namespace lanescope::bench {

/// A peer is given up on after this long, and then counts as having taken this long.
constexpr int peerLimitSeconds = 20;

double timeOf(const std::function<void()>& work);
/// The median of as many runs as fit in about half a second: at least one and at most nine.
double medianTimeOf(const std::function<void()>& work);
double median(std::vector<double> values);

/// Ends the benchmark if the program fails.
QByteArray mustRun(const QString& program, const QStringList& arguments);

} // namespace lanescope::bench
