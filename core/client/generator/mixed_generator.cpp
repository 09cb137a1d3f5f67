// Each work-item has a row of `out` for its results. `%turn` is uniform and `%mix` is not; they pick the
// inputs.
#include "core/client/generator/mixed_generator.h"

#include "core/client/generator/expression_writer.h"

#include <functional>

namespace lanescope {
namespace {

using std::format;

constexpr int groupSize = 64;

int bytesOf(const ValueType& type) {
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>((type.bits * type.elements + 7) / 8)));
}

class FunctionWriter {
public:
    FunctionWriter(Choices& choices, std::string name)
        : choices_(choices), code_(choices), name_(std::move(name)) {}

    std::string writeKernel() {
        code_.uniformPercent = choices_.among({0, 0, 30, 100});
        // Uniform inputs have one value for each run, so they get more runs.
        const int sweeps = code_.uniformPercent > 0 ? 6 : 1;
        code_.line("%lane = call i32 @llvm.amdgcn.workitem.id.x()");
        if (sweeps > 1) {
            startBlock("sweep");
            code_.line("%round = phi i32 [ 0, %entry ], [ %round.next, %again ]");
        }
        const std::string round = sweeps > 1 ? "%round" : "0";
        code_.line("%turn = add i32 %n, " + round);
        code_.line("%mix = add i32 %lane, " + code_.emit("shl i32 %turn, 6"));
        const std::string row =
            code_.emit("add i32 %lane, " + code_.emit(format("mul i32 {}, {}", round, groupSize)));
        const std::size_t rowPlace = code_.body.size();
        code_.values = {{wordType, "%n"}, {{64}, "%m"}, {wordType, "%lane"}};
        for (int statements = 1 + choices_.below(2); statements > 0; --statements)
            store(statement(2));
        if (sweeps > 1) {
            startBlock("again");
            code_.line("%round.next = add i32 %round, 1");
            code_.line(format("br i1 {}, label %sweep, label %done\ndone:",
                              code_.emit(format("icmp ult i32 %round.next, {}", sweeps))));
        }
        code_.body.insert(rowPlace,
                          format("  %row = getelementptr [{} x i8], ptr addrspace(1) %out, i32 {}\n",
                                 (rowBytes_ + 31) / 32 * 32, row));
        return around_ + format("define amdgpu_kernel void @{}(ptr addrspace(1) noalias %out, ptr "
                                "addrspace(1) noalias %in, ptr addrspace(1) noalias %sums, i32 %n, i64 %m) "
                                "\"amdgpu-flat-work-group-size\"=\"{},{}\"{} !reqd_work_group_size !0 "
                                "{{\nentry:\n{}{}  ret void\n}}\n",
                                name_, groupSize, groupSize, attributes_, allocas_, code_.body);
    }

private:
    std::string writeCallee(const ValueType& result, const std::vector<Value>& parameters) {
        isCallee_ = true;
        std::string list;
        for (const Value& each : parameters) {
            code_.values.push_back({each.type, code_.freshName()});
            list += format(", {} {}", each.type.name(), code_.values.back().name);
        }
        statement(1);
        const std::string value = code_.expression(result, 2);
        return format("define internal {0} @{1}(ptr addrspace(1) %in, i32 inreg %turn, i32 %mix{2}) noinline "
                      "convergent {{\nentry:\n{3}{4}  ret {0} {5}\n}}\n",
                      result.name(), name_, list, allocas_, code_.body, value);
    }

    std::string freshLabel() { return "b" + std::to_string(++labels_); }
    void enter(const std::string& label) {
        code_.body += label + ":\n";
        block_ = label;
    }
    void startBlock(const std::string& label) {
        code_.line("br label %" + label);
        enter(label);
    }

    /// Memory has no place for the bits between a vector's odd elements, and a NaN's own bits are not
    /// defined.
    void store(Value value) {
        if (value.type.bits % 8 != 0 || !std::has_single_bit(static_cast<unsigned>(value.type.bits))) {
            const ValueType wide{value.type.bits < 32 ? 32 : 64, value.type.kind, value.type.elements};
            value = {wide, code_.emit(format("{} {} {} to {}", choices_.among({"zext", "sext"}),
                                             value.type.name(), value.name, wide.name()))};
        }
        code_.line(format("store {} {}, ptr addrspace(1) {}, align {}", value.type.name(), value.name,
                          placeInRow(value.type), std::min(16, bytesOf(value.type))));
    }

