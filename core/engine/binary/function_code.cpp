#include "core/engine/binary/function_code.h"

#include "core/engine/analysis/assembly_comments.h"
#include "core/engine/input/input_error.h"
#include "core/engine/input/limits.h"
#include "core/engine/input/target.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Endian.h>

namespace lanescope::binary {
namespace {

using llvm::StringRef;

struct Line {
    Address address;
    std::string text;
    StringRef bytes;
    std::optional<Address> target; ///< Of a branch.

    bool is(StringRef start) const { return StringRef(text).starts_with(start); }
    bool isBranch() const { return is("s_branch") || is("s_cbranch"); }
    bool endsFlow() const { return is("s_branch") || is("s_endpgm") || is("s_setpc") || is("s_rfe"); }
    /// All but its last operand.
    std::string head() const { return text.substr(0, text.rfind(' ') + 1); }
    std::int32_t literal() const {
        return static_cast<std::int32_t>(llvm::support::endian::read32le(bytes.end() - 4));
    }
};

std::string withAddend(const std::string& expression, std::int64_t addend) {
    return expression + (addend > 0 ? "+" : "") + (addend == 0 ? "" : std::to_string(addend));
}

class Builder {
public:
    Builder(Binary& binary, Address start)
        : binary_(binary), start_(start), symbol_(binary.symbols.at(start)) {}

    void decode(const Disassembler& disassembler) {
        lines_.clear();
        Address furthest = start_;
        for (StringRef rest = symbol_.bytes; rest.size() >= 4;) {
            auto [text, size] = disassembler.decode(rest);
            Line& line = lines_.emplace_back(start_ + (rest.data() - symbol_.bytes.data()), std::move(text),
                                             rest.take_front(size));
            rest = rest.substr(size);
            if (line.isBranch() && size == 4 && !line.is("s_cbranch_join") && !line.is("s_cbranch_g_fork"))
                line.target = line.address + 4 + std::int64_t{4} * static_cast<std::int16_t>(line.literal());
            furthest = std::max(furthest, line.target.value_or(0));
            // Padding, or another function, comes next.
            if (!symbol_.hasExactSize && line.endsFlow() && furthest <= line.address && !endsLongBranch())
                break;
        }
    }

    bool has(StringRef words) const {
        return llvm::any_of(lines_, [&](const Line& each) { return each.text.contains(words); });
    }

    FunctionCode finish() {
        for (std::size_t index = 0; index < lines_.size(); ++index)
            if (lines_[index].is("s_getpc_b64"))
                nameAddress(index);
            else if (const auto found = binary_.relocations.find(lines_[index].address + 4);
                     lines_[index].bytes.size() == 8 && found != binary_.relocations.end() &&
                     found->second.kind == Relocation::Kind::Absolute)
                lines_[index].text =
                    lines_[index].head() +
                    expressionFor(found->second, found->second.isHighHalf ? "@abs32@hi" : "@abs32@lo", 0);
        for (Line& line : lines_)
            if (line.is("image_") && !hasWave32(binary_.processor))
                restoreImageAddress(line);
        numberBlocks();
        makeBlocks();
        return std::move(code_);
    }

private:
    bool endsLongBranch() const {
        return lines_.back().is("s_setpc") && lines_.size() > 3 &&
               llvm::any_of(llvm::ArrayRef(lines_).take_back(7),
                            [](const Line& each) { return each.is("s_getpc"); });
    }

    std::uint32_t sourceLineOf(const Line& line) const {
        const auto next = binary_.lines.upper_bound(line.address);
        return next == binary_.lines.begin() ? 0 : std::prev(next)->second;
    }

    void restoreImageAddress(Line& line) const {
        const std::uint32_t index = sourceLineOf(line) - 1;
        const StringRef written =
            index < binary_.assembly.size() ? binary_.assembly[index].split(';').first.trim() : "";
        if (written.starts_with(StringRef(line.text).split(',').first))
            line.text = written;
        else
            line.text += unknownAddressSize;
    }

