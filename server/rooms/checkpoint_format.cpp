#include "server/rooms/checkpoint_format.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "shared/json/reader.hpp"
#include "shared/json/writer.hpp"

namespace carom::server {

using json::Either;

constexpr int checkpoint_format = 2;

void describe(auto& codec, Either<Person> auto& person) {
    codec.optional("name", person.name);
    codec.sparse("player_id", person.key_hash);
    codec.sparse("name_taken", person.name_taken);
    codec.sparse("guest", person.guest);
    codec.sparse("address", person.address);
}

void describe(auto& codec, Either<SavedMember> auto& member) {
    codec.optional("id", member.id);
    describe(codec, member.person);
    codec.sparse("shown_name", member.shown_name);
}

void describe(auto& codec, Either<SavedSeat> auto& seat) {
    describe(codec, seat.member);
    codec.optional("seat", seat.number);
    codec.sparse("ready", seat.ready);
    codec.sparse("bot_level", seat.bot_level, json::Names{game::bot_level_names});
    codec.sparse("token_hash", seat.token_hash);
}

void describe(auto& codec, Either<Sanction> auto& sanction) {
    codec.optional("id", sanction.id);
    codec.optional("kind", sanction.kind, json::Names{protocol::sanction_kind_names});
    describe(codec, sanction.person);
    codec.sparse("covers_address", sanction.covers_address);
}

void describe(auto& codec, Either<Standing> auto& standing) {
    describe(codec, standing.person);
    codec.sparse("wins", standing.wins);
    codec.sparse("games", standing.games);
}

void describe(auto& codec, Either<Player> auto& player) {
    describe(codec, player.person);
    codec.sparse("shown_name", player.shown_name);
    codec.optional("id", player.member);
    codec.optional("seat", player.seat);
    codec.sparse("bot", player.bot);
    codec.sparse("joined_late", player.joined_late);
    codec.sparse("forfeited", player.left);
    codec.sparse("score", player.banked_score);
    codec.sparse("returns", player.returns);
    codec.sparse("goals", player.goals);
    codec.sparse("assists", player.assists);
    codec.optional("pauses_left", player.pauses_left);
    codec.optional("drop_pauses_left", player.drop_pauses_left);
}

void describe(auto& codec, Either<SavedMatch> auto& match) {
    codec.sparse("id", match.recording.match_id);
    codec.sparse("chunks", match.recording.chunks);
    codec.sparse("replay_bytes", match.recording.replay_bytes);
    codec.sparse("lineup", match.lineup);
    codec.optional("ranked", match.ranked);
    codec.sparse("pass", match.pass);
    codec.sparse("rally", match.rallies.present);
    codec.sparse("longest_rally", match.rallies.longest);
    codec.sparse("top_speed", match.rallies.top_speed_px_per_s);
}

void describe(auto& codec, Either<Checkpoint> auto& room) {
    codec.optional("tick", room.tick, json::Range{0, json::safe_integer.most});
    codec.optional("seed", room.seed);
    codec.optional("first_level", room.first_level, json::Range{0, 1e6});
    codec.optional("chat", room.chat);
    codec.optional("spawn", room.spawn);
    codec.sparse("winner_stays", room.winner_stays);
    codec.optional("last_id", room.last_id);
    codec.sparse("seats", room.seats);
    codec.sparse("queue", room.queue);
    codec.sparse("watching_host", room.watching_host);
    codec.sparse("host", room.door.host);
    codec.sparse("locked", room.door.locked);
    codec.sparse("sanctions", room.door.sanctions);
    codec.sparse("trusted_keys", room.door.trusted_keys);
    codec.sparse("standings", room.standings);
    codec.sparse("paused_by", room.match.paused_by);
    codec.optional("match", room.match);
    codec.sparse("game", room.game, json::Verbatim{});
}

namespace {

// Format 1 knew people by their seats, where it also kept their pauses.
void upgrade_format_1(json::Reader& reader, Checkpoint& room) {
    std::optional<int> host_seat;
    std::vector<int> muted_seats;
    std::vector<Player> pauses;
    reader.optional("host_seat", host_seat);
    reader.optional("muted_seats", muted_seats);
    reader.optional("seats", pauses);

    for (SavedSeat& seat : room.seats) {
        const MemberId id = seat.member.id = ++room.last_id;
        if (seat.number == host_seat) room.door.host = id;
        if (std::ranges::count(muted_seats, seat.number) > 0) {
            room.door.sanctions.push_back({id, protocol::SanctionKind::mute, seat.member.person});
        }
    }
    for (Player& player : room.match.lineup) {
        player.shown_name = player.person.name;
        const auto kept = std::ranges::find(pauses, player.seat, &Player::seat);
        if (kept == pauses.end()) continue;
        player.pauses_left = kept->pauses_left;
        player.drop_pauses_left = kept->drop_pauses_left;
    }
}

}  // namespace

std::string write_checkpoint(const Checkpoint& checkpoint) {
    return json::write([&](json::Writer& writer) {
        writer.required("format", checkpoint_format);
        describe(writer, checkpoint);
    });
}

tl::expected<Checkpoint, std::string> read_checkpoint(std::string_view text, Checkpoint defaults) {
    int format = checkpoint_format;
    const auto read = json::read_into(text, [&](json::Reader& reader) {
        reader.optional("format", format);
        if (format > checkpoint_format) return;
        describe(reader, defaults);
        if (format == 1) upgrade_format_1(reader, defaults);
    });
    if (!read) return tl::unexpected{fmt::format("it is damaged: {}", json::to_sentence(read.error()))};
    if (format > checkpoint_format) {
        return tl::unexpected{fmt::format("it has format {}, which is newer than this server", format)};
    }
    return defaults;
}

}  // namespace carom::server
