#include "core/engine/exec/ir/linker.h"

#include "core/engine/analysis/global_key.h"
#include "core/engine/exec/ir/variables.h"
#include "core/engine/exec/narrow_addresses.h"

#include <llvm/IR/Operator.h>
#include <llvm/Support/StringSaver.h>

namespace lanescope::exec::ir {
namespace {

constexpr Word largestInitializer = 1 << 24;

/// The binary operations that a constant expression can have.
Word combine(unsigned opcode, Word left, Word right) {
    switch (opcode) {
    case llvm::Instruction::Add: return left + right;
    case llvm::Instruction::Sub: return left - right;
    default: return left ^ right;
    }
}

} // namespace

llvm::StringRef intern(const llvm::Twine& name) {
    static llvm::BumpPtrAllocator bytes;
    static llvm::UniqueStringSaver names(bytes);
    return names.save(name);
}

int Linker::symbolOf(const llvm::Function& callee) {
    const int symbol = compiler_.symbolOf(keyOf(callee));
    if (callees_.insert(symbol).second)
        function_.callees.push_back(symbol);
    return symbol;
}

const Scalars& Linker::scalarsOf(llvm::Type& type) {
    if (const auto known = scalars_.find(&type); known != scalars_.end())
        return known->second;
    auto scalars = ir::scalarsOf(type, layout);
    if (!scalars)
        throw Unsupported("the type " + nameOf(type));
    return scalars_[&type] = std::move(*scalars);
}

void Linker::write(const llvm::Constant& constant, Word offset, std::vector<std::uint8_t>& bytes) {
    llvm::Type* type = constant.getType();
    if (constant.isNullValue() || llvm::isa<llvm::UndefValue>(constant))
        return;
    if (const auto* data = llvm::dyn_cast<llvm::ConstantDataSequential>(&constant)) {
        llvm::copy(data->getRawDataValues(), &bytes[offset]);
    } else if (auto* structure = llvm::dyn_cast<llvm::StructType>(type)) {
        for (unsigned field = 0; field < structure->getNumElements(); ++field)
            write(*constant.getAggregateElement(field),
                  offset + layout.getStructLayout(structure)->getElementOffset(field), bytes);
    } else if (type->isArrayTy()) {
        for (unsigned index = 0; index < type->getArrayNumElements(); ++index)
            write(*constant.getAggregateElement(index),
                  offset + index * layout.getTypeAllocSize(type->getArrayElementType()), bytes);
    } else {
        for (const auto words = evaluate(constant);
             const auto [scalar, word] : llvm::zip(scalarsOf(*type), words))
            for (int byte = 0; byte < scalar.bytes(); ++byte)
                bytes.at(offset + scalar.offset + byte) =
                    static_cast<std::uint8_t>(word.value_or(0) >> 8 * byte);
    }
}

Word Linker::addressOf(const llvm::GlobalValue& global) {
    if (const auto* alias = llvm::dyn_cast<llvm::GlobalAlias>(&global))
        return evaluate(*alias->getAliasee()).front().value_or(0);
    auto& numbers = compiler_.objectOfGlobal_;
    // All arrays of local memory that have no size start at one address.
    const std::string key = isDynamicLds(global) ? "" : keyOf(global);
    const int number = numbers.try_emplace(key, FirstGlobal + numbers.size()).first->second;
    if (number >= FirstStackObject)
        throw Unsupported("more than 1,024 global variables");

    const Word address = exec::addressOf(number, global.getAddressSpace());
    if (!linked_.insert(&global).second)
        return address;
    compiler_.addresses_[keyOf(global)] = address;
    if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&global))
        addVariable(*variable, number);
    else if (const auto* callee = llvm::dyn_cast<llvm::Function>(&global); callee && !callee->isDeclaration())
        function_.functionAddresses.emplace_back(address, symbolOf(*callee));
    return address;
}

void Linker::addVariable(const llvm::GlobalVariable& variable, int number) {
    Object object = objectFor(variable);
    object.number = number;
    const llvm::Constant* initializer = variable.hasInitializer() ? variable.getInitializer() : nullptr;
    if (initializer && !initializer->isNullValue() && !llvm::isa<llvm::UndefValue>(initializer)) {
        if (object.size > largestInitializer)
            throw Unsupported("an initializer of more than 16 MiB");
        std::vector<std::uint8_t> content(layout.getTypeAllocSize(initializer->getType()));
        write(*initializer, 0, content);
        object.start = std::make_shared<const std::vector<std::uint8_t>>(std::move(content));
    }
    function_.globals.push_back(std::make_shared<Object>(std::move(object)));
}

std::optional<Word> Linker::evaluateExpression(const llvm::ConstantExpr& expression) {
    const auto operand = [&](unsigned index) { return evaluate(*expression.getOperand(index)); };
    const Scalars& types = scalarsOf(*expression.getType());
    const auto first = operand(0);
    function_.exposesAddresses |= expression.getOpcode() == llvm::Instruction::PtrToInt;
    if (types.size() != 1 || first.size() != 1)
        throw Unsupported(llvm::Twine("a constant ") + expression.getOpcodeName() + " of several scalars");
    if (!first.front())
        return std::nullopt;
    Word word = *first.front();
    if (const auto* step = llvm::dyn_cast<llvm::GEPOperator>(&expression)) {
        llvm::APInt offset(layout.getIndexTypeSizeInBits(step->getType()), 0);
        if (!step->accumulateConstantOffset(layout, offset))
            throw Unsupported("a constant getelementptr with an index that is an address");
        word += offset.getSExtValue();
    } else if (const auto* cast = llvm::dyn_cast<llvm::AddrSpaceCastOperator>(&expression)) {
        word = castAddress(word, cast->getSrcAddressSpace(), cast->getDestAddressSpace());
    } else if (!expression.isCast()) {
        const std::optional<Word> other = operand(1).front();
        if (!other)
            return std::nullopt;
        word = combine(expression.getOpcode(), word, *other);
    }
    return word & maskOfWidth(types.front().bits);
}

llvm::SmallVector<std::optional<Word>, 4> Linker::evaluate(const llvm::Constant& constant) {
    llvm::Type& type = *constant.getType();
    const Scalars& scalars = scalarsOf(type);
    llvm::SmallVector<std::optional<Word>, 4> words;
    if (llvm::isa<llvm::UndefValue>(constant)) {
        words.resize(scalars.size());
    } else if (constant.isNullValue()) {
        words.assign(scalars.size(), 0);
    } else if (const auto* expression = llvm::dyn_cast<llvm::ConstantExpr>(&constant)) {
        words.push_back(evaluateExpression(*expression));
    } else if (type.isAggregateType() || type.isVectorTy()) {
        for (unsigned index = 0; words.size() < scalars.size(); ++index)
            words.append(evaluate(*constant.getAggregateElement(index)));
    } else if (const auto* integer = llvm::dyn_cast<llvm::ConstantInt>(&constant)) {
        words.append(integer->getValue().getRawData(), integer->getValue().getRawData() + scalars.size());
    } else if (const auto* real = llvm::dyn_cast<llvm::ConstantFP>(&constant)) {
        words.push_back(real->getValueAPF().bitcastToAPInt().getZExtValue());
    } else if (const auto* global = llvm::dyn_cast<llvm::GlobalValue>(&constant);
               global && scalars.size() == 1) {
        words.push_back(addressOf(*global));
    } else {
        throw Unsupported("this constant of type " + nameOf(type));
    }
    return words;
}

} // namespace lanescope::exec::ir
