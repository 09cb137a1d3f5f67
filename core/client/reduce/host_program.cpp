#include "core/client/reduce/host_program.h"

#include <QStringList>

namespace lanescope {
namespace {

constexpr const char* skeleton =
    R"(// Launches one kernel, and compares its buffers with what LLVM's IR means.
#include <hip/hip_runtime_api.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#define CHECK(call) \
    if (hipError_t error = call; error != hipSuccess) \
        return std::printf("%s: %s\n", #call, hipGetErrorString(error)), 2

struct Buffer {
    const char* name;
    int argumentByte;
    std::vector<unsigned> start;
    std::vector<long long> expected; // -1 where any value will do
    void* device;
};

int main(int count, char** words) {
    std::vector<unsigned> arguments{%1};
    std::vector<Buffer> buffers{
%2    };
    hipModule_t module;
    hipFunction_t kernel;
    CHECK(hipModuleLoad(&module, count > 1 ? words[1] : "test.hsaco"));
    CHECK(hipModuleGetFunction(&kernel, module, "%3"));
    for (Buffer& buffer : buffers) {
        CHECK(hipMalloc(&buffer.device, 4 * buffer.start.size()));
        CHECK(hipMemcpy(buffer.device, buffer.start.data(), 4 * buffer.start.size(), hipMemcpyHostToDevice));
        std::memcpy(&arguments[buffer.argumentByte / 4], &buffer.device, sizeof buffer.device);
    }
    size_t size = 4 * arguments.size();
    void* extra[]{HIP_LAUNCH_PARAM_BUFFER_POINTER, arguments.data(), HIP_LAUNCH_PARAM_BUFFER_SIZE, &size, HIP_LAUNCH_PARAM_END};
    CHECK(hipModuleLaunchKernel(kernel, %4, nullptr, nullptr, extra));
    CHECK(hipDeviceSynchronize());
    int wrong = 0;
    for (const Buffer& buffer : buffers) {
        std::vector<unsigned> actual(buffer.start.size());
        CHECK(hipMemcpy(actual.data(), buffer.device, 4 * actual.size(), hipMemcpyDeviceToHost));
        for (size_t at = 0; at < buffer.expected.size(); ++at)
            if (buffer.expected[at] >= 0 && buffer.expected[at] != actual[at] && ++wrong <= 8)
                std::printf("%s, dword %zu: 0x%x, expected 0x%llx\n", buffer.name, at, actual[at], buffer.expected[at]);
    }
    std::printf("%d wrong dwords\n", wrong);
    return wrong > 0;
}
)";

template <typename Words>
QString listOf(const Words& words) {
    QString text;
    for (int index = 0; const std::optional<std::uint32_t> word : words)
        text += (index++ % 10 == 9 ? "\n          " : "") +
                (word ? "0x" + QString::number(*word, 16) : "-1") + ", ";
    return text.chopped(std::min<qsizetype>(2, text.size()));
}

/// In octal escapes, as a name in IR may have any byte.
QString literalOf(const std::string& name) {
    QString text;
    for (const unsigned char each : name)
        text += std::isalnum(each) || each == '_' || each == '.'
                    ? QString(QChar(each))
                    : QString("\\%1").arg(each, 3, 8, QChar('0'));
    return text;
}

} // namespace

QString hostProgramFor(const std::string& kernel, const WaveRun& reference) {
    const HostLaunch& host = reference.host.value();
    QString buffers;
    for (const HostLaunch::Memory& each : host.buffers) {
        const auto written = std::ranges::find(reference.buffers, each.name, &Buffer::name);
        buffers += QString("        {\"%1\", %2,\n         {%3},\n         {%4}},\n")
                       .arg(literalOf(each.name), QString::number(each.argumentByte), listOf(each.words),
                            written == reference.buffers.end() ? "" : listOf(written->words));
    }
    QStringList launch;
    for (const Dim3& size : {reference.input.groups.value_or(Dim3{1, 1, 1}), reference.workgroup})
        for (const int each : size)
            launch << QString::number(each);
    launch << QString::number(reference.input.dynamicLds.value_or(0));
    return QString(skeleton).arg(listOf(host.arguments), buffers, literalOf(kernel), launch.join(", "));
}

} // namespace lanescope
