#pragma once

#include "client/desktop/lobby/listing.hpp"
#include "client/desktop/lobby/replay_request.hpp"

// The lobby's tabs. Each fills the current panel.
namespace carom::desktop {

using RoomListing = Listing<protocol::RoomPage, &protocol::RoomPage::rooms>;
using MatchListing = Listing<protocol::MatchPage, &protocol::MatchPage::matches>;
using Leaderboard = Listing<protocol::LeaderboardPage, &protocol::LeaderboardPage::entries>;

[[nodiscard]] std::optional<Visit> draw_rooms(RoomListing& rooms, const std::string& server);

// Without a `replay`, none is offered.
void draw_matches(MatchListing& matches, ReplayRequest* replay);

void draw_leaderboard(Leaderboard& leaderboard, std::string_view own_name);

}  // namespace carom::desktop
