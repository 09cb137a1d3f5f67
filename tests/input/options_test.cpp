// Options and RUN lines mean what they do to llc and opt.
#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/support/recorded.h"

#include <QTest>

using namespace lanescope;
using namespace lanescope::test;

namespace {

const QByteArray store = "define amdgpu_kernel void @k(ptr addrspace(1) %out) {\n  store i32 1, ptr "
                         "addrspace(1) %out\n  ret void\n}\n";

QByteArray assemblyOf(const QString& path, const QStringList& options) {
    const Outcome outcome = runLanescope(QStringList{"show", path, "--step", "asm"} + options);
    return outcome.out + outcome.err.toUtf8();
}

QByteArray llc(const QString& path, const QString& options) {
    return runLlvm("llc", options.split(' ') << "-mtriple=amdgcn-amd-amdhsa" << path << "-o" << "-").out;
}

} // namespace

class OptionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void featuresReachTheTarget() {
        const QString path = writeScratch("k.ll", store);
        QCOMPARE(assemblyOf(path, {"--offload-arch", "gfx90a:sramecc+:xnack-"}),
                 llc(path, "-mcpu=gfx90a -mattr=+sramecc,-xnack"));
        QCOMPARE(assemblyOf(path, {"-mcpu=gfx1100", "-mattr=+wavefrontsize64"}),
                 llc(path, "-mcpu=gfx1100 -mattr=+wavefrontsize64"));
        QVERIFY(assemblyOf(path, {"--mattr=+wavefrontsize46"}).contains("did you mean 'wavefrontsize"));
        QVERIFY(assemblyOf(path, {"--mcpu", "gfx90a:xnack"}).contains("such as gfx90a or gfx90a:xnack-"));
    }

    void aTripleNamesItsProcessor() {
        for (const auto& [triple, processor] : {std::pair("amdgpu11.00", "gfx1100"),
                                                {"amdgpu9.0a", "gfx90a"},
                                                {"amdgpu9.42", "gfx942"},
                                                {"amdgpu10.3", "gfx10-3-generic"}}) {
            const QByteArray whole = triple + QByteArray("-amd-amdhsa");
            const QString lit = writeScratch("lit.ll", "; RUN: llc -mtriple=" + whole + " < %s\n" + store);
            const QString own = writeScratch("own.ll", "target triple = \"" + whole + "\"\n" + store);
            for (const Request& request : {requestFor(lit), requestFor(lit, {.runLine = 1}), requestFor(own)})
                QCOMPARE(qt(Recorded(request).trace().opened()->processor), processor);
        }
    }

    void substitutionsAreFollowedAndFiltersRefused() {
        const QString path = writeScratch("lit.ll", R"(; DEFINE: %{level} = -O0
; DEFINE: %{flags} = -mcpu=gfx1100 \
; DEFINE:   %{level}
; RUN: llc -mtriple=amdgcn-amd-amdhsa %{flags} < %s
; REDEFINE: %{level} = -O1
; RUN: not --crash llc -mtriple=amdgcn-amd-amdhsa %{flags} -mattr=wavefrontsize64 < %s
; RUN: sed 's/i32 1,/i32 2,/' %s | llc -mcpu=gfx900
; RUN: llc -mcpu=gfx900 %t.ll
; RUN: llc %{unknown} %s
; DEFINE: %{loop} = %{loop} %{loop}
; RUN: llc %{loop} %s
)" + store);
        QCOMPARE(assemblyOf(path, {"--run", "1"}), llc(path, "-mcpu=gfx1100 -O0"));
        QCOMPARE(assemblyOf(path, {"--run", "2"}), llc(path, "-mcpu=gfx1100 -O1 -mattr=+wavefrontsize64"));
        for (const auto& [line, said] : {std::pair("3", "what sed makes"),
                                         {"4", "what an earlier line makes"},
                                         {"5", "%{unknown}"},
                                         {"6", "%{loop}"}})
            QVERIFY2(assemblyOf(path, {"--run", line}).contains(said), said);
    }

    void anOptLineDoesWhatOptWould_data() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QByteArray>("ir");
        QTest::addColumn<QByteArray>("sign");
        QTest::addColumn<bool>("hasSign");
        QTest::newRow("generic processor")
            << "-passes=require<libcall-lowering-info>,atomic-expand"
            << QByteArray("define float @k(ptr addrspace(3) %p, float %v) {\n  %r = atomicrmw fadd ptr "
                          "addrspace(3) %p, float %v monotonic\n  ret float %r\n}\n")
            << QByteArray("cmpxchg") << true;
        QTest::newRow("own layout")
            << "-passes=instcombine"
            << QByteArray(
                   "target datalayout = \"A5\"\ndefine ptr addrspace(3) @k(ptr addrspace(3) %p, i64 %i) {\n  "
                   "%q = getelementptr i32, ptr addrspace(3) %p, i64 %i\n  ret ptr addrspace(3) %q\n}\n")
            << QByteArray("trunc") << false;
        QTest::newRow("legacy pass") << "-amdgpu-rewrite-out-arguments"
                                     << QByteArray("define void @k(ptr addrspace(5) %p) {\n  store i32 7, "
                                                   "ptr addrspace(5) %p\n  ret void\n}\n")
                                     << QByteArray("@k.body(") << true;
    }
    void anOptLineDoesWhatOptWould() {
        QFETCH(QString, options);
        QFETCH(QByteArray, ir);
        QFETCH(QByteArray, sign);
        QFETCH(bool, hasSign);
        const QString path = writeScratch("opt.ll", "; RUN: opt -S -mtriple=amdgcn-amd-amdhsa '" +
                                                        options.toUtf8() + "' %s\n" + ir);
        QCOMPARE(runLlvm("opt", {"-S", "-mtriple=amdgcn-amd-amdhsa", options, path}).out.contains(sign),
                 hasSign);
        const Outcome ours = runLanescope({"show", path, "--run", "1", "--step", "1", "--function", "k"});
        QVERIFY2(ours.exitCode == 0 && ours.out.contains(sign) == hasSign, ours.out + ours.err.toUtf8());
    }

    void machinePassesGoByTheirNewNames() {
        const QString path = writeScratch("k.mir", R"(---
name: f
tracksRegLiveness: true
machineFunctionInfo: {stackPtrOffsetReg: '$sgpr32'}
body: |
  bb.0:
    %0:sgpr_32 = S_MOV_B32 1
    %1:vgpr_32 = V_MOV_B32_e32 2, implicit $exec
    S_ENDPGM 0, implicit %0, implicit %1
...
)");
        const QString passes = "greedy<vgpr>,virt-reg-rewriter<no-clear-vregs>";
        const QByteArray expected = "S_ENDPGM 0, implicit %0, implicit killed renamable $vgpr0";
        QVERIFY(llc(path, "-mcpu=gfx90a -passes=" + passes).contains(expected));
        const Outcome ours =
            runLanescope({"show", path, "--passes", "machine-function(" + passes + ",verify)", "--step",
                          "virtregrewriter"});
        QVERIFY2(ours.out.contains(expected), ours.out + ours.err.toUtf8());
        QVERIFY(
            runLanescope({"steps", path, "--passes", "greedy<tgpr>"}).err.contains("cannot be given 'tgpr'"));
    }

    void shadersGetATripleThatTakesThem() {
        for (const QByteArray triple : {"spir64-unknown-unknown", "amdgcn-amd-amdhsa"}) {
            const Recorded recorded(writeScratch(
                "shader.ll",
                "target triple = \"" + triple +
                    "\"\ndefine dllexport amdgpu_ps float @main(float %x) {\n  ret float %x\n}\n"));
            QCOMPARE(recorded.failure(), "");
            QCOMPARE(qt(recorded.trace().opened()->triple), "amdgcn-amd-amdpal");
        }
    }

    void aSlipIsNotTakenForNewerIr() {
        for (const auto& [line, hint] : {std::pair("%y = addd i32 %count, 1", "Did you mean 'add'?"),
                                         {"%y = add i32 count, 1", "Did you mean '%count'?"},
                                         {"%y = add i32 %count 1", ""},
                                         {"%y = add %count, 1", ""}}) {
            const QString said = runLanescope({"steps", "-"}, QByteArray("define void @f(i32 %count) {\n  ") +
                                                                  line + "\n  ret void\n}\n")
                                     .err;
            QVERIFY2(said.contains("-:2:") && said.contains(hint) && !said.contains("newer"),
                     qPrintable(said));
        }
    }

    void aFullDiskIsNamed() {
        // The limit on a file's size fails a write as a full disk does.
        const QString program = LANESCOPE_BIN "/lanescope";
        const Outcome outcome =
            runProgram("/bin/bash",
                       {"-c", R"(trap '' XFSZ; ulimit -f 2; exec "$@")", "bash", program, "render",
                        example("search-loop.ll"), "--step", "structurizecfg", "-o", scratchPath("out.dot")});
        QVERIFY2(outcome.err.contains("File too large"), qPrintable(outcome.err));
    }
};

QTEST_GUILESS_MAIN(OptionsTest)
#include "options_test.moc"
