#include "core/engine/exec/ir/object_uses.h"

#include "core/engine/exec/ir/resource_intrinsics.h"
#include "core/engine/exec/ir/types.h"
#include "core/engine/exec/narrow_addresses.h"
#include "core/engine/llvm/releases.h"
#include "core/model/hash.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>
#include <llvm/IR/Operator.h>

#include <numeric>

namespace lanescope::exec::ir {
namespace {

constexpr std::size_t maxFields = 128;

const llvm::Argument* parameterFor(const llvm::Use& use) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
    const llvm::Function* callee = call ? call->getCalledFunction() : nullptr;
    return callee && !callee->isDeclaration() && use.getOperandNo() < callee->arg_size()
               ? callee->getArg(use.getOperandNo())
               : nullptr;
}

/// A vector of dwords is a descriptor if an intrinsic takes it as one.
Handle descriptorKindOf(const llvm::Value& vector) {
    llvm::SmallSetVector<const llvm::Value*, 8> copies;
    copies.insert(&vector);
    for (std::size_t next = 0; next < copies.size(); ++next) // NOLINT(modernize-loop-convert): it grows
        for (const llvm::Use& use : copies[next]->uses()) {
            const auto* call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
            if (const auto intrinsic = call ? describeResourceIntrinsic(*call) : std::nullopt;
                intrinsic && intrinsic->descriptor == use.getOperandNo())
                return intrinsic->kind == ResourceIntrinsic::Kind::Buffer ? Handle::BufferDescriptor
                                                                          : Handle::ImageDescriptor;
            if (const llvm::Argument* parameter = parameterFor(use))
                copies.insert(parameter);
            else if (llvm::isa<llvm::PHINode, llvm::SelectInst, llvm::FreezeInst>(use.getUser()))
                copies.insert(use.getUser());
        }
    return Handle::None;
}

/// Of a value that is one pointer or descriptor as a whole.
Handle handleOf(const llvm::Value& value) {
    const llvm::Type* type = value.getType();
    if (type->isVectorTy() && type->getScalarType()->isIntegerTy(32))
        return descriptorKindOf(value);
    if (!type->isPointerTy() || type->getPointerAddressSpace() > BufferResource)
        return Handle::None;
    if (type->getPointerAddressSpace() < BufferPointer)
        return Handle::Pointer;
    return type->getPointerAddressSpace() == BufferPointer ? Handle::BufferPointer : Handle::BufferDescriptor;
}

bool mayCoincide(const Field& one, const Field& other) {
    const std::int64_t stride = std::gcd(one.stride, other.stride);
    return stride == 0 ? one.offset == other.offset : (one.offset - other.offset) % stride == 0;
}

bool isNumber(const Field& field) {
    return field.handle == Handle::None && llvm::is_contained({8, 16, 32, 64}, field.type.bits);
}

} // namespace

int ObjectUses::addObject(const std::string& name, Handle handle, unsigned space) {
    const int number = FirstArgumentObject + static_cast<int>(objects_.size());
    if (number == FirstAnonymous)
        return Heap;
    Object object{.name = name,
                  .number = number,
                  .lowest = -unboundedSize,
                  .size = unboundedSize,
                  .isVisible = true,
                  .fill = Object::Fill::Random};
    if (handle == Handle::ImageDescriptor) {
        object.kind = Object::Kind::Image;
        object.element = floatType;
    } else if (handle == Handle::Pointer && isNarrow(space)) {
        object.lowest = 0;
        object.size = maxLdsBytes;
        if (space != Constant32)
            object.kind = space == Private ? Object::Kind::Private : Object::Kind::Lds;
    }
    objects_.push_back({{std::move(object)}});
    return number;
}

ObjectUses::Uses* ObjectUses::usesOf(int object) {
    if (object < 0)
        return &structures_[-1 - object];
    return object == Heap ? nullptr : &objects_[object - FirstArgumentObject];
}

