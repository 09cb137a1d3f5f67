#include "core/engine/frontend/triton.h"

#include "core/engine/input/limits.h"
#include "core/engine/input/target.h"
#include "core/model/command_words.h"

#include <llvm/Support/JSON.h>
#include <llvm/Support/MemoryBuffer.h>

#include <filesystem>

namespace lanescope {

void addTritonMetadata(Request& request, std::vector<std::string>& notes) {
    constexpr std::uintmax_t maxMetadataBytes = 1 << 20;
    std::filesystem::path path = request.source.path;
    if (std::error_code missing;
        !llvm::is_contained({".llir", ".amdgcn", ".hsaco"}, path.extension().string()) ||
        std::filesystem::file_size(path.replace_extension(".json"), missing) > maxMetadataBytes)
        return;
    const auto text = llvm::MemoryBuffer::getFile(path.string());
    if (!text || llvm::errorToBool(checkBrackets((*text)->getBuffer())))
        return;
    const auto parsed = llvm::expectedToOptional(llvm::json::parse((*text)->getBuffer()));
    const llvm::json::Object* metadata = parsed ? parsed->getAsObject() : nullptr;
    const llvm::json::Object* target = metadata ? metadata->getObject("target") : nullptr;
    if (!target || !target->getString("arch").value_or("").starts_with("gfx"))
        return;

    Options& options = request.options;
    const std::int64_t waveSize = target->getInteger("warp_size") == 32 ? 32 : 64;
    if (options.processor.empty()) {
        setTargetId(*target->getString("arch"), options);
        if (waveSize == 64 && hasWave32(options.processor))
            options.features = signedFeatures("+wavefrontsize64," + options.features);
    }
    if (const std::int64_t waves = metadata->getInteger("num_warps").value_or(0);
        !request.input.workgroup && waves > 0 && waves <= maxWorkItems / waveSize)
        request.input.workgroup = {static_cast<int>(waves * waveSize), 1, 1};
    if (const std::int64_t shared = metadata->getInteger("shared").value_or(0);
        !request.input.dynamicLds && shared > 0 && shared <= maxDynamicLds)
        request.input.dynamicLds = shared;
    notes.push_back("Its processor and its workgroup come from " + path.string() + '.');
}

} // namespace lanescope
