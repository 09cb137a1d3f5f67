// Each rule that excuses a difference, with a change that it has to allow and a fault beside it that it must
// not.
#include "tests/check/support/edited.h"

#include <QTest>

using namespace lanescope;
using namespace lanescope::test;

namespace {

/// SLOT is the lane's own word of `out`. VALUE and FLOAT load its own word of `in`, as `%v` and `%f`.
QString kernelOf(QString lines) {
    return R"(@lds = internal addrspace(3) global [256 x i32] poison
@other = internal addrspace(3) global [256 x i32] poison
define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in, i32 %n, float %x,
                             <8 x i32> %image, ptr addrspace(1) %p, ptr addrspace(1) %q) {
entry:
%stack = alloca [4 x i32], addrspace(5)
%lane = call i32 @llvm.amdgcn.workitem.id.x()
%slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
%from = getelementptr i32, ptr addrspace(1) %in, i32 %lane
)" +
           lines.replace("; ", "\n")
               .replace("VALUE", "%v = load i32, ptr addrspace(1) %from")
               .replace("FLOAT", "%f = load float, ptr addrspace(1) %from")
               .replace("SLOT", "ptr addrspace(1) %slot") +
           "\nret void\n}\ndeclare void @take(ptr)\n!0 = !{float 2.5}\n";
}

QString describe(const Verdict& verdict) {
    if (!verdict.findings.empty())
        return "finding";
    return verdict.inconclusiveReason.empty() ? "clean" : QString::fromStdString(verdict.inconclusiveReason);
}

void row(const char* name, const QString& lines, const Edits& allowed, const Edits& fault) {
    QTest::newRow(name) << lines << allowed << fault;
}

QString arms(const QString& odd, const QString& even) {
    return "%c = trunc i32 %lane to i1; br i1 %c, label %odd, label %even; odd:; " + odd +
           "; br label %join; even:; " + even + "; br label %join; join:";
}
const Edits otherOrder{
    {"br i1 %c, label %odd, label %even", "%not = xor i1 %c, true\nbr i1 %not, label %even, label %odd"}};

void addFloatRows() {
    row("rounding within !fpmath", "FLOAT; %r = fdiv float %f, 3.0, !fpmath !0; store float %r, SLOT",
        {{"fdiv float %f, 3.0", "fmul float %f, 0x3FD5555560000000"}},
        {{"0x3FD5555560000000", "0x3FD5560000000000"}});
    row("contraction",
        "FLOAT; %m = fmul contract float %f, %x; %r = fadd contract float %m, 1.0; store float %r, SLOT",
        {{"fadd contract float %m, 1.0", "call contract float @llvm.fma(float %f, float %x, float 1.0)"}},
        {{"float 1.0", "float -1.0"}});
    row("reassociation",
        "FLOAT; %s = fadd fast float %f, %x; %r = fadd fast float %s, 0x3FB99999A0000000; store float %r, "
        "SLOT",
        {{"%f, %x", "%f, 0x3FB99999A0000000"}, {"%s, 0x3FB99999A0000000", "%s, %x"}},
        {{"%r = fadd", "%r = fsub"}});
    row("a branch on a rounded value",
        "FLOAT; %r = fdiv afn float %f, 3.0; %c = fcmp olt float %r, 1.0; br i1 %c, label %a, label %b; a:; "
        "store i32 1, SLOT; br label %b; b:",
        {{"fdiv afn float %f, 3.0", "fmul afn float %f, 0x3FD5555560000000"}},
        {{"label %a, label %b", "label %b, label %a"}});
    row("the sign of a zero",
        "FLOAT; %r = fadd nsz float %f, 0.0; %s = fadd float %x, 0.0; store float %r, SLOT; store float %s, "
        "ptr addrspace(1) %from",
        {{"store float %r", "store float %f"}}, {{"store float %s", "store float %x"}});
    row("the bits of a NaN",
        "FLOAT; %s = call float @llvm.sqrt(float %f); %r = fmul float %s, -1.0; %b = bitcast float %r to "
        "i32; store i32 %b, SLOT",
        {{"fmul float %s, -1.0", "fneg float %s"}},
        {{"sqrt(float %f)", "sqrt(float %a)"},
         {"%s = call", "%a = call float @llvm.fabs(float %f)\n%s = call"}});
    row("the order of float atomics",
        "FLOAT; " + arms("%a = atomicrmw fadd ptr addrspace(1) %out, float %f monotonic",
                         "%b = atomicrmw fadd ptr addrspace(1) %out, float 0x3FB99999A0000000 monotonic"),
        otherOrder, {{"%b = atomicrmw fadd", "%b = atomicrmw fsub"}});
}

