// Two values flow along every edge: `path`, the hash so far, and `trips`, which holds a four-bit trip count
// for each depth of loop. Blocks are written in an order in which only a latch's edge runs backward, so
// when a block is begun, all that its phis need is known.
#include "core/client/generator/kernel_generator.h"

#include "core/client/generator/random_graph_generator.h"

#include <deque>
#include <random>
#include <vector>

namespace lanescope {
namespace {

using std::to_string;

constexpr int maxLoopDepth = 3;
constexpr int largestStatement = 120;

struct Values {
    std::string path;
    std::string trips;
};

struct Block {
    std::string name;
    std::vector<std::pair<const Block*, Values>> incoming;
    bool hasPathPhi = false;
    bool hasTripsPhi = false;
    std::string body;
};

struct Surroundings {
    int loopDepth = 0;
    std::vector<Block*> innermostLoop; ///< Its latch and its exit.
    std::vector<Block*> allEnds;
};

class KernelWriter {
public:
    KernelWriter(Shape shape, std::uint32_t seed) : shape_(shape), random_(seed) {}

    std::string write(const std::string& name, int size) {
        Block& entry = create("entry");
        exit_ = &create("exit");
        written_.push_back(current_ = &entry);
        values_ = {emit("call i32 @llvm.amdgcn.workitem.id.x()"), "0"};
        const std::string lane = values_.path;
        sequence(size - 2, {});
        jump(*exit_);
        begin(*exit_);
        const std::string slot = emit("getelementptr i32, ptr addrspace(1) %out, i32 " + lane);
        current_->body += "  store i32 " + values_.path + ", ptr addrspace(1) " + slot + "\n  ret void\n";

        std::string text = "define amdgpu_kernel void @" + name + "(ptr addrspace(1) %out, i32 %n) {\n";
        for (const Block* block : written_)
            text += block->name + ":\n" + (block->hasPathPhi ? phi(*block, "path", &Values::path) : "") +
                    (block->hasTripsPhi ? phi(*block, "trips", &Values::trips) : "") + block->body;
        return text + "}\n";
    }

private:
    /// The standard's distributions differ between libraries; its engines do not.
    int below(int bound) { return static_cast<int>(random_() % bound); }
    bool chance(int percent) { return below(100) < percent; }

    static std::string phi(const Block& block, const std::string& stem, std::string Values::* value) {
        std::string text = "  %" + stem + '.' + block.name + " = phi i32 ";
        for (const auto& each : block.incoming)
            text += (&each == block.incoming.data() ? "[ " : ", [ ") + each.second.*value + ", %" +
                    each.first->name + " ]";
        return text + '\n';
    }

    Block& create(const std::string& stem) {
        return blocks_.emplace_back(Block{blocks_.size() < 2 ? stem : stem + to_string(blocks_.size())});
    }

    std::string emit(const std::string& expression) {
        std::string name = "%v" + to_string(++valueCount_);
        current_->body += "  " + name + " = " + expression + '\n';
        return name;
    }

    std::string labelOf(Block& target) {
        target.incoming.emplace_back(current_, values_);
        return "label %" + target.name;
    }

    void begin(Block& block, bool isHeader = false) {
        written_.push_back(current_ = &block);
        values_ = block.incoming.front().second;
        block.hasPathPhi = isHeader || block.incoming.size() > 1;
        block.hasTripsPhi = isHeader;
        for (const auto& [source, values] : block.incoming)
            block.hasTripsPhi |= values.trips != values_.trips;
        if (block.hasPathPhi)
            values_.path = "%path." + block.name;
        if (block.hasTripsPhi)
            values_.trips = "%trips." + block.name;
        const std::string scaled = emit("mul i32 " + values_.path + ", " + to_string(2 * below(5000) + 3));
        values_.path = emit("xor i32 " + scaled + ", " + to_string(below(1 << 20)));
    }

    /// A number from 0 to `mask`, which is more often divergent than not.
    std::string pick(int mask) {
        const std::string source = chance(65) ? values_.path : "%n";
        const std::string mixed =
            emit("mul i32 " + source + ", " + to_string((below(1 << 29) + (1 << 29)) | 1));
        return emit("and i32 " + emit("lshr i32 " + mixed + ", 20") + ", " + to_string(mask));
    }

    void jump(Block& target) { current_->body += "  br " + labelOf(target) + '\n'; }

    void branchOn(const std::string& condition, Block& taken, Block& other) {
        current_->body += "  br i1 " + condition + ", " + labelOf(taken) + ", " + labelOf(other) + '\n';
    }

    void branch(int mask, Block& taken, Block& other) {
        branchOn(emit("icmp eq i32 " + pick(mask) + ", 0"), taken, other);
    }

