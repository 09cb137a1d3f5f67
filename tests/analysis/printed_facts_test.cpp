// Compares the facts with what LLVM's own printers say, at the input and further down the pipeline.
#include "core/client/session/llvm_command.h"
#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/support/recorded.h"

#include <QRegularExpression>
#include <QTest>

using namespace lanescope;
using namespace lanescope::test;

namespace {

using Facts = QStringList;

QString sortedWords(const QString& text) {
    QStringList words = text.split(' ', Qt::SkipEmptyParts);
    words.sort();
    return words.join(' ');
}

/// As LLVM's analyses print a name: without quotes or escapes.
QString rawName(const std::string& name) {
    QString text = qt(name);
    return text.startsWith('"') ? text.sliced(1, text.size() - 2).replace("\\22", "\"") : text;
}

QString cycleFact(const QString& lead, const QString& printed) {
    static const QRegularExpression cycle(R"(depth=(\d+): entries\((.*?)\)( .*|)$)");
    static const QRegularExpression irName(R"((bb\.\d+)\.[^ )]+)");
    const auto match = cycle.match(QString(printed).replace(irName, "\\1"));
    return QString("%1 depth %2 entries %3 blocks %4")
        .arg(lead, match.captured(1), match.captured(2), sortedWords(match.captured(2) + match.captured(3)));
}

QString cycleFact(const QString& lead, const Snapshot& snapshot, const Cycle& cycle) {
    const auto names = [&](const std::vector<int>& blocks) {
        QStringList words;
        for (const int block : blocks)
            words << rawName(snapshot.blocks[block].name);
        return words.join(' ');
    };
    return QString("%1 depth %2 entries %3 blocks %4")
        .arg(lead, QString::number(cycle.depth), names(cycle.entries), sortedWords(names(cycle.blocks)));
}

/// The part of a printout for each function, in order.
QStringList sections(const QString& printout, const QString& heading) {
    return ('\n' + printout).split(QRegularExpression("\n" + heading + "[^\n]*")).sliced(1);
}

QString valueOf(const QString& instruction) {
    return instruction.trimmed().section(QRegularExpression("[ :]"), 0, 0);
}

/// IR instructions are known by block and position, machine values by register.
Facts printedUniformity(const QString& section, bool isMachine) {
    Facts facts;
    QString part;
    QString value;
    int block = -1;
    int position = 0;
    // The machine printer ends no line after a physical register.
    static const QRegularExpression stray(R"(\n(?: {13}\$\w+)+(?=TERMINATORS| ))");
    for (const QString& line : QString(section).replace(stray, "\n").split('\n')) {
        const bool divergent = line.startsWith("  DIVERGENT: ");
        const QString text = line.mid(13);
        if (line.startsWith("BLOCK ")) {
            ++block;
            position = 0;
        } else if (line.startsWith("Value  ")) {
            value = valueOf(line.section(':', 1));
        } else if (line.startsWith("Outside cycle :")) {
            facts << cycleFact("temporal " + value, line);
        } else if (!line.startsWith(' ') && !line.startsWith("Used by") && !line.isEmpty()) {
            part = line;
        } else if (part.startsWith("CYCLES") && line.contains("depth=")) {
            facts << cycleFact(part.contains("EXIT") ? "exit" : "assumed", line);
        } else if (part == "DIVERGENT ARGUMENTS:" && divergent && !isMachine) {
            facts << "argument " + text.section(' ', -1);
        } else if (part == "TERMINATORS" && divergent) {
            // LLVM prints a return as divergent where it uses such a value, but it is no branch.
            if (!text.contains(QRegularExpression("^ *(ret |SI_RETURN|S_ENDPGM|S_SETPC)")))
                facts << QString("branch %1").arg(block);
        } else if (part == "DEFINITIONS" && isMachine) {
            // What a terminator defines is left to its branch.
            if (divergent && !text.contains(QRegularExpression("= SI_(IF|ELSE) ")))
                facts << "value " + valueOf(text);
        } else if (part == "DEFINITIONS" && !line.isEmpty()) {
            if (divergent)
                facts << QString("value %1/%2").arg(block).arg(position);
            ++position;
        }
    }
    facts.removeDuplicates();
    facts.sort();
    return facts;
}

Facts recordedUniformity(const Snapshot& snapshot) {
    static const QRegularExpression result(R"(%(\d+|[a-z_][\w.]*))");
    Facts facts;
    for (const std::string& argument : snapshot.divergentArguments)
        facts << "argument %" + qt(argument);
    for (int index = 0; index < snapshot.blocks.size(); ++index) {
        const Block& block = snapshot.blocks[index];
        if (block.divergentBranch)
            facts << QString("branch %1").arg(index);
        for (int position = 0; position < block.instructions.size(); ++position) {
            const Instruction& instruction = block.instructions[position];
            if (!instruction.is(Instruction::Divergent) || instruction.is(Instruction::Terminator))
                continue;
            if (snapshot.level == Level::Ir) {
                facts << QString("value %1/%2").arg(index).arg(position);
                continue;
            }
            for (const auto& match : result.globalMatch(qt(snapshot.text(instruction)).section(" = ", 0, 0)))
                if (std::ranges::count(snapshot.uniformResults, match.captured(1).toStdString()) == 0)
                    facts << "value " + match.captured();
        }
    }
    for (const Cycle& cycle : snapshot.cycles) {
        if (cycle.assumedDivergent)
            facts << cycleFact("assumed", snapshot, cycle);
        if (cycle.divergentExit)
            facts << cycleFact("exit", snapshot, cycle);
    }
    for (const TemporalDivergence& each : snapshot.temporal)
        facts << cycleFact("temporal %" + qt(each.value), snapshot, snapshot.cycles[each.cycle]);
    facts.removeDuplicates();
    facts.sort();
    return facts;
}

/// What only one side says.
QString disagreement(const Facts& recorded, const Facts& printed) {
    QStringList lines;
    for (const QString& fact : recorded + printed)
        if (recorded.contains(fact) != printed.contains(fact))
            lines << (recorded.contains(fact) ? "only ours: " : "only LLVM's: ") + fact;
    return lines.join("; ");
}

void compareCycles(const Snapshot& snapshot, const QString& section) {
    Facts printed;
    for (const QString& line : section.split('\n').filter("depth="))
        printed << cycleFact("cycle", line);
    Facts recorded;
    for (const Cycle& cycle : snapshot.cycles)
        recorded << cycleFact("cycle", snapshot, cycle);
    printed.sort();
    recorded.sort();
    QCOMPARE(recorded, printed);
}

void compareRegions(const Snapshot& snapshot, const QString& section) {
    Facts printed;
    for (const auto& match : QRegularExpression(R"(\[([1-9]\d*)\] %?(.*) => %?(.*))").globalMatch(section))
        printed << match.capturedTexts().sliced(1).join(' ');
    Facts recorded;
    std::vector<int> depth;
    for (const Region& region : snapshot.regions) {
        depth.push_back(region.parent == none ? 1 : depth[region.parent] + 1);
        recorded << QString("%1 %2 %3")
                        .arg(depth.back())
                        .arg(rawName(snapshot.blocks[region.entry].name),
                             rawName(snapshot.blocks[region.exit].name));
    }
    printed.sort();
    recorded.sort();
    QCOMPARE(recorded, printed);
}

/// What `llc` holds after the step, from the command that Lanescope offers for it.
QByteArray codeAfter(const QString& path, const Recorded& recorded, const std::string& step) {
    return runProgram("sh",
                      {"-c", llvmCommand(path, recorded.trace(), recorded.function(), recorded.step(step))})
        .out;
}

/// The IR inside a MIR file.
QByteArray irOf(const QByteArray& mir) {
    const qsizetype start = mir.indexOf("--- |\n") + 6;
    return mir.mid(start, mir.indexOf("\n...\n") - start);
}

} // namespace

