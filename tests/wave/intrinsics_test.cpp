// The target's intrinsics, compared with LLVM's constant folding where it has any, and otherwise with the
// ISA's definitions, worked out here.
#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/support/waves.h"

#include <QRegularExpression>
#include <QTest>

using namespace lanescope;
using namespace lanescope::test;

namespace {

/// The lines make %r, an i32, or %f, a float. `%v` is 100 more than `%lane`.
QByteArray kernelOf(QString lines) {
    if (!lines.contains("%r ="))
        lines += "; %r = bitcast float %f to i32";
    return (R"(define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
%lane = call i32 @llvm.amdgcn.workitem.id.x()
%v = add i32 %lane, 100
)" + lines.replace("; ", "\n").replace("@.", "@llvm.amdgcn.") +
            R"(
%slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane
store i32 %r, ptr addrspace(1) %slot
ret void
}
define i32 @twice(i32 %x) {
%r = shl i32 %x, 1
ret i32 %r
}
define i32 @negated(i32 %x) {
%r = sub i32 1000, %x
ret i32 %r
}
define i32 @second(...) {
%list = alloca ptr, addrspace(5)
%flat = addrspacecast ptr addrspace(5) %list to ptr
call void @llvm.va_start(ptr %flat)
%first = va_arg ptr %flat, i32
%r = va_arg ptr %flat, i32
ret i32 %r
}
)")
        .toUtf8();
}

using Expected = std::function<int(int lane)>;

void row(const char* name, const QString& lines, const Expected& expected, const char* processor = "gfx90a") {
    QStringList words;
    for (int lane = 0; lane < 32; ++lane)
        words << QString::number(static_cast<unsigned>(expected(lane)));
    QTest::newRow(name) << lines << words.join(' ') << processor;
}

void addCrossLaneRows() {
    const auto dpp = [](int control, int rows = 15, const char* zeroes = "false") {
        return QString("%r = call i32 @.update.dpp(i32 7, i32 %v, i32 %1, i32 %2, i32 15, i1 %3)")
            .arg(control)
            .arg(rows)
            .arg(zeroes);
    };
    row("quad_perm:[3,2,1,0]", dpp(0x1b), [](int lane) { return 100 + (lane ^ 3); });
    row("row_shl:1", dpp(0x101), [](int lane) { return lane % 16 == 15 ? 7 : 101 + lane; });
    row("row_shr:2 bound_ctrl", dpp(0x112, 15, "true"),
        [](int lane) { return lane % 16 < 2 ? 0 : 98 + lane; });
    row("row_ror:1", dpp(0x121), [](int lane) { return 100 + (lane & 16) + (lane + 15) % 16; });
    row("wave_shr:1", dpp(0x138), [](int lane) { return lane == 0 ? 7 : 99 + lane; });
    row("row_mirror", dpp(0x140), [](int lane) { return 100 + (lane ^ 15); });
    row("row_bcast:15 row_mask:0xa", dpp(0x142, 0xa), [](int lane) { return lane < 16 ? 7 : 115; });
    row("row_xmask:5", dpp(0x165), [](int lane) { return 100 + (lane ^ 5); }, "gfx1100");
    row(
        "permlanex16",
        "%r = call i32 @.permlanex16(i32 7, i32 %v, i32 u0x76543210, i32 u0xfedcba98, i1 false, i1 false)",
        [](int lane) { return 100 + (lane ^ 16); }, "gfx1100");
    row(
        "permlane16", "%r = call i32 @.permlane16(i32 7, i32 %v, i32 u0x33333333, i32 0, i1 false, i1 false)",
        [](int lane) { return 100 + (lane & 16) + (lane % 16 < 8 ? 3 : 0); }, "gfx1100");
    row("whole-wave mode",
        "%odd = trunc i32 %lane to i1; br i1 %odd, label %on, label %end; on:; %all = call i32 "
        "@.set.inactive(i32 %v, i32 5); "
        "%next = call i32 @.update.dpp(i32 0, i32 %all, i32 177, i32 15, i32 15, i1 false); %sum = add i32 "
        "%next, %all; %w = call i32 @.strict.wwm(i32 %sum); "
        "br label %end; end:; %r = phi i32 [ %w, %on ], [ 0, %entry ]",
        [](int lane) { return lane % 2 == 1 ? 105 + lane : 0; });
}

