#include "tests/bench/subjects.h"

#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/support/recorded.h"

#include <QDir>

namespace lanescope::bench {

QStringList filesIn(const QString& folder) {
    QStringList paths;
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.ll"}, QDir::Files, QDir::Name))
        paths << file.absoluteFilePath();
    return paths;
}

QByteArray extracted(const QString& path, const QString& function) {
    QStringList options{"-S", "--recursive", "--func=" + function, path, "-o", "-"};
    if (test::readFile(path).contains("\n@"))
        options << "--rglob=.*"; // which has to match some variable
    const test::Outcome outcome = test::runLlvm("llvm-extract", options);
    if (outcome.exitCode != 0)
        qFatal("%s", qPrintable(outcome.err));
    return outcome.out;
}

QByteArray withoutNewerHints(const QString& path) {
    const QRegularExpression newer(
        R"( (captures\([^)]*\)|initializes\(.*?\)\)|samesign|nocreateundeforpoison))");
    return QString(test::readFile(path)).remove(newer).toUtf8();
}

std::vector<Subject> functionsOf(const QString& path) {
    Request request = test::requestFor(path);
    request.capture = Capture::Selected;
    request.steps = {"structurizecfg"};
    const test::Recorded recorded(request);
    std::vector<Subject> subjects;
    for (const FunctionTrace& function : recorded.trace().functions())
        if (const int step = recorded.trace().findStep(function, "structurizecfg");
            step != none && !function.info().isInternal) {
            const QString name = test::qt(function.info().name);
            subjects.push_back({'`' + name + '`',
                                path,
                                name,
                                {function.snapshotAfter(step - 1), function.snapshotAfter(step)},
                                function.stateAfter(step).counts.blocks});
        }
    return subjects;
}

std::vector<Subject> largestFunctionsIn(const QString& folder) {
    std::vector<Subject> subjects;
    for (const QString& path : filesIn(folder))
        subjects.push_back(std::ranges::max(functionsOf(path), {}, &Subject::blocks));
    return subjects;
}

Subject generatedSubject(const KernelRecipe& recipe) {
    Subject subject = functionsOf(test::generated(recipe)).at(0);
    subject.label = QString("%1 %2").arg(nameOf(recipe.shape)).arg(recipe.blocks);
    return subject;
}

std::vector<Subject> threeSizes(const QString& real) {
    std::vector<Subject> subjects;
    for (const QString name : {"sharpen.ll", "extended.ll"}) {
        subjects.push_back(
            std::ranges::max(functionsOf(test::writeScratch(name, withoutNewerHints(real + '/' + name))), {},
                             &Subject::blocks));
        subjects.back().label = '`' + name + '`';
    }
    subjects.push_back(generatedSubject({.blocks = 2000, .shape = Shape::Switch, .seed = 77}));
    return subjects;
}

std::vector<Subject> generatedSubjects(std::initializer_list<int> sizes) {
    std::vector<Subject> subjects;
    for (const int blocks : sizes)
        for (const Shape shape : allShapes)
            subjects.push_back(generatedSubject({.blocks = blocks, .shape = shape}));
    return subjects;
}

} // namespace lanescope::bench
