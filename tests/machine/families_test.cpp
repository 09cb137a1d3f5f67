// Holds each family of instructions to its meaning in the IR, whose interpreter is held to lli. LLVM picks
// the instructions, and the check's inputs include boundary values.
#include "core/model/wave_wording.h"
#include "tests/support/inputs.h"
#include "tests/support/recorded.h"
#include "tests/support/waves.h"

#include <QRegularExpression>
#include <QTest>

using namespace lanescope;
using namespace lanescope::test;

namespace {

/// Lines of IR that make `%r` from `%a`, `%b` and `%c`. `T` stands for each of the types in turn.
struct Family {
    QStringList types;
    QStringList bodies;
    QString processors = "."; ///< A pattern.
};

QStringList forEach(const QString& words, const QString& body) {
    QStringList bodies;
    for (const QString& word : words.split(' '))
        bodies << QString(body).replace("OP", word);
    return bodies;
}

const QStringList integers{"i16", "i32", "i64", "<2 x i16>"};
const QStringList reals{"half", "float", "double", "<2 x half>", "<2 x float>"};

const QList<Family> arithmetic{
    {integers, forEach("add sub mul and or xor", "%r = OP T %a, %b")},
    {{"i8", "i16", "i32", "i64"}, forEach("shl lshr ashr", "%n = and T %b, 7; %r = OP T %a, %n")},
    {{"i32", "i64"}, forEach("udiv urem sdiv srem", "%h = lshr T %b, 1; %n = or T %h, 1; %r = OP T %a, %n")},
    {integers,
     forEach("smin smax umin umax uadd.sat usub.sat sadd.sat ssub.sat", "%r = call T @llvm.OP(T %a, T %b)")},
    {{"i16", "i32", "i64"},
     forEach("ctpop bitreverse bswap", "%r = call T @llvm.OP(T %a)") +
         forEach("ctlz cttz abs", "%r = call T @llvm.OP(T %a, i1 false)") +
         forEach("eq ult sle", "%p = icmp OP T %a, %b; %r = select i1 %p, T %c, T %a")},
    {{"i32"},
     forEach("fshl fshr", "%r = call T @llvm.OP(T %a, T %b, T %c)") +
         forEach("add or xor", "%s = shl T %a, 3; %r = OP T %s, %b") +
         forEach("smin umax", "%m = call T @llvm.OP(T %a, T %b); %r = call T @llvm.OP(T %m, T %c)") +
         QStringList{"%m = call T @llvm.smax(T %a, T -9); %r = call T @llvm.smin(T %m, T 17)",
                     "%m = call T @llvm.umin(T %a, T %b); %r = call T @llvm.umax(T %m, T %c)",
                     "%s = shl T %a, 5; %r = ashr T %s, 20",
                     "%s = lshr T %a, 8; %m = and T %s, 255; %r = add T %m, %b",
                     "%x = and T %a, %c; %n = xor T %c, -1; %y = and T %b, %n; %r = or T %x, %y",
                     "%x = ashr T %a, 8; %y = ashr T %b, 8; %m = mul T %x, %y; %r = add T %m, %c",
                     ("%x = sext T %a to i64; %y = sext T %b to i64; %m = mul i64 %x, %y; %h = lshr i64 %m, "
                      "32; %r = trunc i64 %h to T"),
                     "%r = call T @llvm.amdgcn.perm(T %a, T %b, T %c)",
                     "%r = call T @llvm.amdgcn.alignbyte(T %a, T %b, T %c)",
                     "%r = call T @llvm.amdgcn.sad.u8(T %a, T %b, T %c)",
                     "%r = call T @llvm.amdgcn.sffbh(T %a)"}},
    {{"<4 x i8>"},
     {"%r = add T %a, %b", "%r = shufflevector T %a, T %b, <4 x i32> <i32 6, i32 1, i32 3, i32 4>"}},
    {{"i128"}, {"%r = add T %a, %b", "%r = mul T %a, %b"}},
    {reals,
     forEach("fadd fsub fmul fdiv", "%r = OP T %a, %b") +
         forEach("floor ceil trunc rint round sqrt", "%r = call T @llvm.OP(T %a)") +
         forEach("maxnum minimum copysign", "%r = call T @llvm.OP(T %a, T %b)") +
         QStringList{"%n = fneg T %a; %m = call T @llvm.fabs(T %b); %r = call T @llvm.fma(T %n, T %m, T %c)",
                     "%m = fmul contract T %a, %b; %r = fadd contract T %m, %c"}},
    {{"half", "float", "double"},
     forEach("olt one uge uno", "%p = fcmp OP T %a, %b; %r = select i1 %p, T %c, T %a") +
         QStringList{"%p = call i1 @llvm.is.fpclass(T %a, i32 612); %r = select i1 %p, T %b, T %c",
                     "%r = call T @llvm.ldexp(T %a, i32 %lane)", "%r = call T @llvm.amdgcn.frexp.mant(T %a)",
                     "%r = call T @llvm.amdgcn.fract(T %a)",
                     "%i = call i32 @llvm.fptosi.sat.i32(T %a); %r = sitofp i32 %i to T",
                     ("%s = fadd T %a, %b; %m = call T @llvm.maxnum(T %s, T 0.0); %r = call T @llvm.minnum(T "
                      "%m, T 1.0)")}},
    {{"float"},
     forEach("exp2 log2 log cos", "%r = call T @llvm.OP(T %a)") +
         forEach("amdgcn.rsq amdgcn.sin", "%r = call T @llvm.OP(T %a)") +
         forEach("amdgcn.fmed3 amdgcn.cubeid", "%r = call T @llvm.OP(T %a, T %b, T %c)") +
         forEach("half bfloat", "%n = fptrunc T %a to OP; %r = fpext OP %n to T") +
         QStringList{"%w = fpext T %a to double; %s = fmul double %w, 1.5; %r = fptrunc double %s to T",
                     ("%i = bitcast T %a to i32; %w = zext i32 %i to i64; %s = shl i64 %w, 20; %r = uitofp "
                      "i64 %s to T")}},
    {{"half"},
     {("%x = fpext T %a to float; %y = fpext T %b to float; %z = fpext T %c to float; %f = call float "
       "@llvm.fmuladd(float %x, float %y, float %z); %r = fptrunc float %f to T")}},
    {{"i32"},
     {"%r = call T @llvm.amdgcn.udot4(T %a, T %b, T %c, i1 true)",
      "%r = call T @llvm.amdgcn.sdot8(T %a, T %b, T %c, i1 false)"},
     "90a|942|950|1030"},
    {{"i32"},
     {"%r = call T @llvm.amdgcn.sudot4(i1 true, T %a, i1 false, T %b, T %c, i1 false)"},
     "1100|1201"}};

QStringList atomicsOn(const QString& pointer) {
    return forEach("add sub xchg xor min umax uinc_wrap",
                   "store T %a, " + pointer + "; %old = atomicrmw OP " + pointer +
                       ", T %b monotonic; %new = load volatile T, " + pointer + "; %r = xor T %old, %new") +
           QStringList("store T %a, " + pointer + "; %old = cmpxchg " + pointer +
                       ", T %b, T %c monotonic monotonic; %r = load volatile T, " + pointer);
}

const QString inLds = "%p = getelementptr T, ptr addrspace(3) @lds, i32 %lane; ";
const QString inBuffer = "%d = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(1) %pb, i16 "
                         "0, i64 160, i32 0); %o = mul i32 %lane, 16; ";

const QList<Family> memory{
    {{"i32", "i64"},
     atomicsOn("ptr addrspace(1) %slot") +
         atomicsOn("ptr addrspace(3) %p").replaceInStrings(QRegularExpression("^"), inLds)},
    {{"float"},
     {"store T %a, ptr addrspace(1) %slot; %r = atomicrmw fmax ptr addrspace(1) %slot, T %b monotonic",
      inLds + "store T %a, ptr addrspace(3) %p; %old = atomicrmw fadd ptr addrspace(3) %p, T %b monotonic; "
              "%r = load T, ptr addrspace(3) %p"}},
    {{"i8", "i16", "i64", "<3 x i32>", "<4 x i32>"},
     {inLds + "store T %a, ptr addrspace(3) %p; fence release; call void @llvm.amdgcn.s.barrier(); fence "
              "acquire; %r = load T, ptr addrspace(3) @lds",
      ("%m = alloca [8 x T], addrspace(5); %i = and i32 %lane, 7; %p = getelementptr T, ptr addrspace(5) %m, "
       "i32 %i; store volatile T %a, ptr addrspace(5) %p; %r = load volatile T, ptr addrspace(5) %p"),
      inLds +
          "%m = alloca T, addrspace(5); %x = addrspacecast ptr addrspace(3) %p to ptr; %y = addrspacecast "
          "ptr addrspace(5) %m to ptr; %odd = trunc i32 %lane to i1; "
          "%f = select i1 %odd, ptr %x, ptr %y; store volatile T %a, ptr %f; %r = load volatile T, ptr %f",
      inBuffer + "%r = call T @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %d, i32 %o, i32 16, i32 0)"}},
    {{"<2 x i16>"},
     {"%h = load i8, ptr addrspace(1) %pb; %w = sext i8 %h to i16; %r = insertelement T %a, i16 %w, i32 1"}},
    {{"i32"},
     {inBuffer + "%r = call T @llvm.amdgcn.raw.ptr.buffer.atomic.add(T %a, ptr addrspace(8) %d, i32 %o, i32 "
                 "0, i32 0)",
      ("%v = load <16 x T>, ptr addrspace(1) %pc; %i = and T %a, 15; %w = insertelement <16 x T> %v, T %b, T "
       "%i; %j = and T %c, 15; %r = extractelement <16 x T> %w, T %j"),
      "%r = call T @callee(T %a, T %b)",
      "%odd = trunc T %c to i1; %f = select i1 %odd, ptr @callee, ptr @other; %r = call T %f(T %a, T %b)"}}};

const QList<Family> acrossLanes{
    {{"i32"},
     {"%r = call T @llvm.amdgcn.readfirstlane(T %a)", "%r = call T @llvm.amdgcn.readlane(T %a, i32 0)",
      "%r = call T @llvm.amdgcn.writelane(T 7, i32 3, T %a)",
      ("%p = icmp ult T %a, %b; %m = call i64 @llvm.amdgcn.ballot(i1 %p); %l = trunc i64 %m to T; %r = call "
       "T "
       "@llvm.amdgcn.mbcnt.lo(T %l, T %c)"),
      "%i = and T %lane, 28; %r = call T @llvm.amdgcn.ds.bpermute(T %i, T %a)",
      "%r = call T @llvm.amdgcn.ds.swizzle(T %a, T 1055)",
      "%r = call T @llvm.amdgcn.update.dpp(T %b, T %a, i32 273, i32 13, i32 7, i1 false)",
      "%s = call T @llvm.amdgcn.update.dpp(T 0, T %a, i32 27, i32 15, i32 15, i1 true); %r = add T %s, %b",
      "%old = atomicrmw add ptr addrspace(1) %pc, T %a monotonic; %r = add T %a, 1"}},
    {{"i32"},
     {"%r = call T @llvm.amdgcn.permlanex16(T %b, T %a, i32 305419896, i32 -1, i1 false, i1 false)",
      "%r = call T @llvm.amdgcn.mov.dpp8(T %a, i32 342391)"},
     "gfx1..."},
    {{"<4 x float>"},
     {("%x = extractelement T %a, i32 0; %y = extractelement T %b, i32 0; %r = call T "
       "@llvm.amdgcn.mfma.f32.16x16x4f32(float %x, float %y, T %c, i32 0, i32 0, i32 0)")},
     "90a|942|950"},
    {{"<8 x i32>"},
     {("%x = shufflevector T %a, T %a, <2 x i32> <i32 0, i32 1>; %r = call T "
       "@llvm.amdgcn.wmma.i32.16x16x16.iu8(i1 true, <2 x i32> %x, i1 false, <2 x i32> %x, T %c, i1 false)")},
     "1201"}};

bool isSelectable(const QString& body, const QString& variant) {
    if (variant == "GlobalISel")
        return !body.contains("bfloat") && !body.contains("fptosi.sat");
    return variant != "wave64" || !body.contains("wmma");
}

/// The operands of a uniform kernel are the same in all lanes, so that the scalar unit computes.
QString kernelFor(int number, const QString& type, QString body, bool isUniform) {
    QString text =
        R"(define amdgpu_kernel void @k%1(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %pa, ptr addrspace(1) noalias %pb, ptr addrspace(1) noalias %pc) "amdgpu-flat-work-group-size"="1,64" {
%lane = call i32 @llvm.amdgcn.workitem.id.x()
%slot = getelementptr T, ptr addrspace(1) %out, i32 %lane
)";
    for (const QString name : {"a", "b", "c"})
        if (body.contains(QRegularExpression('%' + name + "\\b")))
            text += QString("%at.N = getelementptr T, ptr addrspace(1) %pN, i32 INDEX\n%N = load T, ptr "
                            "addrspace(1) %at.N\n")
                        .replace("INDEX", isUniform ? "0" : "%lane")
                        .replace("N", name);
    text += body.replace("; ", "\n") + "\nstore T %r, ptr addrspace(1) %slot\nret void\n}\n";
    return text.replace("%1(", QString::number(number) + '(').replace(QRegularExpression("\\bT\\b"), type);
}

} // namespace

class FamiliesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void assemblyMeansWhatTheIrMeans_data() {
        QTest::addColumn<QString>("processor");
        QTest::addColumn<QString>("variant");
        for (const char* processor : {"gfx803", "gfx90a", "gfx950", "gfx1030", "gfx1100", "gfx1201"})
            QTest::newRow(processor) << processor << "";
        QTest::newRow("every step") << "gfx942" << "every step";
        QTest::newRow("GlobalISel") << "gfx1100" << "GlobalISel";
        QTest::newRow("-O0") << "gfx900" << "-O0";
        QTest::newRow("wave64") << "gfx1201" << "wave64";
    }
    void assemblyMeansWhatTheIrMeans() {
        QFETCH(QString, processor);
        QFETCH(QString, variant);
        QString module =
            "@lds = addrspace(3) global [1024 x i8] poison, align 16\n"
            "define internal i32 @callee(i32 %a, i32 %b) noinline {\n%r = sub i32 %a, %b\nret i32 %r\n}\n"
            "define internal i32 @other(i32 %a, i32 %b) noinline {\n%r = mul i32 %a, %b\nret i32 %r\n}\n";
        QStringList titles;
        for (const auto& [families, mayBeUniform] :
             {std::pair(&arithmetic, variant.isEmpty()), {&memory, false}, {&acrossLanes, false}})
            for (const Family& family : *families)
                for (const QString& type :
                     processor.contains(QRegularExpression(family.processors)) ? family.types : QStringList())
                    for (const QString& body : family.bodies)
                        for (int isUniform = 0; isUniform <= mayBeUniform && isSelectable(body, variant);
                             ++isUniform) {
                            module += kernelFor(static_cast<int>(titles.size()), type, body, isUniform != 0);
                            titles << (isUniform != 0 ? "uniform " : "") + type + ": " + body;
                        }
        Options options{.processor = processor.toStdString(),
                        .optLevel = variant == "-O0" ? 0 : 2,
                        .globalIsel = variant == "GlobalISel",
                        .everyStep = variant == "every step"};
        if (variant == "wave64")
            options.llvmOptions = {"-mattr=+wavefrontsize64"};
        const auto results = checkFile(writeScratch("families.ll", module.toUtf8()), options);
        QCOMPARE(std::ssize(results), titles.size() + 2);
        QStringList failures;
        for (const auto& [function, verdict, steps] : results)
            if (verdict.kind() != Verdict::Kind::Clean || verdict.level != Level::Assembly)
                failures << qt(function.name) + ' ' +
                                titles.value(qt(function.name).sliced(1).toInt()).right(90) + " => " +
                                (verdict.findings.empty() ? qt(verdict.inconclusiveReason)
                                                          : qt(verdict.findings.front().step + ": " +
                                                               describe(verdict.findings.front())));
        for (const QString& failure : failures)
            qWarning().noquote() << failure;
        QVERIFY(failures.isEmpty());
    }
};

QTEST_GUILESS_MAIN(FamiliesTest)
#include "families_test.moc"