void addMemoryRows() {
    row("an object that moves",
        "store i32 %n, ptr addrspace(5) %stack; %flat = addrspacecast ptr addrspace(5) %stack to ptr; call "
        "void @take(ptr %flat)",
        {{"%stack = alloca", "%pad = alloca i64, addrspace(5)\n%stack = alloca"}},
        {{"%flat = addrspacecast ptr addrspace(5) %stack",
          "%next = getelementptr i32, ptr addrspace(5) %stack, i32 1\n%flat = addrspacecast ptr addrspace(5) "
          "%next"}});
    row("what an unknown call reaches",
        "store i32 %n, ptr addrspace(5) %stack; %flat = addrspacecast ptr addrspace(5) %stack to ptr; call "
        "void @take(ptr %flat); store i32 5, ptr addrspace(5) %stack",
        {{"store i32 5, ptr addrspace(5) %stack", ""}}, {{"store i32 %n,", "store i32 %lane,"}});
    row("bytes that lanes race for",
        arms("store i32 1, ptr addrspace(1) %in", "store i32 2, ptr addrspace(1) %in"), otherOrder,
        {{"store i32 2", "store i32 3"}});
    row("uninitialized memory",
        "%u = load i32, ptr addrspace(5) %stack; %c = trunc i32 %lane to i1; %r = select i1 %c, i32 %u, i32 "
        "%n; store i32 %r, SLOT",
        {{"i32 %u, i32 %n", "i32 7, i32 %n"}}, {{"i32 7, i32 %n", "i32 %n, i32 7"}});
    row("the order of atomics",
        arms("%a = atomicrmw add ptr addrspace(1) %in, i32 %lane monotonic; store i32 %a, SLOT",
             "%b = atomicrmw add ptr addrspace(1) %in, i32 5 monotonic; store i32 %b, SLOT"),
        otherOrder, {{"%b = atomicrmw add", "%b = atomicrmw sub"}});
    row("a volatile store", "store i32 1, SLOT; store volatile i32 2, SLOT; store i32 3, SLOT",
        {{"store i32 1, ptr addrspace(1) %slot", ""}},
        {{"store volatile i32 2, ptr addrspace(1) %slot", ""}});
    row("pointers that may alias",
        "%a = getelementptr i32, ptr addrspace(1) %p, i32 %lane; %b = getelementptr i32, ptr addrspace(1) "
        "%q, i32 %lane; "
        "%first = load i32, ptr addrspace(1) %a; store i32 77, SLOT; %second = load i32, ptr addrspace(1) "
        "%a; store i32 99, ptr addrspace(1) %b; "
        "%third = load i32, ptr addrspace(1) %a; %r = add i32 %second, %third; store i32 %r, ptr "
        "addrspace(1) %from",
        {{"add i32 %second", "add i32 %first"}}, {{"%first, %third", "%first, %first"}});
    row("LDS that moves",
        "%mine = getelementptr i32, ptr addrspace(3) @lds, i32 %lane; store i32 %lane, ptr addrspace(3) "
        "%mine; call void @llvm.amdgcn.s.barrier(); "
        "%far = xor i32 %lane, 64; %theirs = getelementptr i32, ptr addrspace(3) @lds, i32 %far; %r = load "
        "i32, ptr addrspace(3) %theirs; store i32 %r, SLOT",
        {{"addrspace(3) @lds", "addrspace(3) @other"}}, {{"call void @llvm.amdgcn.s.barrier()", ""}});
    row("a buffer store by another name",
        "%d = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %out, i16 0, i64 4096, "
        "i32 0); %at = shl i32 %lane, 2; "
        "%fat = addrspacecast ptr addrspace(8) %d to ptr addrspace(7); %to = getelementptr i8, ptr "
        "addrspace(7) %fat, i32 %at; store i32 %n, ptr addrspace(7) %to",
        {{"store i32 %n, ptr addrspace(7) %to",
          "call void @llvm.amdgcn.raw.ptr.buffer.store(i32 %n, ptr addrspace(8) %d, i32 %at, i32 0, i32 0)"}},
        {{"i32 %at, i32 0, i32 0", "i32 %at, i32 4, i32 0"}});
    row("an image load of fewer channels",
        "%t = call <4 x float> @llvm.amdgcn.image.load.1d(i32 15, i32 %lane, <8 x i32> %image, i32 0, i32 "
        "0); %r = extractelement <4 x float> %t, i32 1; store float %r, SLOT",
        {{"<4 x float> @llvm.amdgcn.image.load.1d(i32 15", "float @llvm.amdgcn.image.load.1d(i32 2"},
         {"extractelement <4 x float> %t, i32 1", "bitcast float %t to float"}},
        {{"1d(i32 2", "1d(i32 4"}});
}