    std::string placeInRow(const ValueType& type) {
        const int bytes = bytesOf(type);
        const int offset = (rowBytes_ + bytes - 1) / bytes * bytes;
        rowBytes_ = offset + bytes;
        return code_.emit(format("getelementptr i8, ptr addrspace(1) %row, i32 {}", offset));
    }

    Value statement(int nesting) {
        std::vector<std::function<Value()>> kinds{[&] { return computed(); }};
        const auto offer = [&](Feature feature, bool isPossible, const std::function<Value()>& kind) {
            if (isPossible && choices_.has(feature))
                kinds.push_back(kind);
        };
        const bool isOutermost = nesting == 2;
        offer(Feature::Branches, nesting > 0, [&] { return branch(nesting - 1); });
        offer(Feature::Loops, nesting > 0, [&] { return loop(nesting - 1); });
        offer(Feature::Pressure, isOutermost && attributes_.empty(), [&] { return underPressure(); });
        offer(Feature::Calls, !isCallee_, [&] { return call(); });
        offer(Feature::PrivateArrays, true, [&] { return privateArray(); });
        offer(Feature::Lds, isOutermost, [&] { return exchange(); });
        offer(Feature::Buffers, true, [&] { return bufferLoad(); });
        offer(Feature::Atomics, !isCallee_, [&] { return atomic(); });
        const Value value = choices_.among(kinds)();
        code_.values.push_back(value);
        return value;
    }

    Value computed() {
        const ValueType type = choices_.chance(8) ? boolType : choices_.anyType();
        return {type, code_.expression(type, 2 + choices_.below(2))};
    }

    ValueType carriedType() { return choices_.chance(35) ? boolType : choices_.anyType(); }
    ValueType typeInMemory() {
        const ValueType type = choices_.anyType();
        return type.bits >= 8 && std::has_single_bit(static_cast<unsigned>(type.bits)) ? type : wordType;
    }

    /// What it defines is not seen after it.
    std::string side(const ValueType& type, int nesting) {
        const std::size_t known = code_.values.size();
        if (choices_.chance(60))
            if (const Value value = statement(nesting); !isCallee_)
                store(value);
        const std::string value = choices_.chance(20) ? code_.constant(type) : code_.expression(type, 1);
        code_.values.resize(known);
        return format("[ {}, %{} ]", value, block_);
    }

    Value branch(int nesting) {
        const ValueType type = carriedType();
        const std::array labels{freshLabel(), freshLabel(), freshLabel()};
        const bool hasElse = choices_.chance(50);
        std::string other = hasElse ? "" : side(type, 0);
        code_.line(format("br i1 {}, label %{}, label %{}", code_.expression(boolType, 1), labels[0],
                          labels[hasElse ? 1 : 2]));
        enter(labels[0]);
        const std::string first = side(type, nesting);
        if (hasElse) {
            code_.line("br label %" + labels[2]);
            enter(labels[1]);
            other = side(type, nesting);
        }
        startBlock(labels[2]);
        return {type, code_.emit(format("phi {} {}, {}", type.name(), first, other))};
    }

    /// Lanes leave it in different iterations, and all that its header defines outlives it.
    Value loop(int nesting) {
        const ValueType type = carriedType();
        const std::string start = code_.expression(type, 1);
        const std::string trips = code_.expand("[and i32 $t, $?3|5|7;]", wordType, 0);
        const std::array labels{freshLabel(), freshLabel(), freshLabel(), freshLabel()};
        const std::array names{code_.freshName(), code_.freshName()};
        const std::string before = block_;
        startBlock(labels[0]);
        const std::string count =
            code_.emit(format("phi i32 [ 0, %{} ], [ {}, %{} ]", before, names[0], labels[2]));
        const std::string carried = code_.emit(
            format("phi {} [ {}, %{} ], [ {}, %{} ]", type.name(), start, before, names[1], labels[2]));
        code_.values.append_range(std::array{Value{wordType, count}, Value{type, carried}});
        const std::string uniform = code_.emit(format("icmp ult i32 {}, {}", count, 1 + choices_.below(3)));
        const std::string changed = code_.emit(format("{} {} {}, {}", type.isFloat() ? "fadd" : "xor",
                                                      type.name(), carried, code_.expression(type, 1)));
        code_.values.append_range(std::array{Value{boolType, uniform}, Value{type, changed}});
        if (choices_.chance(40)) {
            code_.line(format("br i1 {}, label %{}, label %{}", code_.expression(boolType, 1), labels[1],
                              labels[3]));
            enter(labels[1]);
        }
        const std::size_t known = code_.values.size();
        if (const Value inner = statement(nesting); !isCallee_)
            store(inner);
        code_.line(format("{} = select i1 {}, {} {}, {} {}", names[1], code_.expression(boolType, 0),
                          type.name(), changed, type.name(), carried));
        startBlock(labels[2]);
        code_.line(format("{} = add i32 {}, 1", names[0], count));
        code_.line(format("br i1 {}, label %{}, label %{}",
                          code_.emit(format("icmp ult i32 {}, {}", count, trips)), labels[0], labels[3]));
        enter(labels[3]);
        code_.values.resize(known);
        if (!isCallee_)
            store({boolType, uniform});
        return {type, changed};
    }

