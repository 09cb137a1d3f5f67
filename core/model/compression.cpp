#include "core/model/compression.h"

#include "core/model/wire.h"

#include <zstd.h>

namespace lanescope {

std::string compress(std::string_view bytes) {
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                    ZSTD_freeCCtx);
    constexpr int quickest = 1;
    std::string compressed(ZSTD_compressBound(bytes.size()), '\0');
    compressed.resize(ZSTD_compressCCtx(context.get(), compressed.data(), compressed.size(), bytes.data(),
                                        bytes.size(), quickest));
    return compressed;
}

std::size_t decompressedSize(std::string_view compressed) {
    const auto size = ZSTD_getFrameContentSize(compressed.data(), compressed.size());
    // No block is larger than that, and each takes four bytes at least.
    if (size > compressed.size() / 4 * ZSTD_BLOCKSIZE_MAX)
        throw wire::Malformed("compressed bytes have no header");
    return size;
}

std::string decompress(std::string_view compressed) {
    std::string bytes(decompressedSize(compressed), '\0');
    if (ZSTD_decompress(bytes.data(), bytes.size(), compressed.data(), compressed.size()) != bytes.size())
        throw wire::Malformed("compressed bytes are damaged");
    return bytes;
}

} // namespace lanescope
