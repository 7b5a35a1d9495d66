#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

#include "protocol/tournament.hpp"
#include "server/rooms/room_records.hpp"

// A tournament as plain values, with no clock and no database. Times are milliseconds since 1970.
namespace carom::server::tournaments {

constexpr std::size_t most_entrants = 128;

struct Entrant {
    std::string name;
    std::string key_hash;
    bool removed = false;
};

// One match. An entrant is named by their place in `Tournament::entrants`, and a pairing by its place among the
// pairings.
struct Pairing {
    int round = 1;
    std::optional<int> first, second;  // Empty until the match that feeds it is decided.
    std::optional<int> next;           // In a knockout, where the winner goes.
    bool feeds_second = false;

    std::string room_id;  // Set only while it can be played.
    std::int64_t ready_by = 0;

    std::optional<protocol::Decision> decided;
    std::optional<int> winner;
    std::vector<int> scores;
    std::string match_id;

    [[nodiscard]] bool has_both() const { return first && second; }
};

struct Tournament {
    std::string id;
    std::string name;
    std::string link_url;  // As its organiser knew the server.
    std::string host_key_hash;
    protocol::TournamentFormat format = protocol::TournamentFormat::knockout;
    int no_show_seconds = protocol::default_no_show_seconds;

    std::string arena_name;
    std::string arena_hash;
    ArenaSource arena_source = ArenaSource::request;
    bool has_own_arena = false;  // Its organiser sent it, so a room of it may cost anything.

    std::vector<Entrant> entrants;  // In order of entry, and from the start in order of seeding.
    std::vector<Pairing> pairings;  // By round. Empty until the start.

    [[nodiscard]] protocol::TournamentState state() const;
    [[nodiscard]] const Entrant& entrant(int index) const { return entrants.at(static_cast<std::size_t>(index)); }
    [[nodiscard]] Pairing& pairing(int index) { return pairings.at(static_cast<std::size_t>(index)); }
};

[[nodiscard]] std::string to_stored(const Tournament& tournament);
[[nodiscard]] tl::expected<Tournament, std::string> from_stored(std::string_view text);

// Without its rooms and deadlines, which the lobby knows. With a `round`, it lists only that round's matches and those
// that can be played now.
[[nodiscard]] protocol::TournamentInfo to_info(const Tournament& tournament, std::string_view link_url,
                                               std::optional<int> round = {});

}  // namespace carom::server::tournaments
