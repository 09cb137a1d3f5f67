// Faults planted by editing a kernel's text, so that each kind of finding is tested on any release of LLVM.
#include "core/model/wave_wording.h"
#include "tests/check/support/edited.h"

#include <QTest>

using namespace lanescope;
using namespace lanescope::test;

namespace {

const QString original =
    "define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n, float %x) {\n"
    "entry:\n %lane = call i32 @llvm.amdgcn.workitem.id.x()\n %odd = trunc i32 %lane to i1\n br i1 %odd, "
    "label %then, label %join\n"
    "then:\n %votes = call i64 @llvm.amdgcn.ballot.i64(i1 true)\n call void @say(i32 %lane)\n br label "
    "%join\n"
    "join:\n %side = phi i32 [ 11, %then ], [ 22, %entry ]\n br label %loop\n"
    "loop:\n %i = phi i32 [ 0, %join ], [ %next, %loop ]\n %next = add i32 %i, 1\n %more = icmp ule i32 "
    "%next, %lane\n br i1 %more, label %loop, label %done\n"
    "done:\n %third = fdiv afn float %x, 3.0\n %bits = bitcast float %third to i32\n %slot = getelementptr "
    "[2 x i32], ptr addrspace(1) %out, i32 %lane\n"
    " store i32 %side, ptr addrspace(1) %slot\n %second = getelementptr i32, ptr addrspace(1) %slot, i32 1\n "
    "store i32 %bits, ptr addrspace(1) %second\n ret void\n}\n"
    "declare void @say(i32)\ndeclare void @other(i32)\n!0 = !{}\n";

/// `groundwork` is done to both sides.
Verdict checkEdited(const Edits& edits, const Edits& groundwork = {}) {
    return checkSteps(edited(original, groundwork), {edits});
}

} // namespace

class PlantedTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void faults_data() {
        QTest::addColumn<Edits>("edits");
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const Edits& edits, const char* kind, const char* message) {
            QTest::newRow(name) << edits << kind << message;
        };
        row("phi", {{"[ 11, %then ]", "[ 12, %then ]"}}, "wrong-value",
            "lane 1 stores 12 to out[2], not 11; %side gets 12 on the edge then → join, expected 11");
        row("poison stored", {{"[ 22, %entry ]", "[ poison, %entry ]"}}, "wrong-value",
            "lane 0 stores poison to out[0], not 22; %side gets poison on the edge entry → join, expected "
            "22; the only difference is new poison");
        row("lost store", {{" store i32 %side, ptr addrspace(1) %slot\n", ""}}, "wrong-value",
            "lane 0 no longer stores 22 to out[0]");
        row("lost call", {{" call void @say(i32 %lane)\n", ""}}, "wrong-value",
            "lane 1 leaves out a call with arguments (1)");
        row("only for some n",
            {{"%more = icmp ule i32 %next, %lane", "%more = icmp ule i32 %next, %lane\n %hit = icmp eq i32 "
                                                   "%n, %lane\n %sum = select i1 %hit, i32 0, i32 %side"},
             {"store i32 %side", "store i32 %sum"}},
            "wrong-value", "stores 0 to out");
        row("hang", {{"[ %next, %loop ]", "[ %i, %loop ]"}}, "hang",
            "lane 1 never leaves the cycle through loop; the phi %i in loop lost its incoming value from "
            "loop, so %i is stale on the edge loop → loop: it has 0, expected 1");
        row("undefined", {{"[ 0, %join ]", "[ poison, %join ]"}}, "undefined",
            "lane 0 branches on poison, in loop; the poison comes from %i in loop, which takes it on the "
            "edge from join; %i gets poison on the edge join → loop, expected 0");
        row("lane set",
            {{" %votes = call i64 @llvm.amdgcn.ballot.i64(i1 true)\n", ""},
             {" %odd = trunc", " %votes = call i64 @llvm.amdgcn.ballot.i64(i1 true)\n %odd = trunc"}},
            "lane-set",
            "%votes, in entry, ran once with 32 lanes and now runs once with 64 lanes: lane 1 was with the "
            "lanes "
            "0xaaaaaaaaaaaaaaaa");
        row("mark", {{"label %then, label %join", "label %then, label %join, !amdgpu.uniform !0"}},
            "unsound-uniformity",
            "the branch of entry is marked !amdgpu.uniform, yet lane 0 has false and lane 1 has true");
        row("undef that is compared",
            {{"[ 22, %entry ]", "[ undef, %entry ]"},
             {"store i32 %side",
              "%is = icmp eq i32 %side, 11\n %same = select i1 %is, i32 11, i32 22\n store i32 %same"}},
            "wrong-value", "lane 0 stores poison to out[0], not 22");
        row("undef that is clamped",
            {{"store i32 %side", "%low = call i32 @llvm.umin(i32 undef, i32 %side)\n store i32 %low"}},
            "wrong-value", "lane 0 stores poison to out[0], not 22");
        row("a mark beside masked undef",
            {{"label %then, label %join", "label %then, label %join, !amdgpu.uniform !0"},
             {"store i32 %side", "%none = and i32 undef, 0\n %same = or i32 %none, %side\n store i32 %same"}},
            "unsound-uniformity", "the branch of entry is marked !amdgpu.uniform");
        row("fault beside rounding",
            {{"fdiv afn float %x, 3.0", "fmul afn float %x, 0x3FD5555580000000"},
             {"[ 11, %then ]", "[ 12, %then ]"}},
            "wrong-value", "lane 1 stores 12 to out[2], not 11");
    }
    void faults() {
        QFETCH(Edits, edits);
        QFETCH(QString, message);
        const Verdict verdict = checkEdited(edits);
        QCOMPARE(verdict.findings.size(), 1U);
        const Finding& finding = verdict.findings.front();
        QTEST(QString::fromUtf8(nameOf(finding.kind)), "kind");
        QVERIFY2(QString::fromStdString(messageOf(finding)).contains(message), messageOf(finding).c_str());
        QVERIFY(finding.pass == "planted" && finding.input && finding.lane != none &&
                !finding.location.block.empty());
    }

    // As a bfloat, a half and a float, each pair would be two NaNs.
    void integersAreNoNans() {
        for (const auto& [right, wrong] :
             {std::pair("-64", "-1"), {"-512", "-3"}, {"2143289344", "2143289345"}}) {
            const Verdict verdict = checkEdited({{right, wrong}}, {{"[ 22,", QString("[ %1,").arg(right)}});
            QCOMPARE(verdict.findings.size(), 1U);
            QCOMPARE(verdict.findings.front().kind, Finding::Kind::WrongValue);
        }
    }

    void harmlessChangesAreClean() {
        for (const Edits& edits :
             {Edits(), Edits{{" %votes = call i64 @llvm.amdgcn.ballot.i64(i1 true)\n", ""}},
              Edits{{"icmp ule", "icmp ugt"}, {"label %loop, label %done", "label %done, label %loop"}}}) {
            const Verdict verdict = checkEdited(edits);
            QCOMPARE(verdict.kind(), Verdict::Kind::Clean);
            QVERIFY(verdict.notes.empty());
        }
    }

    void allowedRoundingIsCleanAndSaysSo() {
        const Verdict verdict =
            checkEdited({{"fdiv afn float %x, 3.0", "fmul afn float %x, 0x3FD5555580000000"}});
        QCOMPARE(verdict.kind(), Verdict::Kind::Clean);
        QCOMPARE(verdict.notes.size(), 1U);
    }

    void whatCannotBeJudgedIsNeverClean() {
        QCOMPARE(checkEdited({{"add i32 %i, 1", "call i32 @llvm.amdgcn.groupstaticsize()"}}).kind(),
                 Verdict::Kind::Inconclusive);
        QCOMPARE(checkEdited({{"call void @say", "call void @other"}}).kind(), Verdict::Kind::Inconclusive);
    }

    void oneFaultDoesNotHideTheNextAndPoisonRanksLast() {
        const Verdict verdict = checkSteps(original, {{{"[ 22, %entry ]", "[ poison, %entry ]"}},
                                                      {{"%x, 3.0", "%x, 5.0"}},
                                                      {{"add i32 %i, 1", "add i32 1, %i"}},
                                                      {{"[ 11, %then ]", "[ 12, %then ]"}}});
        QStringList passes;
        for (const Finding& finding : verdict.findings)
            passes << QString::fromStdString(finding.pass) + (finding.isOnlyPoison ? ":poison" : "");
        QCOMPARE(passes.join(' '), "planted2 planted4 planted:poison");
    }
};

QTEST_GUILESS_MAIN(PlantedTest)
#include "planted_test.moc"