class PrintedFactsTest : public QObject {
    Q_OBJECT

    /// The snapshots of the functions that the step left standing.
    static std::vector<Snapshot> snapshotsAt(const Recorded& recorded, const std::string& selector) {
        std::vector<Snapshot> snapshots;
        for (const FunctionTrace& function : recorded.trace().functions())
            if (const int step = recorded.trace().findStep(function, selector); step != none)
                snapshots.push_back(function.snapshotAfter(step).unpack());
        return snapshots;
    }

    static void compareIr(const Recorded& recorded, const std::string& step, const QByteArray& ir) {
        const auto print = [&](const QString& analysis) {
            return runLlvm("opt",
                           targetOf(recorded.trace())
                               << "-passes=print<" + analysis + ">" << "-disable-output",
                           ir)
                .err;
        };
        const std::vector<Snapshot> snapshots = snapshotsAt(recorded, step);
        const QStringList uniformity = sections(print("uniformity"), "UniformityInfo for function");
        const QStringList cycles = sections(print("cycles"), "CycleInfo for function");
        const QStringList regions = sections(print("regions"), "Region Tree for function");
        QCOMPARE(uniformity.size(), std::ssize(snapshots));
        QCOMPARE(regions.size(), std::ssize(snapshots));
        for (int index = 0; index < snapshots.size() && !QTest::currentTestFailed(); ++index) {
            QCOMPARE(disagreement(recordedUniformity(snapshots[index]),
                                  printedUniformity(uniformity[index], false)),
                     "");
            compareRegions(snapshots[index], regions[index]);
        }
        // opt leaves out the cycles of an optnone function.
        if (!ir.contains("optnone")) {
            QCOMPARE(cycles.size(), std::ssize(snapshots));
            for (int index = 0; index < snapshots.size(); ++index)
                compareCycles(snapshots[index], cycles[index]);
        }
    }

