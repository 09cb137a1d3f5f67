#include "core/engine/binary/stub_arguments.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DerivedTypes.h>

namespace lanescope::binary {
namespace {

using llvm::StringRef;

constexpr std::uint64_t maxArgumentBytes = 1 << 16;

/// Of "k<int, 2>(float const*, int)", the two in round brackets.
std::vector<std::string> parameterTypesIn(const std::string& mangled) {
    llvm::ItaniumPartialDemangler demangler;
    if (demangler.partialDemangle(mangled.c_str()) || !demangler.isFunction())
        return {};
    const std::unique_ptr<char, decltype(&std::free)> list(demangler.getFunctionParameters(nullptr, nullptr),
                                                           std::free);
    std::vector<std::string> types(1);
    int depth = 0;
    for (const char each : StringRef(list.get()).drop_front().drop_back()) {
        depth += StringRef("<(").contains(each) - StringRef(">)").contains(each);
        if (each == ',' && depth == 0)
            types.emplace_back();
        else
            types.back() += each;
    }
    return types;
}

/// The scalar that a type of C, or a vector of such, is made of. Null if its name does not tell.
llvm::Type* scalarNamed(StringRef name, llvm::LLVMContext& context) {
    const std::string lower = name.lower();
    const auto has = [&](const char* word) { return lower.contains(word); };
    if (has("double"))
        return llvm::Type::getDoubleTy(context);
    if (has("bf16") || has("bfloat"))
        return llvm::Type::getBFloatTy(context);
    if (has("half") || has("_float16"))
        return llvm::Type::getHalfTy(context);
    if (has("float"))
        return llvm::Type::getFloatTy(context);
    for (const auto& [word, bits] : {std::pair("long", 64), {"short", 16}, {"char", 8}, {"bool", 8}})
        if (has(word))
            return llvm::Type::getIntNTy(context, bits);
    return nullptr;
}

/// Without metadata, all is taken for buffers.
std::vector<KernelArgument> guessedArguments(std::uint64_t bytes) {
    std::vector<KernelArgument> arguments;
    for (std::uint64_t offset = 0; offset < std::min(bytes, maxArgumentBytes); offset += 8)
        arguments.push_back({.kind = offset + 8 <= bytes ? "global_buffer" : "by_value",
                             .offset = offset,
                             .size = std::min<std::uint64_t>(8, bytes - offset)});
    return arguments;
}

} // namespace

std::vector<StubArgument> argumentsOf(const std::string& name, const Kernel& kernel,
                                      llvm::LLVMContext& context) {
    std::vector<KernelArgument> given =
        kernel.arguments ? *kernel.arguments : guessedArguments(kernel.argumentBytes);
    std::erase_if(given, [](const KernelArgument& each) {
        return each.kind.starts_with("hidden_") || each.size > maxArgumentBytes ||
               each.offset > maxArgumentBytes;
    });
    if (const auto types = parameterTypesIn(name); types.size() == given.size())
        for (auto [argument, type] : llvm::zip(given, types))
            argument.typeName = type;

    std::vector<StubArgument> arguments;
    llvm::Type* word = llvm::Type::getInt32Ty(context);
    std::uint64_t end = 0;
    for (const KernelArgument& argument : given) {
        llvm::Type* scalar = scalarNamed(argument.typeName, context);
        const bool isInPlace =
            llvm::isPowerOf2_64(argument.size) && llvm::alignTo(end, argument.size) == argument.offset;
        StubArgument& stub = arguments.emplace_back(StringRef(argument.name).split(".coerce").first.str());
        if (argument.kind == "global_buffer" || argument.kind == "dynamic_shared_pointer") {
            stub.type = llvm::PointerType::get(context, argument.kind == "global_buffer" ? 1 : 3);
            stub.element = scalar ? scalar : word;
        } else if (isInPlace && argument.size <= 8 &&
                   (!scalar || scalar->getScalarSizeInBits() == 8 * argument.size)) {
            stub.type = scalar ? scalar : llvm::Type::getIntNTy(context, 8 * argument.size);
        } else {
            llvm::Type* unit = scalar ? scalar : word;
            if (8 * argument.size % unit->getScalarSizeInBits() != 0)
                unit = llvm::Type::getInt8Ty(context);
            stub.type = llvm::PointerType::get(context, 4);
            stub.byRef = llvm::ArrayType::get(unit, 8 * argument.size / unit->getScalarSizeInBits());
            while (end > 0 && llvm::alignTo(end, stub.alignment) < argument.offset)
                stub.alignment *= 2;
        }
        end = argument.offset + argument.size;
    }
    return arguments;
}

} // namespace lanescope::binary
