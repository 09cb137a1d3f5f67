#include "core/client/session/source_file.h"
#include "core/client/workspace/trust.h"
#include "core/client/workspace/workspace_file.h"
#include "tests/support/inputs.h"
#include "tests/support/programs.h"

#include <random>

using namespace lanescope;
using namespace lanescope::test;

namespace {

SavedView viewOf(const QString& path, const Options& options = {}) {
    return {.kernel = {std::make_shared<const Source>(std::get<Source>(readSource(path))), options}};
}

QString saved(const QString& name, const SavedWorkspace& workspace) {
    const QString path = scratchPath(name + ".lanescope");
    if (const auto problem = writeWorkspace(path, workspace))
        qFatal("%s", qPrintable(*problem));
    return path;
}

QString rendered(const QString& name, const QStringList& arguments) {
    const QString path = scratchPath(name + ".lanescope");
    runLanescope(QStringList{"render", "-o", path} + arguments);
    return path;
}

} // namespace

class WorkspaceFileTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatIsWrittenIsRead() {
        for (int round = 0; round < 40; ++round) {
            std::mt19937 random(round);
            const auto flip = [&] { return random() % 2 == 0; };
            const std::vector<std::string> words{"a", "-x y", "\"q\" \\", "né", "<b>&", "%1", "--seed"};
            const auto word = [&] { return words[random() % words.size()]; };
            const std::string bytes =
                std::array<std::string, 3>{"; " + word() + '\n', "; \xE9\n", {"BC\0\xC0", 4}}[round % 3];
            SavedView view{.kernel = {std::make_shared<const Source>("k.ll", bytes),
                                      {.triple = word(),
                                       .processor = flip() ? "gfx1100" : "",
                                       .features = flip() ? "-xnack" : "",
                                       .optLevel = round % 4,
                                       .hasOptLevel = true,
                                       .globalIsel = flip(),
                                       .skipUniformRegions = flip(),
                                       .passes = word(),
                                       .llvmOptions = {word(), word()},
                                       .runLine = round % 3,
                                       .middleEnd = flip(),
                                       .clangFlags = {"-D" + word(), word()},
                                       .countsLiveRegisters = flip()}},
                           .function = word(),
                           .step = word(),
                           .pins = {word(), word()},
                           .side = flip() ? Side::Before : Side::After,
                           .block = word(),
                           .instruction = round - 1,
                           .input = {.seed = static_cast<std::uint32_t>(random()),
                                     .lanes = random() | 1,
                                     .arguments = {{"n", word()}},
                                     .workgroup = Dim3{round + 1, 2, 1},
                                     .dynamicLds = round,
                                     .wave = round % 2},
                           .lane = round - 1,
                           .visit = round,
                           .findings = {{word(), word(), word()}}};
            const QString title = QString::fromStdString(word());
            const auto read = readWorkspace(saved("random", {view, {{title, view, {round}}}}));
            QVERIFY2(read, qPrintable(read.error_or("")));
            const auto fields = [](const SavedView& each) {
                return std::tie(each.kernel.source->bytes, each.kernel.options, each.function, each.step,
                                each.pins, each.side, each.block, each.instruction, each.input, each.lane,
                                each.visit, each.findings.at(0).message);
            };
            QVERIFY(fields(read->view) == fields(view) && fields(read->slides.at(0).view) == fields(view));
            QVERIFY(read->slides[0].title == title && read->slides[0].drawing == QJsonArray{round});
        }
    }

    void everyCommandOpensIt_data() {
        QTest::addColumn<QStringList>("command");
        QTest::addColumn<QStringList>("spelledOut");
        const QStringList launch{"--arg", "n=5", "--lanes", "0-7", "--seed", "3"};
        const QStringList step{"--step", "unify-loop-exits"};
        QTest::newRow("steps") << QStringList{"steps"} << QStringList();
        QTest::newRow("show") << QStringList{"show"} << step;
        QTest::newRow("run") << QStringList{"run"} << launch + step;
        QTest::newRow("run, overridden")
            << QStringList{"run", "--arg", "n=2", "--step", "input"} << launch.mid(2);
        QTest::newRow("profile") << QStringList{"profile"} << launch;
        QTest::newRow("explain") << QStringList{"explain", "--value", "search"} << step;
        QTest::newRow("check") << QStringList{"check"} << launch;
        QTest::newRow("compare") << QStringList{"compare", "--baseline-options=-O0"} << launch;
    }
    void everyCommandOpensIt() {
        QFETCH(QStringList, command);
        QFETCH(QStringList, spelledOut);
        const QString kernel = example("exit-ballot.ll");
        const QStringList target{"--mcpu", "gfx1100", "-O1"};
        static const QString path =
            rendered("all", target + QStringList{kernel, "--arg", "n=5", "--lanes", "0-7", "--seed", "3",
                                                 "--step", "unify-loop-exits"});
        const auto outputOf = [](const QStringList& arguments) {
            const Outcome outcome = runLanescope(arguments);
            return QString(outcome.out)
                       .replace(QRegularExpression(R"(\S*(\.lanescope|exit-ballot\.ll))"), "FILE") +
                   outcome.err;
        };
        const QString expected = outputOf(command + target + spelledOut << kernel);
        QVERIFY(expected.size() > 60 && !expected.contains("lanescope --help"));
        QCOMPARE(outputOf(command << path), expected);
    }

    void aFindingIsKeptAndCanBeReduced() {
        const QString path = rendered("hang", {example("irreducible.ll")});
        QCOMPARE(readWorkspace(path)->view.findings.at(0).key, "hang:fix-irreducible");
        // Each keeps its own options.
        const QString right = rendered("before", {example("irreducible.ll"), "--passes", "sink"});
        const QByteArray verdicts = runLanescope({"check", path, right}).out;
        QVERIFY2(verdicts.contains("hang.lanescope, k: finding") &&
                     verdicts.contains("before.lanescope, k: clean"),
                 verdicts);
        runLanescope({"reduce", path, "-o", scratchPath("small.ll")});
        QVERIFY(readFile(scratchPath("small.ll")).contains("fix-irreducible"));
    }

    void headersFlagsAndDataTravelWithIt() {
        for (const char* folder : {"own/src", "own/common", "own/include/deep"})
            QDir().mkpath(scratchPath(folder));
        writeScratch("own/common/a.h", "#include <deep/b.h>\n#define A (B + 1)\n");
        writeScratch("own/include/deep/b.h", "#define B (2 * FLAG)\n");
        writeScratch("own/src/key", "// a secret\n");
        const QString kernel =
            writeScratch("own/src/k.cl", "#include \"../common/a.h\"\n#if 0\n#include \"key\"\n#endif\n"
                                         "kernel void k(global int* p) { p[0] += A; }\n");
        writeScratch(
            "own/compile_commands.json",
            R"([{"directory": ".", "file": "src/k.cl", "command": "cc -Iinclude -DFLAG=20 src/k.cl"}])");
        const QString data = writeScratch("own/p.bin", QByteArray("\x64\0\0\0", 4));
        const QString path = rendered("travels", {kernel, "--arg", "p=@" + data, "--lanes", "0"});
        QVERIFY(QDir(scratchPath("own")).removeRecursively());
        QVERIFY(!readFile(path).contains("a secret") &&
                !readFile(path).contains(scratchPath("own").toUtf8()));
        const Outcome outcome = runLanescope({"run", path});
        QVERIFY2(outcome.out.contains(" 141"), qPrintable(outcome.out + outcome.err)); // 100 + 2 * 20 + 1
    }

    void tritonsMetadataTravelsWithItsDump() {
        const QString dump = writeScratch("add.llir", "define amdgpu_kernel void @add() {\n  ret void\n}\n");
        const QString metadata = writeScratch("add.json", R"({"target": {"arch": "gfx942"}})");
        const QString path = rendered("triton", {dump});
        QVERIFY(QFile::remove(metadata));
        QCOMPARE(runLanescope({"steps", path, "--json"}).json()["processor"].toString(), "gfx942");
    }

    void whatCouldRunNeedsConsent_data() {
        QTest::addColumn<QString>("named");
        for (const char* named :
             {"--llvm 19", "--clang /x/cc", "--llvm-source /x", "--mllvm -load=/x.so",
              "--mllvm -amdgpu-dump-hsa-metadata", "--passes dot-cfg", "--clang-flag -fplugin=/x.so",
              "--clang-flag -Wl,/x", "--clang-flag -Xclang", "--clang-flag @/x"})
            QTest::newRow(named) << named;
    }
    void whatCouldRunNeedsConsent() {
        QFETCH(QString, named);
        const Options harmless{.passes = "sink",
                               .llvmOptions = {"-amdgpu-early-ifcvt=1"},
                               .clangFlags = {"-DX=1", "-g", "-ffast-math"}};
        const QString path = saved("harmless", {viewOf(example("search-loop.ll"), harmless)});
        QCOMPARE(runLanescope({"steps", path}).exitCode, 0);
        const QString words = '"' + named.section(' ', 0, 0) + "\", \"" + named.section(' ', 1) + "\"";
        const QString risky =
            writeScratch("risky.lanescope",
                         readFile(path).replace("\"-ffast-math\"", "\"-ffast-math\", " + words.toUtf8()));
        const Outcome outcome = runLanescope({"steps", risky});
        QVERIFY2(outcome.exitCode == 2 && outcome.err.contains(named.section(' ', 1)) &&
                     outcome.err.contains("--trust"),
                 qPrintable(outcome.err));
        QCOMPARE(optionsToConfirm(withoutOptionsToConfirm(readWorkspace(risky)->view)), QStringList());
    }

    void aNamedBuildRunsOnlyIfTrusted() {
        const QString trace = scratchPath("ran");
        const QString build = wrappedBuild("build", "touch " + trace.toUtf8() + "; exec $real \"$@\"");
        SavedView view = viewOf(example("search-loop.ll"));
        view.baseline = {view.kernel.source, {.llvm = build.toStdString()}};
        const QString path = saved("named", {view});
        for (const char* command : {"compare", "check", "steps"})
            QCOMPARE(runLanescope({command, path}).exitCode, 2);
        QVERIFY(!QFileInfo::exists(trace));
        QCOMPARE(runLanescope({"compare", path, "--trust"}).exitCode, 0);
        QVERIFY(QFileInfo::exists(trace));
    }

    void badFilesAreRefusedByCause_data() {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("message");
        const QByteArray good = readFile(saved("good", {viewOf(example("search-loop.ll"))}));
        const auto with = [&](const char* old, const char* other) {
            return QByteArray(good).replace(old, other);
        };
        QTest::newRow("cut") << good.first(good.size() / 2) << "cut short";
        QTest::newRow("other JSON") << QByteArray("{}") << "not a workspace";
        QTest::newRow("newer") << with("workspace\": 1", "workspace\": 99") << "format version 99";
        QTest::newRow("outside") << with("1/search-loop.ll", "../../x.ll") << "outside";
        QTest::newRow("absolute") << with("1/search-loop.ll", "/tmp/x.ll") << "outside";
        QTest::newRow("reader's kernel") << with("\"file\": \"1/", "\"file\": \"/etc/") << "does not hold";
        QTest::newRow("reader's data")
            << with("\"launch\": [", R"("launch": ["--arg", "out=@/etc/passwd")") << "does not hold";
        QTest::newRow("option") << with("\"options\": [", R"("options": ["--output")") << "output";
        QTest::newRow("from Windows") << "\xEF\xBB\xBF" + with("\n", "\r\n") << "";
    }
    void badFilesAreRefusedByCause() {
        QFETCH(QByteArray, content);
        QFETCH(QString, message);
        const Outcome outcome = runLanescope({"steps", writeScratch("bad.lanescope", content)});
        QVERIFY2(outcome.exitCode == (message.isEmpty() ? 0 : 2) && outcome.err.contains(message),
                 qPrintable(outcome.err));
    }

    void aFailedWriteLeavesTheFile() {
        SavedView view = viewOf(example("search-loop.ll"));
        const QString path = saved("kept", {view});
        const QByteArray before = readFile(path);
        view.input.arguments = {{"out", "@" + scratchPath("absent.npy").toStdString()}};
        QVERIFY(writeWorkspace(path, {view}).value_or("").contains("absent.npy"));
        QCOMPARE(runLanescope({"render", path, "-o", path}).exitCode, 2);
        QCOMPARE(readFile(path), before);
    }
};

QTEST_GUILESS_MAIN(WorkspaceFileTest)
#include "workspace_file_test.moc"
