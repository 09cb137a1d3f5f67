#include "core/engine/check/path_trace.h"

#include "core/engine/exec/ir/memory_operations.h"

namespace lanescope::check {
namespace {

using namespace exec;
using ir::Op;
using ir::Slot;

constexpr std::size_t maxNodes = 50'000;

class Tracer : public Observer {
public:
    Tracer(const Signature& signature, WorkItem item)
        : Observer({Edges, Instructions}), signature_(signature), item_(item) {}

    void enteredBlock(const exec::Wave& base, int block) override {
        const ir::Wave& wave = ir::Wave::from(base);
        if (wave.index != item_.wave() || block != 0)
            return;
        frames_.resize(wave.depth());
        frames_.back().assign(wave.function().slotCount + wave.function().returnTypes.size(), none);
        wave.isInEntry() ? bindArguments(wave) : bindParameters(wave);
    }

    void executed(const exec::Wave& base, int instruction) override {
        const ir::Wave& wave = ir::Wave::from(base);
        if (!isFollowed(wave, wave.exec))
            return;
        const ir::Function& function = wave.function();
        const ir::InstructionInfo& info = function.instructions[instruction];
        for (const Op& op : llvm::ArrayRef(function.ops).slice(info.firstOp, info.endOp - info.firstOp))
            follow(wave, op, info);
        const int own = wave.isInEntry() ? instruction : none;
        if (const int condition =
                info.isChoice && !info.operands.empty() ? nodesOf(wave)[info.operands[0].slot] : none;
            condition != none && own != none)
            trace.conditions.push_back({condition, own, nullptr});
        const ir::BasicBlock& block = function.blocks[info.block];
        if (instruction != block.terminator())
            return;
        if (const int condition = nodesOf(wave)[block.condition]; condition != none)
            trace.conditions.push_back({condition, own, &block});
        if (block.exit == ir::BasicBlock::Exit::Return && !wave.isInEntry())
            for (const auto [result, returned] : llvm::zip(wave.currentCall().results, block.returned))
                frames_[wave.depth() - 2][result] = nodesOf(wave)[returned];
    }

    void tookEdge(const exec::Wave& base, int edge, LaneMask lanes) override {
        const ir::Wave& wave = ir::Wave::from(base);
        if (isFollowed(wave, lanes))
            for (const ir::Move& move : wave.function().edges[edge].moves)
                nodesOf(wave)[move.to] = nodesOf(wave)[move.from];
    }

    PathTrace trace;

private:
    bool isFollowed(const exec::Wave& wave, LaneMask lanes) const {
        return wave.index == item_.wave() && hasLane(lanes, item_.lane()) && trace.nodes.size() < maxNodes;
    }
    /// For each slot, its node, or `none` if it depends on no variable.
    std::vector<int>& nodesOf(const ir::Wave& wave) { return frames_[wave.depth() - 1]; }
    Word wordIn(const ir::Wave& wave, Slot slot) const { return wave[slot][item_.lane()]; }

    int add(const PathTrace::Node& node) {
        trace.nodes.push_back(node);
        return static_cast<int>(trace.nodes.size()) - 1;
    }

    int addVariable(PathTrace::Variable variable, Word value) {
        trace.variables.push_back(std::move(variable));
        return add({value, static_cast<int>(trace.variables.size()) - 1});
    }

    int nodeOfArgument(const ArgumentScalar& scalar, Word value) {
        if (scalar.field.handle != Handle::None && !scalar.mayBeNull)
            return none;
        const auto [known, isNew] = arguments_.try_emplace(&scalar);
        return isNew ? known->second = addVariable({scalar.field.type, &scalar}, value) : known->second;
    }

    void bindArguments(const ir::Wave& wave) {
        for (const auto& [slots, parameter] : llvm::zip(wave.function().parameters, signature_.parameters))
            for (const auto [slot, scalar] : llvm::zip(slots, parameter.scalars))
                if (!parameter.byRefOffset)
                    nodesOf(wave)[slot] = nodeOfArgument(scalar, wordIn(wave, slot));
    }

    void bindParameters(const ir::Wave& wave) {
        const Slot* operand = wave.currentCall().operands.begin();
        for (const ir::Slots& parameter : wave.function().parameters)
            for (const Slot slot : parameter)
                nodesOf(wave)[slot] = frames_[wave.depth() - 2][*operand++];
    }

    int nodeOfLoad(const ir::Wave& wave, Place place, Scalar type, Word value) {
        const Object& object = place.object();
        if (const auto known = memory_.find({place.allocation, place.offset}); known != memory_.end())
            return known->second != none && trace.nodes[known->second].value == value ? known->second : none;
        if (object.number == Kernarg)
            for (const Parameter& parameter : signature_.parameters)
                for (const ArgumentScalar& scalar : parameter.scalars)
                    if (scalar.kernargBit == 8 * place.offset && scalar.field.type.bits == type.bits)
                        return nodeOfArgument(scalar, value);
        const Field field = object.fieldAt(place.offset);

        if (object.number < FirstArgumentObject || !signature_.has(object.name) ||
            object.kind == Object::Kind::Private || field.handle != Handle::None ||
            field.type.bits != type.bits || place.offset % object.element.bytes() != 0 ||
            (wave.memory().read(place, 1).state & WrittenByte) != 0)
            return none;
        return memory_[{place.allocation, place.offset}] =
                   addVariable({field.type, nullptr, place.allocation->object, place.offset}, value);
    }

    void followAccess(const ir::Wave& wave, const Op& op) {
        const ir::MemoryOperation& operation = wave.function().memoryOperations[op.index];
        const Place place = wave.placeOf(wordIn(wave, op.a) + operation.type.offset, operation.space);
        if (op.run.function == ir::runLoad)
            nodesOf(wave)[op.result] =
                place.allocation ? nodeOfLoad(wave, place, operation.type, wordIn(wave, op.result)) : none;
        else if (place.allocation)
            memory_[{place.allocation, place.offset}] = nodesOf(wave)[op.b];
    }

    void follow(const ir::Wave& wave, const Op& op, const ir::InstructionInfo& info) {
        if (op.run.function == ir::runLoad || op.run.function == ir::runStore)
            return followAccess(wave, op);
        std::vector<int>& nodes = nodesOf(wave);
        if (!op.run.formula)
            return;
        nodes[op.result] = none;
        if (nodes[op.a] == none && nodes[op.b] == none && nodes[op.c] == none)
            return;
        PathTrace::Node node{.value = wordIn(wave, op.result),
                             .op = &op,
                             .isComparison = info.isComparison && op.resultBits == 1,
                             .comparesReals = op.bounding == ir::Bounding::Comparison};
        for (const auto [operand, slot] : llvm::zip(node.operands, std::array{op.a, op.b, op.c}))
            operand = nodes[slot] != none ? nodes[slot] : add({wordIn(wave, slot)});
        nodes[op.result] = add(node);
    }

    const Signature& signature_;
    WorkItem item_;
    std::vector<std::vector<int>> frames_;
    llvm::DenseMap<const ArgumentScalar*, int> arguments_;
    llvm::DenseMap<std::pair<const Allocation*, std::int64_t>, int> memory_;
};

} // namespace

PathTrace tracePath(const ir::Executable& executable, const Signature& signature, const Launch& launch,
                    WorkItem item, Word budget) {
    Tracer tracer(signature, item);
    run(executable, launch, {.budget = budget, .dropsLanes = true, .observers = {&tracer}});
    return std::move(tracer.trace);
}

} // namespace lanescope::check
