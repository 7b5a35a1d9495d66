#include "tools/arena_file.hpp"

#include <fmt/format.h>

#include "client/files/read_file.hpp"
#include "shared/arena/limits.hpp"
#include "shared/game/arenas.hpp"
#include "tools/console.hpp"

namespace carom::tools {

tl::expected<arena::Arena, std::vector<std::string>> read_arena_file(const std::filesystem::path& path) {
    const auto text = client::read_file(path, arena::max_file_bytes);
    if (!text) return tl::unexpected{std::vector{fmt::format("{}: {}", path.string(), text.error())}};
    return game::read_arena(*text).map_error([&](const arena::Faults& faults) {
        std::vector<std::string> lines;
        for (const arena::Fault& fault : faults)
            lines.push_back(fmt::format("{}: {}", path.string(), to_string(fault)));
        return lines;
    });
}

tl::expected<std::shared_ptr<const arena::Playlist>, std::string> find_playlist(const std::string& name) {
    if (auto built_in = game::find_built_in(name)) return built_in;
    if (std::error_code ignored; !std::filesystem::exists(name, ignored)) {
        std::string names;
        for (const auto& playlist : game::built_in_playlists()) names += (names.empty() ? "" : ", ") + playlist->name;
        return tl::unexpected{fmt::format("{} is neither a file nor a built-in arena ({})", name, names)};
    }
    auto arena = read_arena_file(name);
    if (arena) return arena::playlist_of(std::move(*arena));
    for (const std::string& fault : arena.error()) complain(fault);
    return tl::unexpected{fmt::format("{} cannot be played", name)};
}

}  // namespace carom::tools