    std::string expressionFor(const Relocation& place, const char* kind, std::int64_t bias) {
        if (!place.symbol)
            return withAddend(place.undefined + kind, place.addend + bias);
        const Address address = *place.symbol + place.addend;
        auto holder = binary_.holderOf(address);
        // An offset may lead out of a variable, to be made up for by an index.
        if (const auto own = binary_.symbols.find(*place.symbol);
            own != binary_.symbols.end() && place.isNamed)
            holder = own;
        if (holder == binary_.symbols.end())
            return "unknown_address";
        code_.symbols.insert(holder->first);
        return withAddend(holder->second.name + kind,
                          static_cast<std::int64_t>(address - holder->first) + bias);
    }

    /// The program counter is read, and then each half of a distance is added to it.
    void nameAddress(std::size_t read) {
        constexpr std::size_t reach = 6;
        const auto next = llvm::MutableArrayRef(lines_).drop_front(read + 1).take_front(reach);
        Line* low = llvm::find_if(
            next, [](const Line& each) { return each.is("s_add_u32") || each.is("s_add_co_u32"); });
        Line* high = std::find_if(low, next.end(), [](const Line& each) {
            return each.is("s_addc_u32") || each.is("s_add_co_ci_u32");
        });
        if (high == next.end() || low->bytes.size() != 8)
            return;
        const Address counter = lines_[read].address + 4;
        const auto distanceOf = [&](const Line& line) {
            return static_cast<std::int64_t>(line.address + 4 - counter);
        };
        Relocation place{.kind = Relocation::Kind::Relative, .symbol = counter + low->literal()};
        if (const auto own = binary_.relocations.find(low->address + 4); own != binary_.relocations.end()) {
            place = own->second;
            place.addend -= distanceOf(*low);
        } else if (const auto entry = binary_.relocations.find(*place.symbol);
                   entry != binary_.relocations.end() &&
                   binary_.symbolAt(entry->first) == binary_.symbols.end()) {
            place = entry->second;
            place.kind = Relocation::Kind::ThroughGot;
        }
        Line* jump = std::find_if(high, next.end(), [](const Line& each) { return each.is("s_setpc"); });
        if (const Address to = place.symbol.value_or(0) + place.addend;
            jump != next.end() && to > start_ && to <= lines_.back().address) {
            jump->target = to;
            return longBranches_.push_back({low, high, to});
        }
        const bool isInGot = place.kind == Relocation::Kind::ThroughGot;
        low->text =
            low->head() + expressionFor(place, isInGot ? "@gotpcrel32@lo" : "@rel32@lo", distanceOf(*low));
        high->text =
            high->head() + expressionFor(place, isInGot ? "@gotpcrel32@hi" : "@rel32@hi", distanceOf(*high));
    }

    /// A block keeps the number of its label, and others get the numbers between, as llc gave them.
    void numberBlocks() {
        numbers_[start_] = 0;
        for (const auto [line, next] : llvm::zip(lines_, llvm::drop_begin(lines_)))
            if (line.endsFlow() || (line.isBranch() && !next.is("s_branch")) ||
                binary_.labels.contains(next.address))
                numbers_[next.address] = none;
        for (Line& line : lines_)
            if (line.target && !std::ranges::binary_search(lines_, *line.target, {}, &Line::address))
                line.target.reset();
            else if (line.target)
                numbers_.try_emplace(*line.target, none);
        std::set<int> taken{0};
        for (auto& [address, number] : llvm::drop_begin(numbers_))
            if (int own = 0; labelAt(address).contains("BB") &&
                             llvm::to_integer(labelAt(address).rsplit('_').second, own, 10) && own > 0 &&
                             own < 1 << 24 && taken.insert(own).second)
                number = own;
        for (int last = 0; int& number : llvm::make_second_range(numbers_)) {
            if (number == none)
                number = taken.contains(last + 1) ? *taken.rbegin() + 1 : last + 1;
            taken.insert(last = number);
        }
    }

    StringRef labelAt(Address address) const {
        const auto found = binary_.labels.find(address);
        return found == binary_.labels.end() ? StringRef() : StringRef(found->second);
    }
    std::string blockLabel(Address address) const { return ".LBB0_" + std::to_string(numbers_.at(address)); }

