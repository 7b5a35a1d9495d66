#pragma once

#include "protocol/api.hpp"
#include "shared/arena/arena.hpp"
#include "shared/game/rules.hpp"

namespace carom::server {

// What a list of arenas says of an arena or a campaign.
[[nodiscard]] inline protocol::ArenaInfo entry_for(std::string name, const arena::Arena& first, std::size_t levels) {
    return {std::move(name), first.mode, first.seats, static_cast<int>(levels), first.title, game::rules_of(first)};
}

}  // namespace carom::server
