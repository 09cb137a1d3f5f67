#include "core/client/generator/patterns.h"

namespace lanescope {
namespace {

bool isInteger(const ValueType& type) {
    return !type.isFloat() && !type.isBool();
}
bool isBool(const ValueType& type) {
    return type.isBool();
}
bool isFloat(const ValueType& type) {
    return type.isFloat();
}
bool isAny(const ValueType&) {
    return true;
}
bool isVector(const ValueType& type) {
    return type.elements > 1;
}
bool isScalar(const ValueType& type) {
    return type.elements == 1;
}
bool isScalarInteger(const ValueType& type) {
    return isScalar(type) && isInteger(type);
}
bool hasPairsOfBytes(const ValueType& type) {
    return isInteger(type) && type.bits % 16 == 0;
}
bool isWord(const ValueType& type) {
    return type == wordType;
}
bool isLong(const ValueType& type) {
    return type == ValueType{64};
}
bool fillsRegisters(const ValueType& type) {
    return isScalar(type) && (type.bits == 32 || type.bits == 64);
}

// clang-format off
const std::vector<PatternGroup> groups{
    {Feature::Count, isInteger, {
        "[$?add|sub|and|or|xor; $T $t, $t]",
        "[$?add|and|or|xor|mul; $T $t, $0]",
        "[$?shl|lshr|ashr; $T $t, $1]",
        "[$?zext|sext; $N $n to $T]",
        "[$?zext|sext; $B $b to $T]",
        "[trunc $W $w to $T]",
        "[select $B $b, $T $t, $T $t]",
        "[select $B $b, $T $0, $T $0]",
        "[freeze $T $t]",
    }},
    {Feature::Count, isBool, {
        "[icmp $?eq|ne|ult|ule|ugt|uge|slt|sle|sgt|sge; $I $i, $i]",
        "[icmp $?eq|ne|ult|ugt|slt|sgt; $I $i, $8]",
        "[icmp $?eq|ne; $I [and $I $i, $8], $?zeroinitializer|$8;]",
        "[$?and|or|xor; $T $t, $t]",
        "[$?add|sub|mul|icmp ult|icmp slt|icmp eq; $T $t, $t]",
        "[xor $T $t, $=-1]",
        "[select $T $t, $T $t, $T $?$t|$0;]",
        "[trunc $I $i to $T]",
    }},
    {Feature::Bits, isInteger, {
        "[$?shl|lshr|ashr; $T $t, [urem $T $t, [add $T $4, $=1]]]",
        "[$?shl|lshr|ashr; $T $?$t|$0;, [and $T $t, $1]]",
        "[and $T [$?lshr|ashr|shl; $T $t, $1], $2]",
        "[and $T [lshr $T $t, [and $T $t, $1]], $2]",
        "[and $T $t, [add $T [shl $T $=1, [and $T $t, $1]], $=-1]]",
        "[$?ashr|lshr; $T [shl $T $t, $1], $1]",
        "[$?shl|lshr|ashr; $T [$?and|or|add|xor; $T $t, $0], $1]",
        "[or $T [and $T $t, $a], [and $T $t, [xor $T $a, $=-1]]]",
        "[$?or|xor|add; $T [and $T $t, $9], [and $T [$?shl|lshr|ashr; $T $t, $1], $9]]",
        "[or $T [$?shl|lshr; $T $a, $1], [$?and|or; $T $?$a|$t;, $9]]",
        "[or $T [shl $T [zext $N $n to $T], $1], [$?zext|sext; $N $n to $T]]",
        "[$?and|or|xor; $T [$?and|or|xor; $T $a, $c], [$?and|or|xor; $T $?$a|$c|$t;, $?$t|$=-1;]]",
        "[$?zext|sext; $N [trunc $T [$?lshr|ashr; $T $t, $1] to $N] to $T]",
        "[call $T @llvm.$?fshl|fshr;($T $a, $T $?$a|$t|$0;, $T $?$t|$1|$0;)]",
        "[call $T @llvm.$?ctpop|bitreverse;($T $t)]",
        "[call $T @llvm.$?ctlz|cttz;($T $t, i1 false)]",
        "[select $B [icmp eq $T $a, $=0], $T $?$=-1|$0;, $T [call $T @llvm.$?ctlz|cttz;($T $a, i1 true)]]",
        "[select $B [icmp ne $T $a, $=0], $T [call $T @llvm.$?ctlz|cttz;($T $a, i1 true)], $T $?$=-1|$0;]",
    }},
    {Feature::Bits, hasPairsOfBytes, {"[call $T @llvm.bswap($T $t)]"}},
    {Feature::Arithmetic, isInteger, {
        "[$?add|sub; $T [mul $T $t, $t], $t]",
        "[$?add|sub; $T [mul $T [$?zext|sext; $N $n to $T], [$?zext|sext; $N $n to $T]], $t]",
        "[mul $T [$?and $T $t, $2|ashr $T $t, $1;], [$?and $T $t, $2|ashr $T $t, $1;]]",
        "[$?add|sub; $T [$?add|sub; $T $t, $t], [$?zext|sext; $B $b to $T]]",
        "[$?add|sub; $T [$?add|sub; $T $t, [$?zext|sext; $B $b to $T]], $t]",
        "[add $T $t, [zext $B [icmp $?ult|ugt|ule; $T [$?add|sub; $T $a, $t], $a] to $T]]",
        "[trunc $W [$?lshr|ashr; $W [$?mul|add; $W [$?zext|sext; $T $t to $W], [$?zext|sext; $T $t to $W]], [zext $T $?[add $T $4, $=1]|$1; to $W]] to $T]",
        "[call $T @llvm.$?smin|smax|umin|umax;($T $t, $T $?$t|$0;)]",
        "[call $T @llvm.$?smin|smax|umin|umax;($T [call $T @llvm.$?smin|smax|umin|umax;($T $t, $T $0)], $T $0)]",
        "[trunc $W [call $W @llvm.smin($W [call $W @llvm.smax($W $w, $W [sext $T $0 to $W])], $W [zext $T $2 to $W])] to $T]",
        "[call $T @llvm.$?sadd|ssub|uadd|usub;.sat($T $t, $T $?$t|$0;)]",
        "[call $T @llvm.$?sshl|ushl;.sat($T $t, $T $1)]",
        "[call $T @llvm.abs($T $t, i1 false)]",
        "[call $T @llvm.$?scmp|ucmp;($I $i, $I $i)]",
        "[add $T [sub $T [call $T @llvm.$?umax|smax;($T $a, $T $c)], [call $T @llvm.$?umin|smin;($T $a, $T $c)]], $t]",
        "[select $B [icmp $?ugt|sgt|ult; $T $a, $c], $T [sub $T $a, $c], $T $?[sub $T $c, $a]|$=0;]",
        "[extractvalue {$T, $B} [call {$T, $B} @llvm.$?sadd|ssub|uadd|usub|smul|umul;.with.overflow($T $t, $T $t)], 0]",
        "[select $B [extractvalue {$T, $B} [call {$T, $B} @llvm.$?sadd|ssub|uadd|usub|smul|umul;.with.overflow($T $a, $T $?$t|$0;)], 1], $T $a, $T $0]",
    }},
    {Feature::Division, isInteger, {
        "[$?udiv|urem|sdiv|srem; $T $t, $3]",
        "[$?udiv|urem; $T $t, [or $T $t, $=1]]",
        "[$?udiv|urem; $T [and $T $a, $=16777215], [or $T [and $T $?$a|$t;, $=16777215], $=1]]",
        "[$?udiv|urem|sdiv|srem; $T [$?and $T $t, $2|ashr $T $t, $1;], [or $T [lshr $T [and $T $t, $2], $=1], $=1]]",
        "[$?sdiv|srem; $T $t, [select $B [icmp ult $T [add $T $a, $=1], $=2], $T $3, $T $a]]",
        "[$?sdiv|srem; $T [sext $N $n to $T], [or $T [sext $N $n to $T], $=1]]",
        "[$?udiv|urem; $T $t, [shl $T $=1, [and $T $t, $1]]]",
        "[$?udiv|urem|sdiv|srem; $T $0, [select $B $b, $T $3, $T $3]]",
    }},
    {Feature::Vectors, isVector, {
        "[insertelement $T $?$t|$0;, $E $e, i32 $7]",
        "[insertelement $T $t, $E $e, i32 [and i32 $(i32), $7]]",
        "[shufflevector $V $v, $V $v, $6]",
        "[select i1 $(i1), $T $t, $T $t]",
    }},
    {Feature::Vectors, isScalar, {
        "[extractelement $V $v, i32 $5]",
        "[extractelement $V $v, i32 [and i32 $(i32), $5]]",
    }},
    {Feature::Vectors, isScalarInteger, {
        "[call $T @llvm.vector.reduce.$?add|mul|and|or|xor|smin|smax|umin|umax;($V $v)]",
    }},
    {Feature::Vectors, isAny, {"[bitcast $K $k to $T]"}},
    {Feature::Count, isFloat, {
        "[$?fadd|fsub|fmul; $T $t, $?$t|$0;]",
        "[fdiv $T $?$t|$0;, $?$t|$t|$0;]",
        "[fsub $T $0, $t]",
        "[fneg $T $t]",
        "[fneg $T [$?fadd|fsub|fmul; $T $t, $t]]",
        "[call $T @llvm.$?fabs|fabs|sqrt|floor|ceil|trunc|rint|round|roundeven;($T $t)]",
        "[call $T @llvm.fma($T $t, $T $?$t|$0;, $T $?$t|$0;)]",
        "[call $T @llvm.$?minimum|maximum|minimumnum|maximumnum;($T $t, $T $?$t|$0;)]",
        "[call $T @llvm.$?minimum|minimumnum;($T [call $T @llvm.$?maximum|maximumnum;($T $t, $T $?$=0|$0;)], $T $?$=1|$0;)]",
        "[call $T @llvm.copysign($T $?$t|$0;, $T [select $B [fcmp ord $T $a, $a], $T $a, $T $0])]",
        "[call $T @llvm.copysign($T $t, $T [bitcast $S $s to $T])]",
        "[fmul $T $t, [select $B $b, $T $0, $T $0]]",
        "[fsub $T $a, [call $T @llvm.floor($T $a)]]",
        "[select $B $b, $T $?$t|[fneg $T $t]|[call $T @llvm.fabs($T $t)];, $T $?$t|$0;]",
        "[select $B [fcmp $?olt|ole|ogt|oge|ult|ule|ugt|uge|oeq; $T $a, $c], $T $?$a|[fneg $T $a];, $T $c]",
        "[$?sitofp|uitofp; $I $i to $T]",
        "[$?sitofp|uitofp; $B $b to $T]",
        "[select $B [fcmp $?olt|ole|ogt|oge|ult|ugt; $T $a, $=0], $T $a, $T $=0]",
        "[fptrunc $W [$?fmul|fadd|fsub; $W $?$w|[fpext $T $t to $W];, $w] to $T]",
        "[call $T @llvm.fma($T [fpext $N $n to $T], $T $?$t|[fpext $N $n to $T];, $T $t)]",
        "[fpext $N $n to $T]",
        "[fptrunc $W $w to $T]",
        "[bitcast $S $s to $T]",
    }},
    {Feature::Floats, isBool, {
        "[fcmp $?oeq|one|olt|ole|ogt|oge|ord|ueq|une|ult|ule|ugt|uge|uno; $F $f, $f]",
        "[fcmp $?oeq|one|olt|oge|ueq|une|ugt|ule; $F $?$g|[call $F @llvm.fabs($F $g)];, $h]",
        "[$?and|or; $T [fcmp $?ord|uno|oeq|olt; $F $g, $?$g|$h;], [fcmp $?une|one|oeq|ogt; $F [call $F @llvm.fabs($F $g)], $h]]",
        "[call $T @llvm.is.fpclass($F $f, i32 $?3|516|504|96|144|264|60|960|519|240|783|64|32|927;)]",
    }},
    {Feature::Floats, isInteger, {
        "[call $T @llvm.$?fptosi|fptoui;.sat($F $f)]",
        "[select $B [fcmp olt $F [call $F @llvm.fabs($F $g)], [sitofp $T [lshr $T $=-1, $=2] to $F]], $T [fptosi $F $g to $T], $T $0]",
        "[select $B [fcmp olt $F [call $F @llvm.fabs($F $g)], [uitofp $T [lshr $T $=-1, $=1] to $F]], $T [fptoui $F [call $F @llvm.fabs($F $g)] to $T], $T $0]",
    }},
    {Feature::Target, isWord, {
        "[call i32 @llvm.amdgcn.$?ubfe|sbfe;(i32 $t, i32 $?$1|[and i32 $t, 15];, i32 $?1|7|8|15|16|[and i32 $t, 15];)]",
        "[call i32 @llvm.amdgcn.perm(i32 $t, i32 $t, i32 $?50462976|117637121|201785349|218891264|134810123|$t;)]",
        "[call i32 @llvm.amdgcn.mul.$?i24|u24;(i32 $t, i32 $t)]",
        "[call i32 @llvm.amdgcn.$?alignbyte|sad.u8|sad.u16|lerp;(i32 $t, i32 $t, i32 $t)]",
        "[call i32 @llvm.amdgcn.sffbh(i32 $t)]",
        "[add i32 [add i32 [mul i32 [$?zext|sext; i8 [trunc i32 $a to i8] to i32], [$?zext|sext; i8 [trunc i32 $c to i8] to i32]], $t], [mul i32 [$?and i32 [lshr i32 $a, 8], 255|ashr i32 $a, 24;], [$?and i32 [lshr i32 $c, 16], 255|ashr i32 $c, 24;]]]",
    }},
    {Feature::CrossLane, isWord, {
        "[call i32 @llvm.amdgcn.update.dpp(i32 $?$t|$0;, i32 $t, i32 $?27|177|257|273|276|289|320|321;, i32 $?15|15|5|8;, i32 $?15|15|3|14;, i1 $?true|false;)]",
        "[$?add|sub|and|or|xor; i32 [call i32 @llvm.amdgcn.update.dpp(i32 $?0|-1|1|$t;, i32 $t, i32 $?177|258|273|320;, i32 $?15|15|5;, i32 $?15|15|6;, i1 $?true|false;)], $t]",
        "[call i32 @llvm.amdgcn.strict.wwm(i32 [add i32 [call i32 @llvm.amdgcn.update.dpp(i32 0, i32 [call i32 @llvm.amdgcn.set.inactive(i32 $t, i32 $0)], i32 $?273|274|177;, i32 15, i32 15, i1 false)], 1])]",
        "[call i32 @llvm.amdgcn.mbcnt.lo(i32 $?$t|$0;, i32 $?$t|$0;)]",
        "[call i32 @llvm.amdgcn.wave.reduce.$?umin|umax|min|max|add|sub|and|or|xor;(i32 $t, i32 0)]",
    }},
    {Feature::CrossLane, isLong, {
        "[call i64 @llvm.amdgcn.ballot(i1 $(i1))]",
        "[call i64 @llvm.amdgcn.wave.reduce.$?umin|umax|min|max|add|sub|and|or|xor;(i64 $t, i32 0)]",
    }},
    {Feature::CrossLane, fillsRegisters, {"[call $T @llvm.amdgcn.readfirstlane($T $t)]"}},
};
// clang-format on

} // namespace

std::span<const PatternGroup> patternGroups() {
    return groups;
}

} // namespace lanescope