    void makeBlocks() {
        for (const auto& [low, high, to] : longBranches_)
            if (numbers_.contains(to)) {
                low->text = low->head() + '(' + blockLabel(to) + "-.Lpost_getpc)&4294967295";
                high->text = high->head() + '(' + blockLabel(to) + "-.Lpost_getpc)>>32";
            }
        std::map<Address, int> indices;
        for (const auto& [address, number] : numbers_) {
            const auto id = static_cast<BlockId>(indices[address] = static_cast<int>(code_.blocks.size()));
            const StringRef label = labelAt(address);
            const bool isPlain = label.contains("BB") || label == symbol_.name;
            code_.blocks.push_back({id, id, "bb." + std::to_string(number), isPlain ? "" : label.str()});
            code_.text.blocks.push_back({code_.blocks.back().name});
        }
        for (int index = 0; Line& line : lines_) {
            index = indices.contains(line.address) ? indices[line.address] : index;
            Block& block = code_.blocks[index];
            const auto addEdge = [&](int to) {
                if (!llvm::is_contained(llvm::map_range(block.successors, std::mem_fn(&Successor::block)),
                                        to))
                    block.successors.push_back({to});
            };
            if (line.target)
                addEdge(indices[*line.target]);
            if (line.target && line.isBranch())
                line.text = line.head() + blockLabel(*line.target);
            if (const Address next = line.address + line.bytes.size();
                indices.contains(next) && !line.endsFlow())
                addEdge(indices[next]);
            block.divergentBranch |= line.is("s_cbranch_exec");
            code_.text.blocks[index].lines.push_back({std::move(line.text), sourceLineOf(line)});
        }
        for (Block& block : code_.blocks)
            if (block.divergentBranch &= block.successors.size() == 2; block.successors.size() == 2)
                std::tie(block.successors[0].kind, block.successors[1].kind) =
                    std::pair(EdgeKind::True, EdgeKind::False);
        code_.text.level = Level::Assembly;
        code_.text.header = symbol_.name + ": ; -- Begin function " + symbol_.name + '\n';
        code_.text.footer =
            ".Lfunc_end:\n" + (symbol_.kernel ? symbol_.kernel->descriptor + symbol_.kernel->resources : "");
    }

    Binary& binary_;
    Address start_;
    const Symbol symbol_; ///< A copy, as a nameless one may be split.
    std::vector<Line> lines_;
    std::vector<std::tuple<Line*, Line*, Address>> longBranches_;
    std::map<Address, int> numbers_; ///< Of the blocks.
    FunctionCode code_;
};

} // namespace

std::string FunctionCode::print() const {
    std::string whole = text.header;
    for (const MachineText::Block& block : text.blocks) {
        whole += ".LBB0_" + block.name.substr(3) + ":\n";
        for (const MachineText::Line& line : block.lines)
            whole += '\t' + line.text + '\n';
    }
    return whole + text.footer;
}

const Disassembler& FunctionReader::disassemblerFor(bool isWave64) {
    std::optional<Disassembler>& known = disassemblers_[isWave64];
    return known ? *known : known.emplace(binary_.processor, isWave64);
}

llvm::Expected<const FunctionCode&> FunctionReader::codeAt(Address function) {
    if (const auto known = read_.find(function); known != read_.end())
        return known->second;
    if (!hasDisassembler(binary_.processor))
        return refuse("LLVM cannot disassemble code for " + binary_.processor + ", only from gfx8 on");
    const Symbol& symbol = binary_.symbols.at(function);
    Builder builder(binary_, function);
    const bool hasDescriptor = symbol.kernel && !symbol.kernel->descriptor.empty();
    bool isWave64 = !hasWave32(binary_.processor) || (hasDescriptor && symbol.kernel->isWave64);
    builder.decode(disassemblerFor(isWave64));
    // Without a descriptor, the width of the masks has to tell.
    if (!isWave64 && !hasDescriptor && (builder.has("saveexec_b64") || builder.has("_b64 exec,"))) {
        isWave64 = true;
        builder.decode(disassemblerFor(isWave64));
    }
    FunctionCode code = builder.finish();
    code.isWave64 = isWave64;
    if (llvm::Error error = checkBlockCount(symbol.name, code.blocks.size()))
        return error;
    return read_[function] = std::move(code);
}

} // namespace lanescope::binary
