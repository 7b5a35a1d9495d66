#include "server/rooms/checkpoint.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/rooms/entry.hpp"
#include "server/rooms/seat_changes.hpp"
#include "shared/json/reader.hpp"
#include "shared/json/writer.hpp"

namespace carom::server {

// A room as it is stored. Spectators with nothing to keep are left out: they join again.
struct SavedMember {
    MemberId id = 0;
    Person person;
    std::string shown_name;
};

struct SavedSeat {
    SavedMember member;
    int number = 0;
    bool ready = false;
    std::optional<game::BotLevel> bot_level;
    std::string token_hash;
};

struct Checkpoint {
    Tick tick = 0;
    std::uint64_t seed = 0;
    int first_level = 0;
    bool chat = true;
    bool spawn = true;
    bool winner_stays = false;

    MemberId last_id = 0;
    std::vector<SavedSeat> seats;
    std::vector<SavedMember> queue;
    std::optional<SavedMember> watching_host;  // A host who neither sits nor queues.
    Door::State door;
    std::vector<Standing> standings;

    SavedMatch match;
    std::string game;  // Empty for an arena with no seats, which starts again from its file.
};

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

// Reads this format or an earlier one. A key that is missing keeps its value from `defaults`.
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

// Spectators who came after the last save had ids too, which a host may still see in the chat.
constexpr MemberId ids_skipped_after_restart = 10'000;

SavedMember save_member(const Member& member) {
    return {member.id, member.person, member.name == member.person.name ? "" : member.name};
}

MemberId restore_member(RoomState& room, SavedMember saved, Member::Kind kind = Member::Kind::person) {
    if (room.audience.find(saved.id) != nullptr) saved.id = 0;
    Member& member = room.audience.add(
        {.id = saved.id, .kind = kind, .person = std::move(saved.person), .name = std::move(saved.shown_name)});
    member.muted = room.door.is_muted(member.id, member.person);
    if (kind == Member::Kind::person) room.seating.mark_absent(member.id);
    return member.id;
}

void restore_seat(RoomState& room, SavedSeat saved) {
    const Member::Kind kind = saved.bot_level ? Member::Kind::bot : Member::Kind::person;
    Seat& seat = room.seating.sit({.number = saved.number,
                                   .member = restore_member(room, std::move(saved.member), kind),
                                   .ready = saved.ready || saved.bot_level,
                                   .bot_level = saved.bot_level,
                                   .token_hash = std::move(saved.token_hash)});
    if (room.match.lineup().in_seat(seat.number) == nullptr) enter_match(room, seat);
    seat.make_bot(room.spec.seed);
    room.match.restore_player(seat.number, seat.member);
}

bool seats_fit(const Checkpoint& saved, const game::Game& game) {
    const auto sitters = [&](int seat) { return std::ranges::count(saved.seats, seat, &SavedSeat::number); };
    const auto exists = [&](int seat) { return seat >= 0 && seat < game.seat_count(); };
    for (int seat = 0; seat < game.seat_count(); ++seat) {
        const auto is_in_seat = [&](const Player& player) { return player.seat == seat && !player.left; };
        if (sitters(seat) != (game.is_occupied(seat) ? 1 : 0) ||
            std::ranges::count_if(saved.match.lineup, is_in_seat) > 1)
            return false;
    }
    const auto is_accounted_for = [&](const Player& player) {
        return exists(player.seat) &&
               (player.left || game.phase() == game::Phase::finished || sitters(player.seat) == 1);
    };
    return std::ranges::all_of(saved.seats, exists, &SavedSeat::number) &&
           std::ranges::all_of(saved.match.lineup, is_accounted_for) &&
           (!saved.match.paused_by || sitters(*saved.match.paused_by) == 1);
}

}  // namespace

std::string save_room(const RoomState& room) {
    Checkpoint saved{.tick = room.tick,
                     .seed = room.spec.seed,
                     .first_level = room.spec.first_level,
                     .chat = room.chat,
                     .spawn = room.spawn,
                     .winner_stays = room.spec.winner_stays,
                     .last_id = room.audience.last_id(),
                     .door = room.door.state(),
                     .standings = room.standings,
                     .match = room.match.save()};
    for (const Seat& seat : room.seating.seats()) {
        saved.seats.push_back(
            {save_member(*room.audience.find(seat.member)), seat.number, seat.ready, seat.bot_level, seat.token_hash});
    }
    for (const MemberId id : room.seating.queue()) {
        if (const Member& member = *room.audience.find(id); can_come_back(room, member)) {
            saved.queue.push_back(save_member(member));
        }
    }
    if (const auto id = room.door.host(); id && room.seating.seat_of(*id) == nullptr && !room.seating.is_queued(*id)) {
        if (const Member& host = *room.audience.find(*id); can_come_back(room, host)) {
            saved.watching_host = save_member(host);
        }
    }
    if (room.match.game().seat_count() > 0) saved.game = room.match.game().save();
    return json::write([&](json::Writer& writer) {
        writer.required("format", checkpoint_format);
        describe(writer, saved);
    });
}

tl::expected<RoomState, std::string> restore_room(RoomSpec spec, std::string_view checkpoint) {
    auto saved = read_checkpoint(
        checkpoint, {.seed = spec.seed, .first_level = spec.first_level, .match = {.ranked = !spec.password}});
    if (!saved) return tl::unexpected{saved.error()};
    auto game = saved->game.empty() ? game::Game(spec.arena.playlist, saved->seed)
                                    : game::Game::restore(spec.arena.playlist, saved->game);
    if (!game) return tl::unexpected{game.error()};
    if (!seats_fit(*saved, *game)) return tl::unexpected<std::string>{"its seats are not those of its game"};

    spec.seed = saved->seed;
    spec.first_level = saved->first_level;
    spec.winner_stays = saved->winner_stays;
    Match match{spec.arena, std::move(*game), std::move(saved->match)};
    RoomState room{std::move(spec), std::move(match)};
    room.tick = saved->tick;
    room.chat = saved->chat;
    room.spawn = saved->spawn;
    room.audience = Audience{saved->last_id + ids_skipped_after_restart};
    room.door = Door{std::move(saved->door)};
    room.standings = std::move(saved->standings);
    for (SavedSeat& seat : saved->seats) restore_seat(room, std::move(seat));
    for (SavedMember& member : saved->queue) room.seating.enqueue(restore_member(room, std::move(member)));
    if (saved->watching_host) restore_member(room, std::move(*saved->watching_host));
    if (room.door.host() && room.audience.find(*room.door.host()) == nullptr) room.door.set_host(std::nullopt);
    room.match.hold_or_release_game();
    return room;
}

}  // namespace carom::server
