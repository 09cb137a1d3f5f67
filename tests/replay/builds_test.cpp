// Other builds: Debian's LLVM 16 and 19, and scripts around the linked one's tools.
#include "tests/support/inputs.h"
#include "tests/support/outlines.h"
#include "tests/support/programs.h"
#include "tests/support/recorded.h"
#include "tests/support/troubles.h"

#include <QJsonArray>
#include <QTest>

#include <set>

using namespace lanescope;
using namespace lanescope::test;

namespace {

QString twin() {
    return wrappedBuild("twin", "exec $real \"$@\"");
}

/// Enough text that one run prints the IR and another the machine code.
QString inTwoRuns() {
    return writeScratch("long.ll",
                        readFile(example("search-loop.ll")) + "; " + QByteArray(20'000, '-') + '\n');
}

/// It stops for good when its llc is about to print that header.
QString stoppingAt(const char* name, const QByteArray& header, const QByteArray& ending) {
    return wrappedBuild(
        name, "[[ $* == *-print-* ]] || exec $real \"$@\"\n$real \"$@\" 2>&1 >/dev/null | sed -n '/" +
                  header + "/q;p' >&2\n" + ending);
}

} // namespace

class BuildsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theSameBuildGivesTheSameSteps_data() {
        QTest::addColumn<QString>("path");
        for (const QString& path :
             {example("search-loop.ll"), example("irreducible.ll"), kernel("awkward-names.ll"),
              kernel("debug-info.ll"), kernel("cases/switch-not-lowered.ll"),
              generated({.blocks = 25, .shape = Shape::Goto}), inTwoRuns()})
            QTest::newRow(qPrintable(QFileInfo(path).fileName())) << path;
    }
    void theSameBuildGivesTheSameSteps() {
        QFETCH(QString, path);
        const Recorded linked(path);
        const Recorded other(path, {.llvm = twin().toStdString()});
        QCOMPARE(other.failure(), "");
        QCOMPARE(other.trace().opened()->origin, Opened::Origin::OtherBuild);
        for (const char* step :
             {"input", "fix-irreducible", "unify-loop-exits", "structurizecfg", "si-annotate-control-flow"})
            QCOMPARE(outlineOf(other.at(step), true), outlineOf(linked.at(step), true));
        for (const char* step : {"amdgpu-isel", "si-lower-control-flow", "asm"})
            QCOMPARE(outlineOf(other.at(step), false), outlineOf(linked.at(step), false));
    }

    void twoRunsListTheStepsOfOne() {
        for (const auto& [build, selector] :
             {std::pair("19", "-O2"), {"19", "--global-isel"}, {"16", "-O2"}}) {
            const auto stepsOf = [&](const QString& path) {
                return runLanescope({"steps", path, "--llvm", build, selector}).out;
            };
            const QByteArray steps = stepsOf(inTwoRuns());
            QVERIFY2(steps.contains("structurizecfg") && steps.contains("si-insert-waitcnts"), steps);
            QCOMPARE(steps, stepsOf(example("search-loop.ll")));
        }
    }

    void loopPassesOfMuchCodeGetTheirOwnChanges() {
        // licm hoists the product, and loop-reduce rewrites the address. Each function has its turn at both.
        const QByteArray function = R"(
            define amdgpu_kernel void @NAME(ptr addrspace(1) %out, i32 %n) {
            entry:
              br label %loop
            loop:
              %i = phi i32 [ 0, %entry ], [ %next, %loop ]
              %square = mul i32 %n, %n
              %at = getelementptr i32, ptr addrspace(1) %out, i32 %i
              store i32 %square, ptr addrspace(1) %at
              %next = add nuw nsw i32 %i, 1
              %more = icmp slt i32 %next, %n
              br i1 %more, label %loop, label %exit
            exit:
              ret void
            })";
        const QByteArray text =
            QByteArray(function).replace("NAME", "a") + QByteArray(function).replace("NAME", "b") + "\n; ";
        const auto stepsOf = [](const QByteArray& input) {
            return runLanescope({"steps", writeScratch("loops.ll", input), "--llvm", "19"});
        };
        const Outcome much = stepsOf(text + QByteArray(20'000, '-'));
        QCOMPARE(QString(much.out).count(QRegularExpression("ir   (licm|loop-reduce) +\\S")), 4);
        QCOMPARE(much.out, stepsOf(text).out);
        QCOMPARE(much.err, "");
    }

    void numberedValuesHaveTheBuildsUniformity() {
        // The entry has no label, and a type has a number. Lanes leave the cycle at 4 after their own count.
        const QString path = writeScratch("numbered.ll", R"(%0 = type { i32 }
            define i32 @f(ptr addrspace(5) byval(%0) %0, i32 inreg %1, i32 %2) {
              br label %4
            4:
              %5 = phi i32 [ %1, %3 ], [ %6, %4 ]
              %6 = add i32 %5, 1
              %7 = icmp ult i32 %6, %2
              br i1 %7, label %4, label %8
            8:
              ret i32 %6
            })");
        const Snapshot other = Recorded(path, {.llvm = twin().toStdString()}).at("input");
        QVERIFY2(other.hasUniformity, other.caveat.c_str());
        QVERIFY(other.cycles.at(0).divergentExit);
        QCOMPARE(std::set(other.divergentArguments.begin(), other.divergentArguments.end()),
                 (std::set<std::string>{"0", "2"}));
        QCOMPARE(outlineOf(other, true), outlineOf(Recorded(path).at("input"), true));
    }

    void dumpsDifferFromTheLinkedPrinterInNothingThatCounts() {
        // Locations stand before other attachments and before memory accesses; the call spills with tied
        // operands.
        const QString path = writeScratch(
            "printed.cl",
            "__attribute__((noinline)) int twice(global int* p) { return 2 * *p; }\n"
            "__attribute__((noinline)) int more(global int* p) { return twice(p) + 1; }\nkernel void "
            "k(global int* out, int n) { for (int i = 0; i < n; ++i) out[i] = more(out); }\n");
        const Outcome outcome = runLanescope({"compare", path, "--patched", twin()});
        QVERIFY2(outcome.exitCode == 0, outcome.out.data());
    }

    void assemblyAndUniformityAreTheBuildsOwn() {
        const QString path = kernel("cases/uniformity-long-arms.ll");
        for (const QString version : {"16", "19"}) {
            const QStringList target{"-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx90a"};
            QCOMPARE(runLanescope({"show", path, "--step", "asm", "--llvm", version}).out,
                     runProgram("llc-" + version, target, readFile(path)).out);
            const QString printed =
                runProgram("opt-" + version,
                           target + QStringList{"-passes=print<uniformity>", "-disable-output", path})
                    .err;
            const Recorded recorded(path, {.llvm = version.toStdString()});
            QVERIFY(recorded.trace().opened()->analysisVersion.starts_with(version.toStdString()));
            const Snapshot input = recorded.at("input");
            for (const Block& block : input.blocks)
                for (const Instruction& each : block.instructions)
                    QCOMPARE(each.is(Instruction::Divergent),
                             printed.contains("DIVERGENT:   " + qt(input.text(each)) + '\n'));
        }
    }

    void optPipelinesAreSpelledAsTheBuildSpellsThem() {
        const Recorded recorded(kernel("cases/switch-not-lowered.ll"),
                                {.passes = "lower-switch,structurizecfg", .llvm = "16"});
        QCOMPARE(recorded.failure(), "");
        QCOMPARE(recorded.changes().join(' '), "lower-switch structurizecfg");
    }

    void aLargeModuleGoesFunctionByFunction() {
        const QString path = generated({.blocks = 12, .functions = 24});
        Request request = requestFor(path, {.llvm = twin().toStdString()});
        request.function = "kernel7";
        request.scope = Scope::Function;
        const Recorded other(request);
        QVERIFY(other.trace().opened()->notes.front().starts_with("As the module is large"));
        QCOMPARE(outlineOf(other.at("structurizecfg"), true),
                 outlineOf(Recorded(path).at("structurizecfg", "kernel7"), true));
    }

    // On its own, such a function crashes llc-19, which compiles the whole file well.
    void anInternalFunctionOfALargeModuleKeepsACaller() {
        const QString path = writeScratch(
            "internal.ll",
            readFile(generated({.blocks = 12, .functions = 24})) +
                "\n!kept = !{!900}\n!900 = !{ptr @inner}\ndefine internal i32 @inner(i32 %x) noinline {\n  "
                "%y = mul i32 %x, %x\n  ret i32 %y\n}\n"
                "define internal i32 @middle(i32 %x) noinline {\n  %y = call i32 @inner(i32 %x)\n  ret i32 "
                "%y\n}\n"
                "define i32 @outer(i32 %x) {\n  %y = call i32 @middle(i32 %x)\n  ret i32 %y\n}\n");
        const Outcome steps = runLanescope({"steps", path, "--llvm", "19", "--function", "inner"});
        QVERIFY2(steps.exitCode == 0 && steps.err.contains("As the module is large"), qPrintable(steps.err));
        QVERIFY(steps.out.contains("amdgpu-isel"));
    }

    void splittingAModuleKeepsItsAlignments() {
        // With no data layout, an i64 would be aligned to 4, and stored in two halves.
        QByteArray text;
        for (int index = 0; index < 100; ++index)
            text += "define void @f" + QByteArray::number(index) +
                    "(ptr addrspace(3) %p, i64 %x) {\n  store i64 %x, ptr addrspace(3) %p\n  ret void\n}\n";
        const QString path = writeScratch("unaligned.ll", text);
        for (const char* build : {"16", "19"}) {
            const Outcome outcome = runLanescope(
                {"show", path, "--llvm", build, "--mcpu=gfx900", "--function=f0", "--step=amdgpu-isel"});
            QVERIFY2(outcome.err.contains("module is large") && outcome.out.contains("DS_WRITE_B64"),
                     outcome.out + outcome.err.toUtf8());
        }
    }

    void muchCodeIsFirstCheckedAtAFewSteps() {
        const QString path =
            writeScratch("long.ll", readFile(faultyKernel()) + "; " + QByteArray(20'000, '-') + '\n');
        const Outcome right = runLanescope({"check", path, "--llvm", twin()});
        QVERIFY2(right.exitCode == 0 &&
                     right.out.contains("compared only before and after instruction selection"),
                 right.out);
        QVERIFY(!runLanescope({"check", path, "--llvm", twin(), "--every-step"})
                     .out.contains("compared only before"));
        // This build's fault is only in the dumps behind sink's own, and so it needs each step to show.
        QVERIFY(runLanescope({"check", path, "--llvm", faultyBuild()})
                    .out.contains("--every-step compares each step"));
        QVERIFY(runLanescope({"check", path, "--llvm", faultyBuild(), "--every-step"})
                    .out.contains("  sink [hang]"));
        const QByteArray script = R"sh(set -o pipefail; { $real "$@" 2>&1 >&3 | awk '
            /\*\*\* / { hasRun = hasRun || hasBegun || /input to ISel/ }
            /IR Dump Before Code sinking/ { hasBegun = 1 }
            hasRun { sub(/\[ %half, %loop \]/, "[ %rest, %loop ]") }
            { print }' >&2; } 3>&1)sh";
        const Outcome wrong = runLanescope({"check", path, "--llvm", wrappedBuild("lasting", script)});
        QVERIFY2(wrong.out.contains("  sink [hang]") && !wrong.out.contains("isel-input"), wrong.out);
    }

    void aDifferenceIsPlacedByPrintingMore() {
        const QString path = inTwoRuns();
        const QString calls = scratchPath("calls");
        const QString build =
            wrappedBuild("counted", "echo \"$*\" >>" + calls.toUtf8() + "; exec $real \"$@\"");
        for (const auto& [option, printed] : {std::pair("--mllvm -disable-cgp", ""),
                                              {"--mllvm -amdgpu-opt-vgpr-liverange=0", "opt-phis"},
                                              {"--mllvm -join-liveintervals=0", "opt-phis greedy"},
                                              {"-O2", ""}}) {
            QFile::remove(calls);
            const QStringList words{"compare", path, "--baseline", build,
                                    QString("--patched-options=") + option};
            const auto placeIn = [](const Outcome& outcome) {
                return QString(outcome.out).section('\n', 3, 3).remove("in the steps that were printed, ");
            };
            const QString place = placeIn(runLanescope(words));
            for (const char* pass : {"opt-phis", "greedy"})
                QVERIFY2(readFile(calls).contains(pass) == QString(printed).contains(pass),
                         qPrintable(place));
            QCOMPARE(place, placeIn(runLanescope(words + QStringList("--every-step"))));
        }
    }

    void aBuildPrintsThroughTheLineBuffer() {
        const QString build =
            wrappedBuild("preloaded",
                         "grep -c line-buffer /proc/$$/maps >" + scratchPath("preloaded.count").toUtf8() +
                             "; exec $real \"$@\"",
                         "exec $real \"$@\"");
        QCOMPARE(Recorded(example("search-loop.ll"), {.llvm = build.toStdString()}).failure(), "");
        QVERIFY(readFile(scratchPath("preloaded.count")).trimmed().toInt() > 0);
    }

    void irThatIsTooNewStillHasItsGraph() {
        const QString build = wrappedBuild(
            "newer", "$real \"$@\" 2> >(sed 's/= icmp /= icmp novel /' >&2); code=$?; wait; exit $code",
            "[[ $* == *print-passes* ]] && exec $real \"$@\"; sed 's/ novel / /' | $real \"$@\"");
        const Snapshot newer =
            Recorded(example("search-loop.ll"), {.llvm = build.toStdString()}).at("structurizecfg");
        const Snapshot linked = Recorded(example("search-loop.ll")).at("structurizecfg");
        QVERIFY2(qt(newer.caveat).contains("cannot read this IR"), newer.caveat.c_str());
        QCOMPARE(outlineOf(newer, false), outlineOf(linked, false));
        QVERIFY(newer.hasUniformity && newer.cycles.front().divergentExit);
        const Outcome check = runLanescope({"check", example("search-loop.ll"), "--llvm", build});
        QCOMPARE(check.exitCode, 3);
        QVERIFY(check.out.contains("cannot read this IR"));
    }

    void anEngineStandsForItsBuild() {
        const Recorded recorded(example("search-loop.ll"), {.llvm = LANESCOPE_BIN});
        QCOMPARE(recorded.trace().opened()->origin, Opened::Origin::Linked);
        QVERIFY(recorded.function().isComplete());
    }

    void aHangIsBlamedOnThePassThatRuns() {
        const QString loop = example("search-loop.ll");
        for (const auto& [dump, pass, path] : {std::tuple("Before Code sinking", "flattencfg", loop),
                                               {"Before AMDGPU Annotate Uniform", "structurizecfg", loop},
                                               {"After SI Lower i1", "si-i1-copies", loop},
                                               {"After AMDGPU DAG", "amdgpu-isel", inTwoRuns()},
                                               {"After SI Lower i1", "si-i1-copies", inTwoRuns()}}) {
            const QString build = stoppingAt(pass, dump, "[[ $* == *-stop-before* ]] || exec sleep 600");
            Recording recording(requestFor(path, {.llvm = build.toStdString()}));
            const Trace& trace = recording.trace();
            QTRY_VERIFY_WITH_TIMEOUT(trace.opened() && trace.pass(trace.progress().pass).name == pass, 60000);
            recording.setTimeLimit({.onePass = {}});
            recording.wait();
            QCOMPARE(trace.failure()->kind, Failure::Kind::Timeout);
            QCOMPARE(qt(trace.pass(trace.failure()->during.pass).name), pass);
        }
    }

    void troubleIsNamed_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<int>("code");
        QTest::addColumn<QString>("said");
        const auto row = [](const char* name, const QStringList& arguments, int code, const char* said) {
            QTest::newRow(name) << arguments << code << said;
        };
        const QString loop = example("search-loop.ll");
        row("missing", {loop, "--llvm", "97"}, 2, "there is no LLVM '97'");
        row("empty folder", {loop, "--llvm", example("")}, 2, "there is no llc in");
        row("no llc", {loop, "--llvm", "/bin/true"}, 2, "not a working llc");
        row("no target", {loop, "--llvm", wrappedBuild("x86", "$real --version | grep -v -i amdg")}, 2,
            "has no AMDGPU target");
        row("processor", {loop, "--llvm", "16", "--mcpu", "gfx1200"}, 2,
            "does not know the processor gfx1200");
        row("rejected",
            {writeScratch("new.ll", "define void @f(ptr captures(none) %p) {\n  ret void\n}\n"), "--llvm",
             "19"},
            2, "new.ll:1:20: LLVM 19");
        row("crash in the second run",
            {inTwoRuns(), "--llvm",
             stoppingAt("late", "After SI Lower i1", "[[ $* == *-stop-before* ]] || kill -SEGV $$")},
            1, "crashed in si-i1-copies");
        row("crash", {loop, "--llvm", stoppingAt("crashing", "Before Code sinking", "kill -SEGV $$")}, 1,
            "crashed in flattencfg");
    }
    void troubleIsNamed() {
        QFETCH(QStringList, arguments);
        QFETCH(QString, said);
        QFETCH(int, code);
        const Outcome outcome = runLanescope(QStringList("steps") + arguments);
        QVERIFY2(outcome.err.contains(said), qPrintable(outcome.err));
        QCOMPARE(outcome.exitCode, code);
        QCOMPARE(outcome.out.contains("codegenprepare"), code == 1);
    }
};

QTEST_GUILESS_MAIN(BuildsTest)
#include "builds_test.moc"