void addProductRows() {
    row("sdot4", "%r = call i32 @.sdot4(i32 u0xff020304, i32 u0x05060708, i32 %lane, i1 false)",
        [](int lane) { return -5 + 12 + 21 + 32 + lane; });
    row("udot8", "%r = call i32 @.udot8(i32 u0xf0000021, i32 u0x20000043, i32 %lane, i1 false)",
        [](int lane) { return 30 + 8 + 3 + lane; });
    row("fdot2",
        "%f = call float @.fdot2(<2 x half> <half 2.0, half 3.0>, <2 x half> <half 4.0, half 5.0>, float "
        "1.0, i1 false); %r = fptosi float %f to i32",
        [](int) { return 24; });
    // Lane l has A[l % 16][l / 16] and B[l / 16][l % 16], and gets rows 4 * (l / 16) to 3 more of column l
    // % 16.
    row("mfma",
        "%a = uitofp i32 %lane to float; %b = uitofp i32 %v to float; %d = call <4 x float> "
        "@.mfma.f32.16x16x4f32(float %a, float %b, <4 x float> splat (float 1.0), i32 0, i32 0, i32 0); "
        "%f = extractelement <4 x float> %d, i32 2; %r = fptosi float %f to i32",
        [](int lane) {
            int sum = 1;
            for (int k = 0; k < 4; ++k)
                sum += (16 * k + 4 * (lane / 16) + 2) * (100 + 16 * k + lane % 16);
            return sum;
        });
    // Lanes l and l + 16 have row l of A and column l of B. Element e of the result is in row 2 * e + l / 16.
    row(
        "wmma",
        "%l = and i32 %lane, 15; %h = uitofp i32 %l to half; %g = fadd half %h, 1.0; %a = insertelement <16 "
        "x half> zeroinitializer, half %h, i32 5; "
        "%b = insertelement <16 x half> splat (half 9.0), half %g, i32 5; %d = call <8 x float> "
        "@.wmma.f32.16x16x16.f16(<16 x half> %a, <16 x half> %b, <8 x float> zeroinitializer); "
        "%f = extractelement <8 x float> %d, i32 3; %r = fptosi float %f to i32",
        [](int lane) { return (6 + lane / 16) * (lane % 16 + 1); }, "gfx1100");
}

void addOtherRows() {
    row("sad.u8", "%r = call i32 @.sad.u8(i32 u0x0a000001, i32 u0x03000005, i32 %lane)",
        [](int lane) { return 7 + 4 + lane; });
    row("alignbyte", "%r = call i32 @.alignbyte(i32 u0x11223344, i32 u0x55667788, i32 1)",
        [](int) { return 0x44556677; });
    // E4M3 with a bias of 8: 0x4c is 1.5 times 2.
    row(
        "fp8", "%f = call float @.cvt.f32.fp8(i32 u0x4c00, i32 1); %r = fptosi float %f to i32",
        [](int) { return 3; }, "gfx942");
    row("the division sequence",
        "%n = uitofp i32 %v to float; %d0 = call {float, i1} @.div.scale(float %n, float 4.0, i1 false); %n0 "
        "= call {float, i1} @.div.scale(float %n, float 4.0, i1 true); "
        "%d = extractvalue {float, i1} %d0, 0; %s = extractvalue {float, i1} %n0, 0; %vcc = extractvalue "
        "{float, i1} %n0, 1; %i = call float @.rcp(float %d); "
        "%q = call float @.div.fmas(float %s, float %i, float 0.0, i1 %vcc); %f = call float "
        "@.div.fixup(float %q, float 4.0, float %n)",
        [](int lane) { return std::bit_cast<int>(static_cast<float>(100 + lane) / 4); });
    row("i128",
        "%w = zext i32 %v to i128; %s = shl i128 %w, 90; %q = udiv i128 %s, 1237940039285380274899124224; %r "
        "= trunc i128 %q to i32",
        [](int lane) { return 100 + lane; });
    row("subvectors",
        "%p = insertelement <2 x i32> splat (i32 1), i32 %v, i32 1; %w = call <4 x i32> "
        "@llvm.vector.insert(<4 x i32> zeroinitializer, <2 x i32> %p, i64 2); "
        "%e = call <1 x i32> @llvm.vector.extract(<4 x i32> %w, i64 3); %r = bitcast <1 x i32> %e to i32",
        [](int lane) { return 100 + lane; });
    row("an indirect call",
        "%odd = trunc i32 %lane to i1; %to = select i1 %odd, ptr @twice, ptr @negated; %r = call i32 %to(i32 "
        "%lane)",
        [](int lane) { return lane % 2 == 1 ? 2 * lane : 1000 - lane; });
    row("a variadic call", "%r = call i32 (...) @second(i32 1, i32 %v, i32 3)",
        [](int lane) { return 100 + lane; });
    row("kill",
        "%o = getelementptr i32, ptr addrspace(1) %out, i32 %lane; store i32 1, ptr addrspace(1) %o; %odd = "
        "trunc i32 %lane to i1; call void @.kill(i1 %odd); %r = add i32 0, 2",
        [](int lane) { return 1 + lane % 2; });
    row("a buffer's bounds",
        "%o = getelementptr i32, ptr addrspace(1) %out, i32 %lane; store i32 %v, ptr addrspace(1) %o; %at = "
        "shl i32 %lane, 2; "
        "%d = call ptr addrspace(8) @.make.buffer.rsrc(ptr addrspace(1) %out, i16 0, i64 40, i32 0); %r = "
        "call i32 @.raw.ptr.buffer.load(ptr addrspace(8) %d, i32 %at, i32 0, i32 0)",
        [](int lane) { return lane < 10 ? 100 + lane : 0; });
}

} // namespace

class IntrinsicsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void constantsFoldAsInLlvm_data() {
        QTest::addColumn<QString>("lines");
        for (const char* call :
             {"perm(i32 u0x81223344, i32 u0x55667788, i32 u0x0c0b0704)",
              "perm(i32 1, i32 u0x8000, i32 u0x0d080100)", "ubfe(i32 u0xfedcba98, i32 12, i32 9)",
              "sbfe(i32 u0xfedcba98, i32 12, i32 9)", "frexp.exp(float 48.0)"})
            QTest::newRow(call) << QString("%r = call i32 @.") + call;
        for (const char* call :
             {"fract(float -1.25)", "frexp.mant(float 48.0)", "rcp(float 8.0)",
              "fmul.legacy(float 0.0, float 0x7FF0000000000000)",
              "fma.legacy(float 0.0, float 0x7FF8000000000000, float 2.0)",
              "fmed3(float 5.0, float -1.0, float 2.0)", "cubeid(float 1.0, float -4.0, float 2.0)",
              "cubema(float 1.0, float -4.0, float 2.0)", "cubesc(float -5.0, float 1.0, float 2.0)",
              "cubetc(float 1.0, float 2.0, float -3.0)", "sin(float 0.25)", "cos(float 0.5)",
              "cvt.off.f32.i4(i32 9)"})
            QTest::newRow(call) << QString("%f = call float @.") + call;
        QTest::newRow("cvt.pkrtz") << "%p = call <2 x half> @.cvt.pkrtz(float 2049.5, float -70000.0); %r = "
                                      "bitcast <2 x half> %p to i32";
        QTest::newRow("class") << "%c = call i1 @.class(float -0.0, i32 32); %r = zext i1 %c to i32";
    }
    void constantsFoldAsInLlvm() {
        QFETCH(QString, lines);
        const QString folded =
            runLlvm("opt", {"-S", "-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx90a", "-passes=instcombine"},
                    kernelOf(lines))
                .out;
        const auto stored = QRegularExpression(R"(store (?:i32|float|<2 x half>) [^%]+, ptr)").match(folded);
        QVERIFY2(stored.hasMatch(), qPrintable(folded));
        QCOMPARE(wordsOf(runWave(writeScratch("k.ll", kernelOf(lines))), 1),
                 wordsOf(runWave(writeScratch("folded.ll", folded.toUtf8())), 1));
    }

    void lanesGetWhatTheIsaDefines_data() {
        QTest::addColumn<QString>("lines");
        QTest::addColumn<QString>("words");
        QTest::addColumn<QString>("processor");
        addCrossLaneRows();
        addProductRows();
        addOtherRows();
    }
    void lanesGetWhatTheIsaDefines() {
        QFETCH(QString, lines);
        QFETCH(QString, processor);
        QTEST(wordsOf(runWave(writeScratch("k.ll", kernelOf(lines)), {}, "input",
                              {.processor = processor.toStdString()}),
                      32),
              "words");
    }

    // The pass builds a prefix sum of DPP moves, permlanes and whole-wave mode, which has to equal the
    // atomics.
    void llvmsOwnScanEqualsTheAtomicsThatItReplaces() {
        const QString path = writeScratch(
            "scan.ll", kernelOf("%odd = trunc i32 %lane to i1; br i1 %odd, label %on, label %end; on:; %sum "
                                "= getelementptr i32, ptr addrspace(1) %out, i32 2000; "
                                "%old = atomicrmw add ptr addrspace(1) %sum, i32 %v syncscope(\"agent\") "
                                "monotonic; br label %end; end:; %r = phi i32 [ %old, %on ], [ 0, %entry ]"));
        for (const char* processor : {"gfx90a", "gfx1030", "gfx1100", "gfx1201"}) {
            const Options options{.processor = processor, .passes = "amdgpu-atomic-optimizer<strategy=dpp>"};
            const auto runs = runWaves(path, {"input", "amdgpu-atomic-optimizer"}, {}, options);
            QVERIFY(runs[1].waveInstructions > runs[0].waveInstructions + 10);
            QCOMPARE(wordsOf(runs[1], 64), wordsOf(runs[0], 64));
            QCOMPARE(summaryOf(checkFile(path, options).at(0).verdict), "clean");
        }
    }
};

QTEST_GUILESS_MAIN(IntrinsicsTest)
#include "intrinsics_test.moc"