void addInputRows() {
    row("whole-wave code that is not used",
        "%c = icmp ult i32 %lane, 8; br i1 %c, label %a, label %b; a:; %all = call i32 "
        "@llvm.amdgcn.set.inactive(i32 %lane, i32 9); "
        "%unused = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %lane, i32 177, i32 15, i32 15, i1 false); %u "
        "= call i32 @llvm.amdgcn.strict.wwm(i32 %unused); "
        "%used = call i32 @llvm.amdgcn.update.dpp(i32 0, i32 %all, i32 320, i32 15, i32 15, i1 false); %w = "
        "call i32 @llvm.amdgcn.strict.wwm(i32 %used); "
        "store i32 %w, SLOT; br label %b; b:",
        {{"call i32 @llvm.amdgcn.strict.wwm(i32 %unused)", "add i32 0, 0"}},
        {{"call i32 @llvm.amdgcn.strict.wwm(i32 %used)", "add i32 %used, 0"}});
    row("overflow that is promised away",
        "%s = add nsw i32 %n, 1; %c = icmp sgt i32 %s, %n; %t = add i32 %n, 1; %d = icmp sgt i32 %t, %n; %a "
        "= zext i1 %c to i32; %b = zext i1 %d to i32; store i32 %a, SLOT; store i32 %b, ptr addrspace(1) "
        "%from",
        {{"zext i1 %c", "zext i1 true"}}, {{"zext i1 %d", "zext i1 true"}});
    row("a lane that is off",
        "%id = and i32 %lane, 63; %c = icmp ne i32 %id, 1; br i1 %c, label %a, label %b; a:; %first = icmp "
        "eq i32 %id, 0; %at = select i1 %first, i32 4, i32 8; %r = call i32 @llvm.amdgcn.ds.bpermute(i32 "
        "%at, i32 %lane); store i32 %r, SLOT; br label %b; b:",
        {{"i32 4, i32 8", "i32 20, i32 8"}}, {{"i32 20, i32 8", "i32 20, i32 12"}});
    row("an edge that a constant guards",
        "VALUE; %h = mul i32 %n, 3; %c = icmp eq i32 %h, 370368; br i1 %c, label %a, label %b; a:; store i32 "
        "%v, SLOT; br label %b; b:; store i32 1, ptr addrspace(1) %from",
        {{"icmp eq i32 %h, 370368", "icmp eq i32 %n, 123456"}}, {{"store i32 %v", "store i32 %lane"}});
}

} // namespace

class ExcusesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theChangeIsAllowedAndTheFaultIsCaught_data() {
        QTest::addColumn<QString>("lines");
        QTest::addColumn<Edits>("allowed");
        QTest::addColumn<Edits>("fault");
        addFloatRows();
        addMemoryRows();
        addInputRows();
    }
    void theChangeIsAllowedAndTheFaultIsCaught() {
        QFETCH(QString, lines);
        QFETCH(Edits, allowed);
        QFETCH(Edits, fault);
        const Verdict right = checkSteps(kernelOf(lines), {allowed});
        QVERIFY2(right.findings.empty(),
                 right.findings.empty() ? "" : messageOf(right.findings.front()).c_str());
        QCOMPARE(describe(right), "clean");
        // In the same step, where the excuse is at work.
        QCOMPARE(describe(checkSteps(kernelOf(lines), {allowed + fault})), "finding");
    }
};

QTEST_GUILESS_MAIN(ExcusesTest)
#include "excuses_test.moc"
