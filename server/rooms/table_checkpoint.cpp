#include <nlohmann/json.hpp>

#include "server/rooms/table.hpp"

// A table's part of a checkpoint. Stored checkpoints must stay readable: add keys with a default, and rename none.
namespace carom::server {
namespace {

using nlohmann::json;

json save_player(const MatchPlayer& player) {
    json saved = json::object();
    saved["name"] = player.name;
    saved["seat"] = player.seat;
    if (player.score != 0) saved["score"] = player.score;
    if (player.bot) saved["bot"] = true;
    if (player.player_id) saved["player_id"] = *player.player_id;
    if (player.name_taken) saved["name_taken"] = true;
    if (player.forfeited) saved["forfeited"] = true;
    return saved;
}

MatchPlayer restore_player(const json& saved, int seat_count) {
    MatchPlayer player{.name = saved.at("name"),
                       .seat = saved.at("seat"),
                       .score = saved.value("score", 0),
                       .bot = saved.value("bot", false),
                       .name_taken = saved.value("name_taken", false),
                       .forfeited = saved.value("forfeited", false)};
    if (saved.contains("player_id")) player.player_id = saved["player_id"].get<std::string>();
    if (player.seat < 0 || player.seat >= seat_count) throw std::out_of_range("the arena has no such seat");
    return player;
}

json save_seat(const Seat& seat) {
    json saved = save_player(seat.player);
    if (seat.player.bot) {
        saved["bot_level"] = game::to_string(seat.bot_level);
        return saved;
    }
    saved["token_hash"] = seat.token_hash;
    if (seat.ready) saved["ready"] = true;
    if (seat.pauses_left != pauses_per_game) saved["pauses_left"] = seat.pauses_left;
    if (seat.drop_pauses_left != drop_pauses_per_game) saved["drop_pauses_left"] = seat.drop_pauses_left;
    return saved;
}

Seat restore_seat(const json& saved, int seat_count) {
    Seat seat{.player = restore_player(saved, seat_count)};
    seat.ready = saved.value("ready", seat.player.bot);
    if (seat.player.bot) {
        seat.bot_level = game::parse_bot_level(saved.at("bot_level").get<std::string>()).value();
        return seat;
    }
    seat.token_hash = saved.at("token_hash");
    seat.pauses_left = saved.value("pauses_left", pauses_per_game);
    seat.drop_pauses_left = saved.value("drop_pauses_left", drop_pauses_per_game);
    // The outage was not the player's doing, so it costs them nothing.
    seat.hold_left = seat_hold;
    seat.game_waits = true;
    return seat;
}

json save_match(const MatchProgress& match) {
    json saved = json::object();
    saved["id"] = match.id;
    saved["chunks"] = match.chunks;
    saved["replay_bytes"] = match.replay_bytes;
    saved["duration"] = match.duration;
    json& lineup = saved["lineup"] = json::array();
    for (const MatchPlayer& player : match.lineup) lineup.push_back(save_player(player));
    return saved;
}

MatchProgress restore_match(const json& saved, int seat_count) {
    MatchProgress match{.id = saved.at("id"),
                        .chunks = saved.at("chunks"),
                        .replay_bytes = saved.at("replay_bytes"),
                        .duration = saved.at("duration")};
    for (const json& player : saved.at("lineup")) match.lineup.push_back(restore_player(player, seat_count));
    return match;
}

}  // namespace

json Table::save() const {
    json saved = json::object();
    saved["seed"] = seed_;
    if (seats_.empty()) return saved;

    json& seats = saved["seats"] = json::array();
    for (const std::optional<Seat>& seat : seats_) {
        if (seat) seats.push_back(save_seat(*seat));
    }
    if (pause_) saved["paused_by"] = pause_->seat;
    if (recorder_) saved["match"] = save_match(recorder_->progress());
    return saved;
}

tl::expected<Table, std::string> Table::restore(ArenaChoice arena, const json& saved) {
    const std::uint64_t seed = saved.at("seed");
    if (!saved.contains("game")) return Table(std::move(arena), seed);
    auto game = game::Game::restore(arena.playlist, saved["game"]);
    if (!game) return tl::unexpected(game.error());

    Table table(std::move(arena), seed, std::move(*game));
    const int seat_count = table.game_.seat_count();
    for (const json& saved_seat : saved.at("seats")) {
        Seat seat = restore_seat(saved_seat, seat_count);
        const int number = seat.player.seat;
        table.seats_[static_cast<std::size_t>(number)] = std::move(seat);
        table.take_place(number);
        if (saved.value("paused_by", -1) == number) table.pause_ = PlayerPause{.seat = number};
    }
    if (saved.contains("match")) {
        table.recorder_.emplace(restore_match(saved["match"], seat_count), table.game_, table.arena_text_);
    }
    table.hold_or_release_game();
    return table;
}

}  // namespace carom::server
