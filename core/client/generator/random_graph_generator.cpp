// Every block has phis for a hash of the path, for the trips that the lane has made, for a tag that names
// the edge it came by and, in some kernels, for a vector. One successor of each block lies further down, and
// a lane that has made enough trips takes only those.
#include "core/client/generator/random_graph_generator.h"

#include <algorithm>
#include <random>
#include <vector>

namespace lanescope {
namespace {

using std::to_string;

class RandomGraphWriter {
public:
    explicit RandomGraphWriter(const RandomGraphRecipe& recipe)
        : random_(recipe.seed), blocks_(4 + below(5)), hasVectors_(chance(30)),
          hasBallots_(chance(30) && recipe.mayBallot), hasSwitches_(chance(30)) {}

    std::string write(const std::string& name) {
        for (int block = 0; block < last(); ++block)
            chooseSuccessors(block);
        std::string text = "define amdgpu_kernel void @" + name + "(ptr addrspace(1) %out, i32 %n) {\n";
        for (int block = 0; block <= last(); ++block) {
            if (block > 0 && blocks_[block].predecessors.empty())
                continue;
            body_.clear();
            suffix_ = to_string(block);
            writeBlock(block);
            text += labelOf(block) + ":\n" + body_;
        }
        return text + "}\n";
    }

private:
    struct Block {
        std::vector<int> successors; ///< The first lies further down.
        std::vector<int> predecessors;
    };

    int below(int bound) { return static_cast<int>(random_() % bound); }
    bool chance(int percent) { return below(100) < percent; }
    int last() const { return static_cast<int>(blocks_.size()) - 1; }
    std::string labelOf(int block) const {
        if (block == 0)
            return "entry";
        return block == last() ? "exit" : "b" + to_string(block);
    }

    void chooseSuccessors(int block) {
        // A block that nothing above leads to is left out, so nothing below may lead to it either.
        if (block > 0 && blocks_[block].predecessors.empty())
            return;
        int count = 2;
        if (block > 0 && chance(20))
            count = 1;
        else if (hasSwitches_ && chance(35))
            count = 3 + below(2);
        std::vector<int>& successors = blocks_[block].successors;
        successors.push_back(chance(60) ? block + 1 : block + 1 + below(last() - block));
        while (successors.size() < count)
            if (const int target = 1 + below(last()); target > block || !blocks_[target].predecessors.empty())
                successors.push_back(target);
        for (const int target : successors)
            blocks_[target].predecessors.push_back(block);
    }

    std::string emit(const std::string& stem, const std::string& expression) {
        std::string name = '%' + stem + suffix_;
        body_ += "  " + name + " = " + expression + '\n';
        return name;
    }

    template <typename Incoming>
    std::string phi(int block, const std::string& stem, const std::string& type, const Incoming& incoming) {
        std::string list;
        for (const int from : blocks_[block].predecessors)
            list += (list.empty() ? " [ " : ", [ ") + incoming(from) + ", %" + labelOf(from) + " ]";
        return emit(stem + ".in", "phi " + type + list);
    }

    void writeBlock(int block) {
        if (block == 0) {
            const std::string lane = emit("path", "call i32 @llvm.amdgcn.workitem.id.x()");
            emit("trips", "and i32 %n, 0");
            if (hasVectors_)
                emit("pair", "insertelement <2 x i32> <i32 1, i32 2>, i32 " + lane + ", i32 0");
            return writeTerminator(block);
        }
        const auto carried = [&](const std::string& stem, const std::string& type) {
            return phi(block, stem, type, [&](int from) { return '%' + stem + to_string(from); });
        };
        std::string path = carried("path", "i32");
        const std::string trips = carried("trips", "i32");
        const std::string pair = hasVectors_ ? carried("pair", "<2 x i32>") : "";
        if (chance(40))
            path = emit("tagged", "add i32 " + path + ", " + phi(block, "tag", "i32", [&](int from) {
                                      return from % 3 == 2 ? "%n" : to_string(10 * from + block);
                                  }));
        if (hasVectors_) {
            const std::string swapped = emit("swapped", "shufflevector <2 x i32> " + pair +
                                                            ", <2 x i32> poison, <2 x i32> <i32 1, i32 0>");
            path = emit("paired", "xor i32 " + path + ", " +
                                      emit("half", "extractelement <2 x i32> " + pair + ", i32 " +
                                                       to_string(below(2))));
            emit("pair",
                 "insertelement <2 x i32> " + swapped + ", i32 " + path + ", i32 " + to_string(below(2)));
        }
        if (hasBallots_ && chance(40)) {
            const std::string votes = emit("votes", "call i64 @llvm.amdgcn.ballot.i64(i1 " +
                                                        emit("odd", "trunc i32 " + path + " to i1") + ")");
            path = emit("voted", "add i32 " + path + ", " + emit("low", "trunc i64 " + votes + " to i32"));
        }
        path = emit("path", "add i32 " +
                                emit("scaled", "mul i32 " + path + ", " + to_string(2 * below(5000) + 3)) +
                                ", " + to_string(below(1000)));
        emit("trips", "add i32 " + trips + ", 1");
        if (block != last())
            return writeTerminator(block);
        body_ += "  store i32 " + path + ", ptr addrspace(1) " +
                 emit("slot", "getelementptr i32, ptr addrspace(1) %out, i32 %path0") + "\n  ret void\n";
    }

    void writeTerminator(int block) {
        const std::vector<int>& successors = blocks_[block].successors;
        const auto label = [&](std::size_t index) { return "label %" + labelOf(successors[index]); };
        if (successors.size() == 1) {
            body_ += "  br " + label(0) + '\n';
            return;
        }
        const std::string source =
            chance(75) ? "%path" + suffix_ : emit("turn", "add i32 %n, %trips" + suffix_);
        const std::string mixed =
            emit("mixed", "mul i32 " + source + ", " + to_string((below(1 << 30) + (1 << 30)) | 1));
        std::string way = emit("pick", "lshr i32 " + mixed + ", " + (successors.size() == 2 ? "31" : "30"));
        if (std::ranges::any_of(successors, [&](int target) { return target <= block; }))
            way = emit("way",
                       "select i1 " +
                           emit("fresh", "icmp ult i32 %trips" + suffix_ + ", " + to_string(5 + below(8))) +
                           ", i32 " + way + ", i32 0");
        if (successors.size() == 2) {
            const bool downOnTrue = chance(50);
            const std::string condition =
                emit("go", (downOnTrue ? "icmp eq i32 " : "icmp ne i32 ") + way + ", 0");
            body_ += "  br i1 " + condition + ", " + label(downOnTrue ? 0 : 1) + ", " +
                     label(downOnTrue ? 1 : 0) + '\n';
            return;
        }
        body_ += "  switch i32 " + way + ", " + label(0) + " [";
        for (std::size_t index = 1; index < successors.size(); ++index)
            body_ += " i32 " + to_string(index) + ", " + label(index);
        body_ += " ]\n";
    }

    std::mt19937 random_;
    std::vector<Block> blocks_;
    bool hasVectors_;
    bool hasBallots_;
    bool hasSwitches_;
    std::string body_;
    std::string suffix_;
};

} // namespace

std::string generateRandomGraph(const std::string& name, const RandomGraphRecipe& recipe) {
    return RandomGraphWriter(recipe).write(name);
}

} // namespace lanescope
