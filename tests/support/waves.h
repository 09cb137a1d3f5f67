// Runs waves and checks with the real engine.
#pragma once

#include "core/client/session/file_check.h"
#include "core/model/finding_wording.h"
#include "tests/support/programs.h"

#include <QString>

namespace lanescope::test {

/// At each of the steps, in order.
std::vector<WaveRun> runWaves(const QString& path, const std::vector<std::string>& steps,
                              const WaveInput& input = {}, const Options& options = {});
WaveRun runWave(const QString& path, const WaveInput& input = {}, const std::string& step = "input",
                const Options& options = {});
/// The first words of the first buffer, with spaces between.
QString wordsOf(const WaveRun& run, std::size_t count = 8);

std::vector<CheckedFunction> checkFile(const QString& path, const Options& options = {},
                                       const WaveInput& input = {});
/// "clean", "inconclusive", or the findings as "hang:fix-irreducible".
QString summaryOf(const Verdict& verdict);
/// Of `check --json`: the distinct findings of all functions, or else their distinct verdicts.
QString summaryOf(const Outcome& outcome);

/// What lli makes of a module of kernels that take (out, n) and use nothing of the wave but the lane's id:
/// for each kernel the 64 words of `out`. Empty if lli fails or does not end.
std::vector<QString> wordsFromLli(const QByteArray& module, int n, const QStringList& options = {});

} // namespace lanescope::test