    void sequence(int size, const Surroundings& around) {
        const int end = static_cast<int>(blocks_.size()) + size;
        for (int left = size; left >= 2; left = end - static_cast<int>(blocks_.size())) {
            const int share = 2 + below(std::min(left, largestStatement) - 1);
            if (share <= 3 && chance(50))
                leave(around);
            else if (share >= 6 && shape_ == Shape::Switch && chance(40))
                multiway(share, around);
            else if (share >= 4 && around.loopDepth < maxLoopDepth && chance(40))
                loop(share, around);
            else
                conditional(share, around);
        }
    }

    void leave(const Surroundings& around) {
        const std::vector<Block*>& targets = shape_ == Shape::Goto ? around.allEnds : around.innermostLoop;
        const bool returns = targets.empty() || chance(10);
        Block& away = create("leave");
        Block& onward = create("stay");
        branch(returns ? 63 : 3, away, onward);
        begin(away);
        jump(returns ? *exit_ : *targets[below(static_cast<int>(targets.size()))]);
        begin(onward);
    }

    void arm(Block& start, int size, Surroundings around, Block& next) {
        around.allEnds.push_back(&next);
        begin(start);
        sequence(size, around);
        jump(next);
    }

    void conditional(int size, const Surroundings& around) {
        Block& then = create("then");
        Block& end = create("endif");
        Block* otherwise = size >= 3 && chance(55) ? &create("else") : nullptr;
        const int thenSize = otherwise ? below(size - 2) : size - 2;
        branch(1, then, otherwise ? *otherwise : end);
        arm(then, thenSize, around, end);
        if (otherwise)
            arm(*otherwise, size - 3 - thenSize, around, end);
        begin(end);
    }

    void multiway(int size, const Surroundings& around) {
        std::vector<Block*> cases(3 + below(std::min(size - 3, 6)));
        Block& end = create("endswitch");
        const std::string selector = pick(7);
        std::string table;
        for (std::size_t index = 0; index < cases.size(); ++index)
            table += " i32 " + to_string(index) + ", " + labelOf(*(cases[index] = &create("case")));
        current_->body += "  switch i32 " + selector + ", " + labelOf(end) + " [" + table + " ]\n";
        for (std::size_t index = 0; index < cases.size(); ++index)
            arm(*cases[index], (size - 1) / static_cast<int>(cases.size()) - 1, around,
                index + 1 < cases.size() && chance(20) ? *cases[index + 1] : end);
        begin(end);
    }

    void loop(int size, Surroundings around) {
        Block& header = create("loop");
        Block& body = create("body");
        Block& latch = create("latch");
        Block& end = create("endloop");
        const int shift = 4 * around.loopDepth++;
        const std::string bound =
            emit("shl i32 " + emit("add i32 " + pick(1) + ", 2") + ", " + to_string(shift));
        values_.trips = emit("and i32 " + values_.trips + ", " + to_string((1 << shift) - 1));
        if (shape_ == Shape::Irreducible && chance(50))
            branch(1, header, chance(50) ? body : latch);
        else
            jump(header);
        begin(header, /*isHeader=*/true);
        const std::string count = emit("and i32 " + values_.trips + ", " + to_string(15 << shift));
        branchOn(emit("icmp ult i32 " + count + ", " + bound), body, end);
        around.innermostLoop = {&latch, &end};
        around.allEnds.push_back(&end);
        arm(body, size - 4, around, latch);
        begin(latch);
        values_.trips = emit("add i32 " + values_.trips + ", " + to_string(1 << shift));
        jump(header);
        begin(end);
    }

    Shape shape_;
    std::mt19937 random_;
    std::deque<Block> blocks_;
    std::vector<const Block*> written_;
    Block* current_ = nullptr;
    Block* exit_ = nullptr;
    Values values_;
    int valueCount_ = 0;
};

} // namespace

const char* nameOf(Shape shape) {
    return std::array{"structured", "goto", "irreducible", "switch"}[static_cast<int>(shape)];
}

std::string generateKernel(const KernelRecipe& recipe) {
    std::string text = kernelPreamble;
    for (int index = 0; index < recipe.functions; ++index)
        text += '\n' + KernelWriter(recipe.shape, recipe.seed + index)
                           .write(index == 0 ? "kernel" : "kernel" + to_string(index), recipe.blocks);
    return text;
}

std::string generateSmallKernel(const std::string& name, std::uint32_t seed, bool mayBallot) {
    constexpr int randomGraphsPerShapedKernel = 3;
    if (seed % (randomGraphsPerShapedKernel + 1) != 0)
        return generateRandomGraph(name, {seed, mayBallot});
    const std::uint32_t index = seed / (randomGraphsPerShapedKernel + 1);
    return KernelWriter(allShapes[index % allShapes.size()], seed)
        .write(name, static_cast<int>(8 + index / allShapes.size() % 10));
}

} // namespace lanescope
