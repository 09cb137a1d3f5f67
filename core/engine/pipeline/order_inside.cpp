#include "core/engine/pipeline/order_inside.h"

#include "core/engine/analysis/numbering.h"
#include "core/engine/input/functions.h"
#include "core/engine/input/input_error.h"
#include "core/model/code_text.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>

namespace lanescope {
namespace {

std::string bareName(llvm::StringRef typed) {
    typed.consume_front("%");
    return plainName(typed);
}

llvm::StringMap<llvm::BasicBlock*> blocksOf(llvm::Function& function) {
    Numbering numbering(*function.getParent());
    numbering.of(function);
    llvm::StringMap<llvm::BasicBlock*> blocks;
    for (llvm::BasicBlock& block : function)
        blocks[plainName(numbering.nameOf(block))] = &block;
    return blocks;
}

/// Gives the reason if it cannot be done.
std::optional<std::string> pullIn(llvm::BasicBlock& block) {
    const llvm::DominatorTree dominators(*block.getParent());
    const llvm::LoopInfo loops(dominators);
    const auto leaves = [&](llvm::BasicBlock* from) {
        const llvm::Loop* loop = loops.getLoopFor(from);
        return loop && !loop->contains(&block);
    };
    const auto exiting = llvm::find_if(llvm::predecessors(&block), leaves);
    if (exiting == llvm::pred_end(&block))
        return loops.getLoopFor(&block) ? "it is inside its loop already" : "no loop exits to it";
    const llvm::Loop* loop = loops.getLoopFor(*exiting);
    while (loop && !loop->contains(&block) &&
           !llvm::all_of(llvm::predecessors(&block),
                         [&](llvm::BasicBlock* from) { return loop->contains(from); }))
        loop = loop->getParentLoop();
    if (!loop || loop->contains(&block))
        return "it is also reached from outside the loop, which would then have two entries";

    if (!llvm::isa<llvm::BranchInst>(block.getTerminator()) || llvm::succ_size(&block) != 1)
        block.splitBasicBlock(block.getTerminator(), block.hasName() ? block.getName() + ".rest" : "");
    llvm::Instruction* jump = block.getTerminator();
    llvm::IRBuilder<> builder(jump);
    builder.CreateCondBr(builder.getTrue(), jump->getSuccessor(0), loop->getHeader());
    jump->eraseFromParent();
    for (llvm::PHINode& phi : loop->getHeader()->phis())
        phi.addIncoming(llvm::PoisonValue::get(phi.getType()), &block);
    return std::nullopt;
}

} // namespace

llvm::Expected<std::unique_ptr<OrderInside>> OrderInside::create(llvm::Module& module, const Options& options,
                                                                 Channel& channel) {
    Numbering numbering(module);
    std::vector<llvm::Function*> functions;
    std::vector<FunctionInfo> infos;
    for (llvm::Function& function : module)
        if (!function.isDeclaration()) {
            functions.push_back(&function);
            infos.push_back(describeFunction(function, numbering.ofGlobals()));
        }
    auto chosen = chooseFunction(infos, options.orderFunction);
    if (!chosen)
        return chosen.takeError();
    const auto hasAll = [&](llvm::Function* function) {
        const auto blocks = blocksOf(*function);
        return llvm::all_of(options.orderInside,
                            [&](const auto& name) { return blocks.contains(bareName(name)); });
    };
    llvm::Function* function = functions[*chosen];
    if (options.orderFunction.empty() && !hasAll(function))
        if (const auto other = llvm::find_if(functions, hasAll); other != functions.end())
            function = *other;

    std::unique_ptr<OrderInside> order(new OrderInside(channel));
    order->function_ = function->getName();
    const auto blocks = blocksOf(*function);
    for (const std::string& typed : options.orderInside) {
        const std::string name = bareName(typed);
        order->wanted_.push_back({name, blocks.contains(name), blocks.lookup(name)});
    }
    return order;
}

bool OrderInside::run(llvm::Function& function) {
    if (function.getName() != function_)
        return false;
    const auto blocks = blocksOf(function);
    std::vector<Wanted> left = wanted_;
    for (Wanted& each : left)
        each.block = each.isOfInput ? static_cast<llvm::Value*>(each.block) : blocks.lookup(each.name);
    const auto attempt = [&](const Wanted& each) -> std::optional<std::string> {
        if (each.block)
            return pullIn(llvm::cast<llvm::BasicBlock>(*each.block));
        if (each.isOfInput)
            return "an earlier pass has merged it into another block, or deleted it";
        std::vector<std::string> names;
        for (const auto& block : blocks)
            names.push_back(block.first().str());
        return function_ + " has no such block" + suggestion(each.name, names);
    };
    // A block behind another becomes an exit only once that one is inside.
    while (std::erase_if(left, [&](const Wanted& each) { return !attempt(each); }) > 0)
        ;
    if (left.empty())
        return true;
    channel_.endWith(
        {.message = "cannot order '" + left.front().name + "' inside a loop: " + *attempt(left.front())});
}

llvm::Pass* OrderInside::createLegacyPass() {
    static char id = 0;
    struct Legacy : llvm::FunctionPass {
        explicit Legacy(OrderInside& work) : FunctionPass(id), order(work) {}
        llvm::StringRef getPassName() const override { return "Order inside loop"; }
        bool runOnFunction(llvm::Function& function) override { return order.run(function); }
        OrderInside& order;
    };
    return new Legacy(*this);
}

llvm::Expected<std::string> OrderInside::placeIn(llvm::StringRef pipeline) {
    const std::size_t at = std::min(pipeline.find("unify-loop-exits"), pipeline.find("structurizecfg"));
    if (at == llvm::StringRef::npos)
        return refuse("--order-inside-loop needs a pipeline with structurizecfg in it");
    return (pipeline.take_front(at) + orderInsideName + "," + pipeline.substr(at)).str();
}

} // namespace lanescope