    /// More values are live across a statement than the kernel may have registers.
    Value underPressure() {
        attributes_ = R"( "amdgpu-num-vgpr"="32" "amdgpu-num-sgpr"="48")";
        const ValueType type = wordType.times(choices_.among({2, 4, 4, 8}));
        const bool isUniform = choices_.chance(40);
        std::vector<std::string> held;
        for (int index = 0; index < 48 / type.elements; ++index) {
            const std::string at = code_.emit(format(
                "add i32 {}, {}", code_.emit(format("and i32 {}, 15", isUniform ? "%turn" : "%mix")), index));
            const std::string place =
                isUniform
                    ? "ptr addrspace(4) " +
                          code_.emit("getelementptr i32, ptr addrspace(4) @edges.i64, i32 " + at)
                    : "ptr addrspace(1) " + code_.emit("getelementptr i32, ptr addrspace(1) %in, i32 " + at);
            held.push_back(code_.emit(format("load volatile {}, {}, align 4", type.name(), place)));
        }
        store(statement(1));
        std::string sum = code_.expression(type, 1);
        for (const std::string& each : held)
            sum = code_.emit(
                format("{} {} {}, {}", choices_.among({"add", "xor", "sub"}), type.name(), each, sum));
        return {type, sum};
    }

    Value call() {
        const ValueType type = carriedType();
        std::vector<Value> arguments(1 + choices_.below(choices_.chance(20) ? 24 : 4));
        std::string list;
        for (Value& each : arguments) {
            each.type = carriedType();
            list += format(", {} {}", each.type.name(), code_.expression(each.type, 0));
        }
        const std::string callee = name_ + '.' + freshLabel();
        around_ += FunctionWriter(choices_, callee).writeCallee(type, arguments);
        return {type, code_.emit(format("call {} @{}(ptr addrspace(1) %in, i32 inreg %turn, i32 %mix{})",
                                        type.name(), callee, list))};
    }

    Value privateArray() {
        const ValueType type =
            typeInMemory().times(choices_.has(Feature::Vectors) ? choices_.among({1, 2, 4}) : 1);
        const int count = choices_.among({2, 4, 8});
        const std::string array = code_.freshName();
        allocas_ += format("  {} = alloca [{} x {}], align 16, addrspace(5)\n", array, count, type.name());
        const auto at = [&](const ValueType& element, const std::string& index) {
            return "ptr addrspace(5) " + code_.emit(format("getelementptr {}, ptr addrspace(5) {}, i32 {}",
                                                           element.name(), array, index));
        };
        const auto anywhere = [&](const ValueType& element) {
            const int last = count * bytesOf(type) / bytesOf(element) - 1;
            return at(element, choices_.chance(30) ? std::to_string(choices_.below(last + 1))
                                                   : code_.emit(format("and i32 {}, {}",
                                                                       code_.expression(wordType, 0), last)));
        };
        // Only integers are read as another type, as a NaN's bits are not defined.
        const auto part = [&] {
            const ValueType other{choices_.among({8, 16, 32, 64})};
            return !type.isFloat() && bytesOf(other) <= count * bytesOf(type) && choices_.chance(40) ? other
                                                                                                     : type;
        };
        const auto put = [&](const ValueType& element, const std::string& place) {
            code_.line(format("store {} {}, {}, align {}", element.name(), code_.expression(element, 0),
                              place, std::min(16, bytesOf(element))));
        };
        for (int index = 0; index < count; ++index)
            put(type, at(type, std::to_string(index)));
        const ValueType written = part();
        put(written, anywhere(written));
        const ValueType read = part();
        return {read, code_.emit(format("load {}{}, {}, align {}", choices_.chance(20) ? "volatile " : "",
                                        read.name(), anywhere(read), std::min(16, bytesOf(read))))};
    }

