#include <fmt/format.h>
#include <zstd.h>

#include <memory>
#include <stdexcept>

#include "protocol/replay.hpp"

namespace carom::protocol {
namespace {

constexpr std::string_view zstd_magic = "\x28\xb5\x2f\xfd";
constexpr int compression_level = 6;
// A block is decoded whole or not at all, and a short game would fit in one. Small blocks let a file that is cut off
// play to within a few seconds of the cut.
constexpr std::size_t block_bytes = 2048;
// The window is allocated on the file's say-so. This is 8 MiB; the level above asks for 2.
constexpr int max_window_log = 23;

tl::unexpected<Error> too_large(std::size_t max_bytes) {
    return refuse(ErrorCode::too_large, fmt::format("the replay is larger than {} MiB", max_bytes >> 20));
}

}  // namespace

std::string compress_replay(std::string_view chunks) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context{ZSTD_createCCtx(), ZSTD_freeCCtx};
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, compression_level);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setPledgedSrcSize(context.get(), chunks.size());

    std::string file;
    std::string block(ZSTD_compressBound(block_bytes), '\0');
    do {
        ZSTD_inBuffer in{chunks.data(), std::min(chunks.size(), block_bytes), 0};
        chunks.remove_prefix(in.size);
        for (std::size_t unwritten = 1; unwritten > 0;) {
            ZSTD_outBuffer out{block.data(), block.size(), 0};
            unwritten = ZSTD_compressStream2(context.get(), &out, &in, chunks.empty() ? ZSTD_e_end : ZSTD_e_flush);
            if (ZSTD_isError(unwritten) != 0) throw std::runtime_error{ZSTD_getErrorName(unwritten)};
            file.append(block, 0, out.pos);
        }
    } while (!chunks.empty());
    return file;
}

Result<std::string> decompress_replay(std::string_view file, std::size_t max_bytes) {
    if (file.size() > max_bytes) return too_large(max_bytes);
    if (!file.starts_with(zstd_magic)) return std::string{file};

    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context{ZSTD_createDCtx(), ZSTD_freeDCtx};
    ZSTD_DCtx_setParameter(context.get(), ZSTD_d_windowLogMax, max_window_log);

    std::string chunks;
    std::string block(ZSTD_DStreamOutSize(), '\0');
    ZSTD_inBuffer in{file.data(), file.size(), 0};
    for (bool more = true; more;) {
        ZSTD_outBuffer out{block.data(), block.size(), 0};
        const std::size_t status = ZSTD_decompressStream(context.get(), &out, &in);
        if (ZSTD_isError(status) != 0) {
            return refuse(ErrorCode::bad_message, fmt::format("the replay is damaged: {}", ZSTD_getErrorName(status)));
        }
        if (chunks.size() + out.pos > max_bytes) return too_large(max_bytes);
        chunks.append(block, 0, out.pos);
        more = in.pos < in.size || out.pos == out.size;
    }
    return chunks;
}

}  // namespace carom::protocol
