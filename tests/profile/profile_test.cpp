// Each count is reasoned out beside its kernel. How many instructions a block has in the assembly is read off
// llc's output.
#include "tests/support/inputs.h"
#include "tests/support/programs.h"

#include <QJsonArray>
#include <QTest>

using namespace lanescope::test;

namespace {

QString kernelWith(const QString& name, const QByteArray& body, const QByteArray& globals = {}) {
    return writeScratch(name + ".ll",
                        "target triple = \"amdgcn-amd-amdhsa\"\n" + globals +
                            "\ndefine amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {\nentry:\n"
                            "%lane = call i32 @llvm.amdgcn.workitem.id.x()\n"
                            "%slot = getelementptr i32, ptr addrspace(1) %out, i32 %lane\n" +
                            body + "\n}\n");
}

QJsonValue profileOf(const QString& path, const QString& options = {}) {
    return runLanescope(QStringList{"profile", path, "--json"} + options.split(' ', Qt::SkipEmptyParts))
        .json();
}

QJsonObject rowWith(const QJsonValue& rows, const char* key, const QJsonValue& value) {
    for (const QJsonValue row : rows.toArray())
        if (row[key] == value)
            return row.toObject();
    return {};
}

int sumOf(const QJsonValue& rows, const char* key) {
    int sum = 0;
    for (const QJsonValue row : rows.toArray())
        sum += row[key].toInt();
    return sum;
}

QStringList namesIn(const QJsonValue& rows) {
    QStringList names;
    for (const QJsonValue row : rows.toArray())
        names << row["name"].toString();
    names.sort();
    return names;
}

// Lanes 0-7 go left, and of those lanes 0 and 1 go on to `inner`.
const QByteArray nested = R"(%few = icmp ult i32 %lane, 8
br i1 %few, label %left, label %right
left:
store volatile i32 1, ptr addrspace(1) %slot
%two = icmp ult i32 %lane, 2
br i1 %two, label %inner, label %merge
inner:
store volatile i32 2, ptr addrspace(1) %slot
br label %merge
merge:
store volatile i32 3, ptr addrspace(1) %slot
br label %done
right:
%x = mul i32 %lane, %lane
store volatile i32 %x, ptr addrspace(1) %slot
br label %done
done:
store volatile i32 5, ptr addrspace(1) %slot
ret void)";

// A quarter of the lanes leaves after each of four iterations.
const QByteArray counted = R"(%last = and i32 %lane, 3
br label %loop
loop:
%i = phi i32 [0, %entry], [%next, %loop]
store volatile i32 %i, ptr addrspace(1) %slot
%next = add i32 %i, 1
%more = icmp ult i32 %i, %last
br i1 %more, label %loop, label %done
done:
ret void)";

const QByteArray branchy = R"(kernel void k(global float* out) {
    int i = get_local_id(0);
    float x = out[i];
    if (i % 4 == 0)
        x = sqrt(x) / (x + 1);
    out[i] = x;
})";

} // namespace

class ProfileTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void bothSidesOfABranchAreChargedToIt() {
        const QJsonValue profile = profileOf(kernelWith("nested", nested), "--step input");
        // left has 2 instructions besides its branch, inner and merge 1, and right 2. The outer branch idles
        // 56 lanes in the first four and 8 in the last two. The inner one idles 6 more in `inner`.
        QCOMPARE(rowWith(profile["branches"], "block", "entry")["idle_lane_slots"].toInt(), 4 * 56 + 2 * 8);
        QCOMPARE(rowWith(profile["branches"], "block", "left")["idle_lane_slots"].toInt(), 6);
        QCOMPARE(profile["branches"][0]["block"], "entry");
        const QJsonObject inner = rowWith(profile["blocks"], "name", "inner");
        QCOMPARE(inner["utilisation"].toDouble(), 2.0 / 64);
        QCOMPARE(inner["instructions"].toInt(), 2);
        QCOMPARE(inner["kinds"]["vmem"].toInt(), 1);
        QCOMPARE(rowWith(profile["blocks"], "name", "done")["idle_lane_slots"].toInt(), 0);
    }

    void theAssemblyIsCountedAsLlcPrintsIt_data() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<int>("lanes");
        QTest::newRow("gfx90a") << "-mcpu=gfx90a" << 64;
        QTest::newRow("gfx1030") << "-mcpu=gfx1030" << 32;
        QTest::newRow("gfx1201") << "-mcpu=gfx1201" << 32;
        QTest::newRow("GlobalISel") << "-mcpu=gfx900 -global-isel" << 64;
    }
    void theAssemblyIsCountedAsLlcPrintsIt() {
        QFETCH(QString, options);
        QFETCH(int, lanes);
        const QString path = kernelWith("nested", nested);
        // Each vector instruction runs once. `merge` starts with the lanes of `inner`, until exec is
        // restored.
        const QMap<QString, int> lanesOf{{"entry", lanes}, {"left", 8},          {"inner", 2},
                                         {"merge", 8},     {"right", lanes - 8}, {"done", lanes}};
        int issued = 0;
        int outer = 0;
        int inner = 0;
        QString block;
        for (const QString& line : QString(runLlvm("llc", options.split(' ') << path << "-o" << "-").out)
                                       .section(".section", 0, 0)
                                       .split('\n')) {
            if (const auto label = QRegularExpression(R"(^(\.LBB|; %bb).*; %(\w+)$)").match(line);
                label.hasMatch())
                block = label.captured(2);
            issued += line.contains(QRegularExpression("^\t[a-z]"));
            if (line.contains(QRegularExpression("^\t(v_|global_)")) && lanesOf.contains(block)) {
                inner += block == "inner" ? 6 : 0;
                outer += lanes - (block == "inner" ? 8 : lanesOf[block]);
            }
        }
        const QJsonValue profile = profileOf(path, options);
        QCOMPARE(profile["total"]["instructions"].toInt(), issued);
        QCOMPARE(profile["branches"].toArray().size(), 2);
        QCOMPARE(profile["branches"][0]["idle_lane_slots"].toInt(), outer);
        QCOMPARE(profile["branches"][1]["idle_lane_slots"].toInt(), inner);
        QVERIFY(profile["branches"][1]["chain"][1]["text"].toString().startsWith("%two = icmp"));
    }

    void aLoopIsChargedForTheLanesThatHaveLeft_data() {
        QTest::addColumn<QString>("options");
        for (const char* options : {"--step input", "--step si-annotate-control-flow", "--step amdgpu-isel",
                                    "--step greedy", "", "-O0"})
            QTest::newRow(options) << options;
    }
    void aLoopIsChargedForTheLanesThatHaveLeft() {
        QFETCH(QString, options);
        const QJsonValue profile = profileOf(kernelWith("counted", counted), options);
        const QJsonValue branch = profile["branches"][0];
        QCOMPARE(branch["executions"].toInt(), 4);
        QCOMPARE(branch["diverged"].toInt(), 3);
        QCOMPARE(branch["divergent"].toBool(), true);
        QCOMPARE(profile["loops"][0]["visits"].toInt(), 4);
        // The iterations have 64, 48, 32 and 16 lanes. -O0 switches all on to spill, and none for the last
        // spills.
        if (options != "-O0")
            QCOMPARE(profile["loops"][0]["utilisation"].toDouble(), 160.0 / 256);
        QCOMPARE(branch["idle_lane_slots"], profile["total"]["idle_lane_slots"]);
    }

    void lanesThatWereNotLaunchedAreNoBranchsFault() {
        // With lanes 0-3 alone, three iterations idle 1, 2 and 3 of them, in the loop's 3 instructions.
        const QJsonValue profile = profileOf(kernelWith("counted", counted), "--step input --lanes 0-3");
        QCOMPARE(profile["branches"][0]["idle_lane_slots"].toInt(), 6 * 3);
        QCOMPARE(profile["uncharged_lane_slots"].toInt(), 60 * (3 + 4 * 3));
    }

    void allWavesAreCounted() {
        const QString path = kernelWith("counted", counted);
        QCOMPARE(profileOf(path, "--workgroup 128 --groups 3")["total"]["idle_lane_slots"].toInt(),
                 6 * profileOf(path)["total"]["idle_lane_slots"].toInt());
    }

    void everyIdleSlotIsChargedOnce() {
        for (const lanescope::Shape shape :
             {lanescope::Shape::Structured, lanescope::Shape::Goto, lanescope::Shape::Switch})
            for (const char* step : {"input", "structurizecfg", "amdgpu-isel", "asm"}) {
                const QJsonValue profile = profileOf(generated({.blocks = 60, .shape = shape, .seed = 5}),
                                                     QString("--step ") + step);
                const int idle = profile["total"]["idle_lane_slots"].toInt();
                QVERIFY(idle > 0);
                QCOMPARE(sumOf(profile["branches"], "idle_lane_slots"), idle);
                QCOMPARE(sumOf(profile["blocks"], "idle_lane_slots"), idle);
            }
    }

    void aCalleeIsCountedWithItsCallersLanes() {
        const QString path = kernelWith(
            "call",
            "%few = icmp ult i32 %lane, 8\nbr i1 %few, label %call, label %done\n"
            "call:\ncall void @f(ptr addrspace(1) %slot)\nbr label %done\ndone:\nret void",
            "define void @f(ptr addrspace(1) %p) noinline {\nstore i32 1, ptr addrspace(1) %p\nret void\n}");
        for (const char* step : {"--step input", ""}) {
            const QJsonValue profile = profileOf(path, step);
            QCOMPARE(rowWith(profile["functions"], "name", "f")["utilisation"].toDouble(), 8.0 / 64);
            QCOMPARE(profile["branches"][0]["idle_lane_slots"], profile["total"]["idle_lane_slots"]);
        }
    }

    void accessesAreCountedByLineAndBank_data() {
        QTest::addColumn<QString>("type");
        QTest::addColumn<int>("stride");
        QTest::addColumn<int>("cacheLines");
        QTest::addColumn<int>("conflicts");
        // 64 lanes, lines of 64 bytes, and 32 banks that serve 128 bytes in a turn.
        QTest::newRow("side by side") << "i32" << 1 << 4 << 0;
        QTest::newRow("one address") << "i32" << 0 << 1 << 0;
        QTest::newRow("every other") << "i32" << 2 << 8 << 2 * 1;
        QTest::newRow("a column") << "i32" << 32 << 64 << 2 * 31;
        QTest::newRow("a padded column") << "i32" << 33 << 64 << 0;
        QTest::newRow("bytes") << "i8" << 1 << 1 << 0;
        QTest::newRow("wide") << "i64" << 1 << 8 << 0;
        QTest::newRow("every other wide") << "i64" << 2 << 16 << 4 * 1;
    }
    void accessesAreCountedByLineAndBank() {
        QFETCH(QString, type);
        QFETCH(int, stride);
        QFETCH(int, cacheLines);
        QFETCH(int, conflicts);
        const QString body =
            QString("%at = mul i32 %lane, %n\n%from = getelementptr TYPE, ptr addrspace(1) %out, i32 %at\n"
                    "%x = load volatile TYPE, ptr addrspace(1) %from\n"
                    "%to = getelementptr TYPE, ptr addrspace(3) @lds, i32 %at\n"
                    "store volatile TYPE %x, ptr addrspace(3) %to\nret void")
                .replace("TYPE", type);
        const QString path =
            kernelWith("access", body.toUtf8(), "@lds = addrspace(3) global [4096 x i64] poison");
        for (const char* step : {"input", "asm"}) {
            const QJsonValue accesses =
                profileOf(path, QString("--step %1 --arg n=%2").arg(step).arg(stride))["accesses"];
            QCOMPARE(sumOf(accesses, "cache_lines"), cacheLines);
            QCOMPARE(sumOf(accesses, "bank_conflicts"), conflicts);
        }
    }

    void aClaimIsListedOnlyIfNoLanesEverDiffered() {
        // No lane has %high. %rare differs only when n is among the lanes, which it is not on the profile's
        // input.
        const QJsonObject claims = profileOf(kernelWith("claims", R"(%high = and i32 %lane, 512
%never = icmp ne i32 %high, 0
br i1 %never, label %dead, label %live
dead:
%unseen = mul i32 %lane, 7
store volatile i32 %unseen, ptr addrspace(1) %slot
br label %live
live:
%masked = and i32 %n, 32
%sum = mul i32 %masked, %lane
store volatile i32 %sum, ptr addrspace(1) %slot
%rare = icmp eq i32 %lane, 5
br i1 %rare, label %alone, label %done
alone:
%single = mul i32 %lane, 9
store volatile i32 %single, ptr addrspace(1) %slot
br label %done
done:
ret void)"),
                                             "--seed 0")["claims"]
                                       .toObject();
        QCOMPARE(namesIn(claims["never_differed"]), (QStringList{"%high", "%never", "the branch of entry"}));
        QVERIFY(namesIn(claims["never_ran_with_two_lanes"]).contains("%unseen"));
        QVERIFY(namesIn(claims["never_ran_with_two_lanes"]).contains("%single"));
        const QJsonObject branch = rowWith(claims["never_differed"], "kind", "branch");
        QVERIFY(branch["starts_at"]["text"].toString().startsWith("%high = and"));
        QCOMPARE(branch["mask_instructions"].toInt(), 3); // s_and_saveexec, s_cbranch_execz and s_or
        QCOMPARE(rowWith(claims["never_differed"], "name", "%high")["vgprs"].toInt(), 1);
    }

    void theInputLetsTheLanesPastTheirBoundsCheck() {
        const QString path = kernelWith(
            "bounded", "%in = icmp ult i32 %lane, %n\nbr i1 %in, label %work, label %done\n"
                       "work:\nstore i32 1, ptr addrspace(1) %slot\nbr label %done\ndone:\nret void");
        QCOMPARE(profileOf(path)["total"]["utilisation"].toDouble(), 1);
        QCOMPARE(profileOf(path, "--arg n=3")["branches"][0]["diverged"].toInt(), 1);
        QCOMPARE(profileOf(path, "--seed 0")["input"], runLanescope({"run", path, "--json"}).json()["input"]);
    }

    void sourceLinesAndInlinedFunctionsAreNamed() {
        const QString path =
            writeScratch("branchy.cl", "float slow(float x) { return sqrt(x) / (x + 1); }\n" +
                                           QByteArray(branchy).replace("sqrt(x) / (x + 1)", "slow(x)"));
        const QJsonValue profile = profileOf(path);
        QCOMPARE(profile["lines"][0]["file"], "branchy.cl");
        QCOMPARE(profile["lines"][0]["line"].toInt(), 1);
        QCOMPARE(profile["lines"][0]["utilisation"].toDouble(), 0.25);
        QCOMPARE(profile["branches"][0]["line"].toInt(), 5);
        QCOMPARE(profile["branches"][0]["chain"].toArray().last()["line"].toInt(), 3);
        QCOMPARE(namesIn(profile["functions"]), QStringList{"slow"});
        QCOMPARE(profile["functions"][0]["line"].toInt(), 6);
        QVERIFY(runLanescope({"profile", path}).out.contains("mostly because of the branch at branchy.cl:5"));
    }

    void aKernelInAHeaderHasThatHeadersLines() {
        writeScratch("kernels.h", branchy);
        const QJsonValue profile =
            profileOf(writeScratch("main.cl", "// kernel void\n#include \"kernels.h\"\n"));
        QCOMPARE(profile["lines"][0]["file"], "kernels.h");
        QCOMPARE(profile["lines"][0]["line"].toInt(), 5);
    }

    void finishedCodeCostsWhatItsIrDoes() {
        const QString path = kernelWith("nested", nested);
        const QJsonValue finished =
            profileOf(writeScratch("nested.s", runLlvm("llc", {"-mcpu=gfx90a", path, "-o", "-"}).out));
        const QJsonValue compiled = profileOf(path);
        QCOMPARE(finished["total"], compiled["total"]);
        QCOMPARE(finished["branches"][0]["idle_lane_slots"], compiled["branches"][0]["idle_lane_slots"]);
        QCOMPARE(finished["branches"][0]["chain"].toArray().last()["text"], "v0");
        QVERIFY(finished["claims"].isNull());
    }

    void aComparisonPricesARewrite() {
        const QStringList paths{writeScratch("before.cl", branchy),
                                writeScratch("after.cl", QByteArray(branchy).replace("i % 4 == 0", "i < 0"))};
        const QJsonValue profiles =
            runLanescope(QStringList{"compare", "--json"} + paths).json()["results"][0]["profiles"];
        QCOMPARE(profiles["baseline"]["total"], profileOf(paths[0])["total"]);
        QCOMPARE(profiles["patched"]["total"]["idle_lane_slots"].toInt(), 0);
        QVERIFY(QString(runLanescope(QStringList{"compare"} + paths).out)
                    .contains(QRegularExpression("Idle lane slots +[\\d,]+ +0 +-100%")));
    }

    void aRunThatDoesNotEndSaysSo() {
        const Outcome outcome = runLanescope({"profile", example("irreducible.ll")});
        QCOMPARE(outcome.exitCode, 1);
        QVERIFY(outcome.out.contains("The run did not finish, so these are the counts so far"));
        QCOMPARE(runLanescope({"profile", example("irreducible.ll"), "--arg", "absent=1"}).exitCode, 2);
        QCOMPARE(profileOf(kernelWith("counted", counted), "--passes sink")["step"], "sink");
    }
};

QTEST_GUILESS_MAIN(ProfileTest)
#include "profile_test.moc"
