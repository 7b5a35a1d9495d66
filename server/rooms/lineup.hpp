#pragma once

#include <span>
#include <string>
#include <vector>

#include "protocol/participant.hpp"
#include "server/rooms/room_limits.hpp"
#include "server/rooms/room_records.hpp"
#include "shared/game/game.hpp"

namespace carom::server {

// A person or a bot in one game.
struct Player {
    Person person;
    std::string shown_name;
    MemberId member = 0;
    int seat = 0;
    bool bot = false;
    bool joined_late = false;
    bool left = false;
    int banked_score = 0;  // What they had when they last left their seat.
    int returns = 0, goals = 0, assists = 0;

    int pauses_left = pauses_per_game;
    int drop_pauses_left = drop_pauses_per_game;
    bool away = false;
    bool awaited = false;  // Whether a contest pauses for their present absence.
    bool votes_to_skip = false;

    [[nodiscard]] bool is_seated_person() const { return !bot && !left; }
    [[nodiscard]] bool is_present_person() const { return is_seated_person() && !away; }
};

// Everyone who has played in one game, by seat. Each keeps their own points, whoever has their seat afterwards.
class Lineup {
public:
    Lineup() = default;
    explicit Lineup(std::vector<Player> players) : players_(std::move(players)) {}

    [[nodiscard]] std::span<Player> players() { return players_; }
    [[nodiscard]] std::span<const Player> players() const { return players_; }
    [[nodiscard]] const Player* in_seat(int seat) const;
    [[nodiscard]] Player* in_seat(int seat);
    [[nodiscard]] int count(bool (Player::*test)() const) const;
    // The entry of someone who left this game earlier.
    [[nodiscard]] const Player* find_leaver(MemberId member, const Person& person) const;

    // Someone who left earlier carries on with their points and pauses.
    void add(Player player);
    // Until play has begun, leaving leaves no trace.
    void remove(int seat, const game::Game& game);

    [[nodiscard]] std::vector<protocol::Participant> participants(const game::Game& game) const;
    [[nodiscard]] std::vector<Placing> placings(const game::Game& game) const;

private:
    std::vector<Player> players_;
};

}  // namespace carom::server
