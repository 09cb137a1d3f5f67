#include "core/engine/exec/memory.h"

#include <llvm/ADT/STLExtras.h>

namespace lanescope::exec {

Allocation& Memory::allocate(SharedObject object) {
    if (freeAllocations_.empty())
        freeAllocations_.push_back(allocations_.emplace_back(std::make_unique<Allocation>()).get());
    Allocation& allocation = *freeAllocations_.back();
    freeAllocations_.pop_back();
    allocation.object = std::move(object);
    return allocation;
}

Allocation& Memory::define(SharedObject object) {
    Allocation& allocation = allocate(std::move(object));
    allocation.laneStride = allocation.object->kind == Object::Kind::Private ? copyStride : 0;
    return *(byNumber_[allocation.object->number] = &allocation);
}

Allocation& Memory::allocatePrivate(SharedObject object) {
    const std::size_t depth = object->number - FirstStackObject;
    stackObjects_.resize(std::max(stackObjects_.size(), depth + 1));
    Allocation& allocation = allocate(stackObjects_[depth] = std::move(object));
    allocation.laneStride = static_cast<std::int64_t>(llvm::alignTo(allocation.object->size, sizeof(Word)));
    return allocation;
}

void Memory::release(Allocation& allocation) {
    dropPages(allocation);
    freeAllocations_.push_back(&allocation);
}

const Object* Memory::objectNumbered(Word number) const {
    if (number - FirstStackObject < stackObjects_.size())
        return stackObjects_[number - FirstStackObject].get();
    const Allocation* allocation = find(number);
    return allocation ? allocation->object.get() : nullptr;
}

const Object* Memory::movableNamed(llvm::StringRef name) const {
    const auto isMeant = [&](const SharedObject& object) {
        return object && object->placement == Object::Placement::Movable && object->name == name;
    };
    for (const Allocation* allocation : llvm::make_second_range(byNumber_))
        if (isMeant(allocation->object))
            return allocation->object.get();
    const auto found = llvm::find_if(stackObjects_, isMeant);
    return found == stackObjects_.end() ? nullptr : found->get();
}

void Memory::dropPages(Allocation& allocation) {
    llvm::append_range(freePages_, llvm::make_second_range(allocation.pages));
    if (!allocation.pages.empty())
        allocation.recent.fill({});
    pageCount_ -= allocation.pages.size();
    allocation.pages.clear();
    allocation.writtenPages.clear();
}

void Memory::clearLds() {
    for (Allocation* allocation : llvm::make_second_range(byNumber_))
        if (allocation->object->kind == Object::Kind::Lds)
            dropPages(*allocation);
}

Page& Memory::turnTo(Allocation& allocation, std::int64_t index) {
    Page*& page = allocation.pages[index];
    if (!page) {
        if (freePages_.empty())
            for (Page& each :
                 *chunks_.emplace_back(std::make_unique_for_overwrite<std::array<Page, pagesInChunk>>()))
                freePages_.push_back(&each);
        ++pageCount_;
        page = freePages_.back();
        freePages_.pop_back();
        const Object& object = *allocation.object;
        const std::int64_t offset = index * pageBytes;
        object.fillPage(seed_, offset, page->data.data());
        page->state.fill(object.fill == Object::Fill::Uninitialized ? UninitializedByte : 0);
        if (object.start && offset >= 0)
            std::fill_n(page->state.begin(),
                        std::clamp<std::int64_t>(std::ssize(*object.start) - offset, 0, pageBytes), 0);
        page->races = nullptr;
        if (races_ && object.kind != Object::Kind::Private)
            if (const auto found = races_->pages.find(placeKey(object.number, offset));
                found != races_->pages.end())
                page->races = &found->second;
        page->id = nextPageId_++;
        page->isWritten = false;
    }
    allocation.recentFor(index) = {index, page};
    return *page;
}

Cell Memory::readAcrossPages(Place place, int bytes) {
    const int first = pageBytes - place.inPage();
    const Cell low = read(place, first);
    const Cell high = read(place + first, bytes - first);
    return {low.word | high.word << 8 * first, low.state | high.state};
}

void Memory::writeAny(Place place, int bytes, Cell cell, Writer writer) {
    const int at = place.inPage();
    if (const int first = pageBytes - at; bytes > first) {
        write(place + first, bytes - first, {cell.word >> 8 * first, cell.state}, writer);
        bytes = first;
    }
    Page& page = pageAt(place);
    const Word states = (cell.state | WrittenByte) * Word{0x0101010101010101};
    std::memcpy(&page.data[at], &cell.word, bytes);
    std::memcpy(&page.state[at], &states, bytes);
    page.writers[at / 4] = page.writers[(at + bytes - 1) / 4] = page.writers[(at + bytes / 2) / 4] = writer;
    if (!page.isWritten) {
        page.isWritten = true;
        place.allocation->writtenPages.push_back((place.offset - at) / pageBytes);
    }
}

std::optional<Memory::FloatNote> Memory::noteAt(Place place) const {
    const auto found = notes_.find({place.allocation, place.offset});
    return found == notes_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<Place> Memory::visibleWrites() const {
    std::vector<Allocation*> visible;
    for (Allocation* allocation : llvm::make_second_range(byNumber_))
        if (allocation->object->isVisible && !allocation->writtenPages.empty())
            visible.push_back(allocation);
    std::ranges::sort(visible, {}, [](const Allocation* each) { return each->object->number; });
    std::vector<Place> places;
    for (Allocation* allocation : visible) {
        llvm::sort(allocation->writtenPages);
        for (const std::int64_t index : allocation->writtenPages)
            places.push_back({allocation, index * pageBytes});
    }
    return places;
}

} // namespace lanescope::exec
