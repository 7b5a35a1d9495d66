#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "protocol/tournament.hpp"
#include "server/lobby/room_directory.hpp"
#include "server/tournaments/tournament.hpp"

namespace carom::server {

// Keeps the cluster's tournaments in the store, and gives their matches rooms. Each change is one transaction, taken in
// turn with the other servers, so any of them may make it and a crash leaves nothing half done.
// Every call may throw store::StoreError.
class TournamentDirectory {
public:
    using TournamentResult = protocol::Result<protocol::TournamentInfo>;

    explicit TournamentDirectory(LobbyState& state) : state_(state), rooms_(state) {}

    [[nodiscard]] TournamentResult create(store::Database& database, const protocol::CreateTournament& request,
                                          const ArenaChoice& arena, const Caller& caller);
    [[nodiscard]] TournamentResult find(store::Database& database, const std::string& id, const Caller& caller,
                                        std::optional<int> round);
    [[nodiscard]] TournamentResult change(store::Database& database, const std::string& id,
                                          const protocol::TournamentChange& request, const Caller& caller);

    // Takes the results that have been stored and the no-shows that are due. Returns whether it may have made rooms.
    bool advance_all(store::Database& database);

private:
    using Tournament = tournaments::Tournament;

    struct Parsed {
        std::string text;
        std::shared_ptr<const Tournament> tournament;
    };

    [[nodiscard]] protocol::Result<std::shared_ptr<const Tournament>> load(store::Database& database,
                                                                           const std::string& id);
    void take_no_shows(store::Database& database, Tournament& tournament) const;
    void open_rooms(store::Database& database, Tournament& tournament);
    void carry_on(store::Database& database, Tournament& tournament, const Tournament& before);
    [[nodiscard]] protocol::TournamentInfo describe(store::Database& database, const Tournament& tournament,
                                                    const Caller& caller, std::optional<int> round = {}) const;

    LobbyState& state_;
    RoomDirectory rooms_;
    std::mutex parsed_mutex_;
    std::map<std::string, Parsed> parsed_;  // By id.
};

}  // namespace carom::server
