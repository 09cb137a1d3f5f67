// Waves on MIR and assembly: calling conventions, what is reported, and how the code is shown.
#include "core/client/diff/mask_roles.h"
#include "core/client/diff/plain_mir.h"
#include "core/model/wave_wording.h"
#include "core/model/wording.h"
#include "tests/support/inputs.h"
#include "tests/support/recorded.h"
#include "tests/support/waves.h"

#include <QTest>

using namespace lanescope;
using namespace lanescope::test;

class MachineRunTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachCallingConventionHasItsRegisters_data() {
        QTest::addColumn<QString>("text");
        const auto row = [](const char* name, const QString& head, QString lines) {
            QTest::newRow(name) << "define " + head + " {\n" + lines.replace("; ", "\n") + "\n}";
        };
        row("narrow and packed arguments",
            "{ i16, <3 x half>, i64 } @f(i8 signext %a, i1 %b, <3 x half> %c, i64 %d)",
            "%w = sext i8 %a to i16; %s = select i1 %b, i16 %w, i16 9; %x = insertvalue { i16, <3 x half>, "
            "i64 } poison, i16 %s, 0; "
            "%y = insertvalue { i16, <3 x half>, i64 } %x, <3 x half> %c, 1; %z = insertvalue { i16, <3 x "
            "half>, i64 } %y, i64 %d, 2; ret { i16, <3 x half>, i64 } %z");
        row("arguments on the stack", "i32 @f(<32 x i32> %v, i32 %last)",
            "%e = extractelement <32 x i32> %v, i32 31; %r = sub i32 %e, %last; ret i32 %r");
        row("a callee's launch", "i32 @f()",
            "%y = call i32 @llvm.amdgcn.workitem.id.y(); %g = call i32 @llvm.amdgcn.workgroup.id.x(); %s = "
            "shl i32 %g, 8; %r = or i32 %s, %y; ret i32 %r");
        row("arguments in SGPRs", "i32 @f(<5 x i32> inreg %v, i32 %x)",
            "%e = extractelement <5 x i32> %v, i32 4; %r = sub i32 %e, %x; ret i32 %r");
        row("amdgpu_gfx", "amdgpu_gfx float @f(i32 inreg %n, float %x)",
            "%r = call float @llvm.ldexp(float %x, i32 %n); ret float %r");
        row("a pixel shader",
            "amdgpu_ps { i32, float } @f(i32 inreg %n, <2 x float> %unused, <2 x float> %ij)",
            "%j = extractelement <2 x float> %ij, i32 1; %m = add i32 %n, 1; %x = insertvalue { i32, float } "
            "poison, i32 %m, 0; %y = insertvalue { i32, float } %x, float %j, 1; ret { i32, float } %y");
        row("a compute shader in whole waves", "amdgpu_cs void @f(ptr addrspace(1) inreg %out, i32 %v)",
            "%i = call i32 @llvm.amdgcn.set.inactive(i32 %v, i32 0); %s = call i32 "
            "@llvm.amdgcn.update.dpp(i32 0, i32 %i, i32 273, i32 15, i32 15, i1 true); %a = add i32 %i, %s; "
            "%r = call i32 @llvm.amdgcn.strict.wwm(i32 %a); %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, "
            "i32 0); %p = getelementptr i32, ptr addrspace(1) %out, i32 %lane; "
            "%low = icmp ult i32 %lane, 20; br i1 %low, label %keep, label %end; keep:; store i32 %r, ptr "
            "addrspace(1) %p; br label %end; end:; ret void");
        row("a kernel's launch", "amdgpu_kernel void @f(i8 %a, ptr addrspace(1) %out)",
            "%i = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr(); %n = load i32, ptr addrspace(4) %i; "
            "%z = call i32 @llvm.amdgcn.workitem.id.z(); %g = call i32 @llvm.amdgcn.workgroup.id.z(); "
            "%s = shl i32 %g, 10; %k = add i32 %s, %z; %p = getelementptr i32, ptr addrspace(1) %out, i32 "
            "%k; store i32 %n, ptr addrspace(1) %p; ret void");
        row("denormals that are flushed",
            R"(float @f(float %a, float %b) "denormal-fp-math-f32"="preserve-sign")",
            "%r = fdiv float %a, %b; ret float %r");
        row("recursion", "i32 @f(i32 range(i32 0, 6) %n)",
            "%z = icmp eq i32 %n, 0; br i1 %z, label %end, label %more; more:; %m = sub i32 %n, 1; %r = call "
            "i32 @f(i32 %m); %p = mul i32 %r, %n; ret i32 %p; end:; ret i32 1");
    }
    void eachCallingConventionHasItsRegisters() {
        QFETCH(QString, text);
        const QString path = writeScratch(
            "f.ll",
            (text.contains("amdgpu_gfx") ? "target triple = \"amdgcn-amd-amdpal\"\n" : "") + text.toUtf8());
        for (Options options : {Options{.processor = "gfx803"},
                                {.processor = "gfx90a", .optLevel = 0},
                                {.processor = "gfx1201"},
                                {.triple = "amdgcn--", .processor = "gfx1030", .globalIsel = true}}) {
            options.everyStep = true;
            const Verdict verdict = checkFile(path, options).at(0).verdict;
            QVERIFY2(
                verdict.kind() == Verdict::Kind::Clean && verdict.level == Level::Assembly,
                (options.processor + ": " +
                 (verdict.findings.empty() ? describeVerdict(verdict)
                                           : verdict.findings[0].step + ' ' + messageOf(verdict.findings[0])))
                    .c_str());
        }
    }

    void aSpillOfTheWholeWaveAddsNoLanesToItsBlock() {
        const WaveInput input{.lanes = 0xff, .arguments = {{"n", "3"}}};
        const WaveRun run = runWaves(example("temporal-counter.ll"), {"asm"}, input, {.optLevel = 0}).at(0);
        QVERIFY(std::ranges::contains(run.visits, allLanes, &Visit::lanes));
        for (const Visit& visit : run.blockVisits())
            QCOMPARE(visit.lanes & ~input.lanes, 0);
    }

    void aRunHasEachInstructionWithItsRegisters() {
        const QString path = example("temporal-counter.ll");
        const WaveInput input{.lanes = 0xff, .arguments = {{"n", "3"}}};
        const Snapshot snapshot = Recorded(path).at("asm");
        const std::vector<WaveRun> runs = runWaves(path, {"input", "amdgpu-isel", "greedy", "asm"}, input);
        for (const WaveRun& run : runs)
            QCOMPARE(wordsOf(run), wordsOf(runs.front()));
        const WaveRun& run = runs.back();
        QCOMPARE(run.states.size(), run.visits.size());
        // The counter goes up by 3, so three lanes leave in each turn.
        QStringList left;
        for (std::size_t index = 0; index < run.visits.size(); ++index)
            if (const Visit& visit = run.visits[index];
                snapshot.textAt({visit.block, visit.instruction}).starts_with("s_andn2_b64 exec"))
                left << qt(laneList(run.states[index].exec) + " without " +
                           laneList(run.states[index].registers.back().changed));
        QCOMPARE(left, QStringList({"3-7 without 0-2", "6-7 without 3-5", "none without 6-7"}));
    }

    void aMirFileRuns() {
        const QString path = example("temporal-counter.ll");
        const WaveInput input{.arguments = {{"n", "3"}}};
        const QString mir = writeScratch(
            "k.mir", runLlvm("llc", {"-mcpu=gfx90a", "-stop-after=machine-sink", path, "-o", "-"}).out);
        QCOMPARE(wordsOf(runWave(mir, input)), wordsOf(runWave(path, input)));
    }

    void theExitOfALoopCountsForAllThatLeave() {
        // The wave takes this edge once, when its last lane has been switched off.
        const WaveRun run = runWaves(example("temporal-counter.ll"), {"asm"}, {}).at(0);
        const auto exit = std::ranges::find(run.edges, run.lastBlock, &EdgeUse::to);
        QVERIFY(exit != run.edges.end());
        QCOMPARE(exit->lanes, ~LaneMask{0});
    }

    void anExecInstructionKeepsItsRole_data() {
        for (const char* column : {"file", "processor", "step", "roles"})
            QTest::addColumn<QString>(column);
        for (const char* processor : {"gfx90a", "gfx1100"})
            for (const char* step : {"si-lower-control-flow", "asm"}) {
                QTest::addRow("loop %s %s", processor, step)
                    << "temporal-counter.ll" << processor << step << "if.break>end.cf loop>end.cf end.cf";
                QTest::addRow("diamond %s %s", processor, step) << "divergent-diamond.ll" << processor << step
                                                                << "if>else else>end.cf else>end.cf end.cf";
            }
    }
    void anExecInstructionKeepsItsRole() {
        QFETCH(QString, file);
        QFETCH(QString, processor);
        QFETCH(QString, step);
        const Recorded recorded(example(file), {.processor = processor.toStdString()});
        const Snapshot snapshot = recorded.at(step.toStdString());
        const std::vector<MaskRole> roles = findMaskRoles(snapshot);
        QStringList told;
        for (const MaskRole& each : roles) {
            const auto restorer = std::ranges::find(roles, each.restoredBy, &MaskRole::at);
            told << qt(nameOf(each.role)) + (restorer == roles.end() ? "" : '>' + qt(nameOf(restorer->role)));
        }
        QTEST(told.join(' '), "roles");
    }

    void plainMirHasNoBookkeepingAndAssemblyIsAListing() {
        const Recorded recorded(example("temporal-counter.ll"));
        const auto textOf = [](const Snapshot& snapshot) {
            QString text;
            for (const Block& block : snapshot.blocks) {
                for (const LineId line : block.preamble)
                    text += qt(snapshot.lines[line]) + '\n';
                for (const Instruction& instruction : block.instructions)
                    text += qt(snapshot.text(instruction)) + '\n';
            }
            return text;
        };
        const Snapshot whole = recorded.at("prologepilog");
        const QString plain = textOf(withPlainMir({whole, whole}).after);
        for (const char* word : {"renamable", "killed", "implicit", "liveins"})
            QVERIFY2(textOf(whole).contains(word) && !plain.contains(word), word);
        QVERIFY(plain.contains(QRegularExpression(R"(\n\$exec = S_ANDN2_B64\w* \$exec, \$sgpr\w+\n)")));

        const StepDiff diff = diffSteps(whole, recorded.at("asm"));
        QVERIFY(diff.rows.size() > 10 &&
                std::ranges::count(diff.rows, Change::Same, &DiffRow::change) == std::ssize(diff.rows));
    }
};

QTEST_GUILESS_MAIN(MachineRunTest)
#include "machine_run_test.moc"
