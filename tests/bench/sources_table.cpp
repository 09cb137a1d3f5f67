#include "tests/bench/tables.h"
#include "tests/bench/timing.h"
#include "tests/support/inputs.h"

#include <QDir>
#include <QThread>

namespace lanescope::bench {

Table measureSources(const QString&) {
    Table table({"Source", "Clang", "`show`, the first time", "`show`, later", "Target"});
    const QDir cache(qEnvironmentVariable("XDG_CACHE_HOME") + "/lanescope/headers");
    for (const QString& path : {test::example("goto.hip"), test::kernel("program.hip")}) {
        const double clang = medianTimeOf([&] {
            mustRun(LANESCOPE_LLVM_TOOLS "/clang",
                    {"-x", "hip", "--cuda-device-only", "--offload-arch=gfx90a", "--rocm-path=/usr",
                     "--hip-version=5.2.0", "-nogpulib", "-D__AMDGCN_WAVEFRONT_SIZE=64", "-O2", "-S",
                     "-emit-llvm", path, "-o", "/dev/null"});
        });
        const auto show = [&] { mustRun(LANESCOPE_BIN "/lanescope", {"show", path}); };
        std::vector<double> firsts(3);
        for (double& first : firsts) {
            QDir(cache).removeRecursively();
            first = timeOf(show);
            while (cache.entryList({"*.pch"}).isEmpty())
                QThread::msleep(50);
        }
        const double first = median(firsts);
        const double later = medianTimeOf(show);
        table.add({'`' + QFileInfo(path).fileName() + '`', duration(clang),
                   duration(first) + ", " + times(first / clang),
                   duration(later) + ", " + times(later / clang), target("1.2×", first <= 1.2 * clang)});
    }
    return table;
}

} // namespace lanescope::bench
