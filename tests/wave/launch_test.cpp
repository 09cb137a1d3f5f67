// Workgroups of several waves, grids of several groups, and the ways to give arguments.
#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/support/waves.h"

#include <QTest>

using namespace lanescope;
using namespace lanescope::test;

namespace {

/// `%t` is the work-item's id in x.
QString kernelOf(QString lines, const QString& parameters = "") {
    return writeScratch("k.ll", ("@lds = internal addrspace(3) global [256 x i32] poison\n"
                                 "@dynamic = external addrspace(3) global [0 x i32]\n"
                                 "define amdgpu_kernel void @k(ptr addrspace(1) %out" +
                                 parameters +
                                 ") {\n%t = call i32 @llvm.amdgcn.workitem.id.x()\n"
                                 "%slot = getelementptr i32, ptr addrspace(1) %out, i32 %t\n" +
                                 lines.replace("; ", "\n").replace("@.", "@llvm.amdgcn.") + "\nret void\n}")
                                    .toUtf8());
}

/// Each work-item passes its id through LDS to the one at the other end of a group of 256.
QString reversal(const QString& array, const QString& barrier = "call void @.s.barrier()") {
    return kernelOf(
        "%mine = getelementptr i32, ptr addrspace(3) " + array +
        ", i32 %t; store i32 %t, ptr addrspace(3) %mine; " + barrier +
        "; %far = sub i32 255, %t; %theirs = getelementptr i32, ptr addrspace(3) " + array +
        ", i32 %far; %r = load i32, ptr addrspace(3) %theirs; store i32 %r, ptr addrspace(1) %slot");
}

bool warnsOf(const WaveRun& run, Warning::Kind kind) {
    return std::ranges::count(run.warnings, kind, &Warning::kind) > 0;
}

constexpr Dim3 fourWaves{256, 1, 1};

} // namespace

class LaunchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void wavesMeetAtABarrier() {
        const WaveRun run = runWave(reversal("@lds"), {.workgroup = fourWaves});
        QCOMPARE(wordsOf(run, 3), "255 254 253");
        QCOMPARE(run.buffers.at(0).words.at(255), 0U);
        QVERIFY(run.waves == 4 && run.warnings.empty());
    }

    void withoutTheBarrierTheyRace() {
        QVERIFY(warnsOf(runWave(reversal("@lds", ""), {.workgroup = fourWaves}), Warning::Kind::DataRace));
    }

    void dynamicLdsHasTheSizeGiven() {
        QCOMPARE(wordsOf(runWave(reversal("@dynamic"), {.workgroup = fourWaves, .dynamicLds = 1024}), 2),
                 "255 254");
        const WaveRun run = runWave(reversal("@dynamic"), {.workgroup = fourWaves, .dynamicLds = 1000});
        QVERIFY(warnsOf(run, Warning::Kind::OutOfBounds));
        // Work-item 250 is the first past 1000 bytes.
        QVERIFY(run.warnings.at(0).wave == 3 && run.warnings.at(0).lane == 58);
    }

    void idsCoverThreeDimensionsAndAtomicsAddUpOverGroups() {
        const QString path = kernelOf("%y = call i32 @.workitem.id.y(); %z = call i32 @.workitem.id.z(); %g "
                                      "= call i32 @.workgroup.id.y(); "
                                      "%a = mul i32 %y, %z; %b = add i32 %a, %g; %old = atomicrmw add ptr "
                                      "addrspace(1) %slot, i32 %b monotonic");
        WaveInput input{.arguments = {{"out", "0,0"}}, .workgroup = Dim3{2, 10, 5}, .groups = Dim3{1, 3, 1}};
        // In each group the products sum to 45 * 10, and 50 work-items add the group's id.
        const WaveRun run = runWave(path, input);
        QCOMPARE(wordsOf(run, 2), "1500 1500");
        QVERIFY(run.waves == 6 && run.warnings.empty());
        input.onlyGroup = Dim3{0, 2, 0};
        QCOMPARE(wordsOf(runWave(path, input), 2), "550 550");
    }

    void theChosenWaveIsReported() {
        const QString path = kernelOf("%c = icmp ult i32 %t, 67; br i1 %c, label %a, label %b; a:; br label "
                                      "%b; b:; store i32 1, ptr addrspace(1) %slot");
        QCOMPARE(runWave(path, {.workgroup = fourWaves, .wave = 1}).visits.at(1).lanes, 7U);
    }

    void fieldsAndFilesAreArguments() {
        const QString path =
            kernelOf("%n = extractvalue {float, i32, ptr addrspace(1)} %s, 1; %p = extractvalue {float, i32, "
                     "ptr addrspace(1)} %s, 2; "
                     "%at = getelementptr i32, ptr addrspace(1) %p, i32 %t; %v = load i32, ptr addrspace(1) "
                     "%at; %r = add i32 %v, %n; store i32 %r, ptr addrspace(1) %slot",
                     ", {float, i32, ptr addrspace(1)} %s");
        const QByteArray words("\5\0\0\0\6\1\0\0", 8);
        const QByteArray header =
            QByteArray("{'descr': '<i4', 'fortran_order': False, 'shape': (2,), }").leftJustified(117) + '\n';
        for (const QString& file :
             {writeScratch("raw.bin", words),
              writeScratch("array.npy", QByteArray("\x93NUMPY\1\0\x76\0", 10) + header + words)}) {
            const Outcome outcome =
                runLanescope({"run", path, "--workgroup=2", "--arg=s.1=1000", "--arg=s.2=@" + file});
            QVERIFY2(outcome.out.simplified().contains("1005 1262"), qPrintable(outcome.out + outcome.err));
        }
    }

    void aLaunchThatCannotBeIsRefused() {
        for (const char* option : {"--workgroup=2000", "--workgroup=0", "--workgroup=1,2,3,4", "--groups=x",
                                   "--wave=9", "--only-group=5", "--arg=out=@/no/such/file"}) {
            const Outcome outcome = runLanescope({"run", reversal("@lds"), "--groups=2", option});
            QVERIFY2(outcome.exitCode == 2 && !outcome.err.isEmpty(), option);
        }
    }
};

QTEST_GUILESS_MAIN(LaunchTest)
#include "launch_test.moc"
