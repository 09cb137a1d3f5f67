#include "tests/support/inputs.h"

#include <QDir>
#include <QTemporaryDir>

namespace lanescope::test {

QString example(const QString& name) {
    return LANESCOPE_SOURCE "/resources/examples/" + name;
}

QString kernel(const QString& name) {
    return LANESCOPE_SOURCE "/tests/kernels/" + name;
}

QString corpusFile(const QString& name) {
    const QString path = LANESCOPE_CORPUS "/" + name;
    return QFile::exists(path) ? path : QString();
}

QString scratchPath(const QString& name) {
    static const QTemporaryDir folder;
    return folder.filePath(name);
}

QString writeScratch(const QString& name, const QByteArray& content) {
    QFile file(scratchPath(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
        qFatal("cannot write %s", qPrintable(file.fileName()));
    return file.fileName();
}

QString wrappedBuild(const QString& name, const QByteArray& llcScript, const QByteArray& optScript) {
    QDir().mkpath(scratchPath(name + "/bin"));
    for (const auto& [tool, script] : {std::pair(QByteArray("llc"), llcScript), {"opt", optScript}})
        QFile::setPermissions(
            writeScratch(name + "/bin/" + tool,
                         "#!/bin/bash\nreal=" LANESCOPE_LLVM_TOOLS "/" + tool + '\n' + script + '\n'),
            QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    return scratchPath(name);
}

QString generated(const KernelRecipe& recipe) {
    return writeScratch(QString("%1-%2-%3-%4.ll")
                            .arg(nameOf(recipe.shape))
                            .arg(recipe.blocks)
                            .arg(recipe.seed)
                            .arg(recipe.functions),
                        QByteArray::fromStdString(generateKernel(recipe)));
}

QString folderOf(const QString& name, const QStringList& paths) {
    QDir().mkpath(scratchPath(name));
    for (const QString& path : paths)
        QFile::copy(path, scratchPath(name + '/' + QFileInfo(path).fileName()));
    return scratchPath(name);
}

QByteArray readFile(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QStringList allInputs(const QString& extension) {
    const QString instead = qEnvironmentVariable("LANESCOPE_INPUTS");
    QStringList paths;
    for (const QString& folder :
         instead.isEmpty() ? QStringList{example(""), kernel(""), LANESCOPE_CORPUS} : QStringList{instead})
        for (const QFileInfo& file : QDir(folder).entryInfoList({"*." + extension}, QDir::Files, QDir::Name))
            paths << file.filePath();
    if (instead.isEmpty() && extension == "ll")
        for (const Shape shape : allShapes)
            paths << generated({.blocks = 40, .shape = shape});
    return paths;
}

} // namespace lanescope::test
