// Assembly, listings, code objects and what holds them, as LLVM's own tools make them.
#include "core/client/diff/mask_roles.h"
#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/support/recorded.h"

#include <QJsonArray>
#include <QRegularExpression>
#include <QTest>

using namespace lanescope;
using namespace lanescope::test;

namespace {

/// A call, a table of constants, a table of functions, and a variable that goes through the GOT.
const QByteArray withData = R"(
@table = private addrspace(4) constant [4 x i32] [i32 10, i32 20, i32 30, i32 40]
@shared = addrspace(1) global i32 500
@functions = internal addrspace(4) constant [2 x ptr] [ptr @twice, ptr @negated]
define internal i32 @twice(i32 %x) noinline {
  %r = shl i32 %x, 1
  ret i32 %r
}
define internal i32 @negated(i32 %x) noinline {
  %r = sub i32 0, %x
  ret i32 %r
}
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %which) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %index = and i32 %id, 3
  %entry = getelementptr i32, ptr addrspace(4) @table, i32 %index
  %value = load i32, ptr addrspace(4) %entry
  %bit = and i32 %which, 1
  %slot = getelementptr ptr, ptr addrspace(4) @functions, i32 %bit
  %callee = load ptr, ptr addrspace(4) %slot
  %called = call i32 %callee(i32 %value)
  %doubled = call i32 @twice(i32 %called)
  %base = load i32, ptr addrspace(1) @shared
  %sum = add i32 %doubled, %base
  %place = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %sum, ptr addrspace(1) %place
  ret void
})";
const QJsonArray ofWithData{480, 460, 440, 420}; // 500 less twice the table, with --arg which=1

QString madeBy(const QString& tool, const QString& name, QStringList arguments) {
    const Outcome outcome = runLlvm(tool, arguments << "-o" << scratchPath(name));
    if (outcome.exitCode != 0)
        qFatal("%s", qPrintable(outcome.err));
    return scratchPath(name);
}

QString compiled(const QString& ir, const QString& name, const QString& options = "-mcpu=gfx90a") {
    return madeBy("llc", name,
                  options.split(' ') << "-mtriple=amdgcn-amd-amdhsa" << ir
                                     << (name.endsWith(".s") ? "-filetype=asm" : "-filetype=obj"));
}

QString linked(const QString& object, const QString& name, const QStringList& options = {}) {
    return madeBy("ld.lld", name, QStringList{"-shared", object} + options);
}

QString bundled(const QString& name, const QMap<QString, QString>& objects, QStringList options = {}) {
    QStringList targets{"host-x86_64-unknown-linux-gnu"};
    options << "--type=o" << "--bundle-align=4096" << "--input=/dev/null" << "--output=" + scratchPath(name);
    for (const auto [processor, object] : objects.asKeyValueRange()) {
        targets << "hipv4-amdgcn-amd-amdhsa--" + processor;
        options << "--input=" + object;
    }
    if (const Outcome outcome = runLlvm("clang-offload-bundler", options << "--targets=" + targets.join(','));
        outcome.exitCode != 0)
        qFatal("%s", qPrintable(outcome.err));
    return scratchPath(name);
}

QJsonArray outOf(const QString& path, const QStringList& options = {}) {
    const Outcome run =
        runLanescope(QStringList{"run", path, "--json", "--lanes", "0-3", "--arg", "which=1"} + options);
    return run.exitCode == 0 && run.json().value("buffers")["out"].isArray()
               ? run.json().value("buffers")["out"].toArray()
               : QJsonArray{run.err + run.out};
}

QString edited(const QString& path, const QString& pattern, const QString& replacement) {
    QString text = readFile(path);
    const QRegularExpressionMatch match = QRegularExpression(pattern).match(text);
    if (!match.hasMatch())
        qFatal("the assembly has no %s", qPrintable(pattern));
    return writeScratch("edited.s",
                        text.replace(match.capturedStart(), match.capturedLength(), replacement).toUtf8());
}

