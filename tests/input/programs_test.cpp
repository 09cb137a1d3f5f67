// Whole HIP and CUDA programs, with the real headers, and the flags of their builds.
#include "tests/support/inputs.h"
#include "tests/support/programs.h"
#include "tests/support/recorded.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QTest>

using namespace lanescope;
using namespace lanescope::test;

namespace {

const QByteArray hip = "#include <hip/hip_runtime.h>\n";
const QByteArray storesValue = "__global__ void k(int* out) { out[0] = VALUE; }\n";

/// What the first lanes leave in `out`, or the error.
QJsonArray outOf(const QStringList& arguments, const char* lanes = "0") {
    const Outcome run = runLanescope(QStringList{"run", "--json", "--lanes", lanes} + arguments);
    return run.exitCode == 0 ? run.json().value("buffers")["out"].toArray() : QJsonArray{run.err + run.out};
}

QString inFolder(const QString& path, const QByteArray& content) {
    QDir().mkpath(QFileInfo(scratchPath(path)).path());
    return writeScratch(path, content);
}

QStringList functionsChecked(const QStringList& arguments) {
    QStringList names;
    for (const QJsonValue result :
         runLanescope(QStringList{"check", "--json"} + arguments).json()["results"].toArray())
        names << result["function"].toString();
    return names;
}

} // namespace

class ProgramsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void kernelsMeanWhatHipSays_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("source");
        QTest::addColumn<QJsonArray>("out");
        const auto row = [](const char* name, const QByteArray& before, const QByteArray& body,
                            const QJsonArray& out) {
            QTest::newRow(name) << name
                                << before + "\n__global__ void k(int* out) { int i = threadIdx.x; " + body +
                                       " }\n"
                                << out;
        };
        row("abs.hip", "", "if (i == 0) out[0] = 2 * abs(i - 2.5f);", {5});
        row("alignment.hip", "struct P { int id; float4 v; };",
            "if (i == 0) { out[0] = sizeof(P); out[1] = alignof(float4); out[2] = alignof(float2); }",
            {32, 16, 8});
        // The other lanes' value is undefined, which a shuffle allows.
        row("leader.hip", "", "int base; if (i == 0) base = 40 + blockIdx.x; out[i] = __shfl(base, 0) + i;",
            {40, 41, 42, 43});
        // A lane may read from an earlier group of that width, but not from a later one.
        row("width.hip", "", "out[i] = __shfl_xor(i, 2, 2);", {0, 1, 0, 1});
        row("half.hip", "#include <hip/hip_fp16.h>", "out[i] = 8 * __half2float(hrcp(__float2half(1 << i)));",
            {8, 4, 2, 1});
        row("groups.hip", "#include <hip/hip_cooperative_groups.h>\nnamespace cg = cooperative_groups;",
            "out[i] = cg::tiled_partition<2>(cg::this_thread_block()).shfl(i, 1);", {1, 1, 3, 3});
        row("rocprim.hip", "#include <rocprim/warp/warp_scan.hpp>",
            "using Scan = rocprim::warp_scan<int, 4>; __shared__ Scan::storage_type storage; "
            "Scan().inclusive_scan(i + 1, out[i], storage);",
            {1, 3, 6, 10});
        row("cub.cu", "#include <cub/cub.cuh>",
            "using Reduce = cub::WarpReduce<int, 4>; __shared__ Reduce::TempStorage storage; "
            "int sum = Reduce(storage).Sum(i + 1); if (i == 0) out[0] = sum;",
            {10});
        row("votes.cu", "#include <cuda_runtime.h>\nvoid f(int** p) { cudaMalloc(p, 4); }",
            "out[i] = __ballot_sync(0x7, i != 1) + 10 * __shfl_down_sync(~0U, i, 0) + 100 * "
            "__match_any_sync(~0U, i / 2);",
            {305, 315, 1225, 1235});
        row("own-atomic.cu", "__device__ float atomicMin(float*, float) { return 7; }",
            "if (i == 0) out[0] = atomicMin(static_cast<float*>(nullptr), 1.0F);", {7});
        row("bfloat.cu", "#include <cuda_bf16.h>",
            "auto pair = __floats2bfloat162_rn(256, i); out[i] = __low2float(pair + __floats2bfloat162_rn(i, "
            "0));",
            {256, 256, 258, 260}); // 8 bits, with ties to even
        row("tie.cu", "#include <thrust/pair.h>\n#include <thrust/tuple.h>",
            "int a; thrust::tie(a, out[i]) = thrust::make_pair(0, 2 * i);", {0, 2, 4, 6});
        row("span.hip", "#include <span>", "std::span<int> all(out, 4); all[i] = all.size();", {4, 4, 4, 4});
    }
    void kernelsMeanWhatHipSays() {
        QFETCH(QString, name);
        QFETCH(QByteArray, source);
        QFETCH(QJsonArray, out);
        const QString path = writeScratch(name, source);
        QCOMPARE(outOf({path}, "0-3"), out);
        QVERIFY(!runLanescope({"show", path}).err.contains("skipped"));
    }

    void aBarrierAndAVoteLeaveNoUnknownCall() {
        const Outcome outcome = runLanescope(
            {"check", "--lanes", "0-31",
             writeScratch("barrier.hip", "__global__ void k(int* out) { __shared__ int s[64]; "
                                         "s[threadIdx.x & 63] = out[threadIdx.x]; __syncthreads();\n"
                                         "  if (out[threadIdx.x] == 3) printf(\"three\\n\");\n  "
                                         "out[threadIdx.x] = __any(s[0] > 2); }\n")});
        QVERIFY2(outcome.exitCode == 0, outcome.out);
    }

    void hostCodeThatDoesNotCompileIsSkipped() {
        inFolder("host/helper.h", "#include <cublas_v2.h>\nstruct Plan { cublasHandle_t handle; };\n");
        const QString path = inFolder("host/main.hip", hip + R"(#include <mpi.h>
#include "helper.h"
template <int n> __global__ void k(int* out) { out[0] = n; }
int main() {
    Plan plan;
    int size = MPI_SIZE;
    if (MPI_Init()) { putchar('}'); } else { oops; }
    k<42><<<size, 64>>>(nullptr);
})");
        QCOMPARE(outOf({path}), QJsonArray{42});
        const Outcome outcome = runLanescope({"check", path});
        QCOMPARE(outcome.exitCode, 0);
        QVERIFY2(outcome.err.contains("mpi.h, cublas_v2.h") &&
                     outcome.err.contains("helper.h:2: unknown type name"),
                 qPrintable(outcome.err));
    }

    /// Each would compile, and mean something else, if it were taken for host code.
    void anErrorInDeviceCodeIsNeverSkipped_data() {
        QTest::addColumn<QByteArray>("source");
        const auto row = [](const char* name, const QByteArray& before, const QByteArray& body) {
            QTest::newRow(name) << before +
                                       "\n__global__ void other(int* out) { out[0] = 1; }\n"
                                       "__global__ void k(int* out) { " +
                                       body + " }\n";
        };
        row("statement", "", "out[0] = 1; out[1] = slip;");
        row("value", "", "int x = slip; out[0] = x;");
        row("behind a macro",
            "#define BOTH __host__ __device__ inline\nBOTH void f(int* p) { *p = 1; slip(); }", "f(out);");
        row("constructor", "#define BOTH __host__ __device__\nstruct S { BOTH S() : a(slip) {} int a = 0; };",
            "out[0] = S().a;");
        row("constexpr", "constexpr int f(int x) { x += slip; return x; }", "out[0] = f(out[1]);");
        row("field", "struct S { slip a; int b; };", "out[0] = sizeof(S);");
        row("overload", "__device__ int f(long) { return 1; }\n__device__ int f(slip) { return 2; }",
            "out[0] = f(1);");
        row("specialization",
            "template <class T> struct N { static const int n = 1; };\n"
            "template <> struct N<int> { slip a; static const int n = 2; };",
            "out[0] = N<int>::n;");
        row("in a library",
            "#include <algorithm>\nstruct slip { __host__ bool operator<(const slip&) const; };",
            "slip a, b; out[0] = &std::min(a, b) == &a;");
        row("constant", "const int n = slip;", "out[0] = n;");
    }
    void anErrorInDeviceCodeIsNeverSkipped() {
        QFETCH(QByteArray, source);
        const Outcome outcome = runLanescope({"steps", writeScratch("slip.hip", source)});
        QVERIFY2(outcome.exitCode == 2 && outcome.err.contains(QRegularExpression("slip'|operator<")),
                 qPrintable(outcome.err));
    }

    void aKernelThatNeedsAMissingHeaderIsMissed() {
        const QString path =
            writeScratch("partly.hip", "#include <rocwmma/none.hpp>\n"
                                       "__global__ void a(int* out) { out[0] = 1; }\n"
                                       "__global__ void b(int* out) { out[0] = rocwmma::size; }\n");
        const Outcome outcome = runLanescope({"check", path});
        QVERIFY2(outcome.out.contains("a(int*): clean") && outcome.err.contains("Device code is missing"),
                 qPrintable(outcome.err));
        QCOMPARE(outcome.exitCode, 3);
        QCOMPARE(runLanescope({"compare", path, "--baseline-options=-O2"}).exitCode, 3);
    }

    void precompiledHeadersFollowTheirFiles() {
        const QString folder = QFileInfo(inFolder("edit/include/value.h", "#define VALUE 1\n")).path();
        Request request =
            requestFor(inFolder("edit/k.hip", "// A comment.\n#include <value.h>\n" + storesValue),
                       {.clangFlags = {"-I" + folder.toStdString()}});
        request.expectsEdits = true;
        const QDir cache(qEnvironmentVariable("XDG_CACHE_HOME") + "/lanescope/headers");
        const QDateTime start = QDateTime::currentDateTime();
        const auto stored = [&] {
            return qt(Recorded(request).trace().compiled().value_or("")).section("store i32 ", 1).first(2);
        };
        QCOMPARE(stored(), "1,");
        QTRY_VERIFY_WITH_TIMEOUT(
            std::ranges::any_of(cache.entryInfoList({"*.pch"}),
                                [&](const QFileInfo& each) {
                                    return each.lastModified() > start &&
                                           readFile(each.filePath().chopped(3) + 'h').contains("value.h");
                                }),
            60000);
        QCOMPARE(stored(), "1,");
        inFolder("edit/include/value.h", "#define VALUE 22\n");
        QCOMPARE(stored(), "22");
    }

    void flagsComeFromTheBuild() {
        inFolder("project/include/value.h", "#define VALUE (BASE + __AMDGCN_WAVEFRONT_SIZE)\n");
        const QString path = inFolder("project/src/k.hip", "#include <value.h>\n" + storesValue);
        const QString trace = scratchPath("touched");
        const QString compiler = inFolder("project/hipcc", "#!/bin/sh\ntouch " + trace.toUtf8());
        QFile::setPermissions(compiler, QFile::ReadOwner | QFile::ExeOwner);
        const QString outside =
            " -fplugin=/none.so -Xclang -load -Xclang /none.so -fpass-plugin=/none.so -B/none -MF " + trace +
            " -MD -mllvm -info-output-file=" + trace + " -mllvm -stats -o " + trace;
        const QJsonArray entries{
            QJsonObject{{"directory", scratchPath("project")},
                        {"file", "other/k.hip"},
                        {"command", "hipcc -DBASE=1"}},
            QJsonObject{
                {"directory", scratchPath("project/build")},
                {"file", "../src/k.hip"},
                {"command", compiler + " -I ../include -DBASE=100 -O1 --offload-arch=gfx1100" + outside}}};
        const QString commands =
            inFolder("project/build/compile_commands.json", QJsonDocument(entries).toJson());
        QCOMPARE(outOf({path}), QJsonArray{132});
        QCOMPARE(Recorded(path).trace().opened()->options.optLevel, 1);
        QCOMPARE(outOf({path, "--offload-arch", "gfx90a:xnack-", "-DBASE=200"}), QJsonArray{264});
        QCOMPARE(outOf({path, "--compile-command",
                        "nvcc -D BASE=5 '-I" + scratchPath("project/include") + "'" + outside}),
                 QJsonArray{69});
        QVERIFY(!QFile::exists(trace));
        QVERIFY(runLanescope({"steps", writeScratch("far.hip", storesValue), "--compile-commands", commands})
                    .err.contains("has no command for"));
    }

    void aHeaderComesFromTheSourcesOwnFolder() {
        inFolder("here/value.h", "#define VALUE 1\n");
        inFolder("there/value.h", "#define VALUE 2\n");
        const QString path = inFolder("there/k.hip", "#include \"value.h\"\n" + storesValue);
        const QString earlier = QDir::currentPath();
        QDir::setCurrent(scratchPath("here"));
        const QJsonArray out = outOf({path});
        QDir::setCurrent(earlier);
        QCOMPARE(out, QJsonArray{2});
    }

    void aCrashReproducerOpensByEitherFile() {
        const QString source = inFolder("crash/k-1a2b.hip", storesValue);
        const QString script = inFolder(
            "crash/k-1a2b.sh", "# Crash reproducer for clang version 22.1.8\n# Driver args: \"-DVALUE=1\"\n"
                               " \"/none/clang\" \"-cc1\" \"-triple\" \"amdgcn-amd-amdhsa\" \"-target-cpu\" "
                               "\"gfx1030\" \"-D\" \"VALUE=warpSize\" \"-x\" \"hip\" \"k-1a2b.hip\"\n");
        QCOMPARE(outOf({source}), QJsonArray{32});
        QCOMPARE(outOf({script}), QJsonArray{32});
    }

    void internalsAreLeftOutUnlessAskedFor() {
        const QString path =
            writeScratch("twin.cl", "kernel void k(global int* out) { out[get_global_id(0)] = 1; }\n");
        QCOMPARE(functionsChecked({path, "--middle-end"}), QStringList{"k"});
        QVERIFY(functionsChecked({path, "--internals"}).contains("__clang_ocl_kern_imp_k"));
        QCOMPARE(functionsChecked({path, "--function", "__clang_ocl_kern_imp_k"}).size(), 1);
        QVERIFY(!runLanescope({"compare", path, "--baseline-options=-O0"})
                     .out.contains("only the baseline has it"));
        // Here the twin has all of the user's code.
        QCOMPARE(functionsChecked({path, "-O0"}), QStringList({"k", "__clang_ocl_kern_imp_k"}));
    }

    void aFaultBesideWhatIsPassedOverIsFound_data() {
        QTest::addColumn<QByteArray>("callee");
        QTest::addColumn<QByteArray>("call");
        QTest::newRow("in a hidden callee")
            << QByteArray(
                   "define i32 @__ocml_f(i32 %x) noinline {\n  %y = add i32 %x, NUMBER\n  ret i32 %y\n}\n")
            << QByteArray("call i32 @__ocml_f(i32 %n)");
        QTest::newRow("in what the host is told")
            << QByteArray("define i32 @__ockl_hostcall_internal(i32 %x) noinline {\n  ret i32 0\n}\n")
            << QByteArray("call i32 @__ockl_hostcall_internal(i32 NUMBER)");
        QTest::newRow("behind a comment")
            << QByteArray() << QByteArray("call i32 asm \"; hide $0\", \"=v,0\"(i32 NUMBER)");
    }
    void aFaultBesideWhatIsPassedOverIsFound() {
        QFETCH(QByteArray, callee);
        QFETCH(QByteArray, call);
        const QByteArray ir =
            callee + "define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {\n  %r = " + call +
            "\n  store i32 %r, ptr addrspace(1) %out\n  ret void\n}\n";
        const auto compareWith = [&](const char* number) {
            return runLanescope({"compare", writeScratch("right.ll", QByteArray(ir).replace("NUMBER", "1")),
                                 writeScratch("other.ll", QByteArray(ir).replace("NUMBER", number)),
                                 "--fail-on", "behaviour"});
        };
        const Outcome same = compareWith("1");
        QVERIFY2(same.exitCode == 0, same.out + same.err.toUtf8());
        const Outcome wrong = compareWith("2");
        QVERIFY2(wrong.out.contains("k: behaviour differs"), wrong.out);
    }

    void openClGetsTheVersionThatItNeeds() {
        const QString path = writeScratch(
            "groups.cl",
            "#pragma OPENCL EXTENSION cl_khr_subgroups : enable\n"
            "kernel void k(global int* out) { out[get_local_id(0)] = 5 + get_sub_group_local_id(); }\n");
        QCOMPARE(outOf({path}, "0-1"), QJsonArray({5, 6}));
    }

    void codeSaysWhichProcessorItNeeds() {
        const QString source =
            writeScratch("permlane.hip",
                         "__global__ void k(int* out) { out[0] = __builtin_amdgcn_permlane64(out[1]); }\n");
        const Outcome chosen = runLanescope({"check", source});
        QVERIFY2(chosen.exitCode == 0 && chosen.err.contains("compiled for gfx1100"), qPrintable(chosen.err));
        QVERIFY(runLanescope({"check", source, "--mcpu", "gfx900"}).err.contains("such as --mcpu gfx1100"));
        const QString ir =
            writeScratch("permlane.ll", "define i32 @f(i32 %x) {\n  %r = call i32 "
                                        "@llvm.amdgcn.permlane64.i32(i32 %x)\n  ret i32 %r\n}\n");
        const Outcome refused = runLanescope({"check", ir});
        QVERIFY2(refused.exitCode == 2 && refused.err.contains("--mcpu gfx1100"),
                 refused.out + refused.err.toUtf8());
    }

    void tritonsCacheNamesTheLaunch() {
        // As LLVM 21 spells the first intrinsic.
        inFolder("triton/add.llir", R"(
declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1), i16, i32, i32)
define amdgpu_kernel void @add(ptr addrspace(1) %out, i32 %size) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %out, i16 0, i32 %size, i32 159744)
  %at = shl i32 %id, 2
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %id, ptr addrspace(8) %r, i32 %at, i32 0, i32 0)
  ret void
})");
        inFolder(
            "triton/add.json",
            R"({"target": {"backend": "hip", "arch": "gfx942", "warp_size": 64}, "num_warps": 2, "shared": 0})");
        const QString folder = scratchPath("triton");
        const Outcome run = runLanescope({"run", folder, "--json", "--arg", "size=4096"});
        QCOMPARE(run.json()["buffers"].toObject()["out"].toArray().size(), 128);
        QVERIFY(runLanescope({"show", folder, "--step", "asm"}).out.contains("gfx942"));
        QCOMPARE(runLanescope({"check", folder}).exitCode, 0);
    }
};

QTEST_GUILESS_MAIN(ProgramsTest)
#include "programs_test.moc"
