// The kernels that are measured.
#pragma once

#include "core/client/generator/kernel_generator.h"
#include "views/scene/comparison.h"

#include <QStringList>

namespace lanescope::bench {

/// One function, either side of the structurizer in llc's pipeline.
struct Subject {
    QString label;
    QString path;
    QString function;
    Sides<PackedSnapshot> snapshots;
    int blocks = 0; ///< After structurizing.
};

QStringList filesIn(const QString& folder);
/// A module of this function and what it uses.
QByteArray extracted(const QString& path, const QString& function);

/// The file's text, less the hints that LLVM 19 cannot parse.
QByteArray withoutNewerHints(const QString& path);
std::vector<Subject> functionsOf(const QString& path);
/// Each file's function with the most blocks.
std::vector<Subject> largestFunctionsIn(const QString& folder);
/// All four shapes at each size.
std::vector<Subject> generatedSubjects(std::initializer_list<int> sizes);
Subject generatedSubject(const KernelRecipe& recipe);

/// The largest function of a small real file, of a large one with many functions, and a very large generated
/// one. LLVM 19 reads them too.
std::vector<Subject> threeSizes(const QString& real);

} // namespace lanescope::bench
