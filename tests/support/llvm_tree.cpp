#include "tests/support/llvm_tree.h"

#include "tests/support/inputs.h"
#include "tests/support/programs.h"

namespace lanescope::test {

LlvmTree::LlvmTree(const QString& name, QString version) : root(scratchPath(name)) {
    if (version.isEmpty())
        version = runLlvm("llvm-config", {"--version"}).out.trimmed();
    QByteArray settings;
    for (int index = 0; const char* part : {"MAJOR", "MINOR", "PATCH"})
        settings += QString("set(LLVM_VERSION_%1 %2)\n").arg(part, version.split('.').at(index++)).toUtf8();
    write("../cmake/Modules/LLVMVersion.cmake", settings);
    write(header, "#pragma once\n\ninline const char* nameOfEntry() {\n  return \"ours\";\n}\n");
    write("lib/Transforms/Utils/Indirect.h", "#include \"Names.h\"\n");
    write(pass, R"(#include "llvm/Transforms/Utils/InstructionNamer.h"
#include "Names.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/Debug.h"
#define DEBUG_TYPE "ours"
using namespace llvm;

constexpr bool swaps = false;

PreservedAnalyses InstructionNamerPass::run(Function& function, FunctionAnalysisManager&) {
  LLVM_DEBUG(dbgs() << "our pass sees " << function.getName() << '\n');
  assert(function.getName() != "forbidden" && "our assertion");
  function.front().setName(nameOfEntry());
  for (BasicBlock& block : function)
    if (auto* branch = dyn_cast<BranchInst>(block.getTerminator()); swaps && branch && branch->isConditional())
      branch->swapSuccessors();
  return PreservedAnalyses::none();
}
)");
    write("lib/Transforms/Utils/CountVisits.cpp", R"(#include "llvm/Transforms/Utils/CountVisits.h"
#include "Indirect.h"
#include "llvm/IR/Function.h"

llvm::PreservedAnalyses llvm::CountVisitsPass::run(Function& function, FunctionAnalysisManager&) {
  function.front().setName(nameOfEntry());
  return PreservedAnalyses::none();
}
)");
    git({"init"});
    git({"add", "."});
    git({"commit", "-m", "Start"});
}

void LlvmTree::write(const QString& path, const QByteArray& content) const {
    QFile file(QDir::cleanPath(root + "/llvm/" + path));
    QFileInfo(file).dir().mkpath(".");
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
        qFatal("cannot write %s", qPrintable(path));
}

void LlvmTree::replace(const QString& path, const QByteArray& from, const QByteArray& to) const {
    QByteArray content = readFile(root + "/llvm/" + path);
    if (!content.contains(from))
        qFatal("%s lacks %s", qPrintable(path), from.constData());
    write(path, content.replace(from, to));
}

QByteArray LlvmTree::git(const QStringList& arguments) const {
    const Outcome outcome = runProgram(
        "git", QStringList{"-C", root, "-c", "user.name=Test", "-c", "user.email=test@lanescope.invalid"} +
                   arguments);
    if (outcome.exitCode != 0)
        qFatal("%s", qPrintable(outcome.err));
    return outcome.out;
}

QByteArray LlvmTree::takeDiff() const {
    git({"add", "."});
    const QByteArray diff = git({"diff", "--cached"});
    git({"reset", "--hard"});
    return diff;
}

} // namespace lanescope::test
