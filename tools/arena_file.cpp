#include "tools/arena_file.hpp"

#include <fmt/format.h>

#include "shared/arena/limits.hpp"
#include "shared/game/arenas.hpp"
#include "tools/read_file.hpp"

namespace carom::tools {

tl::expected<arena::Arena, std::vector<std::string>> read_arena_file(const std::filesystem::path& path) {
    const auto text = read_file(path, arena::max_file_bytes);
    if (!text) return tl::unexpected{std::vector{text.error()}};
    return game::read_arena(*text).map_error([&](const arena::Faults& faults) {
        std::vector<std::string> lines;
        for (const arena::Fault& fault : faults)
            lines.push_back(fmt::format("{}: {}", path.string(), to_string(fault)));
        return lines;
    });
}

}  // namespace carom::tools
