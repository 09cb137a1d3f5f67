// Each change belongs to the pass that made it, and each step's text is what LLVM prints there.
#include "core/client/session/llvm_command.h"
#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/support/recorded.h"

#include <QRegularExpression>
#include <QTest>

using namespace lanescope;
using namespace lanescope::test;

namespace {

/// Drops what depends on who prints: the numbers of metadata and attribute groups and, in a machine
/// dump, debug locations and the classes and types that it repeats at each use.
QString comparable(QString line) {
    static const QRegularExpression numbers(R"([!#]\d+|<0x[0-9a-f]+>)");
    static const QRegularExpression trailer(R"(,? debug-location (!DILocation\(.*?\))?|; .*$)");
    static const QRegularExpression repeated(
        R"((%\d+(?:\.\w+)?)(?::\w+)?(?:\((?:[sp]\d+|<[^)]*>|tied-def \d+)\))*)");
    static const QRegularExpression tied(R"(\(tied-def \d+\))");
    line = line.remove(numbers).remove(trailer).remove(tied).simplified();
    const qsizetype uses = std::max<qsizetype>(line.indexOf(" = "), 0);
    return line.left(uses) + line.mid(uses).replace(repeated, "\\1");
}

QStringList instructionsOf(const Snapshot& snapshot) {
    QStringList lines;
    for (const Block& block : snapshot.blocks)
        for (const Instruction& instruction : block.instructions)
            lines << comparable(qt(snapshot.text(instruction)));
    return lines;
}

QStringList instructionsOfMachineDump(const QString& dump) {
    static const QRegularExpression other(R"(^\s*(successors:|liveins:|;|\}$))");
    QStringList lines;
    for (const QString& line : dump.mid(dump.indexOf("\nbb.")).split('\n'))
        if (line.startsWith("  ") && !line.contains(other) && !line.trimmed().isEmpty())
            lines << comparable(line.endsWith(" {") ? line.chopped(2) : line);
    return lines;
}

QStringList instructionsOfIr(QString text, const QString& function) {
    text = text.mid(text.indexOf(QRegularExpression("define [^\n]*@" + function + "\\(")));
    text = text.left(text.indexOf(QRegularExpression("\n *\\}")));
    QStringList lines;
    for (const QString& line :
         text.replace(QRegularExpression("\n +(i32 \\d+, label|\\])"), " \\1").split('\n').sliced(1))
        if (!line.contains(QRegularExpression(R"(^ *(#dbg_|[\w.\x22-]+:|$))")))
            lines << comparable(line);
    return lines;
}

} // namespace

class BlameTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void machineChangesEqualPrintChanged_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<bool>("globalIsel");
        for (const QString& path : allInputs("ll"))
            for (const bool globalIsel : {false, true})
                QTest::addRow("%s%s", qPrintable(QFileInfo(path).fileName()), globalIsel ? " GlobalISel" : "")
                    << path << globalIsel;
    }
    void machineChangesEqualPrintChanged() {
        QFETCH(QString, path);
        QFETCH(bool, globalIsel);
        const Recorded recorded(path, {.globalIsel = globalIsel});
        const FunctionTrace& function = recorded.function();
        const Outcome llc = runLlvm(
            "llc", targetOf(recorded.trace())
                       << "-print-changed=quiet" << QString("-global-isel=%1").arg(globalIsel)
                       << "-filter-print-funcs=" + qt(function.info().name) << path << "-o" << "/dev/null");
        // Where llc fails, so must the recording.
        QCOMPARE(recorded.failure().isEmpty(), llc.exitCode == 0);
        if (llc.exitCode != 0)
            return;
        std::vector<std::pair<QString, QStringList>> printed;
        for (const QString& dump : llc.err.split("*** IR Dump After ").sliced(1))
            printed.emplace_back(dump.section(") on ", 0, 0).section('(', -1),
                                 instructionsOfMachineDump(dump));

        auto expected = printed.begin();
        for (int step = 0; step < function.stepCount(); ++step) {
            if (!function.changed(step) || function.stateAfter(step).level != Level::Mir)
                continue;
            QVERIFY(expected != printed.end());
            QCOMPARE(qt(recorded.trace().pass(function, step).name), expected->first);
            QCOMPARE(instructionsOf(function.snapshotAfter(step).unpack()), expected->second);
            ++expected;
        }
        QCOMPARE(expected == printed.end() ? "" : expected->first, "");
    }

    void eachIrStepEqualsItsCommandsOutput_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("passes");
        QTest::newRow("llc") << example("search-loop.ll") << "";
        QTest::newRow("llc, awkward") << kernel("debug-info.ll") << "";
        QTest::newRow("opt")
            << generated({.shape = Shape::Switch})
            << "instcombine,lower-switch,fix-irreducible,unify-loop-exits,structurizecfg,instcombine";
    }
    void eachIrStepEqualsItsCommandsOutput() {
        QFETCH(QString, path);
        QFETCH(QString, passes);
        const Options options{.passes = passes.toStdString()};
        const Recorded recorded(path, options);
        const FunctionTrace& function = recorded.function();
        for (int step = 0; step < function.stepCount() && function.stateAfter(step).level == Level::Ir;
             ++step) {
            const QString command = llvmCommand(path, recorded.trace(), function, step);
            const Outcome shell = runProgram("sh", {"-c", command});
            QVERIFY2(shell.exitCode == 0, qPrintable(command + '\n' + shell.err));
            const QStringList ours = instructionsOf(function.snapshotAfter(step).unpack());
            // A requirement cannot be stopped at; its command prints each of its runs.
            const bool matches = std::ranges::any_of(
                shell.out.isEmpty() ? shell.err.split("*** IR Dump").sliced(1) : QStringList{shell.out},
                [&](const QString& text) {
                    return instructionsOfIr(text, qt(function.info().name)) == ours;
                });
            QVERIFY2(matches, qPrintable(command + '\n' + ours.join('\n')));
        }
    }

    void eachMachineStepsCommandGivesAsManyInstructions() {
        const QString path = writeScratch("it's a $kernel.ll", readFile(example("nested-loops.ll")));
        const Recorded recorded(path);
        const FunctionTrace& function = recorded.function();
        for (int step = recorded.step("amdgpu-isel"); step < function.stepCount(); ++step) {
            const QString command = llvmCommand(path, recorded.trace(), function, step);
            const Outcome shell = runProgram("sh", {"-c", command});
            QVERIFY2(shell.exitCode == 0 && shell.out.size() + shell.err.size() > 0,
                     qPrintable(command + '\n' + shell.err));
            if (!command.contains("-stop-"))
                continue;
            const Snapshot snapshot = function.snapshotAfter(step).unpack();
            const QString body =
                QString(shell.out).section("\nbody:", 1).replace(QRegularExpression("\n  (?=bb\\.)"), "\n");
            QVERIFY2(instructionsOfMachineDump(body).size() == instructionsOf(snapshot).size(),
                     qPrintable(command));
        }
    }

    void aRequirementIsBlamedForItsOwnChange() {
        // Nothing adds loop-simplify to llc's pipeline; licm only requires it. It gives %exit a block of its
        // own.
        const Recorded recorded(example("search-loop.ll"));
        QCOMPARE(qt(blockOf(recorded.at("licm"), "exit.loopexit").madeBy), "loop-simplify");
        QVERIFY(!recorded.changes().contains("verify"));
    }

    void loopPassesThatTakeTurnsKeepTheirOwnChanges() {
        const Recorded recorded(kernel("loop-passes.ll"));
        const FunctionTrace& function = recorded.function();
        const auto has = [&](int step, const char* text) {
            return !instructionsOf(function.snapshotAfter(step).unpack()).filter(text).isEmpty();
        };
        QStringList removedFreeze;
        QStringList removedMultiply;
        for (int step = 1; step <= recorded.step("mergeicmps"); ++step) {
            const QString pass = qt(recorded.trace().pass(function, step).name);
            if (has(step - 1, "%frozen = ") && !has(step, "%frozen = "))
                removedFreeze << pass;
            for (const char* multiply : {"%i.scaled = mul", "%j.scaled = mul"})
                if (has(step - 1, multiply) && !has(step, multiply))
                    removedMultiply << pass;
        }
        QCOMPARE(removedFreeze, QStringList{"canon-freeze"});
        QCOMPARE(removedMultiply, QStringList({"loop-reduce", "loop-reduce"}));
    }

    void optChangesEqualPrintChanged() {
        const QString path = generated({.blocks = 40, .shape = Shape::Goto, .seed = 3});
        const Recorded recorded(path, {.passes = "default<O2>"});
        QStringList ours;
        for (int step = 0; step < recorded.function().stepCount(); ++step)
            if (recorded.function().changed(step))
                ours << qt(recorded.trace().pass(recorded.function(), step).title);
        QStringList theirs;
        const QString log =
            runLlvm("opt", targetOf(recorded.trace()) << "-passes=default<O2>" << "-print-changed=quiet"
                                                      << "-disable-output" << path)
                .err;
        for (const auto& match : QRegularExpression(R"(IR Dump After (\S+) on)").globalMatch(log))
            theirs << match.captured(1);
        // opt also counts a new order of a block's predecessors, and each loop on its own; so ours are among
        // its.
        QVERIFY(ours.size() > 10);
        for (qsizetype at = 0; const QString& pass : ours) {
            at = theirs.indexOf(pass, at) + 1;
            QVERIFY2(at > 0, qPrintable(pass));
        }
        const QString result =
            runLlvm("opt", targetOf(recorded.trace()) << "-passes=default<O2>" << "-S" << path).out;
        QCOMPARE(
            instructionsOf(recorded.function().snapshotAfter(recorded.function().stepCount() - 1).unpack()),
            instructionsOfIr(result, "kernel"));
    }

    void functionsComeAndGo() {
        const Recorded recorded(kernel("module-passes.ll"));
        const FunctionTrace& inlined = recorded.function("twice");
        QCOMPARE(inlined.stateAfter(inlined.stepCount() - 1).counts.blocks, 0);
        QVERIFY(recorded.trace().pass(inlined, inlined.stepCount() - 1).name.ends_with("always-inline"));
        const FunctionTrace& created = recorded.function("amdgcn.device.init");
        QCOMPARE(qt(recorded.trace().pass(created, 0).name), "amdgpu-lower-ctor-dtor");
        QVERIFY(created.isComplete());
    }

    void optSkipsOptnone() {
        const Recorded recorded(kernel("module-passes.ll"), {.passes = "dce"});
        QVERIFY(recorded.function("plain").steps().at(1).status == StepStatus::Skipped);
        QCOMPARE(recorded.changes("plain"), QStringList());
    }

    void mirGoesThroughNamedPasses() {
        const QString path = example("two-entries.mir");
        QCOMPARE(Recorded(path).function().stepCount(), 1);
        const Options options{.passes = "legalizer,regbankselect"};
        const Recorded recorded(path, options);
        QCOMPARE(recorded.failure(), "");
        QCOMPARE(recorded.changes(), QStringList({"legalizer", "regbankselect"}));
        const QString command =
            llvmCommand(path, recorded.trace(), recorded.function(), recorded.step("legalizer"));
        QVERIFY(command.contains(" -run-pass=legalizer "));
        QVERIFY(runProgram("sh", {"-c", command}).out.contains("legalized:       true"));
    }

    void aSelectedStepEqualsTheSameStepOfAFullRecording() {
        const Recorded full(kernel("loop-passes.ll"));
        for (const char* step :
             {"input", "loop-reduce", "canon-freeze", "early-cse#2", "structurizecfg", "71", "asm"}) {
            Request request = requestFor(kernel("loop-passes.ll"));
            request.capture = Capture::Selected;
            request.steps = {step};
            const Recorded selected(request);
            QCOMPARE(selected.step(step), full.step(step));
            QCOMPARE(instructionsOf(selected.at(step)), instructionsOf(full.at(step)));
            const std::string before = std::to_string(std::max(full.step(step) - 1, 0));
            QCOMPARE(instructionsOf(selected.at(before)), instructionsOf(full.at(before)));
        }
    }
};

QTEST_GUILESS_MAIN(BlameTest)
#include "blame_test.moc"