void ObjectUses::escape(int object) {
    Uses& uses = *usesOf(object);
    uses.result.isRead = uses.result.isWritten = true;
    uses.mayAlias = false;
    if (uses.structure)
        for (const ArgumentScalar& scalar : uses.structure->scalars)
            if (scalar.field.handle != Handle::None && scalar.field.target != Heap)
                escape(scalar.field.target);
}

void ObjectUses::walk(const llvm::Value& pointer, int object, Offset offset) {
    if (object == Heap)
        return;
    const auto [known, isNew] = reached_.try_emplace({&pointer, object}, offset);
    Offset& all = known->second;
    const std::int64_t stride = std::gcd(std::gcd(all.stride, offset.stride), all.offset - offset.offset);
    if (all.stride != stride || isNew)
        pending_.push_back({&pointer, object});
    all.stride = stride;
}

void ObjectUses::addAccess(const llvm::Instruction& access, llvm::Type& type, int object, Offset offset,
                           bool reads) {
    Uses& uses = *usesOf(object);
    (reads ? uses.result.isRead : uses.result.isWritten) = true;
    uses.typeTags.insert(access.getMetadata(llvm::LLVMContext::MD_tbaa));
    uses.mayAlias &=
        llvm::none_of(std::array{llvm::LLVMContext::MD_alias_scope, llvm::LLVMContext::MD_noalias,
                                 llvm::LLVMContext::MD_invariant_load},
                      [&](unsigned kind) { return access.hasMetadata(kind); });
    std::vector<Field>& fields = reads ? uses.loads : uses.stores;
    for (const Scalar scalar : scalarsOf(type, layout_).value_or(Scalars())) {
        const Field field{offset.offset + scalar.offset,
                          offset.stride == 0 ? 0 : std::max<std::int64_t>(offset.stride, scalar.bytes()),
                          scalar, scalar.isPointer() ? Handle::Pointer : Handle::None, Heap};
        if (fields.size() < maxFields && llvm::none_of(fields, [&](const Field& each) {
                return each.type.isLike(scalar) && each.stride == field.stride && each.isAt(field.offset);
            }))
            fields.push_back(field);
    }
}

void ObjectUses::visitLoad(const llvm::LoadInst& load, int object, Offset offset) {
    Uses& uses = *usesOf(object);
    const Field place{offset.offset, offset.stride};
    const Handle handle = handleOf(load);
    if (uses.structure) {
        for (const auto [index, scalar] : llvm::enumerate(uses.structure->scalars))
            if (place.isAt(scalar.field.type.offset))
                followValue(load, *uses.structure, index);
        return;
    }
    if (handle == Handle::None)
        return addAccess(load, *load.getType(), object, offset, true);
    uses.result.isRead = true;
    const auto known = llvm::find_if(uses.loads, [&](const Field& each) {
        return each.handle == handle && each.handleBit == 0 && each.target != Heap &&
               mayCoincide(each, place);
    });
    int target = known == uses.loads.end() ? targetOfLoad_.lookup(&load) : known->target;
    if (target == 0) {
        std::string& name = uses.result.object.name;
        // An image goes by the name of its argument.
        const bool isImage = handle == Handle::ImageDescriptor && offset.offset == 0;
        target = addObject(
            isImage ? name : '*' + name + (offset.offset == 0 ? "" : '+' + std::to_string(offset.offset)),
            handle, load.getType()->isPointerTy() ? load.getType()->getPointerAddressSpace() : 0);
        name += isImage ? ".descriptor" : "";
        if (Uses* child = usesOf(target))
            child->result.object.hasRows = handle == Handle::Pointer;
    }
    targetOfLoad_[&load] = target;
    const auto size = static_cast<std::int64_t>(layout_.getTypeStoreSize(load.getType()));
    if (known == uses.loads.end() || known->stride != offset.stride)
        for (const Scalar scalar : scalarsOf(*load.getType(), layout_).value_or(Scalars()))
            uses.loads.insert(uses.loads.begin(),
                              {offset.offset + scalar.offset,
                               offset.stride == 0 ? 0 : std::max(offset.stride, size), scalar, handle, target,
                               static_cast<int>(8 * scalar.offset)});
    walk(load, target, {});
}

