#include "protocol/server_messages.hpp"

#include "protocol/json/codec.hpp"
#include "protocol/json/snapshot_fields.hpp"
#include "shared/json/tagged.hpp"

namespace carom::protocol {
namespace {

constexpr auto type_names =
    std::to_array<std::string_view>({"welcome", "snapshot", "roster", "chat", "pong", "notice", "error", "unknown"});
static_assert(type_names.size() == std::variant_size_v<ServerMessage>);

constexpr auto pause_reason_names = std::to_array<std::string_view>({"player", "drop"});
constexpr auto notice_code_names = std::to_array<std::string_view>(
    {"idle_warning", "moved_to_spectators", "announcement", "name_taken", "forfeited", "abandoned", "unknown"});

}  // namespace

void describe(auto& codec, Either<Welcome> auto& welcome) {
    codec.required("room", welcome.room);
    codec.optional("room_name", welcome.room_name);
    codec.optional("id", welcome.id);
    codec.optional("seat", welcome.seat, seat_range);
    codec.optional("token", welcome.token);
    codec.required("tick", welcome.tick, tick_range);
    codec.optional("arena_name", welcome.arena_name);
    codec.required("arena", welcome.arena_json, Verbatim{});
    codec.sparse("game", welcome.game);
}

void describe(auto& codec, Either<RosterPlayer> auto& player) {
    codec.optional("id", player.id);
    codec.required("name", player.name);
    codec.required("seat", player.seat, seat_range);
    codec.required("connected", player.connected);
    codec.required("ready", player.ready);
    codec.required("bot", player.bot);
    codec.optional("muted", player.muted);
    codec.optional("pauses_left", player.pauses_left);
    codec.optional("team", player.team);
}

void describe(auto& codec, Either<RosterWatcher> auto& watcher) {
    codec.required("id", watcher.id);
    codec.required("name", watcher.name);
    codec.optional("muted", watcher.muted);
}

void describe(auto& codec, Either<QueuedWatcher> auto& watcher) {
    codec.required("id", watcher.id);
    codec.required("name", watcher.name);
    codec.optional("connected", watcher.connected);
    codec.optional("muted", watcher.muted);
}

void describe(auto& codec, Either<Participant> auto& participant) {
    codec.required("name", participant.name);
    codec.required("seat", participant.seat, seat_range);
    codec.optional("bot", participant.bot);
    codec.optional("left", participant.left);
    codec.optional("score", participant.score);
}

void describe(auto& codec, Either<PauseStatus> auto& pause) {
    codec.required("reason", pause.reason, Names{pause_reason_names});
    codec.required("name", pause.name);
    codec.optional("until_tick", pause.until_tick, tick_range);
}

void describe(auto& codec, Either<LevelStatus> auto& level) {
    codec.required("number", level.number);
    codec.required("count", level.count);
    codec.required("skip_votes", level.skip_votes);
    codec.required("skip_needed", level.skip_needed);
}

void describe(auto& codec, Either<RosterStanding> auto& standing) {
    codec.required("name", standing.name);
    codec.required("wins", standing.wins);
    codec.required("games", standing.games);
}

void describe(auto& codec, Either<Tally> auto& tally) {
    codec.required("name", tally.name);
    codec.optional("returns", tally.returns);
    codec.optional("goals", tally.goals);
    codec.optional("assists", tally.assists);
}

void describe(auto& codec, Either<Statistics> auto& statistics) {
    codec.optional("players", statistics.players);
    codec.optional("longest_rally", statistics.longest_rally);
    codec.optional("top_speed", statistics.top_speed_px_per_s);
}

void describe(auto& codec, Either<Roster> auto& roster) {
    codec.required("players", roster.players);
    codec.required("spectators", roster.spectators);
    codec.optional("watchers", roster.watchers);
    codec.optional("queue", roster.queue);
    codec.optional("host", roster.host);
    codec.optional("settings", roster.settings);
    codec.optional("pause", roster.pause);
    codec.optional("level", roster.level);
    codec.sparse("lineup", roster.lineup);
    codec.sparse("sanctions", roster.sanctions);
    codec.optional("room_name", roster.room_name);
    codec.sparse("pass", roster.pass);
    codec.sparse("rules", roster.rules);
    codec.sparse("standings", roster.standings);
    codec.sparse("match", roster.match);
    codec.sparse("statistics", roster.statistics);
}

void describe(auto& codec, Either<ChatLine> auto& line) {
    codec.optional("id", line.id);
    codec.required("name", line.name);
    codec.required("text", line.text);
}

void describe(auto& codec, Either<Pong> auto& pong) {
    codec.required("id", pong.id);
    codec.required("tick", pong.tick, tick_range);
    codec.optional("lead", pong.lead);
}

void describe(auto& codec, Either<Notice> auto& notice) {
    codec.required("code", notice.code, Names{notice_code_names, true});
    codec.required("text", notice.text);
}

void describe(json::Reader& reader, UnknownMessage& message) { reader.required("type", message.type); }

void describe(json::Writer&, const UnknownMessage&) {}

void describe(auto& codec, Either<ServerMessage> auto& message) {
    describe_tagged(codec, message, Names{type_names, true});
}

Result<ServerMessage> read_server_message(std::string_view json) { return read_json<ServerMessage>(json, from_server); }

std::string write_server_message(const ServerMessage& message) { return json::write(message); }

void append_snapshot_json(const game::Snapshot& snapshot, std::string& out, Precision precision) {
    out += R"({"type":"snapshot")";
    json::Writer writer{out, precision};
    describe(writer, snapshot);
    out += '}';
}

}  // namespace carom::protocol
