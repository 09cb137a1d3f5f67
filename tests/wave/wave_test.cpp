// Which lanes run together, and what they see of each other and of memory. Expected values are reasoned here.
#include "core/model/wave_wording.h"
#include "tests/support/inputs.h"
#include "tests/support/recorded.h"
#include "tests/support/waves.h"

#include <QTest>

using namespace lanescope;
using namespace lanescope::test;

namespace {

QString kernelOf(const QString& lines, const QString& more = {}) {
    return writeScratch("k.ll", (more +
                                 "\ndefine amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) "
                                 "%in, i8 %small, <2 x float> %pair) {\n"
                                 "entry:\n%lane = call i32 @llvm.amdgcn.workitem.id.x()\n" +
                                 QString(lines).replace("; ", "\n") +
                                 "\n%slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane\nstore i32 "
                                 "%r, ptr addrspace(1) %slot\nret void\n}")
                                    .toUtf8());
}

QString visitsOf(const QString& path, const std::string& step, const WaveInput& input) {
    const Snapshot snapshot = Recorded(path).at(step);
    QStringList visits;
    for (const WaveRun run = runWave(path, input, step); const Visit& visit : run.visits)
        visits << qt(snapshot.blocks[visit.block].name + ' ' + laneList(visit.lanes));
    return visits.join("; ");
}

} // namespace

class WaveTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void lanesThatLeaveALoopWaitForTheOthers() {
        // The counter goes 3, 6, 9, and a lane leaves once it is past the lane's id.
        const WaveInput input{.lanes = 0xff, .arguments = {{"n", "3"}}};
        for (const char* step : {"input", "si-annotate-control-flow"}) {
            QCOMPARE(visitsOf(example("temporal-counter.ll"), step, input),
                     "entry 0-7; loop 0-7; loop 3-7; loop 6-7; done 0-7");
            QCOMPARE(wordsOf(runWave(example("temporal-counter.ll"), input, step)),
                     "30 30 30 60 60 60 90 90");
        }
    }

    void anExitBlockSeesAllLanesUnlessItIsInsideTheLoop() {
        const WaveInput input{.arguments = {{"n", "4"}}};
        for (const char* step : {"input", "si-annotate-control-flow"}) {
            QCOMPARE(wordsOf(runWave(example("exit-ballot.ll"), input, step), 2), "4294967295 4294967295");
            // 0x11111111 and 0x22222222, twice each, as the ballots have 64 bits.
            QCOMPARE(wordsOf(runWave(kernel("cases/exit-ballot-inside.ll"), input, step), 4),
                     "286331153 286331153 572662306 572662306");
        }
    }

    void theExecMaskIsRealOnceControlFlowIsAnnotated() {
        const QString annotated = "%low = icmp ult i32 %lane, 2; %if = call {i1, i64} @llvm.amdgcn.if(i1 "
                                  "%low); %go = extractvalue {i1, i64} %if, 0; "
                                  "%rest = extractvalue {i1, i64} %if, 1; br i1 %go, label %then, label "
                                  "%join; then:; br label %join; "
                                  "join:; %r = phi i32 [ 1, %then ], [ 2, %entry ]";
        const WaveRun run =
            runWave(kernelOf(annotated + "; call void @llvm.amdgcn.end.cf(i64 %rest)"), {.lanes = 0xf});
        QVERIFY(run.usesExecMask);
        QCOMPARE(wordsOf(run), "1 1 2 2");
        // Without end.cf nothing switches lanes 2 and 3 on again.
        QCOMPARE(wordsOf(runWave(kernelOf(annotated), {.lanes = 0xf})), "1 1");
    }

    void nestedLoopsKeepTheirMasksApart() {
        QCOMPARE(
            wordsOf(runWave(kernel("cases/annotate-break-in-inner-loop.ll"), {}, "si-annotate-control-flow")),
            "104 104 104 104 108 108 108 108");
    }

    void aWaveHas32LanesWhereTheProcessorDoes() {
        const QString path =
            kernelOf("%v = call i32 @llvm.amdgcn.ballot.i32(i1 true); %r = call i32 @llvm.ctpop(i32 %v)");
        const WaveRun run = runWave(path, {}, "si-annotate-control-flow", {.processor = "gfx1100"});
        QCOMPARE(run.size, 32);
        QCOMPARE(run.buffers.at(0).words.size(), 32U);
        QCOMPARE(wordsOf(run, 1), "32");
        QCOMPARE(wordsOf(runWave(example("temporal-counter.ll"), {.arguments = {{"n", "3"}}},
                                 "si-annotate-control-flow", {.processor = "gfx1100"})),
                 "30 30 30 60 60 60 90 90");
    }

    // llc adds v_permlane64 to a shuffle of 64 lanes for gfx10 and gfx11 alone.
    void aPermuteKeepsToItsHalfWhereTheProcessorDoes() {
        const QString path = kernelOf("%r = call i32 @llvm.amdgcn.ds.bpermute(i32 132, i32 %lane)");
        for (const auto& [processor, word] : {std::pair("gfx90a", "33"), {"gfx1100", "1"}, {"gfx1200", "33"}})
            QCOMPARE(wordsOf(runWave(path, {}, "input",
                                     {.processor = processor, .llvmOptions = {"-mattr=+wavefrontsize64"}}),
                             1),
                     word);
    }

    void theLaunchIsAsTheFunctionAndItsModuleSay() {
        const auto firstWord = [](const QByteArray& source, const QByteArray& offset,
                                  const QByteArray& version) {
            return wordsOf(
                runWave(writeScratch(
                    "launch.ll",
                    "define amdgpu_kernel void @k(ptr %out) #0 {\n%d = call ptr addrspace(4) @llvm.amdgcn." +
                        source + ".ptr()\n%at = getelementptr i8, ptr addrspace(4) %d, i32 " + offset +
                        "\n%x = load i16, ptr addrspace(4) %at\nstore i16 %x, ptr %out\nret "
                        "void\n}\nattributes #0 = { \"amdgpu-flat-work-group-size\"=\"256,512\" "
                        "}\n!llvm.module.flags = !{!0}\n!0 = !{i32 1, !\"amdhsa_code_object_version\", i32 " +
                        version + "}")),
                1);
        };
        QCOMPARE(firstWord("dispatch", "4", "500"), "256");  // the workgroup's size
        QCOMPARE(firstWord("implicitarg", "0", "500"), "1"); // the count of workgroups
        QCOMPARE(firstWord("implicitarg", "0", "400"), "0"); // the grid's offset
    }

    void operations_data() {
        QTest::addColumn<QString>("lines");
        QTest::addColumn<QString>("more");
        QTest::addColumn<QString>("words"); // of lanes 0 to 3, of which lane 0 is off and so leaves 0
        const auto row = [](const char* name, const char* lines, const char* words, const char* more = "") {
            QTest::newRow(name) << lines << more << words;
        };
        row("readfirstlane", "%t = mul i32 %lane, 10; %r = call i32 @llvm.amdgcn.readfirstlane(i32 %t)",
            "0 10 10 10");
        row("readlane", "%t = mul i32 %lane, 10; %r = call i32 @llvm.amdgcn.readlane(i32 %t, i32 3)",
            "0 30 30 30");
        row("writelane", "%r = call i32 @llvm.amdgcn.writelane(i32 9, i32 2, i32 %lane)", "0 1 9 3");
        row("mbcnt",
            "%v = call i64 @llvm.amdgcn.ballot(i1 true); %l = trunc i64 %v to i32; %r = call i32 "
            "@llvm.amdgcn.mbcnt.lo(i32 %l, i32 5)",
            "0 5 6 7");
        row("icmp", "%v = call i64 @llvm.amdgcn.icmp(i32 %lane, i32 2, i32 33); %r = trunc i64 %v to i32",
            "0 10 10 10");
        row("bpermute",
            "%m = xor i32 %lane, 1; %a = shl i32 %m, 2; %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %a, i32 "
            "%lane)",
            "0 0 3 2");
        row("swizzle", "%r = call i32 @llvm.amdgcn.ds.swizzle(i32 %lane, i32 32795)",
            "0 2 1 0"); // 0x801b reverses each four
        row("reduce", "%r = call i32 @llvm.amdgcn.wave.reduce.add(i32 %lane, i32 0)", "0 6 6 6");
        row("atomics take turns", "%r = atomicrmw add ptr addrspace(1) %in, i32 %lane monotonic", "0 5 6 8");
        row("cmpxchg",
            "%p = cmpxchg ptr addrspace(1) %in, i32 5, i32 %lane monotonic monotonic; %r = extractvalue "
            "{i32, i1} %p, 0",
            "0 5 1 1");
        row("buffer",
            "%p = getelementptr i32, ptr addrspace(1) %in, i32 %lane; %r = load i32, ptr addrspace(1) %p",
            "0 6 7 0");
        row("arguments",
            "%s = sext i8 %small to i32; %e = extractelement <2 x float> %pair, i32 1; %t = fptosi float %e "
            "to i32; %r = add i32 %s, %t",
            "0 6 6 6");
        row("dispatch",
            "%d = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr(); %p = getelementptr i8, ptr addrspace(4) "
            "%d, i64 4; %w = load i16, ptr addrspace(4) %p; %r = zext i16 %w to i32",
            "0 64 64 64");
        row("local memory",
            "%p = getelementptr i32, ptr addrspace(3) @tile, i32 %lane; store i32 %lane, ptr addrspace(3) "
            "%p; call void @llvm.amdgcn.s.barrier(); "
            "%m = sub i32 4, %lane; %q = getelementptr i32, ptr addrspace(3) @tile, i32 %m; %f = "
            "addrspacecast ptr addrspace(3) %q to ptr; %r = load i32, ptr %f",
            "0 3 2 1", "@tile = addrspace(3) global [8 x i32] poison");
        row("local arrays with no size are one",
            "%p = getelementptr i32, ptr addrspace(3) @one, i32 %lane; store i32 7, ptr addrspace(3) %p; "
            "%q = getelementptr i32, ptr addrspace(3) @other, i32 %lane; %r = load volatile i32, ptr "
            "addrspace(3) %q",
            "0 7 7 7",
            "@one = external addrspace(3) global [0 x i32]\n@other = external addrspace(3) global [0 x i32]");
        row("OpenCL's id", "%g = call i64 @_Z13get_global_idj(i32 0); %r = trunc i64 %g to i32", "0 1 2 3",
            "declare i64 @_Z13get_global_idj(i32)");
        row("private memory and calls",
            "%m = alloca [2 x i32], addrspace(5); call void @llvm.memcpy.p5.p4.i32(ptr addrspace(5) %m, ptr "
            "addrspace(4) @table, i32 8, i1 0); "
            "%r = call i32 @bump(ptr addrspace(5) %m, i32 %lane)",
            "0 101 202 103",
            "@table = addrspace(4) constant [2 x i32] [i32 200, i32 100]\ndefine i32 @bump(ptr addrspace(5) "
            "%m, i32 %by) noinline {\n%i = and i32 %by, 1\n"
            "%p = getelementptr i32, ptr addrspace(5) %m, i32 %i\n%v = load i32, ptr addrspace(5) %p\n%w = "
            "add i32 %v, %by\nstore i32 %w, ptr addrspace(5) %p\n"
            "%r = load i32, ptr addrspace(5) %p\nret i32 %r\n}");
    }
    void operations() {
        QFETCH(QString, lines);
        QFETCH(QString, more);
        const WaveInput input{.lanes = 0xe,
                              .arguments = {{"in", "5,6,7"}, {"small", "-3"}, {"pair", "0.5,9.25"}}};
        // llc's passes turn arguments into loads, lay out local memory and rewrite atomics.
        for (const WaveRun& run :
             runWaves(kernelOf(lines, more), {"input", "amdgpu-rewrite-undef-for-phi"}, input))
            QTEST(wordsOf(run), "words");
    }

    void anUnknownPureCallIsAFunctionOfItsArguments() {
        const QString path = kernelOf("%m = and i32 %lane, 15; %r = call i32 @mystery(i32 %m)",
                                      "declare i32 @mystery(i32) memory(none) nounwind willreturn");
        const WaveRun run = runWave(path, {.seed = 3});
        const auto& words = run.buffers.at(0).words;
        QVERIFY(std::equal(words.begin(), words.begin() + 16, words.begin() + 16));
        QVERIFY(std::set(words.begin(), words.end()).size() > 8);
        QVERIFY(run.events.empty());
    }

    void anUnknownEffectIsLoggedForEachLane() {
        const QString path = kernelOf("call void @say(i32 %lane, float 1.5); call void asm sideeffect "
                                      "\"s_nop 0\", \"\"(); %r = add i32 0, 0",
                                      "declare void @say(i32, float)");
        QStringList events;
        for (const WaveRun run = runWave(path, {.lanes = 0x6}); const LaneEvent& event : run.events)
            events << QString::number(event.lane) + ' ' + qt(event.text);
        QCOMPARE(events, QStringList({"1 @say(1, 1.5)", "2 @say(2, 1.5)", "1 asm \"s_nop 0\"()",
                                      "2 asm \"s_nop 0\"()"}));
    }

    void aHangNamesItsLanes() {
        const WaveRun run = runWave(kernel("cases/switch-not-lowered.ll"), {.lanes = 0xfff});
        QCOMPARE(run.ending, Ending::Hang);
        QCOMPARE(qt(laneList(run.lanesAtFault)), "10-11");
    }

    void onlyATrueRepetitionIsAHang() {
        const auto runLoop = [](const QByteArray& body) {
            return runWave(
                writeScratch("loop.ll",
                             "@left = addrspace(1) global i32 5000\n"
                             "define internal i1 @more() {\n %n = atomicrmw sub ptr addrspace(1) @left, i32 "
                             "1 monotonic\n"
                             " %more = icmp ugt i32 %n, 0\n ret i1 %more\n}\n"
                             "define amdgpu_kernel void @k(ptr addrspace(1) %out) {\nentry:\n br label "
                             "%loop\nloop:\n" +
                                 body + "\n br i1 %more, label %loop, label %done\ndone:\n ret void\n}\n"),
                {.lanes = 1});
        };
        const auto counting = [&](const QByteArray& step) {
            return runLoop(
                "%i = phi i64 [0, %entry], [%next, %loop]\n" + step +
                "\n store volatile i64 %i, ptr addrspace(1) %out\n %more = icmp ne i64 %next, 5001");
        };
        const WaveRun repeating = counting("%j = add i64 %i, 1\n %next = urem i64 %j, 300");
        QVERIFY(repeating.ending == Ending::Hang && repeating.reason.contains("same state") &&
                !repeating.visitsAreCut);
        const WaveRun growing = counting("%next = add i64 %i, 2");
        QVERIFY(growing.ending == Ending::Hang && growing.reason.contains("still running") &&
                growing.visitsAreCut);
        QCOMPARE(counting("%next = add i64 %i, 1").ending, Ending::Finished);
        // The kernel's registers are the same each time round, and only memory moves on.
        QCOMPARE(runLoop("%more = call i1 @more()").ending, Ending::Finished);
    }

    void lanesAsUsersWriteThem() {
        QCOMPARE(parseLanes("0-3,8"), 0x10fU);
        QCOMPARE(parseLanes("0xf0"), 0xf0U);
        QCOMPARE(parseLanes("0-63"), allLanes);
        for (const char* text : {"", "64", "3-1", "0x", "0x0", "-1", "1-", "one"})
            QVERIFY2(!parseLanes(text), text);
        for (int seed = 0; seed < 200; ++seed) {
            const LaneMask lanes = std::mt19937_64(seed)() | 1;
            QCOMPARE(parseLanes(laneList(lanes)), lanes);
        }
    }
};

QTEST_GUILESS_MAIN(WaveTest)
#include "wave_test.moc"
