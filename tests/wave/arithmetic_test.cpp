// Each lane's own values, compared with lli.
#include "core/model/wave_wording.h"
#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/support/recorded.h"
#include "tests/support/waves.h"

#include <QTest>

using namespace lanescope;
using namespace lanescope::test;

namespace {

/// The lines make %r, an i32, from %a and %b, which have all sorts of bits, and the floats %x and %y.
QByteArray kernelOf(const QString& lines) {
    return QString(R"(define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %spread = mul i32 %lane, -1640531535
  %a = xor i32 %spread, %n
  %square = mul i32 %spread, %spread
  %few = ashr i32 %square, 20
  %b = or i32 %few, 1
  %whole = sitofp i32 %b to float
  %x = fdiv float %whole, 64.0
  %count = uitofp i32 %lane to float
  %y = fsub float %count, 20.5
  %s = and i32 %lane, 31
  BODY
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %r, ptr addrspace(1) %slot
  ret void
}
)")
        .replace("BODY", QString(lines).replace("; ", "\n  "))
        .toUtf8();
}

QStringList recipes() {
    QStringList lines;
    for (const char* op : {"add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "and", "or", "xor"})
        lines << QString("%r = ") + op + " i32 %a, %b";
    for (const char* op : {"shl", "lshr", "ashr"})
        lines << QString("%r = ") + op + " i32 %a, %s";
    for (const char* test : {"eq", "ugt", "ule", "slt", "sge"})
        lines << QString("%c = icmp ") + test + " i32 %a, %b; %r = sext i1 %c to i32";
    for (const char* call :
         {"smax(i32 %a, i32 %b)", "umin(i32 %a, i32 %b)", "abs(i32 %b, i1 0)", "ctpop(i32 %a)",
          "ctlz(i32 %b, i1 0)", "cttz(i32 %spread, i1 0)", "bswap(i32 %a)", "bitreverse(i32 %a)",
          "fshl(i32 %a, i32 %b, i32 %lane)", "fshr(i32 %a, i32 %b, i32 %lane)",
          "sadd.sat(i32 %a, i32 %square)", "usub.sat(i32 %a, i32 %square)", "scmp(i32 %a, i32 %b)",
          "fptosi.sat(float %x)", "fptoui.sat(float %y)"})
        lines << QString("%r = call i32 @llvm.") + call;
    for (const char* op : {"uadd", "ssub", "smul", "umul"})
        lines << QString("%p = call {i32, i1} @llvm.") + op +
                     ".with.overflow(i32 %a, i32 %b); %v = extractvalue {i32, i1} %p, 0; %o = extractvalue "
                     "{i32, i1} %p, 1; %r = select i1 %o, i32 7, i32 %v";
    for (const char* op : {"add", "xor", "smax"})
        lines << QString("%v = bitcast i32 %a to <4 x i8>; %t = call i8 @llvm.vector.reduce.") + op +
                     "(<4 x i8> %v); %r = zext i8 %t to i32";
    const QString bits = "; %r = bitcast float %f to i32";
    for (const char* op : {"fadd", "fsub", "fmul", "fdiv", "frem"})
        lines << QString("%f = ") + op + " float %x, %y" + bits;
    for (const char* call :
         {"fabs(float %y)", "floor(float %x)", "ceil(float %x)", "trunc(float %x)", "rint(float %y)",
          "round(float %y)", "sqrt(float %count)", "minnum(float %x, float %y)", "maxnum(float %x, float %y)",
          "copysign(float %x, float %y)", "fma(float %x, float %y, float %x)", "ldexp(float %x, i32 %s)",
          "exp2(float %y)", "sin(float %x)"})
        lines << QString("%f = call float @llvm.") + call + bits;
    lines << "%v = insertelement <2 x float> splat (float 0.5), float %x, i32 1; %f = call float "
             "@llvm.vector.reduce.fadd(float %y, <2 x float> %v)" +
                 bits;
    for (const char* test : {"olt", "uge", "one"})
        lines << QString("%c = fcmp ") + test + " float %x, %y; %r = zext i1 %c to i32";
    // NOLINTBEGIN(bugprone-suspicious-missing-comma): long recipes are split over lines
    return lines +
           QStringList{
               "%r = fptosi float %x to i32",
               "%f = uitofp i32 %a to float" + bits,
               "%d = fpext float %x to double; %e = fdiv double %d, 3.0; %f = fptrunc double %e to float" +
                   bits,
               "%h = fptrunc float %x to half; %g = fmul half %h, %h; %f = fpext half %g to float" + bits,
               "%p = call {float, i32} @llvm.frexp(float %x); %r = extractvalue {float, i32} %p, 1",
               "%c = call i1 @llvm.is.fpclass(float %y, i32 8); %r = zext i1 %c to i32",
               "%t = trunc i32 %a to i8; %u = sdiv i8 %t, 3; %r = sext i8 %u to i32",
               "%w = sext i32 %a to i128; %m = mul i128 %w, 170141183460469231731687303715884105; %h = ashr "
               "i128 %m, 70; %r = trunc i128 %h to i32",
               "%v = bitcast i32 %a to <4 x i8>; %w = shufflevector <4 x i8> %v, <4 x i8> splat (i8 9), <4 x "
               "i32> <i32 3, i32 4, i32 0, i32 1>; %u = add <4 x i8> %w, %v; %r = bitcast <4 x i8> %u to i32",
               "%v = bitcast i32 %a to <32 x i1>; %w = insertelement <32 x i1> %v, i1 true, i32 %s; %r = "
               "bitcast <32 x i1> %w to i32",
               "%v = bitcast i32 %a to <4 x i8>; %i = and i32 %lane, 3; %e = extractelement <4 x i8> %v, i32 "
               "%i; %r = zext i8 %e to i32",
               "%p = insertvalue {i8, [2 x i32]} zeroinitializer, i32 %a, 1, 1; %q = insertvalue {i8, [2 x "
               "i32]} %p, i32 %b, 1, 0; %r = extractvalue {i8, [2 x i32]} %q, 1, 1",
               "%m = getelementptr i32, ptr addrspace(1) %out, i32 %lane; store i32 %a, ptr addrspace(1) %m; "
               "%o = atomicrmw umax ptr addrspace(1) %m, i32 %b seq_cst; %l = load i32, ptr addrspace(1) %m; "
               "%r = sub i32 %l, %o"};
    // NOLINTEND(bugprone-suspicious-missing-comma)
}

} // namespace

class ArithmeticTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachOperationEqualsLlis() {
        const QStringList all = recipes();
        QByteArray module;
        for (int index = 0; index < all.size(); ++index)
            module += kernelOf(all[index]).replace("@k(", "@k" + QByteArray::number(index) + '(');
        const std::vector<QString> expected = wordsFromLli(module, 5);
        QCOMPARE(std::ssize(expected), all.size());
        for (int index = 0; index < all.size(); ++index) {
            const WaveRun run =
                runWave(writeScratch("k.ll", kernelOf(all[index])), {.arguments = {{"n", "5"}}});
            QVERIFY2(wordsOf(run, 64) == expected[index],
                     qPrintable(all[index] + '\n' + wordsOf(run) + '\n' + expected[index].left(90)));
        }
    }

    void poisonAndUndefinedBehaviour_data() {
        QTest::addColumn<QString>("lines");
        QTest::addColumn<QString>("result"); // of lanes 0 to 3
        const auto row = [](const char* lines, const char* result) {
            QTest::newRow(lines) << lines << result;
        };
        row("%r = sub nuw i32 1, %lane", "1 0 poison poison");
        row("%r = add nsw i32 2147483646, %lane", "2147483646 2147483647 poison poison");
        row("%r = lshr exact i32 %lane, 1", "0 poison 1 poison");
        row("%r = or disjoint i32 %lane, 2", "2 3 poison poison");
        row("%t = add i32 %lane, 30; %r = shl i32 1, %t", "1073741824 2147483648 poison poison");
        row("%c = icmp eq i32 %lane, 1; %r = select i1 %c, i32 poison, i32 4", "4 poison 4 4");
        row("%r = and i32 poison, 0", "poison poison poison poison");
        row("%z = and i32 undef, 0; %r = or i32 %z, %lane", "0 1 2 3");
        row("%r = and i32 undef, 1", "poison poison poison poison");
        row("%v = insertelement <2 x i32> <i32 5, i32 6>, i32 9, i32 %lane; %r = extractelement <2 x i32> "
            "%v, i32 0",
            "9 5 poison poison");
        row("%w = zext i32 %lane to i128; %d = sub nuw i128 %w, 2; %r = trunc i128 %d to i32",
            "poison poison 0 1");
        row("%w = zext i32 %lane to i128; %d = lshr exact i128 %w, 1; %r = trunc i128 %d to i32",
            "0 poison 1 poison");
        row("%p = addrspacecast ptr addrspace(4) null to ptr addrspace(6); %r = ptrtoint ptr addrspace(6) %p "
            "to i32",
            "0 0 0 0");
        row("%c = icmp eq i32 %lane, 1; %p = select i1 %c, i32 poison, i32 4; %r = freeze i32 %p", "4 4 4 4");
        row("%r = udiv i32 1, %lane",
            "undefined: lane 0 divides by zero or poison, or overflows in dividing, in block %0");
        row("%p = inttoptr i32 %lane to ptr; %r = load i32, ptr %p",
            "undefined: each of lanes 0-3 loads from an address that is outside every object, or misaligned, "
            "in block %0");
        row("%m = alloca [3 x i32], addrspace(5); %p = getelementptr i32, ptr addrspace(5) %m, i32 %lane; %r "
            "= load i32, ptr addrspace(5) %p",
            "undefined: lane 3 loads from an address that is outside every object, or misaligned, in block "
            "%0");
        row("%r = call i32 @llvm.amdgcn.groupstaticsize()",
            "unsupported: the interpreter cannot run @llvm.amdgcn.groupstaticsize, in block %0");
    }
    void poisonAndUndefinedBehaviour() {
        QFETCH(QString, lines);
        QTEST(wordsOf(runWave(writeScratch("k.ll", kernelOf(lines)), {.lanes = 0xf})), "result");
    }

    void generatedKernelsEqualLlisAtEveryStep_data() {
        QTest::addColumn<std::uint32_t>("seed");
        const int count = qEnvironmentVariableIsSet("LANESCOPE_KERNELS")
                              ? qEnvironmentVariableIntValue("LANESCOPE_KERNELS")
                              : 32;
        for (std::uint32_t seed = 0; seed < count; ++seed)
            QTest::addRow("%u", seed) << seed;
    }
    void generatedKernelsEqualLlisAtEveryStep() {
        QFETCH(std::uint32_t, seed);
        const QByteArray module =
            QByteArray::fromStdString(kernelPreamble + generateSmallKernel("k", seed, /*mayBallot=*/false));
        const QString path = writeScratch("k.ll", module);
        const QString expected = wordsFromLli(module, 3).at(0);
        const Recorded recorded(path);
        std::vector<std::string> steps{"input"};
        for (const QString& step : recorded.changes())
            if (recorded.function().stateAfter(recorded.step(step.toStdString())).level == Level::Ir)
                steps.push_back(step.toStdString());
        const std::vector<WaveRun> runs = runWaves(path, steps, {.arguments = {{"n", "3"}}});
        for (std::size_t index = 0; index < runs.size(); ++index) {
            if (wordsOf(runs[index], 64) == expected)
                continue;
            // LLVM 22.1's fix-irreducible does miscompile some; the check's tests confirm that with lli.
            QVERIFY2(steps[index] == "fix-irreducible",
                     qPrintable(qt(steps[index]) + ": " + wordsOf(runs[index])));
            return;
        }
        QVERIFY(runs.size() > 1);
    }
};

QTEST_GUILESS_MAIN(ArithmeticTest)
#include "arithmetic_test.moc"
