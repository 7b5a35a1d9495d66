#pragma once

#include <optional>
#include <vector>

#include "server/tournaments/tournament.hpp"

// How matches are decided, and what follows from it. A pairing that is decided or reopened forgets its room, so no
// game can count twice.
namespace carom::server::tournaments {

// In a knockout the winner moves on. If that displaces someone, the later matches that they were in are reopened.
void decide(Tournament& tournament, Pairing& pairing, std::optional<int> winner, std::optional<protocol::Decision> how);
void reopen(Tournament& tournament, Pairing& pairing);

// A game that nobody won is played again.
void apply_result(Tournament& tournament, Pairing& pairing, const protocol::MatchInfo& result);
// Where neither player is ahead, the better seed goes through a knockout, and in a round robin both lose.
void apply_no_show(Tournament& tournament, Pairing& pairing, Turnout turnout);
void forfeit_removed_entrants(Tournament& tournament);

// The matches that need a room now. Nobody is given two at once.
[[nodiscard]] std::vector<Pairing*> next_to_play(Tournament& tournament);

}  // namespace carom::server::tournaments
