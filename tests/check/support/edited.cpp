#include "tests/check/support/edited.h"

#include "core/engine/check/function_check.h"
#include "core/engine/exec/ir/compiler.h"
#include "core/engine/exec/ir/read_signature.h"
#include "core/engine/input/llvm_setup.h"
#include "core/engine/input/program.h"

#include <mutex>

namespace lanescope::test {
namespace {

std::unique_ptr<Program> load(const QString& text) {
    static std::once_flag registered;
    std::call_once(registered, registerLlvm);
    auto program = Program::load({"k.ll", text.toStdString()}, {});
    if (!program)
        qFatal("%s", toString(program.takeError()).c_str());
    return std::move(*program);
}

} // namespace

QString edited(QString text, const Edits& edits) {
    for (const auto& [from, to] : edits) {
        if (!text.contains(from))
            qFatal("nothing to edit: %s", qPrintable(from));
        text.replace(from, to);
    }
    return text;
}

Verdict checkSteps(const QString& module, const QList<Edits>& steps) {
    std::vector<std::unique_ptr<Program>> programs;
    Program& original = *programs.emplace_back(load(module));
    exec::ir::Compiler compiler(original.machine());
    llvm::Function& function = *original.module().getFunction("k");
    const auto check = llvm::cantFail(check::FunctionCheck::start(
        compiler.compile(function), exec::ir::readSignature(function, original.machine()), {},
        {"k", "input", "input"}));
    QString text = module;
    for (const Edits& edits : steps) {
        const std::string name = "planted" + (programs.size() > 1 ? std::to_string(programs.size()) : "");
        text = edited(text, edits);
        compiler.forgetAll();
        check->judge(compiler.compile(*programs.emplace_back(load(text))->module().getFunction("k")),
                     {"k", name, name});
    }
    check->verdict.isFinal = true;
    return check->verdict;
}

} // namespace lanescope::test
