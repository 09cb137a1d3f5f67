#include "core/wave/linker.h"

#include "core/wave/memory.h"
#include "core/wave/scalars.h"

#include <llvm/IR/Operator.h>

namespace lanescope::wave {
namespace {

constexpr Word largestInitializer = 1 << 24;

} // namespace

std::string keyOf(const llvm::GlobalValue& global) {
    return global.hasName() ? global.getName().str() : std::to_string(reinterpret_cast<Word>(&global));
}

std::string nameOf(const llvm::Type& type) {
    std::string name;
    llvm::raw_string_ostream(name) << type;
    return name;
}

Linker::Linker(Compiler& compiler, llvm::Function& entry, const Functions& invalid)
    : layout(entry.getDataLayout()), functions{&entry}, compiler_(compiler), invalid_(invalid) {}

int Linker::routineOf(llvm::Function& function) {
    if (invalid_.contains(keyOf(function)))
        throw Unsupported("a call of a function whose IR is invalid");
    const auto index = llvm::find(functions, &function) - functions.begin();
    if (index == functions.size())
        functions.push_back(&function);
    return static_cast<int>(index);
}

const Scalars& Linker::scalarsOf(llvm::Type& type) {
    if (const auto known = scalars_.find(&type); known != scalars_.end())
        return known->second;
    auto scalars = wave::scalarsOf(type, layout);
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
    const bool isDynamic = global.getAddressSpace() == Local && global.isDeclaration() &&
                           global.getValueType()->isSized() &&
                           layout.getTypeAllocSize(global.getValueType()).isZero();
    const std::string key = isDynamic ? "" : keyOf(global);
    const int number = numbers.try_emplace(key, FirstGlobal + numbers.size()).first->second;
    if (number >= FirstStackObject)
        throw Unsupported("more than 1,024 global variables");

    const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&global);
    if (variable && variables_.insert(variable).second) {
        llvm::Type* type = variable->getValueType();
        GlobalVariable linked{.name = variable->getName().str(),
                              .object = number,
                              .space = static_cast<std::uint8_t>(variable->getAddressSpace()),
                              .size = type->isSized() ? layout.getTypeAllocSize(type).getKnownMinValue() : 0,
                              .isExternal = !variable->hasInitializer(),
                              .isVisible =
                                  !variable->hasLocalLinkage() && !isNarrow(variable->getAddressSpace())};
        if (!linked.isExternal && !llvm::isa<llvm::UndefValue>(variable->getInitializer())) {
            if (linked.size > largestInitializer)
                throw Unsupported("an initializer of more than 16 MiB");
            linked.content.resize(linked.size);
            write(*variable->getInitializer(), 0, linked.content);
        }
        executable.globals.push_back(std::move(linked));
    }
    return wave::addressOf(number, global.getAddressSpace());
}

std::optional<Word> Linker::evaluateExpression(const llvm::ConstantExpr& expression) {
    const auto operand = [&](unsigned index) { return evaluate(*expression.getOperand(index)); };
    const Scalars& types = scalarsOf(*expression.getType());
    const auto first = operand(0);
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
        word = expression.getOpcode() == llvm::Instruction::Add   ? word + *other
               : expression.getOpcode() == llvm::Instruction::Sub ? word - *other
                                                                  : word ^ *other;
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

} // namespace lanescope::wave