    void barrier() {
        code_.line(R"(fence syncscope("workgroup") release)");
        code_.line("call void @llvm.amdgcn.s.barrier()");
        code_.line(R"(fence syncscope("workgroup") acquire)");
    }

    Value exchange() {
        const ValueType type = typeInMemory();
        const std::string lds = '@' + name_ + '.' + freshLabel();
        around_ +=
            format("{} = internal addrspace(3) global [{} x {}] poison\n", lds, 2 * groupSize, type.name());
        const auto at = [&](const std::string& index, int half) {
            const std::string slot =
                code_.emit(format("getelementptr {}, ptr addrspace(3) {}, i32 {}", type.name(), lds, index));
            return format("ptr addrspace(3) {}, align {}",
                          code_.emit(format("getelementptr {}, ptr addrspace(3) {}, i32 {}", type.name(),
                                            slot, half * groupSize)),
                          type.bits / 8);
        };
        for (const int half : {0, 1}) {
            const std::string value = code_.expression(type, 1);
            code_.line(format("store {} {}, {}", type.name(), value, at("%lane", half)));
        }
        barrier();
        const std::string index =
            code_.expand("[$?and i32 $t, 63|sub i32 63, %lane|xor i32 %lane, 33;]", wordType, 1);
        store({type, code_.emit(format("load {}, {}", type.name(), at(index, 0)))});
        const std::string value = code_.emit(format("load {}, {}", type.name(), at(index, 1)));
        barrier();
        return {type, value};
    }

    Value bufferLoad() {
        const ValueType type = choices_.among(
            {ValueType{8}, {16}, wordType, wordType.times(2), wordType.times(3), wordType.times(4)});
        // The flags give a buffer of dwords, whose range is checked by the byte, on all processors.
        const std::string buffer = code_.emit("call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr "
                                              "addrspace(1) %in, i16 0, i64 8192, i32 822243328)");
        const std::string offset =
            code_.expand("[add i32 [and i32 $t, 252], $?0|4|4092|4096|4100;]", wordType, 1);
        if (choices_.chance(50))
            return {type,
                    code_.emit(format(
                        "call {} @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) {}, i32 {}, i32 0, i32 0)",
                        type.name(), buffer, offset))};
        const std::string pointer =
            code_.emit(format("addrspacecast ptr addrspace(8) {} to ptr addrspace(7)", buffer));
        return {type, code_.emit(format("load {}, ptr addrspace(7) {}, align 4", type.name(),
                                        code_.emit(format("getelementptr i8, ptr addrspace(7) {}, i32 {}",
                                                          pointer, offset))))};
    }

    /// All lanes update one place, where the order does not matter, or each its own.
    Value atomic() {
        const ValueType type{choices_.among({8, 16, 32, 32, 64})};
        const bool isShared = choices_.chance(50);
        const std::string value = code_.expression(type, 1);
        const std::string place =
            isShared ? code_.emit(format("getelementptr i64, ptr addrspace(1) %sums, i32 {}", ++labels_))
                     : placeInRow(type);
        const char* operation =
            isShared ? choices_.among({"add", "sub", "and", "or", "xor", "min", "max", "umin", "umax"})
                     : choices_.among({"xchg", "add", "sub", "nand", "xor", "min", "umax", "uinc_wrap",
                                       "udec_wrap", "usub_cond", "usub_sat"});
        const std::string old =
            code_.emit(format(R"(atomicrmw {} ptr addrspace(1) {}, {} {} syncscope("agent") monotonic{})",
                              choices_.allows(operation) ? operation : "xchg", place, type.name(), value,
                              choices_.chance(60) ? ", !amdgpu.no.fine.grained.memory !1" : ""));
        return {type, isShared ? value : old};
    }

    Choices& choices_;
    ExpressionWriter code_;
    std::string name_;
    std::string around_; ///< Callees and LDS.
    std::string allocas_;
    std::string attributes_;
    std::string block_ = "entry";
    int labels_ = 0;
    int rowBytes_ = 0;
    bool isCallee_ = false;
};

} // namespace

std::string mixedPreamble() {
    return boundaryTables() + format("!0 = !{{i32 {}, i32 1, i32 1}}\n!1 = !{{}}\n", groupSize);
}

std::string generateMixedKernel(const std::string& name, const MixedRecipe& recipe) {
    Choices choices(recipe);
    return FunctionWriter(choices, name).writeKernel();
}

} // namespace lanescope
