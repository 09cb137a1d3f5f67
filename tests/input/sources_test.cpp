// What people bring besides plain IR: sources, lit tests and pasted text; and what is refused.
#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/support/recorded.h"

#include <QJsonArray>
#include <QTest>

using namespace lanescope;
using namespace lanescope::test;
#include "tests/support/waves.h"

namespace {

const QByteArray bare = "define amdgpu_kernel void @k() #3 {\n  %t = call i32 @llvm.amdgcn.workitem.id.x(), "
                        "!range !7\n  %v = call i32 @helper(i32 %t)\n"
                        "    #dbg_value(i32 %v, !8, !DIExpression(), !9)\n  store i32 %v, ptr addrspace(3) "
                        "@shared, !dbg !9\n  ret void\n}\n";

QJsonArray outOf(const QStringList& arguments, const QByteArray& input = {}) {
    const Outcome run = runLanescope(QStringList{"run", "--json", "--lanes", "0-3"} + arguments, input);
    return run.exitCode == 0 ? run.json().value("buffers")["out"].toArray() : QJsonArray{run.err + run.out};
}

QString litTest(const QByteArray& lines) {
    return writeScratch("lit.ll",
                        lines + '\n' +
                            readFile(kernel("cases/switch-not-lowered.ll")).replace("target triple", "; "));
}

QByteArray nestedLoops(int depth) {
    QByteArray text = "define void @f(i1 %c) {\n  br label %h0\n";
    for (int level = 0; level < depth; ++level)
        text += QString("h%1:\n  br label %h%2\nl%2:\n  br i1 %c, label %h%1, label %l%1\n")
                    .arg(level)
                    .arg(level + 1)
                    .toUtf8();
    return text + QString("h%1:\n  br label %l%1\nl0:\n  ret void\n}\n").arg(depth).toUtf8();
}

} // namespace

class SourcesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void hipIsKnownByItsContent() {
        const QByteArray source =
            "#include <hip/hip_runtime.h>\n#include <cstdio>\n#include <vector>\n__global__ void k(int* out) "
            "{\n  __shared__ int tile[64];\n"
            "  tile[threadIdx.x] = threadIdx.x * 10;\n  __syncthreads();\n  out[threadIdx.x] = "
            "tile[threadIdx.x ^ 1] + __popcll(__ballot(1)) + __shfl(threadIdx.x, 2);\n}\n"
            "int main() { int* p; hipMalloc(&p, 256); k<<<1, 64>>>(p); hipDeviceSynchronize(); }\n";
        // The neighbour's tens, four lanes in the ballot, and lane 2's number.
        QCOMPARE(outOf({"-"}, source), QJsonArray({16, 6, 36, 26}));
        QCOMPARE(outOf({writeScratch("kernel.cpp", source), "--mcpu", "gfx1100"}),
                 QJsonArray({16, 6, 36, 26}));
    }

    void aTemplateGoesByItsPlainName() {
        const QString path =
            writeScratch("t.hip", "namespace ns { template <typename T> __global__ void fill(T* out) { "
                                  "assert(out); out[0] = 5; } }\ntemplate __global__ void ns::fill(int*);\n");
        for (const char* name : {"fill", "ns::fill", "fill<int>", "ns::fill<int>"})
            QCOMPARE(outOf({path, "--function", name}), QJsonArray{5});
    }

    void anInstalledRocmIsUsed() {
        QDir().mkpath(scratchPath("rocm/include/hip"));
        writeScratch("rocm/include/hip/hip_runtime.h",
                     "#pragma once\n#define HIP_VERSION_MAJOR 7\n#define FROM_ROCM 42\n");
        qputenv("ROCM_PATH", scratchPath("rocm").toUtf8());
        const QJsonArray out = outOf(
            {writeScratch("r.hip", "__attribute__((global)) void k(int* out) { out[0] = FROM_ROCM; }\n"),
             "--clang-flag=-nogpuinc"});
        qunsetenv("ROCM_PATH");
        QCOMPARE(out, QJsonArray{42});
    }

    void openClTakesHeadersDefinesAndAnyProcessor() {
        QDir().mkpath(scratchPath("headers"));
        writeScratch("headers/far.h", "#define FAR 100\n");
        writeScratch("near.h", "#define NEAR 10\n");
        const QString path =
            writeScratch("k.cl", "#include \"near.h\"\n#include <far.h>\nkernel void k(global int* out) {\n  "
                                 "int mine = get_local_id(0);\n  out[mine] = FAR + NEAR + STEP * mine;\n}\n");
        for (const char* processor : {"gfx90a", "gfx1100"})
            QCOMPARE(outOf({path, "-I", scratchPath("headers"), "-DSTEP=2", "--mcpu", processor}),
                     QJsonArray({110, 112, 114, 116}));
        const Outcome broken = runLanescope({"steps", path, "-I" + scratchPath("headers")});
        QVERIFY2(broken.err.contains("k.cl:5:28: use of undeclared identifier 'STEP'"),
                 qPrintable(broken.err));
        QCOMPARE(broken.exitCode, 2);
    }

    void instructionsKnowTheirLines() {
        const Recorded recorded(
            writeScratch("lines.cl", "kernel void k(global int* out) {\n  int mine = get_local_id(0);\n  if "
                                     "(mine > 3)\n    out[mine] = 7;\n}\n"));
        for (const auto& [step, store] :
             {std::pair("input", "store i32 7"), {"amdgpu-isel", "GLOBAL_STORE"}, {"asm", "global_store"}}) {
            const Snapshot snapshot = recorded.at(step);
            QList<int> lines;
            for (const Block& block : snapshot.blocks)
                for (const Instruction& each : block.instructions)
                    if (qt(snapshot.text(each)).contains(store) && !qt(snapshot.text(each)).contains("!dbg"))
                        lines << static_cast<int>(each.sourceLine);
            QCOMPARE(lines, {4});
        }
        QVERIFY(indexOf(recorded.at("input"), "if.then.i") > 0);
    }

    void theMiddleEndIsStepped() {
        const Recorded recorded(example("goto.hip"), {.middleEnd = true});
        QVERIFY(recorded.step("sroa") < recorded.step("structurizecfg") &&
                recorded.changes().contains("sroa") && recorded.function().isComplete());
    }

    void runLinesAreConfigurations() {
        const QString path =
            litTest("; RUN: llc -march=amdgcn -mcpu=gfx900 -O0 -global-isel < %s | FileCheck %s\n"
                    "; RUN: opt -S -lowerswitch \\\n; RUN:   -structurizecfg -enable-new-pm=0 "
                    "-structurizecfg-skip-uniform-regions %s\n"
                    "; RUN: opt -mtriple amdgpu7.00-- -passes='print<uniformity>' -disable-output %s 2>&1 | "
                    "FileCheck %s");
        const Recorded plain(path);
        QCOMPARE(qt(plain.trace().opened()->processor), "gfx900");
        QCOMPARE(plain.trace().opened()->runLines.size(), 3);
        QVERIFY(plain.step("amdgpu-isel") > 0);
        QCOMPARE(
            runLanescope({"show", path, "--run", "1", "--step", "asm"}).out,
            runLlvm("llc", {"-mtriple=amdgcn", "-mcpu=gfx900", "-O0", "-global-isel", path, "-o", "-"}).out);
        const Recorded old(path, {.runLine = 2});
        QCOMPARE(old.changes().join(' '), "lower-switch structurizecfg");
        QVERIFY(old.trace().opened()->options.skipUniformRegions);
        QVERIFY(qt(old.trace().opened()->notes.front()).contains("does not know it: -enable-new-pm=0"));
        QCOMPARE(Recorded(path, {.runLine = 3}).failure(), "");
        const Options won = Recorded(path, {.processor = "gfx1030", .hasOptLevel = true, .runLine = 1})
                                .trace()
                                .opened()
                                ->options;
        QVERIFY(won.processor == "gfx1030" && won.optLevel == 2);
    }

    void aRunLineCompilesWhatLlcWould_data() {
        QTest::addColumn<QString>("options");
        for (const char* options :
             {"-march=amdgcn -mcpu=gfx900", "-O2", "-mtriple=amdgcn", "-mtriple=amdgcn--amdhsa -O=0",
              "-mcpu=gfx1100 -global-isel -new-reg-bank-select",
              "-mcpu=gfx900 -sgpr-regalloc=basic -frame-pointer=all",
              "-mcpu=gfx900 -amdgpu-indirect-call-specialization-threshold=0"})
            QTest::newRow(options) << options;
    }
    void aRunLineCompilesWhatLlcWould() {
        QFETCH(QString, options);
        // lit takes any line with the keyword in it, up to "END.".
        const QString path =
            writeScratch("lit.ll", "; OLD-RUN: llc -mcpu=gfx803 < %s\n; RUN: llc " + options.toUtf8() +
                                       " < %s|FileCheck -O1 %s\n; END.\n; RUN: llc\n" +
                                       readFile(example("search-loop.ll")));
        const Outcome ours = runLanescope({"show", path, "--run", "2", "--step", "asm"});
        QCOMPARE(ours.err, "");
        QCOMPARE(ours.out, runLlvm("llc", options.split(' ') << path << "-o" << "-").out);
        QVERIFY(Recorded(path, {.runLine = 3}).failure().contains("has 2 RUN lines"));
    }

    void sourceIsCompiledForTheWaveThatRunsIt() {
        const QString path = writeScratch(
            "lane.cl",
            "uint __ockl_lane_u32(void);\nkernel void k(global int* p) { *p = __ockl_lane_u32(); }");
        for (const Options& options : {Options{.processor = "gfx9-generic"},
                                       {.processor = "gfx1100", .clangFlags = {"-mwavefrontsize64"}}}) {
            QCOMPARE(Recorded(path, options).failure(), "");
            QCOMPARE(wordsOf(runWave(path, {.lanes = laneBit(40)}, "input", options), 1), "40");
        }
    }

    void runLinesDoNothingOutside() {
        const QByteArray trace = scratchPath("touched").toUtf8();
        const QString path =
            litTest("; RUN: touch " + trace + "; opt -passes=sink,dot-cfg -cfg-dot-filename-prefix=" + trace +
                    " -stats -info-output-file=" + trace + " `touch " + trace + "` %s");
        const Outcome outcome = runLanescope({"steps", path, "--run", "1"});
        QCOMPARE(outcome.exitCode, 0);
        QVERIFY(outcome.err.contains("-info-output-file") && outcome.err.contains("dot-cfg"));
        QCOMPARE(QDir(scratchPath("")).entryList({"touched*"}), QStringList());
    }

    void pastedTextOpens() {
        const QByteArray ir = readFile(example("search-loop.ll"));
        const QByteArray clean = runLanescope({"steps", "-"}, ir).out;
        QCOMPARE(runLanescope({"steps", "-"}, "It hangs:\r\n```sh\r\nllc x.ll\r\n```\r\n\r\n```llvm\r\n" +
                                                  ir + "```\r\nAny idea?")
                     .out,
                 clean);
        QVERIFY(runLanescope({"steps", "-"}, "See\n\n```\ndefine void @f() {\n  oops\n}\n```\n")
                    .err.contains("-:5:3: "));
        QCOMPARE(runLanescope({"steps", "-"}, QByteArray("> ```\n" + ir + "```").replace("\n", "\n> ")).out,
                 clean);
        QCOMPARE(runLanescope({"steps", "-"}, QByteArray(ir).replace("define", "\x1b[1mdefine\x1b[0m")).out,
                 clean);
        const Recorded recorded(writeScratch("bare.txt", bare));
        QVERIFY2(recorded.function().isComplete(), qPrintable(recorded.failure()));
        QVERIFY(recorded.trace().opened()->notes.front().starts_with("The text lacks declarations"));
    }

    void refusalsNameTheCause_data() {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<QString>("said");
        const auto row = [](const char* name, const QByteArray& content, const char* said,
                            const QStringList& options = {}) {
            QTest::newRow(name) << content << options << said;
        };
        const QByteArray ir = readFile(example("search-loop.ll"));
        const QByteArray bitcode = runLlvm("llvm-as", {}, ir).out;
        row("truncated", ir.left(ir.lastIndexOf("ret ") - 20), "truncated");
        row("truncated bitcode", bitcode.left(bitcode.size() / 8 * 4), "truncated or damaged");
        row("newer", "define void @f() novel {\n  ret void\n}\n!0 = !{!\"clang version 25.0.0\"}\n",
            "LLVM 25, which is newer");
        row("perhaps newer", "define void @f() {\n  %x = novel i32 0\n}\n",
            "which may be newer than LLVM 22");
        row("type", "define void @f() {\n  %p = alloca %struct.S\n  ret void\n}\n",
            "does not define the type %struct.S");
        row("prose", "Dear maintainers,\nit hangs.\n", "not LLVM IR, MIR, a log");
        row("invalid", "define i32 @f() {\n  %a = add i32 %b, 1\n  %b = add i32 %a, 1\n  ret i32 %a\n}\n",
            "--draw-invalid");
        row("other target", "target triple = \"x86_64-linux-gnu\"\ndefine void @f() {\n  ret void\n}\n",
            "--mtriple");
        row("run line", ir, "the file has 0 RUN lines", {"--run", "1"});
        row("clang", "kernel void k() {}\n", "no clang at '/no/clang'", {"--clang", "/no/clang"});
        row("brackets", "@g = global " + QByteArray("[1 x ").repeated(100000),
            "brackets nest deeper than the limit");
        row("cycles", nestedLoops(250), "nest deeper than the limit of 200");
        row("blocks", "define void @f() {\n" + QByteArray("  ret void\n").repeated(200001) + "}\n",
            "more than the limit of 200000");
    }
    void refusalsNameTheCause() {
        QFETCH(QByteArray, content);
        QFETCH(QStringList, options);
        QFETCH(QString, said);
        const Outcome outcome = runLanescope(QStringList{"steps", "-"} + options, content);
        QVERIFY2(outcome.err.contains(said), qPrintable(outcome.err));
        QCOMPARE(outcome.exitCode, 2);
    }

    void nothingOutlivesAKilledProgram() {
        const QString note = scratchPath("pids");
        const QString build = wrappedBuild(
            "sleeper", "[[ $* == *-print-* ]] || exec $real \"$@\"\nsleep 600 &\necho $! $$ $PPID >" +
                           note.toUtf8() + "\nwait");
        QDir().mkpath(scratchPath("tmp"));
        QProcess program;
        program.setEnvironment(QProcess::systemEnvironment() << "TMPDIR=" + scratchPath("tmp"));
        program.start(LANESCOPE_BIN "/lanescope", {"steps", example("goto.hip"), "--llvm", build});
        QTRY_VERIFY_WITH_TIMEOUT(readFile(note).endsWith('\n'), 60000);
        program.kill();
        program.waitForFinished();
        for (const QByteArray& process : readFile(note).trimmed().split(' '))
            QTRY_VERIFY_WITH_TIMEOUT(readFile("/proc/" + process + "/cmdline").isEmpty(), 60000);
        QVERIFY(QDir(scratchPath("tmp")).isEmpty());
    }
};

QTEST_GUILESS_MAIN(SourcesTest)
#include "sources_test.moc"
