#include "app/window/examples.h"

#include <QCoreApplication>
#include <QDir>

namespace lanescope {

QString bundledFolder() {
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../share/lanescope");
}

bool isBundled(const QString& path) {
    return path.startsWith(bundledFolder() + '/');
}

std::vector<Example> bundledExamples() {
    const QDir folder(bundledFolder() + "/examples");
    std::vector<Example> examples;
    for (const auto& [title, file, step] :
         std::initializer_list<Example>{{"A loop with a divergent exit", "search-loop.ll"},
                                        {"A divergent if/else", "divergent-diamond.ll"},
                                        {"A uniform if/else", "uniform-diamond.ll"},
                                        {"Temporal divergence", "temporal-counter.ll", "lcssa"},
                                        {"Nested loops", "nested-loops.ll"},
                                        {"An irreducible cycle", "irreducible.ll"},
                                        {"A ballot after a loop", "exit-ballot.ll"},
                                        {"A divergent branch marked uniform", "wrong-mark.ll"},
                                        {"A HIP kernel that LLVM miscompiles", "goto.hip"},
                                        {"Machine IR", "two-entries.mir"}})
        if (folder.exists(file))
            examples.push_back({title, folder.filePath(file), step});
    return examples;
}

} // namespace lanescope