/// Code that was not optimized keeps its pointers in allocas.
void ObjectUses::visitStoredPointer(const llvm::StoreInst& store, int object, Offset offset) {
    llvm::SmallVector<const llvm::Value*> names{store.getPointerOperand()->stripPointerCasts()};
    if (!llvm::isa<llvm::AllocaInst>(names.front()))
        return escape(object);
    while (!names.empty())
        for (const llvm::User* user : names.pop_back_val()->users())
            if (llvm::isa<llvm::AddrSpaceCastInst>(user))
                names.push_back(user);
            else if (llvm::isa<llvm::LoadInst>(user))
                walk(*user, object, offset);
            else if (!llvm::isa<llvm::StoreInst, llvm::LifetimeIntrinsic>(user))
                escape(object);
}

void ObjectUses::visitCall(const llvm::CallBase& call, const llvm::Use& use, int object, Offset offset) {
    Uses& uses = *usesOf(object);
    if (const llvm::Argument* parameter = parameterFor(use)) {
        uses.mayAlias &= !parameter->hasNoAliasAttr();
        return walk(*parameter, object, offset);
    }
    if (call.getIntrinsicID() == llvm::Intrinsic::amdgcn_make_buffer_rsrc)
        return walk(call, object, offset);
    const auto intrinsic = describeResourceIntrinsic(call);
    if (!intrinsic)
        return escape(object);
    const bool loads = intrinsic->action == ResourceIntrinsic::Action::Load;
    (loads ? uses.result.isRead : uses.result.isWritten) = true;
    if (intrinsic->kind == ResourceIntrinsic::Kind::Buffer)
        addAccess(call, *(loads ? &call : call.getArgOperand(0))->getType(), object, {0, 1}, loads);
}

void ObjectUses::visit(const llvm::Use& use, int object, Offset offset) {
    const llvm::User* user = use.getUser();
    if (const auto* step = llvm::dyn_cast<llvm::GEPOperator>(user)) {
        const unsigned bits = layout_.getIndexTypeSizeInBits(step->getType()->getScalarType());
        releases::ScaledIndices scaled;
        llvm::APInt fixed(bits, 0);
        if (step->getType()->isVectorTy() || !step->collectOffset(layout_, bits, scaled, fixed))
            return escape(object);
        for (const llvm::APInt& scale : llvm::make_second_range(scaled))
            offset.stride = std::gcd(offset.stride, scale.getSExtValue() % unboundedSize);
        return walk(*step, object,
                    {(offset.offset + fixed.getSExtValue() % unboundedSize) % unboundedSize, offset.stride});
    }
    if (llvm::isa<llvm::AddrSpaceCastInst, llvm::BitCastInst, llvm::PHINode, llvm::SelectInst,
                  llvm::FreezeInst>(user))
        return walk(*user, object, offset);
    if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(user))
        return visitLoad(*load, object, offset);
    if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(user))
        return use.getOperandNo() == 0
                   ? visitStoredPointer(*store, object, offset)
                   : addAccess(*store, *store->getValueOperand()->getType(), object, offset, false);
    if (llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(user) && use.getOperandNo() == 0)
        return addAccess(*llvm::cast<llvm::Instruction>(user), *user->getOperand(1)->getType(), object,
                         offset, false);
    if (const auto* call = llvm::dyn_cast<llvm::CallBase>(user))
        return visitCall(*call, use, object, offset);
    if (!llvm::isa<llvm::ICmpInst>(user))
        escape(object);
}

