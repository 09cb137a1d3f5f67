// What opens, with which target, and what is refused with which words.
#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/support/recorded.h"

#include <QTest>

using namespace lanescope;
using namespace lanescope::test;
#include <fstream>

namespace {

const QByteArray emptyKernel = "define amdgpu_kernel void @k() {\n  ret void\n}\n";

QByteArray utf16(const QByteArray& text, QStringConverter::Encoding encoding) {
    return QStringEncoder(encoding, QStringConverter::Flag::WriteBom).encode(QString::fromUtf8(text));
}

} // namespace

class InputTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void savedAnyWayItReadsTheSame_data() {
        QTest::addColumn<QString>("clean");
        QTest::addColumn<QByteArray>("variant");
        for (const char* name : {"search-loop.ll", "two-entries.mir"}) {
            const QString path = example(name);
            const QByteArray text = readFile(path);
            QTest::addRow("%s with no last line end", name) << path << text.trimmed();
            QTest::addRow("%s CRLF", name) << path << QByteArray(text).replace("\n", "\r\n");
            QTest::addRow("%s CR", name) << path << QByteArray(text).replace("\n", "\r");
            QTest::addRow("%s byte-order mark", name) << path << "\xEF\xBB\xBF" + text;
            QTest::addRow("%s UTF-16LE", name) << path << utf16(text, QStringConverter::Utf16LE);
            QTest::addRow("%s UTF-16BE", name) << path << utf16(text, QStringConverter::Utf16BE);
        }
        QTest::newRow("bitcode") << example("search-loop.ll")
                                 << runLlvm("llvm-as", {example("search-loop.ll"), "-o", "-"}).out;
    }
    void savedAnyWayItReadsTheSame() {
        QFETCH(QString, clean);
        QFETCH(QByteArray, variant);
        const auto blocksOf = [](const QString& path) {
            return runLanescope({"show", path, "--json"}).json()["functions"][0]["blocks"].toArray();
        };
        QVERIFY(blocksOf(clean).size() > 3);
        QCOMPARE(blocksOf(writeScratch("née copy.txt", variant)), blocksOf(clean));
    }

    void target_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<QString>("expected");
        const QByteArray runLine = "; RUN: llc -mtriple=x86_64 -mcpu=znver3 %s\n; RUN: llc -mtriple "
                                   "amdgpu7.00-amd-amdpal -mcpu=gfx1030 %s\n";
        const QByteArray own = QByteArray(emptyKernel).replace("() {", "() \"target-cpu\"=\"gfx942\" {");
        QTest::newRow("nothing said") << emptyKernel << QStringList() << "amdgcn-amd-amdhsa gfx90a";
        QTest::newRow("shader") << readFile(kernel("shader.ll")) << QStringList()
                                << "amdgcn-amd-amdpal gfx90a";
        QTest::newRow("RUN line") << runLine + emptyKernel << QStringList() << "amdgcn-amd-amdpal gfx1030";
        QTest::newRow("module over RUN line") << runLine + "target triple = \"amdgcn-amd-amdhsa\"\n" + own
                                              << QStringList() << "amdgcn-amd-amdhsa gfx942";
        QTest::newRow("options over all")
            << runLine + "target triple = \"x86_64-pc-linux\"\n" + emptyKernel
            << QStringList{"--mtriple", "amdgcn-mesa-mesa3d", "-mcpu=gfx900"} << "amdgcn-mesa-mesa3d gfx900";
    }
    void target() {
        QFETCH(QByteArray, text);
        QFETCH(QStringList, options);
        const Outcome outcome = runLanescope(QStringList{"steps", "-", "--json"} << options, text);
        QCOMPARE(outcome.err, "");
        QTEST(outcome.json()["triple"].toString() + ' ' + outcome.json()["processor"].toString(), "expected");
    }

    // The pass drops the barrier of a single wave unless the target machine is at -O0, as opt's is.
    void aPipelineHasTheTargetMachineOfOpt() {
        const QString path = writeScratch(
            "barrier.ll", "define amdgpu_kernel void @k() \"amdgpu-flat-work-group-size\"=\"1,64\" {\ncall "
                          "void @llvm.amdgcn.s.barrier()\nret void\n}");
        QVERIFY(!runLlvm("opt", {"-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx90a",
                                 "-passes=amdgpu-lower-intrinsics", "-S", path})
                     .out.contains("wave.barrier"));
        QCOMPARE(Recorded(path, {.passes = "amdgpu-lower-intrinsics"}).changes(), QStringList());
        QVERIFY(Recorded(path, {.passes = "si-fold-operands"}).failure().contains("has a machine pass"));
    }

    void mirWithoutIrGetsTheOptionsThatLlcGivesIt() {
        const QString path = writeScratch(
            "frame.mir", "---\nname: f\ntracksRegLiveness: true\nmachineFunctionInfo:\n  frameOffsetReg: "
                         "'$sgpr33'\n  stackPtrOffsetReg: '$sgpr32'\nbody: |\n  bb.0:\n    SI_RETURN\n...\n");
        const Outcome llc = runLlvm("llc", {"-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx90a",
                                            "-run-pass=prologepilog", "-frame-pointer=all", path, "-o", "-"});
        const Snapshot ours =
            Recorded(path, {.passes = "prologepilog", .llvmOptions = {"-frame-pointer=all"}})
                .at("prologepilog");
        QVERIFY(llc.out.contains("COPY"));
        QCOMPARE(ours.blocks.at(0).instructions.size(), llc.out.count("COPY") + 1);
        QCOMPARE(Recorded(path, {.llvmOptions = {"-start-before=prologepilog"}, .llvm = "19"}).failure(), "");
    }

    void aFolderHidesNoKernel() {
        QDir().mkpath(scratchPath("elsewhere"));
        QDir().mkpath(scratchPath("kernels"));
        writeScratch("elsewhere/a.ll", "");
        writeScratch("kernels/.#editors-lock.ll", "");
        QFile::link(scratchPath("elsewhere"), scratchPath("kernels/link"));
        QFile::link(scratchPath("kernels"), scratchPath("kernels/ring"));
        QFile::link(scratchPath("gone"), scratchPath("kernels/dangling.ll"));
        std::ofstream(scratchPath("kernels/caf").toStdString() + "\xe9.ll") << "";
        const Outcome outcome = runLanescope({"check", scratchPath("kernels")});
        QVERIFY2(outcome.out.contains("3 files refused") && outcome.err.contains("link/a.ll is empty") &&
                     outcome.err.contains("its name is not UTF-8"),
                 qPrintable(outcome.err));
    }

    void aProcessorThatCannotApplyIsSaid() {
        const QByteArray own = QByteArray(emptyKernel).replace("() {", "() \"target-cpu\"=\"gfx906\" {");
        QVERIFY(runLanescope({"steps", "-", "--mcpu", "gfx900"}, own)
                    .err.contains("k is compiled for gfx906, not gfx900"));
    }

    void functionsByAnyName() {
        const auto shown = [](const QStringList& options) {
            QStringList names;
            for (const auto function :
                 runLanescope(QStringList{"show", kernel("awkward-names.ll"), "--json"} << options)
                     .json()
                     .value("functions")
                     .toArray())
                names << function.toObject()["name"].toString();
            return names.join(' ');
        };
        QCOMPARE(shown({}), "0 _Z5scalePii");
        QCOMPARE(shown({"--function", "0"}), "0");
        for (const char* name : {"_Z5scalePii", "@_Z5scalePii", "scale", "scale(int*, int)"})
            QCOMPARE(shown({"--function", name}), "_Z5scalePii");
        QCOMPARE(qt(Recorded(kernel("awkward-names.ll")).function().info().demangled),
                 "scale(int*, int)"); // the first kernel
    }

    void inputErrors_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<QString>("message");
        const QByteArray mir = readFile(example("two-entries.mir"));
        const auto row = [](const char* name, const QByteArray& text, const QStringList& options,
                            const char* message) { QTest::newRow(name) << text << options << message; };
        row("parse error", "define void @f() {\n  %x = frob i32 1\n}", {},
            "bad.ll:2:8: expected instruction opcode\n  %x = frob i32 1\n       ^");
        row("MIR error", QByteArray(mir).replace("G_MUL", "G_FROB"), {},
            "bad.ll:25:22: unknown machine instruction name 'G_FROB'");
        row("MIR that fails its verifier", QByteArray(mir).replace("G_MUL %next, %limit", "G_MUL %next"), {},
            "Too few operands");
        row("unindented MIR", QString(mir).replace(QRegularExpression("\n +"), "\n").toUtf8(), {},
            "lost their indentation");
        row("empty", " \n", {}, "is empty");
        row("binary",
            QByteArray("\x7f"
                       "ELK\0\0\1",
                       7),
            {}, "binary file");
        row("truncated bitcode", runLlvm("llvm-as", {"-o", "-"}, emptyKernel).out.left(200), {}, "bad.ll: ");
        row("invalid", "define i32 @f() {\n  %x = add i32 %x, 1\n  ret i32 %x\n}", {},
            "not valid IR: Only PHI nodes may reference their own value");
        row("other target", "target triple = \"x86_64-pc-linux\"\n" + emptyKernel, {}, "not AMDGPU");
        row("no bodies", "declare void @f()", {}, "no function with a body");
        row("processor", emptyKernel, {"--mcpu", "gfx90b"},
            "unknown amdgcn processor 'gfx90b'; did you mean 'gfx90");
        row("processor cut short", emptyKernel, {"--mcpu", "gfx90"}, "did you mean 'gfx90");
        row("function", mir, {"--function", "divergent_exti"}, "did you mean 'divergent_exit'?");
        row("pass", emptyKernel, {"--passes", "structurisecfg"}, "did you mean 'structurizecfg'?");
        row("machine pass", mir, {"--passes", "legaliser"}, "did you mean 'legalizer'?");
        row("IR pass on MIR", mir, {"--passes", "structurizecfg"}, "the input is MIR");
        row("step", emptyKernel, {"--step", "structurize"}, "did you mean 'structurizecfg'?");
        row("step number", emptyKernel, {"--step", "9999"}, "there is no step '9999'");
        row("assembly of an opt pipeline", emptyKernel, {"--passes", "sink", "--step", "asm"},
            "Only llc's whole pipeline");
        row("LLVM option", emptyKernel, {"--mllvm", "-no-such-option"},
            "Unknown command line argument '-no-such-option'");
        row("LLVM option's value", emptyKernel, {"--mllvm", "-amdgpu-scalar-ir-passes=maybe"},
            "'maybe' is invalid value");
    }
    void inputErrors() {
        QFETCH(QByteArray, text);
        QFETCH(QStringList, options);
        QFETCH(QString, message);
        const Outcome outcome = runLanescope(QStringList{"show", writeScratch("bad.ll", text)} << options);
        QVERIFY2(outcome.err.contains(message), qPrintable(outcome.err));
        QCOMPARE(outcome.exitCode, 2);
        QCOMPARE(outcome.out, "");
    }

    void unreadableFiles() {
        QVERIFY(runLanescope({"steps", scratchPath("absent.ll")}).err.contains("No such file"));
        QVERIFY(runLanescope({"steps", example("")}).err.contains("it is a folder"));
        QFile huge(writeScratch("huge.ll", ""));
        QVERIFY(huge.resize(qint64{513} << 20));
        QVERIFY(runLanescope({"steps", huge.fileName()}).err.contains("limit of 512 MiB"));
    }
};

QTEST_GUILESS_MAIN(InputTest)
#include "input_test.moc"
