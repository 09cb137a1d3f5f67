// Faults planted in machine code, each beside what the check has to excuse.
#include "core/model/wave_wording.h"
#include "core/model/wording.h"
#include "tests/support/inputs.h"
#include "tests/support/recorded.h"
#include "tests/support/troubles.h"
#include "tests/support/waves.h"

#include <QTest>

using namespace lanescope;
using namespace lanescope::test;

namespace {

/// `lines` may use `%lane`, `%x` from `in`, and the lane's `%slot` in `out`.
QString kernelWith(QString lines, const QString& more = "") {
    return writeScratch(
        "k.ll",
        (R"(define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in, i32 %n) {
entry:
%lane = call i32 @llvm.amdgcn.workitem.id.x()
%slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
%source = getelementptr i32, ptr addrspace(1) %in, i32 %lane
%x = load i32, ptr addrspace(1) %source
)" + lines.replace("; ", "\n") +
         "\nret void\n}\n" + more)
            .toUtf8());
}

const QString plain = "%r = xor i32 %x, %n; store i32 %r, ptr addrspace(1) %slot";
const QString divergent =
    "%low = icmp ult i32 %lane, 9; br i1 %low, label %then, label %end; then:; store i32 %x, ptr "
    "addrspace(1) %source; %y = load volatile i32, ptr addrspace(1) %source; "
    "br label %end; end:; %r = phi i32 [ %y, %then ], [ 5, %entry ]; store i32 %r, ptr addrspace(1) %slot";

const QByteArray testOfPass = R"(
---
name: k
tracksRegLiveness: true
body: |
  bb.0:
    liveins: $vgpr0, $vgpr2
    %0:vgpr_32 = COPY $vgpr0
    %1:vgpr_32 = COPY $vgpr2
    %2:sreg_32 = S_MOV_B32 12
    %3:vgpr_32 = V_XOR_B32_e64 %2, %0, implicit $exec
    %4:vgpr_32 = V_ADD_U32_e64 %3, %1, 0, implicit $exec
    %5:vgpr_32 = IMPLICIT_DEF
    S_ENDPGM 0, implicit %4, implicit %5
...
)";

} // namespace

class MachineCheckTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPlantedFaultIsBlamedOnItsStep_data() {
        for (const char* column : {"lines", "pass", "editOfMir", "editOfAssembly", "summary"})
            QTest::addColumn<QString>(column);
        const auto row = [](const char* name, const QString& lines, const QString& pass, const char* mir,
                            const char* assembly, const char* kind = "wrong-value") {
            QTest::newRow(name) << lines << pass << mir << assembly << kind + (':' + pass);
        };
        row("in selection", plain, "amdgpu-isel", "s/V_XOR_/V_OR_/", "s/v_xor_/v_or_/");
        row("after allocation", plain, "si-post-ra-bundler", "s/V_XOR_/V_OR_/", "s/v_xor_/v_or_/");
        row("in the printer", plain, "asm", "", "s/v_xor_/v_or_/");
        row("exec is not restored", divergent, "si-lower-control-flow", "/exec = S_OR_B64/d",
            "/s_or_b64 exec/d");
        row("a store goes astray", plain, "si-shrink-instructions", "s/(GLOBAL_STORE.*), 0, 0,/\\1, 4, 0,/",
            "s/global_store.*/& offset:4/");
        row("no wait for a vector load", plain, "si-insert-waitcnts", "/S_WAITCNT 3952/d", "/vmcnt/d",
            "missing-wait");
        row("no wait for a scalar load", plain, "si-insert-waitcnts", "/S_WAITCNT 49279/d", "/lgkmcnt/d",
            "missing-wait");
        row("a wait for too few",
            "%y = load i32, ptr addrspace(1) %slot; %r = sub i32 %x, %y; store i32 %r, ptr addrspace(1) "
            "%slot",
            "asm", "", "s/vmcnt.0./vmcnt(1)/", "missing-wait");
        row("an argument of an unknown function",
            "%r = xor i32 %x, %n; %s = call i32 @say(i32 %r, ptr addrspace(1) %source); store i32 %s, ptr "
            "addrspace(1) %slot",
            "asm", "", "s/v_xor_/v_or_/");
        row("beside a library's id",
            "%i = call i64 @_Z13get_global_idj(i32 0); %t = trunc i64 %i to i32; %r = xor i32 %x, %t; store "
            "i32 %r, ptr addrspace(1) %slot",
            "asm", "", "s/v_xor_/v_or_/");
        row("beside a contraction",
            "%f = uitofp i32 %x to float; %p = fmul contract float %f, 0x3FD5555560000000; %s = fadd "
            "contract float %p, 0x3FB99999A0000000; store float %s, ptr addrspace(1) %slot",
            "asm", "", "s/0x3dcccccd/0x3dcccfff/");
        row("beside an overflowing half",
            "%h = sitofp i32 %x to half; %p = fmul contract half %h, %h; %s = fadd contract half %p, %h; "
            "store half %s, ptr addrspace(1) %slot",
            "asm", "", "s/v_fma_f16 (v.), /&-/");
        row("one bit, within what contraction allows",
            "%f = uitofp i32 %x to float; %p = fmul contract float %f, 0x3FD5555560000000; %s = fadd "
            "contract float %p, 0x3FB99999A0000000; store float %s, ptr addrspace(1) %slot",
            "asm", "", "s/0x3dcccccd/0x3dccccce/");
        row("behind a conversion that rounding leaves open",
            "%low = and i32 %x, 255; %f = uitofp i32 %low to float; %g = call float @llvm.fmuladd.f32(float "
            "%f, float 1.0e6, float 1.0e9); "
            "%i = fptosi float %g to i32; %r = xor i32 %i, 85; store i32 %r, ptr addrspace(1) %slot",
            "si-fold-operands", "s/V_XOR_/V_AND_/", "s/v_xor_/v_and_/");
        row("in a lane that rounding may send either way",
            "%f = uitofp i32 %lane to float; %g = call float @llvm.fmuladd.f32(float %f, float 3.0, float "
            "1.0); %is = fcmp oeq float %g, 16.0; "
            "br i1 %is, label %then, label %end; then:; %r = xor i32 %x, %n; store i32 %r, ptr addrspace(1) "
            "%slot; br label %end; end:; store float %g, ptr addrspace(1) %source",
            "finalize-isel", "s/V_XOR_/V_AND_/", "s/v_xor_/v_and_/");
        row("beside a sine",
            "%f = uitofp i32 %lane to float; %s = call float @llvm.sin(float %f); store float %s, ptr "
            "addrspace(1) %slot",
            "asm", "", "s/0.15915494/0x3e22fa00/");
        row("beside a volatile store", "%r = xor i32 %x, %n; store volatile i32 %r, ptr addrspace(1) %slot",
            "asm", "", "s/v_xor_/v_or_/");
        row("a load that leaves its object",
            "%i = and i32 %x, 1; %p = getelementptr i32, ptr addrspace(4) @table, i32 %i; %r = load i32, ptr "
            "addrspace(4) %p; store i32 %r, ptr addrspace(1) %slot",
            "asm", "", "s/v_and_b32_e32 (v.), 1,/v_and_b32_e32 \\1, 3,/");
        row("two stack objects at one address",
            "%a = alloca i32, addrspace(5); %b = alloca i32, addrspace(5); store volatile i32 1, ptr "
            "addrspace(5) %a; store volatile i32 1, ptr addrspace(5) %b; "
            "store ptr addrspace(5) %a, ptr addrspace(1) %slot; store ptr addrspace(5) %b, ptr addrspace(1) "
            "%source",
            "asm", "", "s/(v_mov_b32_e32 v.), 4$/\\1, 0/");
    }
    void aPlantedFaultIsBlamedOnItsStep() {
        QFETCH(QString, lines);
        QFETCH(QString, pass);
        QFETCH(QString, editOfMir);
        QFETCH(QString, editOfAssembly);
        const QString path =
            kernelWith(lines, "@table = addrspace(4) constant [2 x i32] [i32 3, i32 8]\ndeclare i32 "
                              "@say(i32, ptr addrspace(1))\ndeclare i64 @_Z13get_global_idj(i32)");
        const Verdict right = checkFile(path, {.everyStep = true}).at(0).verdict;
        QVERIFY2(right.kind() == Verdict::Kind::Clean && right.level == Level::Assembly,
                 describeVerdict(right).c_str());
        QTEST(summaryOf(checkFile(path, withMachineFault(pass.toUtf8(), editOfMir.toUtf8(),
                                                         editOfAssembly.toUtf8()))
                            .at(0)
                            .verdict),
              "summary");
    }

    void aFindingNamesTheRegisterAndBothValues() {
        const WaveInput input{.arguments = {{"n", "6"}, {"in", "3,3"}}};
        const Finding finding =
            checkFile(kernelWith(plain),
                      withMachineFault("si-fix-sgpr-copies", "s/V_XOR_/V_OR_/", "s/v_xor_/v_or_/"), input)
                .at(0)
                .verdict.findings.at(0);
        // 3 ^ 6 is 5, and 3 | 6 is 7.
        QVERIFY2(
            qt(messageOf(finding))
                .contains(QRegularExpression(
                    R"(^lane 0 stores 7 to out\[0\], not 5; the first wrong value is in %\d+, from V_OR_B32_e64 in bb.0: 7, expected 5$)")),
            messageOf(finding).c_str());
        QCOMPARE(qt(finding.cause.value().counterpart.value().instruction), "V_XOR_B32_e64");
    }

    void aLaneThatShouldNotStoreIsTracedToTheCondition() {
        const QString path =
            kernelWith("%a = icmp ult i32 %lane, 9; %b = icmp ugt i32 %x, %n; %both = and i1 %a, %b; "
                       "br i1 %both, label %then, label %end; then:; store i32 0, ptr addrspace(1) %slot; br "
                       "label %end; end:");
        const Options options =
            withMachineFault("finalize-isel", "/exec/!s/S_AND_B64/S_OR_B64/", "/exec/!s/s_and_b64/s_or_b64/");
        const Verdict verdict = checkFile(path, options).at(0).verdict;
        QCOMPARE(summaryOf(verdict), "wrong-value:finalize-isel");
        QCOMPARE(qt(verdict.findings.front().location.instruction), "S_OR_B64");
        QVERIFY(verdict.findings.front().cause->actual.starts_with("0x"));
    }

    void aFaultBehindOpenRoundingIsNotCalledClean() {
        // Either side of an integer may be right here, so the intervals say nothing of what is stored.
        const QString path = kernelWith("%low = and i32 %x, 255; %f = uitofp i32 %low to float; "
                                        "%g = call float @llvm.fmuladd.f32(float %f, float 1.0e6, float "
                                        "1.0e9); %i = fptosi float %g to i32; "
                                        "%r = xor i32 %i, 85; store i32 %r, ptr addrspace(1) %slot");
        QCOMPARE(summaryOf(checkFile(path).at(0).verdict), "clean");
        const Verdict verdict =
            checkFile(path, withMachineFault("amdgpu-isel", "s/V_XOR_/V_AND_/", "s/v_xor_/v_and_/"))
                .at(0)
                .verdict;
        QCOMPARE(summaryOf(verdict), "inconclusive");
        QVERIFY(verdict.inconclusiveReason.contains("may round differently"));
    }

    void aFaultAmongStepsThatCannotBeRunIsPlacedAsNearlyAsPossible() {
        // Whole-wave code means nothing until si-wqm has set exec around it.
        const QString path =
            kernelWith("%i = call i32 @llvm.amdgcn.set.inactive(i32 %x, i32 0); %a = xor i32 %i, %n; "
                       "%r = call i32 @llvm.amdgcn.strict.wwm(i32 %a); store i32 %r, ptr addrspace(1) %slot");
        const Verdict verdict =
            checkFile(path, withMachineFault("finalize-isel", "s/V_XOR_/V_OR_/", "s/v_xor_/v_or_/"))
                .at(0)
                .verdict;
        QCOMPARE(summaryOf(verdict), "wrong-value:si-wqm");
        QVERIFY(qt(joined(verdict.notes)).contains("the fault may lie in a step just before si-wqm"));
    }

    void aFaultBesideACallOfUnknownMeaningIsNotCalledClean() {
        const QString path = kernelWith(R"(call void asm sideeffect "", ""(); )" + plain);
        const Verdict verdict = checkFile(path, withMachineFault("asm", "", "s/v_xor_/v_or_/")).at(0).verdict;
        QCOMPARE(summaryOf(verdict), "inconclusive");
    }

    void aFaultThatALaterPassUndoesShowsOnlyAtEveryStep() {
        Options options = withMachineFault("amdgpu-isel", "s/V_XOR_B32_e64/V_OR_B32_e64/", "");
        const QString path = kernelWith(plain);
        QCOMPARE(summaryOf(checkFile(path, options).at(0).verdict), "clean");
        options.everyStep = true;
        QCOMPARE(summaryOf(checkFile(path, options).at(0).verdict), "wrong-value:amdgpu-isel");
    }

    void aCalleeHasToWaitAtItsEntry() {
        const QString path =
            writeScratch("f.ll", "define i32 @f(i32 %a) {\n%r = add i32 %a, 1\nret i32 %r\n}");
        QCOMPARE(
            qt(messageOf(
                checkFile(path, withMachineFault("asm", "", "/s_waitcnt/d")).at(0).verdict.findings.at(0))),
            "v_add_u32_e32, in bb.0, reads v0 with no wait on vmcnt for a load of the caller");
    }

    void whatCannotBeRunIsNamed() {
        const auto reasonFor = [](const QString& path, const Options& options) {
            const Verdict verdict = checkFile(path, options).at(0).verdict;
            return summaryOf(verdict) + ": " + qt(verdict.inconclusiveReason);
        };
        QCOMPARE(reasonFor(kernelWith(plain), withMachineFault("asm", "", "s/v_xor_b32_e32/v_frob_b32/")),
                 "inconclusive: in the assembly, the interpreter cannot run v_frob_b32, in bb.0");
        QVERIFY(reasonFor(kernelWith(plain), withMachineFault("asm", "", "s/global_load.*/& lds/"))
                    .contains("global_load_dword with lds"));
        QVERIFY(reasonFor(kernelWith(plain), {.processor = "gfx700"}).contains("outside gfx8 to gfx12"));
        QVERIFY(reasonFor(kernelWith("%m = alloca i32, addrspace(5); call void @fill(ptr addrspace(5) %m)",
                                     "declare void @fill(ptr addrspace(5))"),
                          {})
                    .contains("@fill, which is unknown and reaches into the stack"));
    }

    void aLogIsCheckedThroughItsLastStep() {
        const QString path = kernelWith(plain);
        QString log = runLlvm("llc", {"-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx90a", "-print-before-all",
                                      "-print-after-all", "-print-module-scope", path, "-o", "/dev/null"})
                          .err;
        const Verdict right = checkFile(writeScratch("right.log", log.toUtf8())).at(0).verdict;
        QVERIFY2(right.kind() == Verdict::Kind::Clean && right.level == Level::Mir,
                 describeVerdict(right).c_str());
        const qsizetype start = log.indexOf("After SI Lower control flow");
        log = log.first(start) + log.sliced(start).replace("V_XOR_", "V_OR_");
        QCOMPARE(summaryOf(checkFile(writeScratch("wrong.log", log.toUtf8())).at(0).verdict),
                 "wrong-value:si-lower-control-flow");
    }

    void mirWithoutIrIsItsOwnReference() {
        const QString path = writeScratch("k.mir", testOfPass);
        const Verdict right = checkFile(path, {.passes = "si-fold-operands"}).at(0).verdict;
        QVERIFY2(right.kind() == Verdict::Kind::Clean && right.comparedResults == 1,
                 describeVerdict(right).c_str());
        const auto summaryWith = [&](const QByteArray& edit) {
            Options options = withMachineFault("si-fold-operands", edit, "");
            options.passes = "si-fold-operands";
            return summaryOf(checkFile(path, options).at(0).verdict);
        };
        QCOMPARE(summaryWith("s/V_XOR_B32_e64 12/V_XOR_B32_e64 13/"), "wrong-value:si-fold-operands");
        QCOMPARE(summaryWith("s/IMPLICIT_DEF/V_MOV_B32_e32 0/"), "clean");
    }

    void aStepThatDoesNotExistIsRefused() {
        const Outcome outcome = runLanescope({"check", kernelWith(plain), "--through", "nonesuch"});
        QVERIFY(outcome.exitCode == 2 && outcome.err.contains("there is no step 'nonesuch'"));
    }
};

QTEST_GUILESS_MAIN(MachineCheckTest)
#include "machine_check_test.moc"
