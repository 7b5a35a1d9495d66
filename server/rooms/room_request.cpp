#include "server/rooms/room_request.hpp"

#include <fmt/core.h>

#include "server/rooms/secrets.hpp"

namespace carom::server {

ArenaChoice with_rules(const ArenaChoice& arena, const game::Rules& rules) {
    if (rules == game::Rules{}) return arena;
    arena::Playlist playlist = *arena.playlist;
    for (std::shared_ptr<const arena::Arena>& level : playlist.levels) {
        arena::Arena changed = game::with_rules(*level, rules);
        if (changed != *level) level = std::make_shared<const arena::Arena>(std::move(changed));
    }
    if (playlist.levels == arena.playlist->levels) return arena;
    return {std::make_shared<const arena::Playlist>(std::move(playlist)), ArenaSource::request};
}

std::string default_room_name(const ArenaChoice& arena) {
    return clean_text(arena.playlist->name, longest_room_name).value_or("Room");
}

protocol::Result<RoomSpec> spec_for(const protocol::CreateRoom& request, const ArenaChoice& arena) {
    using protocol::ErrorCode;
    const auto& levels = arena.playlist->levels;
    if (request.bots < 0 || request.bots > levels.front()->seats) {
        return refuse(ErrorCode::bad_message,
                      fmt::format("`bots` is {}, but the arena has {} seats.", request.bots, levels.front()->seats));
    }
    if (request.level > std::ssize(levels)) {
        return refuse(ErrorCode::bad_message,
                      fmt::format("`level` is {}, but the last is {}.", request.level, levels.size()));
    }
    const auto name =
        request.name.value_or("").empty() ? default_room_name(arena) : clean_text(*request.name, longest_room_name);
    if (!name) return refuse(ErrorCode::bad_name, fmt::format("The room's name {}.", name.error()));
    return RoomSpec{.name = *name,
                    .arena = with_rules(arena, request.rules),
                    .seed = request.seed.value_or(random_seed()),
                    .first_level = request.level - 1,
                    .bots = request.bots,
                    .bot_level = request.bot_level,
                    .winner_stays = request.winner_stays};
}

}  // namespace carom::server
