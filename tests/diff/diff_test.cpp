#include "core/client/diff/step_diff.h"
#include "core/model/matching/sequence_diff.h"
#include "tests/support/inputs.h"
#include "tests/support/recorded.h"

#include <QTest>

#include <random>

using namespace lanescope;
using namespace lanescope::test;

namespace {

using Numbers = std::vector<std::uint32_t>;

/// The textbook table.
std::size_t longestCommonLength(const Numbers& one, const Numbers& other) {
    std::vector table(one.size() + 1, std::vector<std::size_t>(other.size() + 1));
    for (std::size_t i = 0; i < one.size(); ++i)
        for (std::size_t j = 0; j < other.size(); ++j)
            table[i + 1][j + 1] =
                one[i] == other[j] ? table[i][j] + 1 : std::max(table[i][j + 1], table[i + 1][j]);
    return table.back().back();
}

QString blocksThatAre(Change change, const Snapshot& snapshot, const std::vector<BlockDiff>& diff) {
    std::vector<int> blocks;
    for (int index = 0; index < diff.size(); ++index)
        if (diff[index].change == change)
            blocks.push_back(index);
    return namesOf(snapshot, blocks);
}

} // namespace

class DiffTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theCommonSubsequenceIsALongestOne() {
        std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed): the same cases each time
        for (int round = 0; round < 500; ++round) {
            Sides<Numbers> lists{Numbers(random() % 30), Numbers(random() % 30)};
            for (const Side side : bothSides)
                std::ranges::generate(lists[side], [&] { return random() % (1 + round % 12); });
            const auto pairs = commonSubsequence(lists.before, lists.after);
            QCOMPARE(pairs.size(), longestCommonLength(lists.before, lists.after));
            for (std::pair previous(-1, -1); const auto& pair : pairs) {
                QVERIFY(pair.first > previous.first && pair.second > previous.second);
                QCOMPARE(lists.before[pair.first], lists.after[pair.second]);
                previous = pair;
            }
        }
    }

    void structurizingADiamond() {
        const Recorded recorded(example("uniform-diamond.ll"), {.passes = "structurizecfg"});
        const Snapshot before = recorded.at("input");
        const Snapshot after = recorded.at("structurizecfg");
        const StepDiff diff = diffSteps(before, after);
        // entry -> else -> Flow -> then -> join, with entry -> Flow and Flow -> join as bypasses.
        QCOMPARE(blocksThatAre(Change::Added, after, diff.blocks.after), "Flow");
        QCOMPARE(blocksThatAre(Change::Changed, after, diff.blocks.after), "else entry");
        QCOMPARE(namesOf(before, diff.blocks.before[indexOf(before, "entry")].ownTargets), "then");
        QCOMPARE(namesOf(after, diff.blocks.after[indexOf(after, "entry")].ownTargets), "Flow");
        QCOMPARE(blocksThatAre(Change::Removed, after, diffSteps(after, before).blocks.before), "Flow");
    }

    void renumberingIsNoChange() {
        const QString path =
            writeScratch("numbers.ll", "define i32 @f(i32 %0) {\n %2 = add i32 %0, 0\n br label %3\n"
                                       "3:\n %4 = mul i32 %0, %0\n br label %5\n5:\n ret i32 %4\n}");
        const Recorded recorded(path, {.passes = "dce"});
        const Snapshot after = recorded.at("dce");
        QCOMPARE(qt(after.text(after.blocks.back().instructions.back())), "ret i32 %3");
        const StepDiff diff = diffSteps(recorded.at("input"), after);
        QCOMPARE(std::ranges::count_if(diff.rows,
                                       [](const DiffRow& row) {
                                           return row.change == Change::Added ||
                                                  row.change == Change::Removed;
                                       }),
                 1);
        QCOMPARE(blocksThatAre(Change::Changed, after, diff.blocks.after), "1");
    }

    void rowsHoldBothSidesWholeAtEveryStep() {
        const Recorded recorded(generated({.blocks = 40, .shape = Shape::Irreducible, .seed = 5}));
        const FunctionTrace& function = recorded.function();
        for (int step = 1; step < function.stepCount(); ++step) {
            const Sides<Snapshot> sides{function.snapshotAfter(step - 1).unpack(),
                                        function.snapshotAfter(step).unpack()};
            Sides<int> instructions;
            Sides<int> blocks;
            bool differs = false;
            for (const DiffRow& row : diffSteps(sides.before, sides.after).rows) {
                differs |= row.change != Change::Same;
                Sides<int>& count = row.kind == DiffRow::Kind::Label ? blocks : instructions;
                count.before += row.kind != DiffRow::Kind::Other && row.change != Change::Added;
                count.after += row.kind != DiffRow::Kind::Other && row.change != Change::Removed;
            }
            QCOMPARE(blocks.before, function.stateBefore(step).counts.blocks);
            QCOMPARE(blocks.after, function.stateAfter(step).counts.blocks);
            if (sides.after.level == Level::Assembly) // it is only listed
                break;
            QCOMPARE(instructions.before, function.stateBefore(step).counts.instructions);
            QCOMPARE(instructions.after, function.stateAfter(step).counts.instructions);
            QVERIFY(function.changed(step) || !differs);
        }
    }
};

QTEST_GUILESS_MAIN(DiffTest)
#include "diff_test.moc"
