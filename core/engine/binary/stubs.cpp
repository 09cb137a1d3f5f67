#include "core/engine/binary/stubs.h"

#include "core/engine/binary/stub_arguments.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>

namespace lanescope::binary {
namespace {

namespace id = llvm::Intrinsic;
using llvm::StringRef;

bool mentions(const FunctionCode& code, StringRef word) {
    return llvm::any_of(code.text.blocks, [&](const MachineText::Block& block) {
        return llvm::any_of(block.lines,
                            [&](const MachineText::Line& line) { return line.text.contains(word); });
    });
}

void addLimits(const Kernel& kernel, llvm::Function& function) {
    llvm::IRBuilder<> builder(function.getContext());
    if (kernel.maxWorkItems > 0)
        function.addFnAttr("amdgpu-flat-work-group-size", "1," + std::to_string(kernel.maxWorkItems));
    llvm::SmallVector<llvm::Metadata*> sizes;
    for (const std::uint64_t size : kernel.requiredSize)
        sizes.push_back(llvm::ConstantAsMetadata::get(builder.getInt64(size)));
    if (sizes.size() == 3)
        function.setMetadata("reqd_work_group_size", llvm::MDNode::get(function.getContext(), sizes));
    if (kernel.isOpenCl)
        function.setMetadata("kernel_arg_addr_space", llvm::MDNode::get(function.getContext(), {}));
}

/// The launch is chosen by the ids that a kernel reads, and by whether its waves meet.
void addUses(StringRef descriptor, bool hasBarriers, llvm::IRBuilder<>& builder) {
    for (const auto& [field, intrinsic] : {std::pair("workitem_id 1", id::amdgcn_workitem_id_y),
                                           {"workitem_id 2", id::amdgcn_workitem_id_z},
                                           {"workgroup_id_x 1", id::amdgcn_workgroup_id_x},
                                           {"workgroup_id_y 1", id::amdgcn_workgroup_id_y},
                                           {"workgroup_id_z 1", id::amdgcn_workgroup_id_z}})
        if (descriptor.contains(field))
            builder.CreateIntrinsic(builder.getInt32Ty(), intrinsic, {});
    if (hasBarriers)
        builder.CreateIntrinsic(builder.getVoidTy(), id::amdgcn_s_barrier, {});
}

} // namespace

Stubs::Stubs(const Binary& binary, FunctionReader& reader, llvm::Module& module)
    : binary_(binary), reader_(reader), module_(module) {
    module.addModuleFlag(llvm::Module::Error, "amdhsa_code_object_version", 100 * binary.codeObjectVersion);
}

llvm::Function& Stubs::createFunction(const Symbol& symbol) {
    llvm::IRBuilder<> builder(module_.getContext());
    const auto arguments = symbol.kernel ? argumentsOf(symbol.name, *symbol.kernel, module_.getContext())
                                         : std::vector<StubArgument>();
    const auto types = llvm::to_vector(llvm::map_range(arguments, std::mem_fn(&StubArgument::type)));
    llvm::Function& function =
        *llvm::Function::Create(llvm::FunctionType::get(builder.getVoidTy(), types, false),
                                llvm::GlobalValue::ExternalLinkage, symbol.name, module_);
    builder.SetInsertPoint(llvm::BasicBlock::Create(module_.getContext(), "", &function));
    for (const auto [stub, argument] : llvm::zip(arguments, function.args())) {
        argument.setName(stub.name);
        if (stub.byRef) {
            argument.addAttr(llvm::Attribute::getWithByRefType(module_.getContext(), stub.byRef));
            argument.addAttr(
                llvm::Attribute::getWithAlignment(module_.getContext(), llvm::Align(stub.alignment)));
        }
        // A buffer is filled with values of the type that is read from it, at any index.
        if (llvm::Value* element =
                stub.element ? builder.CreateGEP(stub.element, &argument,
                                                 builder.CreateIntrinsic(builder.getInt32Ty(),
                                                                         id::amdgcn_workitem_id_x, {}))
                             : nullptr)
            builder.CreateStore(builder.CreateLoad(stub.element, element), element);
        else
            builder.CreateFreeze(&argument);
    }
    builder.CreateRetVoid();
    if (symbol.kernel) {
        function.setCallingConv(llvm::CallingConv::AMDGPU_KERNEL);
        addLimits(*symbol.kernel, function);
    }
    return function;
}

/// Runs of bytes, with a pointer for each relocation between them.
llvm::Constant* Stubs::contentOf(Address address, const Symbol& symbol) {
    llvm::IRBuilder<> builder(module_.getContext());
    std::vector<llvm::Constant*> parts;
    std::uint64_t done = 0;
    const auto addBytes = [&](std::uint64_t end) {
        parts.push_back(
            symbol.bytes.size() < end
                ? llvm::Constant::getNullValue(llvm::ArrayType::get(builder.getInt8Ty(), end - done))
                : llvm::ConstantDataArray::getString(module_.getContext(), symbol.bytes.slice(done, end),
                                                     false));
    };
    for (const auto& [place, relocation] : binary_.relocationsIn(address)) {
        const Address to = relocation.symbol.value_or(0) + relocation.addend;
        const auto holder = binary_.symbolAt(to);
        if (!relocation.symbol || holder == binary_.symbols.end() || place - address < done ||
            place - address + 8 > symbol.size)
            continue;
        addBytes(place - address);
        parts.push_back(llvm::ConstantExpr::getGetElementPtr(builder.getInt8Ty(), &globalFor(holder->first),
                                                             builder.getInt64(to - holder->first)));
        done = place - address + 8;
    }
    addBytes(symbol.size);
    return llvm::ConstantStruct::getAnon(parts, /*Packed=*/true);
}

llvm::GlobalValue& Stubs::globalFor(Address address) {
    if (const auto known = globals_.find(address); known != globals_.end())
        return *known->second;
    const Symbol& symbol = binary_.symbols.at(address);
    if (symbol.isFunction)
        return *(globals_[address] = &createFunction(symbol));
    // Its content comes later, as that may refer to it.
    return *(globals_[address] = new llvm::GlobalVariable(
                 module_, llvm::ArrayType::get(llvm::Type::getInt8Ty(module_.getContext()), symbol.size),
                 symbol.isConstant, llvm::GlobalValue::ExternalLinkage, nullptr, symbol.name, nullptr,
                 llvm::GlobalValue::NotThreadLocal, 1));
}

void Stubs::fill(Address variable) {
    llvm::GlobalValue& declared = globalFor(variable);
    if (!declared.isDeclaration())
        return;
    const Symbol& symbol = binary_.symbols.at(variable);
    llvm::Constant* content = contentOf(variable, symbol);
    globals_[variable] = new llvm::GlobalVariable(
        module_, content->getType(), symbol.isConstant,
        symbol.isVisible ? llvm::GlobalValue::ExternalLinkage : llvm::GlobalValue::InternalLinkage, content,
        "", nullptr, llvm::GlobalValue::NotThreadLocal, declared.getAddressSpace());
    globals_[variable]->takeName(&declared);
    declared.replaceAllUsesWith(globals_[variable]);
    declared.eraseFromParent();
}

llvm::Expected<Stubs::Stub> Stubs::of(Address function) {
    if (const auto known = stubs_.find(function); known != stubs_.end())
        return known->second;
    Stub stub{llvm::cast<llvm::Function>(&globalFor(function))};
    llvm::IRBuilder<> builder(stub.function->getEntryBlock().getTerminator());
    const std::optional<Kernel>& kernel = binary_.symbols.at(function).kernel;
    llvm::SetVector<Address> reached;
    reached.insert(function);
    bool hasBarriers = false;
    for (std::size_t next = 0; next < reached.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
        const Address address = reached[next];
        const Symbol& symbol = binary_.symbols.at(address);
        if (!symbol.isFunction) {
            fill(address);
            for (const Relocation& pointer : llvm::make_second_range(binary_.relocationsIn(address)))
                if (const auto holder = binary_.symbolAt(pointer.symbol.value_or(0) + pointer.addend);
                    pointer.symbol && holder != binary_.symbols.end())
                    reached.insert(holder->first);
        } else if (auto code = reader_.codeAt(address); !code) {
            return code.takeError();
        } else {
            reached.insert(code->symbols.begin(), code->symbols.end());
            hasBarriers |= mentions(*code, "s_barrier");
            auto& each = llvm::cast<llvm::Function>(globalFor(address));
            // A callee runs in its caller's wave, whatever its own masks let guess.
            if (next == 0 || kernel)
                each.addFnAttr(
                    "target-features",
                    waveFeature(binary_.processor, llvm::cantFail(reader_.codeAt(function)).isWave64));
            each.addFnAttr("target-cpu", binary_.processor);
            if (!symbol.kernel && mentions(*code, "s_endpgm") && !mentions(*code, "s_setpc"))
                each.setCallingConv(llvm::CallingConv::AMDGPU_CS);
            if (next > 0)
                stub.callees.push_back(address);
        }
        // The stub of any other function has to stay bare, for the seed to fill its registers.
        if (kernel && next > 0)
            builder.CreateFreeze(&globalFor(address));
    }
    if (kernel)
        addUses(kernel->descriptor, hasBarriers, builder);
    return stubs_[function] = std::move(stub);
}

} // namespace lanescope::binary
