// Where the tests' kernels come from.
#pragma once

#include "core/client/generator/kernel_generator.h"

#include <QStringList>

namespace lanescope::test {

QString example(const QString& name);
QString kernel(const QString& name);
/// Empty if there is no such file here.
QString corpusFile(const QString& name);

/// A path in a folder that is removed when the test ends.
QString scratchPath(const QString& name);
QString writeScratch(const QString& name, const QByteArray& content);
/// A scratch folder with copies of these files.
QString folderOf(const QString& name, const QStringList& paths);
/// A folder whose llc and opt are shell scripts. In them, `$real` is the linked LLVM's tool of that name.
QString wrappedBuild(const QString& name, const QByteArray& llcScript,
                     const QByteArray& optScript = "exec $real \"$@\"");
QString generated(const KernelRecipe& recipe);
QByteArray readFile(const QString& path);

/// The examples, the tests' own kernels, one generated kernel of each shape, and the corpus if there is one.
/// $LANESCOPE_INPUTS names a folder to take in place of all these.
QStringList allInputs(const QString& extension);

} // namespace lanescope::test