    /// Lanescope reads the same MIR file as llc here, because reading one renumbers its registers.
    static void compareMir(const QString& path) {
        const Recorded recorded(path);
        QCOMPARE(recorded.failure(), "");
        const auto print = [&](const QString& pass) {
            return runLlvm("llc", targetOf(recorded.trace())
                                      << "-run-pass=" + pass << path << "-o" << "/dev/null")
                .err;
        };
        const std::vector<Snapshot> snapshots = snapshotsAt(recorded, "input");
        const QStringList uniformity =
            sections(print("print-machine-uniformity"), "MachineUniformityInfo for function");
        const QStringList cycles = sections(print("print-machine-cycles"), "MachineCycleInfo for function");
        QCOMPARE(uniformity.size(), std::ssize(snapshots));
        QCOMPARE(cycles.size(), std::ssize(snapshots));
        for (int index = 0; index < snapshots.size(); ++index) {
            QVERIFY(snapshots[index].hasUniformity);
            QCOMPARE(disagreement(recordedUniformity(snapshots[index]),
                                  printedUniformity(uniformity[index], true)),
                     "");
            compareCycles(snapshots[index], cycles[index]);
        }
    }

    static void addRows(const QString& extension, const QString& except = {}) {
        QTest::addColumn<QString>("path");
        for (const QString& path : allInputs(extension))
            if (path != except)
                QTest::newRow(qPrintable(QFileInfo(path).fileName())) << path;
    }

private Q_SLOTS:
    void irFactsEqualOpts_data() { addRows("ll"); }
    void irFactsEqualOpts() {
        QFETCH(QString, path);
        const Recorded recorded(path);
        QCOMPARE(recorded.failure(), "");
        compareIr(recorded, "input", readFile(path));
        for (const char* step : {"lowerswitch", "si-annotate-control-flow"})
            if (!QTest::currentTestFailed())
                compareIr(recorded, step, irOf(codeAfter(path, recorded, step)));
    }

    void mirFactsEqualLlcs_data() { addRows("mir"); }
    void mirFactsEqualLlcs() {
        QFETCH(QString, path);
        compareMir(path);
    }

    // llc cannot read its own MIR of functions with such names, so there is nothing to compare with.
    void selectedCodeFactsEqualLlcs_data() { addRows("ll", kernel("awkward-names.ll")); }
    void selectedCodeFactsEqualLlcs() {
        QFETCH(QString, path);
        for (const auto& [options, step] :
             {std::pair(Options(), "finalize-isel"), {Options{.globalIsel = true}, "irtranslator"}}) {
            Request request = requestFor(path, options);
            request.capture = Capture::Selected;
            request.steps = {step};
            const QString mir = writeScratch("selected.mir", codeAfter(path, Recorded(request), step));
            QVERIFY(readFile(mir).contains("\nbody:"));
            compareMir(mir);
        }
    }
};

QTEST_GUILESS_MAIN(PrintedFactsTest)
#include "printed_facts_test.moc"