/// The value is the part of the argument that starts at this scalar.
void ObjectUses::followValue(const llvm::Value& value, const Parameter& parameter, std::size_t firstScalar) {
    if (handleOf(value) != Handle::None && parameter.scalars[firstScalar].field.handle != Handle::None)
        return walk(value, parameter.scalars[firstScalar].field.target, {});
    const std::size_t count = scalarsOf(*value.getType(), layout_).value_or(Scalars()).size();
    const auto own = llvm::ArrayRef(parameter.scalars).drop_front(firstScalar).take_front(count);
    if (llvm::all_of(own, [](const ArgumentScalar& each) { return each.field.handle == Handle::None; }))
        return;
    for (const llvm::User* user : value.users()) {
        const auto* part = llvm::dyn_cast<llvm::ExtractValueInst>(user);
        std::size_t first = firstScalar;
        llvm::Type* type = value.getType();
        for (const unsigned index : part ? part->getIndices() : llvm::ArrayRef<unsigned>()) {
            for (unsigned earlier = 0; earlier < index; ++earlier)
                first += scalarsOf(*llvm::ExtractValueInst::getIndexedType(type, earlier), layout_)->size();
            type = llvm::ExtractValueInst::getIndexedType(type, index);
        }
        if (part && first < parameter.scalars.size())
            followValue(*part, parameter, first);
        for (const ArgumentScalar& scalar : part ? llvm::ArrayRef<ArgumentScalar>() : own)
            if (scalar.field.handle != Handle::None && scalar.field.target != Heap)
                escape(scalar.field.target);
    }
}

void ObjectUses::follow(const llvm::Argument& argument, Parameter& parameter) {
    const Handle whole = parameter.byRefOffset ? Handle::None : handleOf(argument);
    const bool isDescriptor = whole != Handle::None && whole != Handle::Pointer;
    const int described = isDescriptor ? addObject(parameter.name, whole, Global) : 0;
    for (ArgumentScalar& scalar : parameter.scalars) {
        Field& field = scalar.field;
        if (isDescriptor) {
            field = {0, 0, field.type, whole, described, static_cast<int>(8 * field.type.offset)};
        } else if (field.type.isPointer()) {
            field.handle = Handle::Pointer;
            field.target = addObject(scalar.path, Handle::Pointer, field.type.space);
        }
        if (Uses* uses = field.handle == Handle::Pointer ? usesOf(field.target) : nullptr) {
            uses->mayAlias = field.type.space <= Global && !argument.hasNoAliasAttr();
            uses->result.object.isVisible = !argument.hasByValAttr() && !releases::isDeadOnReturn(argument);
        }
    }
    if (parameter.byRefOffset) {
        structures_.push_back({.structure = &parameter});
        walk(argument, -static_cast<int>(structures_.size()), {});
    } else if (!parameter.scalars.empty()) {
        followValue(argument, parameter, 0);
    }
    while (!pending_.empty()) {
        const auto [pointer, object] = pending_.back();
        pending_.pop_back();
        for (const llvm::Use& use : pointer->uses())
            visit(use, object, reached_.lookup({pointer, object}));
    }
}

std::vector<ArgumentObject> ObjectUses::finish() && {
    // What escapes may be followed to anything that it points to.
    for (const Uses& uses : objects_)
        for (const Field& field : uses.loads)
            if (field.handle != Handle::None && field.target != Heap && uses.result.isWritten)
                usesOf(field.target)->result.isWritten = true;
    std::vector<ArgumentObject> all;
    for (Uses& uses : objects_) {
        Object& object = uses.result.object;
        object.isConstant = !uses.result.isWritten;
        uses.result.isRead |= !uses.result.isWritten;
        const std::vector<Field>& typed = llvm::any_of(uses.loads, isNumber) ? uses.loads : uses.stores;
        if (const auto first = llvm::find_if(typed, isNumber); first != typed.end())
            object.element = {first->type.kind, first->type.bits};
        const auto isElement = [&](const Field& each) {
            return isNumber(each) && each.type.isLike(object.element);
        };
        for (const Field& field : uses.loads)
            if (field.handle != Handle::None || llvm::none_of(uses.loads, [&](const Field& each) {
                    return isElement(each) && mayCoincide(each, field);
                }))
                object.fields.push_back(field);
        Hash kind;
        for (const llvm::MDNode* tag : uses.typeTags)
            kind.add(tag);
        if (uses.mayAlias && object.fields.empty())
            uses.result.aliasClass = kind.add(object.element.kind, object.element.bits).value();
        all.push_back(std::move(uses.result));
    }
    return all;
}

} // namespace lanescope::exec::ir