QStringList edgesOf(const Snapshot& snapshot) {
    QStringList edges;
    for (const Block& block : snapshot.blocks)
        for (const Successor& successor : block.successors)
            edges << qt(block.name + '>' + snapshot.blocks[successor.block].name);
    edges.sort();
    return edges;
}

} // namespace

class BinariesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void assemblyHasItsGraphAndItsLines() {
        const QString path = compiled(example("search-loop.ll"), "loop.s");
        const Snapshot read = Recorded(path).at("input");
        const Snapshot live = Recorded(example("search-loop.ll")).at("asm");
        // The assembly has no branch around a block that is short enough to run with no lanes.
        for (const QString& edge : edgesOf(read))
            QVERIFY2(edgesOf(live).contains(edge), qPrintable(edge));
        QCOMPARE(read.blocks.size(), live.blocks.size());
        QCOMPARE(namesOf(read, read.cycles.at(0).blocks), namesOf(live, live.cycles.at(0).blocks));
        QVERIFY(std::ranges::equal(findMaskRoles(read), findMaskRoles(live), {}, &MaskRole::role,
                                   &MaskRole::role));
        const QByteArrayList lines = readFile(path).split('\n');
        for (const Block& block : read.blocks)
            for (const Instruction& each : block.instructions)
                QVERIFY(lines.value(each.sourceLine - 1)
                            .trimmed()
                            .startsWith(qt(read.text(each)).section(' ', 0, 0).toUtf8()));
    }

    void everyFormRunsAlike_data() {
        QTest::addColumn<QString>("options");
        for (const char* options :
             {"-mcpu=gfx803", "-mcpu=gfx90a", "-mcpu=gfx942 -amdgpu-s-branch-bits=4",
              "-mcpu=gfx1030 -mattr=+wavefrontsize64", "-mcpu=gfx1100", "-mcpu=gfx1201"})
            QTest::newRow(options) << options;
    }
    void everyFormRunsAlike() {
        QFETCH(QString, options);
        const QString ir = writeScratch("data.ll", withData);
        const QString object = compiled(ir, "data.o", options);
        for (const QString& path : {compiled(ir, "data.s", options), object, linked(object, "data.hsaco"),
                                    linked(object, "stripped.hsaco", {"-s"})})
            QCOMPARE(outOf(path), ofWithData);
        const QString loop = compiled(example("search-loop.ll"), "loop.o", options);
        const Outcome outcome =
            runLanescope(QStringList{"compare", example("search-loop.ll"), linked(loop, "loop.hsaco")} +
                         options.split(' ').filter("-mattr"));
        QVERIFY2(outcome.exitCode == 0 && outcome.out.contains("the machine code does what the IR does"),
                 outcome.out);
    }

    void aCodeObjectTellsItsProcessor() {
        const QString ir = writeScratch("empty.ll", "define void @f() {\n  ret void\n}\n");
        for (const std::string& processor : Recorded(ir).trace().opened().value().knownProcessors)
            if (qt(processor).contains(QRegularExpression("^gfx(8|9|1[0-2])")))
                QCOMPARE(Recorded(compiled(ir, "f.o", "-mcpu=" + qt(processor)))
                             .trace()
                             .opened()
                             .value_or(Opened())
                             .processor,
                         processor);
    }

    void containersOpen() {
        const QString ir = writeScratch("data.ll", withData);
        const QMap<QString, QString> objects{
            {"gfx90a", linked(compiled(ir, "a.o"), "a.hsaco")},
            {"gfx1100", linked(compiled(ir, "b.o", "-mcpu=gfx1100"), "b.hsaco")}};
        const QString bundle = bundled("k.co", objects);
        const QString host =
            writeScratch("host.c", "__asm__(\".section .hip_fatbin,\\\"a\\\"\\n.balign 4096\\n.incbin \\\"" +
                                       bundle.toUtf8() + "\\\"\\n.text\");\n");
        const QString object = madeBy("clang", "host.o", {"-c", host});
        QCOMPARE(runLlvm("llvm-ar", {"rc", scratchPath("lib.a"), object}).exitCode, 0);
        for (const QString& path :
             {bundle, bundled("packed.co", objects, {"--compress"}), object, scratchPath("lib.a"),
              madeBy("ld.lld", "lib.so", {"-shared", object, object})}) {
            QCOMPARE(outOf(path), ofWithData);
            QCOMPARE(qt(Recorded(path, {.processor = "gfx1100"}).trace().opened()->processor), "gfx1100");
            QVERIFY(Recorded(path, {.processor = "gfx900"})
                        .failure()
                        .contains("has no code for gfx900, only for gfx"));
        }
    }

    void aListingIsReadByItsEncodings() {
        const QString object =
            linked(compiled(example("search-loop.ll"), "loop.o", "-mcpu=gfx1100"), "loop.hsaco");
        const auto listing = [&](const char* option) {
            return writeScratch("loop.txt", runLlvm("llvm-objdump", {option, object}).out);
        };
        const Recorded plain(listing("-d"));
        QCOMPARE(qt(plain.trace().opened()->processor), "gfx1100");
        QCOMPARE(edgesOf(plain.at("input")), edgesOf(Recorded(object).at("input")));
        QVERIFY(runLanescope({"run", scratchPath("loop.txt")}).out.contains("without its descriptor"));
        QCOMPARE(runLanescope({"compare", example("search-loop.ll"), scratchPath("loop.txt")}).exitCode, 3);
        QCOMPARE(runLanescope({"compare", example("search-loop.ll"), listing("-D")}).exitCode, 0);
    }

    void macrosAndLabelsAreTheAssemblers() {
        const Snapshot read =
            Recorded(
                writeScratch("hand.s",
                             ".macro down r\n  s_sub_u32 \\r, \\r, 1\n.endm\n  s_mov_b32 s0, 2 * 2\n"
                             "again:\n  down s0\n  s_cmp_lg_u32 s0, 0\n  s_cbranch_scc1 again\n  s_endpgm\n"))
                .at("input");
        QCOMPARE(read.cycles.size(), 1);
        QCOMPARE(qt(read.blocks.at(1).irName), "again");
        QCOMPARE(qt(read.text(read.blocks[0].instructions.at(0))), "s_mov_b32 s0, 4");
    }

    void aPlantedFaultIsFound_data() {
        QTest::addColumn<QString>("pattern");
        QTest::addColumn<QString>("replacement");
        QTest::addColumn<QString>("kind");
        QTest::newRow("kernel") << "v_and_b32_e32 v0, 3," << "v_and_b32_e32 v0, 1," << "wrong-value";
        QTest::newRow("callee") << "v_lshlrev_b32_e32 v0, 1," << "v_lshlrev_b32_e32 v0, 2," << "wrong-value";
        QTest::newRow("constant") << R"(\.long\s+30)" << ".long 31" << "wrong-value";
        QTest::newRow("wait") << R"(s_waitcnt lgkmcnt\(0\)\n(?![\s\S]*Begin function))" << "\n"
                              << "missing-wait";
    }
    void aPlantedFaultIsFound() {
        QFETCH(QString, pattern);
        QFETCH(QString, replacement);
        QFETCH(QString, kind);
        const QString ir = writeScratch("data.ll", withData);
        const QString right = compiled(ir, "data.s");
        const QString wrong = edited(right, pattern, replacement);
        const QString binary = linked(compiled(ir, "data.o", "-mcpu=gfx90a -O0"), "data.hsaco");
        const auto compare = [](const QString& one, const QString& other) {
            return runLanescope({"compare", one, other, "--function", "k", "--fail-on", "behaviour"});
        };
        for (const QString& reference : {ir, binary}) {
            const Outcome same = compare(reference, right);
            QVERIFY2(same.exitCode == 0, same.out);
            const Outcome found = compare(reference, wrong);
            QVERIFY2(found.exitCode == 1 && found.out.contains("patched: " + kind.toUtf8()), found.out);
        }
        QVERIFY(compare(wrong, ir).out.contains("baseline: " + kind.toUtf8()));
    }

    void whatWasNotComparedIsNotClean() {
        const QString ir = writeScratch("data.ll", withData);
        QCOMPARE(runLanescope({"check", compiled(ir, "data.s")}).exitCode, 3);
        QVERIFY(runLanescope({"reduce", scratchPath("data.s"), "-o", scratchPath("small.s")})
                    .err.contains("finished code"));
        const QString other =
            writeScratch("other.ll", QByteArray(withData).replace("i32 %which)", "i32 %which, i64 %more)"));
        const Outcome outcome = runLanescope({"compare", other, scratchPath("data.s"), "--function", "k"});
        QVERIFY2(outcome.exitCode == 3 && outcome.out.contains("different arguments"), outcome.out);
    }

    void anImageAddressIsNeverGuessed() {
        const QString ir = writeScratch("image.ll", R"(define amdgpu_kernel void @k(ptr addrspace(4) %image) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %descriptor = load <8 x i32>, ptr addrspace(4) %image
  call void @llvm.amdgcn.image.store.2d.f32.i32.v8i32(float 1.0, i32 1, i32 3, i32 %id, <8 x i32> %descriptor, i32 0, i32 0)
  ret void
})");
        QCOMPARE(runLanescope({"compare", ir, compiled(ir, "image.s")}).exitCode, 0);
        QCOMPARE(runLanescope({"compare", ir, compiled(ir, "image.o", "-mcpu=gfx1100")}).exitCode, 0);
        const Outcome outcome = runLanescope({"compare", ir, compiled(ir, "image.o")});
        QVERIFY2(outcome.exitCode == 3 && outcome.out.contains("how many coordinates"), outcome.out);
    }

    void foldersThatDifferOnlyInDataAreCompared() {
        for (const char* side : {"old", "new"}) {
            QDir().mkpath(scratchPath(side));
            compiled(writeScratch("side.ll",
                                  QByteArray(withData).replace("i32 30", *side == 'o' ? "i32 30" : "i32 31")),
                     side + QString("/k.o"));
        }
        const Outcome outcome = runLanescope({"compare", scratchPath("old"), scratchPath("new")});
        QVERIFY2(outcome.out.contains("patched: wrong-value"), outcome.out);
    }

    void twoProcessorsOfOneBundleAreCompared() {
        const QString wrong = writeScratch("wrong.ll", QByteArray(withData).replace("i32 30", "i32 31"));
        const QString bundle =
            bundled("two.co", {{"gfx90a", compiled(writeScratch("data.ll", withData), "a.o")},
                               {"gfx908", compiled(wrong, "b.o", "-mcpu=gfx908")}});
        const Outcome outcome =
            runLanescope({"compare", bundle, "--function", "k", "--patched-options=--mcpu=gfx908"});
        QVERIFY2(outcome.out.contains("patched: wrong-value"), outcome.out);
    }

    void saveTempsOpen() {
        QDir().mkpath(scratchPath("temps"));
        const QString source = writeScratch(
            "temps/k.cpp", "__attribute__((global)) void k(int* out, int which) { out[0] = 6 + which; }\n");
        const auto preprocess = [&](const QString& name) {
            madeBy("clang", "temps/" + name,
                   {"-x", "hip", "-E", "--cuda-device-only", "--offload-arch=gfx1100",
                    "--no-gpu-bundle-output", "--rocm-path=/usr", "-nogpulib", source});
        };
        preprocess("k-hip-amdgcn-amd-amdhsa-gfx1100.hipi");
        writeScratch("temps/k-host-x86_64-pc-linux-gnu.hipi", "int main() {}\n");
        writeScratch("temps/k-host-x86_64-pc-linux-gnu.s", "\tretq\n");
        QCOMPARE(outOf(scratchPath("temps")), QJsonArray{7});
        QCOMPARE(runLanescope({"check", scratchPath("temps")}).exitCode, 0);
        QVERIFY(runLanescope({"show", scratchPath("temps"), "--step", "asm"}).out.contains("gfx1100"));
    }

    void aDamagedTableIsRefused_data() {
        // An ELF64 section header has 64 bytes, with its type at 4.
        QTest::addColumn<int>("type");
        QTest::addColumn<int>("field");
        QTest::addColumn<int>("value");
        QTest::newRow("the size of the symbols") << 2 << 32 << 5;
        QTest::newRow("the symbols of relocations") << 4 << 40 << 999;
        QTest::newRow("the size of a relocation") << 4 << 56 << 0;
    }
    void aDamagedTableIsRefused() {
        QFETCH(int, type);
        QFETCH(int, field);
        QFETCH(int, value);
        QByteArray object = readFile(compiled(example("search-loop.ll"), "short.o"));
        for (auto at = qFromLittleEndian<qint64>(object.constData() + 0x28); at < object.size(); at += 64)
            if (object[at + 4] == type)
                qToLittleEndian<qint32>(value, object.data() + at + field);
        const Outcome outcome = runLanescope({"steps", writeScratch("short.o", object)});
        QVERIFY2(outcome.exitCode == 2 && outcome.err.contains("damaged"), qPrintable(outcome.err));
    }

    /// No alignment moves an argument away from 0.
    void aGapBeforeTheFirstArgumentIsNoCrash() {
        QString text = readFile(compiled(example("search-loop.ll"), "gap.s"));
        text.replace(QRegularExpression(R"((\.offset: +0\s+\.size: +)8)"), "\\1 0");
        text.replace(QRegularExpression(R"((\.offset: +8\s+\.size: +)4)"), "\\1 3");
        const Outcome outcome = runLanescope({"run", writeScratch("gap.s", text.toUtf8())});
        QVERIFY2(outcome.out.contains("collatz"), qPrintable(outcome.err));
    }

    void refusalsNameTheCause() {
        const QString object = compiled(example("search-loop.ll"), "loop.o");
        const QByteArray bundle = readFile(bundled("k.co", {{"gfx90a", object}}));
        const QByteArray bomb =
            QByteArray("CCOB\3\0\1\0\x20\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0", 24) + QByteArray(8, 0);
        for (const auto& [content, said] : std::initializer_list<std::pair<QByteArray, const char*>>{
                 {readFile(object).first(300), "truncated or damaged"},
                 {bundle.first(5000), "truncated or damaged"},
                 {readFile(compiled(example("search-loop.ll"), "none.o", "-O2")),
                  "does not name its processor"},
                 {readFile(compiled(example("search-loop.ll"), "compact.o", "-mcpu=gfx90a --crel")),
                  "compact relocations"},
                 {bomb, "limit of 2 GiB"},
                 {readFile("/bin/true"), "holds no code for AMDGPU"},
                 {readFile(compiled(example("search-loop.ll"), "old.o", "-mcpu=gfx700")),
                  "only from gfx8 on"},
                 {"s_nop 0\nv_addd_f32 v0, v0, v0\ns_endpgm\n", "-:2:1: invalid instruction"},
                 {"s_endpgm\n.incbin \"/dev/zero\"\n", ".incbin"},
                 {"s_endpgm\n.zero 1 << 30\n", "limit of 256 MiB"}}) {
            const Outcome outcome = runLanescope({"steps", "-"}, content);
            QVERIFY2(outcome.exitCode == 2 && outcome.err.contains(said),
                     qPrintable(said + ('\n' + outcome.err)));
        }
    }
};

QTEST_GUILESS_MAIN(BinariesTest)
#include "binaries_test.moc"
