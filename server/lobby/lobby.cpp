#include "server/lobby/lobby.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/catalog/catalog.hpp"
#include "server/lobby/room_directory.hpp"
#include "server/lobby/store_writer.hpp"
#include "server/lobby/tournament_directory.hpp"
#include "server/rooms/room_request.hpp"
#include "server/rooms/secrets.hpp"
#include "server/rooms/user_text.hpp"
#include "server/store/ban_table.hpp"
#include "server/store/code_table.hpp"
#include "server/store/match_table.hpp"
#include "server/store/standings_table.hpp"
#include "server/webhooks/sender.hpp"
#include "shared/game/arenas.hpp"

namespace carom::server {
namespace {

using protocol::ErrorCode;
using protocol::refuse;
using protocol::Result;
using store::Database;

constexpr std::chrono::seconds longest_ban = std::chrono::years{1000};

Result<std::optional<store::Cursor>> read_cursor(std::string_view text) {
    const auto cursor = store::parse_cursor(text);
    if (!cursor && !text.empty())
        return refuse(ErrorCode::bad_message, "`cursor` is not the `next` of an earlier page.");
    return cursor;
}

Result<void> check_not_banned(Database& database, const Person& person) {
    for (const store::Ban& ban : store::bans_naming(database, person.address, person.key_hash)) {
        if (ban.covers(person)) return tl::unexpected{ban.refusal()};
    }
    return {};
}

bool is_name_taken(Database& database, const Person& person, bool may_claim) {
    if (person.name.empty()) return false;
    const std::string key = name_key(person.name);
    auto owner = store::owner_of_name(database, key);
    if (!owner && may_claim && person.can_own_name()) {
        store::Transaction transaction{database, store::Survives::crash};
        owner = store::claim_name(database, key, *person.key_hash);
        transaction.commit();
    }
    return owner && owner != person.key_hash;
}

// No other text from a URL is shown to the database.
std::string id_or_nothing(std::string_view text) { return std::string{store::looks_like_id(text) ? text : ""}; }

// A server's id is random, and known only to those who can read the database.
std::string secret_of(const std::string& server_id, const std::string& room_id) {
    return hash_token(server_id + room_id);
}

}  // namespace

struct Lobby::Parts {
    Parts(LobbySettings settings, const Catalog& arenas, RoomHosting& hosting, const ArenaChoice& plaza)
        : catalog(arenas), state(std::move(settings), hosting, plaza) {
        directory.ensure_plaza(*state.store.connect(), plaza);
        writer.emplace(state);
        if (!state.settings.webhook.url.empty()) webhook.emplace(state.store, state.settings.webhook);
    }

    // The database's own words stay in the log: they may name its host and user.
    template <class Work>
    auto with_database(Work work) -> decltype(work(std::declval<Database&>())) {
        try {
            if (!writer->status().stalled) return work(*state.store.connect());
        } catch (const store::StoreError& error) {
            writer->note_failure(error.what());
        }
        return refuse(ErrorCode::unavailable, "The server cannot use its database just now. Try again in a moment.");
    }

    // None also without the database. It wakes nothing.
    std::optional<store::RoomRow> stored_room(const std::string& id) {
        if (!store::looks_like_id(id)) return std::nullopt;
        const auto find = [&](Database& database) -> Result<std::optional<store::RoomRow>> {
            return store::find_room(database, id);
        };
        return with_database(find).value_or(std::nullopt);
    }

    const Catalog& catalog;
    LobbyState state;
    RoomDirectory directory{state};
    TournamentDirectory tournaments{state};
    cluster::HealthProbe probe{state.identity.url};
    std::optional<StoreWriter> writer;
    std::optional<webhooks::Sender> webhook;
};

tl::expected<std::unique_ptr<Lobby>, std::string> Lobby::open(LobbySettings settings, const Catalog& catalog,
                                                              RoomHosting& hosting) {
    const ArenaChoice plaza{game::find_built_in(cluster::plaza_id), ArenaSource::built_in};
    while (settings.public_url.ends_with('/')) settings.public_url.pop_back();

    const std::string database = store::describe(settings.store);
    try {
        return std::unique_ptr<Lobby>{new Lobby{std::make_unique<Parts>(std::move(settings), catalog, hosting, plaza)}};
    } catch (const store::StoreError& error) {
        return tl::unexpected{fmt::format("Cannot open {}: {}.", database, error.what())};
    }
}

Lobby::Lobby(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Lobby::~Lobby() = default;

Result<protocol::RoomInfo> Lobby::create_room(const protocol::CreateRoom& request, const Caller& caller) {
    auto room = resolve_arena(request.arena).and_then([&](const ArenaChoice& arena) {
        return parts_->directory.prepare(request, arena);
    });
    if (!room) return tl::unexpected{room.error()};
    return parts_->with_database([&](Database& database) {
        return check_not_banned(database, {.address = caller.address}).and_then([&] {
            return parts_->directory.create(database, std::move(*room), caller);
        });
    });
}

Result<protocol::RoomInfo> Lobby::quick_match(const protocol::QuickMatch& request, const Caller& caller) {
    const auto choice = parts_->catalog.find(request.arena);
    if (!choice) return tl::unexpected{choice.error()};
    const std::string name = name_key(clean_text(request.name, longest_player_name).value_or(""));
    return parts_->with_database([&](Database& database) {
        return check_not_banned(database, {.address = caller.address}).and_then([&] {
            const int rating = store::rating_of(database, choice->playlist->name, name);
            return parts_->directory.quick_match(database, *choice, rating, caller);
        });
    });
}

Result<protocol::RoomInfo> Lobby::find_room(const std::string& id, const Caller& caller) {
    if (const auto room = parts_->state.rooms.find(id)) return parts_->directory.describe(room->row(), caller);
    if (!store::looks_like_id(id)) return tl::unexpected{no_such_room()};
    return parts_->with_database([&](Database& database) { return parts_->directory.locate(database, id, caller); });
}

Result<protocol::RoomInfo> Lobby::look_up_room(const std::string& id, const Caller& caller) {
    return find_room(id, caller).map([&](protocol::RoomInfo room) {
        std::vector<std::string> others = parts_->writer->survey().relay_urls;
        // A lone server needs no public URL.
        std::erase_if(others, [&](const auto& url) { return url.empty() || socket_url(url, room.id) == room.url; });
        const auto relay = cluster::choose_relay(room.id, room.spectators, others);
        if (relay && parts_->probe.reaches_itself()) room.url = socket_url(*relay, room.id);
        return room;
    });
}

std::optional<protocol::RoomInfo> Lobby::find_public_room(const std::string& id, const Caller& caller) {
    const auto live = parts_->state.rooms.find(id);
    const std::optional<store::RoomRow> row = live ? live->row() : parts_->stored_room(id);
    if (!row || row->unlisted) return std::nullopt;
    const protocol::RoomInfo room = parts_->directory.describe(*row, caller);
    return room.locked ? std::nullopt : std::optional{room};
}

Result<protocol::RoomPage> Lobby::list_rooms(std::string_view cursor, const Caller& caller) {
    const auto after = read_cursor(cursor);
    if (!after) return tl::unexpected{after.error()};
    return parts_->with_database([&](Database& database) -> Result<protocol::RoomPage> {
        return parts_->directory.list(database, *after, caller);
    });
}

Result<protocol::TournamentInfo> Lobby::create_tournament(const protocol::CreateTournament& request,
                                                          const Caller& caller) {
    const auto arena = resolve_arena(request.arena);
    if (!arena) return tl::unexpected{arena.error()};
    return parts_->with_database([&](Database& database) {
        return check_not_banned(database, {.address = caller.address}).and_then([&] {
            return parts_->tournaments.create(database, request, with_rules(*arena, request.rules), caller);
        });
    });
}

Result<protocol::TournamentInfo> Lobby::find_tournament(const std::string& id, const Caller& caller,
                                                        std::optional<int> round) {
    return parts_->with_database(
        [&](Database& database) { return parts_->tournaments.find(database, id, caller, round); });
}

Result<protocol::TournamentInfo> Lobby::change_tournament(const std::string& id,
                                                          const protocol::TournamentChange& request,
                                                          const Caller& caller) {
    const Person person{.name = request.is_organisers() ? "" : request.name,
                        .key_hash = hash_token(request.secret),
                        .address = caller.address};
    return parts_->with_database([&](Database& database) {
        return check_not_banned(database, person).and_then([&] {
            return parts_->tournaments.change(database, id, request, caller);
        });
    });
}

Result<protocol::ShortCode> Lobby::renew_code(const std::string& page, const Caller& caller) {
    return parts_->with_database([&](Database& database) -> Result<protocol::ShortCode> {
        return store::renew_code(database, page, random_id(), caller.link_url);
    });
}

Result<protocol::ShortCode> Lobby::find_code(std::string_view typed, const Caller& caller) {
    return parts_->with_database(
        [&](Database& database) { return store::find_code(database, typed, caller.link_url); });
}

Result<void> Lobby::enter_room(const std::string& id, const Caller& caller) {
    const auto enter = [&] {
        const auto room = parts_->state.rooms.find(id);
        return room && room->expect_visitor();
    };
    if (enter()) return {};
    return find_room(id, caller).and_then([&](const protocol::RoomInfo& room) -> Result<void> {
        if (enter()) return {};
        return refuse(ErrorCode::unavailable, fmt::format("The room runs on another server, at {}.", room.url));
    });
}

std::optional<RoomOrigin> Lobby::find_origin(const std::string& id) {
    const auto row = parts_->state.draining ? std::nullopt : parts_->stored_room(id);
    if (!row || !row->owner || row->owner == parts_->state.identity.id || row->merged_into) return std::nullopt;
    return RoomOrigin{socket_url(row->owner_url, id, "relay"), secret_of(*row->owner, id)};
}

std::string Lobby::relay_secret(const std::string& id) const { return secret_of(parts_->state.identity.id, id); }

Result<Admission> Lobby::admit(const std::string& room_id, const protocol::Join& join, const std::string& address) {
    const auto room = parts_->state.rooms.find(room_id);
    if (!room) return refuse(ErrorCode::unavailable, "The room has just left this server. Look it up again.");
    Admission admission{.password_ok = room->accepts_password(join.password),
                        .has_host_key = join.host_key && room->row().host_key_hash == hash_token(*join.host_key),
                        .key_hash = join.key ? std::optional{hash_token(*join.key)} : std::nullopt,
                        .address = address};
    const Person person{.name = clean_text(join.name, longest_player_name).value_or(""),
                        .key_hash = admission.key_hash,
                        .guest = join.guest,
                        .address = address};

    const auto vetted = parts_->with_database([&](Database& database) {
        return check_not_banned(database, person).map([&] {
            // Only a player claims a name, and only when that cannot hold up the join.
            const bool may_claim =
                join.role == protocol::Role::player && admission.password_ok && !parts_->writer->status().fault;
            admission.name_taken = is_name_taken(database, person, may_claim);
        });
    });
    // Without the database everyone is let in. Whose a name is gets checked again when a result is stored.
    if (!vetted && vetted.error().code == ErrorCode::banned) return tl::unexpected{vetted.error()};
    return admission;
}

Result<ArenaChoice> Lobby::resolve_arena(const protocol::ArenaChoice& arena) const {
    if (arena.whole_json.empty()) return parts_->catalog.find(arena.name);
    auto whole = game::read_arena(arena.whole_json);
    if (!whole) return refuse(ErrorCode::bad_arena, arena::to_string(whole.error()));
    return ArenaChoice{arena::playlist_of(std::move(*whole)), ArenaSource::request};
}

ArenaChoice Lobby::change_rules(const ArenaChoice& arena, const game::Rules& rules) const {
    const ArenaChoice changed = with_rules(arena, rules);
    const auto own = parts_->catalog.find(changed.playlist->name);
    const auto is_equal = [](const auto& level, const auto& other) { return *level == *other; };
    return own && std::ranges::equal(own->playlist->levels, changed.playlist->levels, is_equal) ? *own : changed;
}

Result<protocol::MatchPage> Lobby::matches(store::MatchFilter filter, std::string_view cursor) {
    const auto after = read_cursor(cursor);
    if (!after) return tl::unexpected{after.error()};
    filter.pass = id_or_nothing(filter.pass);
    if (filter.room_id) filter.room_id = id_or_nothing(*filter.room_id);
    return parts_->with_database([&](Database& database) -> Result<protocol::MatchPage> {
        return store::list_matches(database, filter, *after);
    });
}

Result<std::string> Lobby::replay(std::string_view match_id, std::string_view pass) {
    return parts_->with_database([&](Database& database) -> Result<std::string> {
        auto file = store::find_replay(database, id_or_nothing(match_id), id_or_nothing(pass));
        if (!file) return refuse(ErrorCode::not_found, "There is no such match, or its replay is no longer kept.");
        return std::move(*file);
    });
}

Result<protocol::LeaderboardPage> Lobby::leaderboard(std::string_view arena, std::string_view cursor) {
    const auto choice = parts_->catalog.find(arena);
    if (!choice) return tl::unexpected{choice.error()};
    const auto after = read_cursor(cursor);
    if (!after) return tl::unexpected{after.error()};
    return parts_->with_database([&](Database& database) -> Result<protocol::LeaderboardPage> {
        return store::list_standings(database, choice->playlist->name, *after);
    });
}

protocol::RoomPage Lobby::list_own_rooms(std::string_view cursor, const Caller& caller) const {
    protocol::RoomPage page;
    for (const auto& room : parts_->state.rooms.all()) {
        if (room->row().id <= cursor || !room->is_running()) continue;
        page.rooms.push_back(parts_->directory.describe(room->row(), caller));
        if (page.rooms.size() > store::page_size) break;
    }
    if (store::cut_to_page(page.rooms)) page.next = page.rooms.back().id;
    return page;
}

Result<void> Lobby::close_room(const std::string& id) {
    if (id == cluster::plaza_id) return refuse(ErrorCode::forbidden, "The plaza always exists, and cannot be closed.");
    const auto room = parts_->state.rooms.find(id);
    if (!room) return refuse(ErrorCode::not_found, "No such room runs on this server.");
    parts_->state.rooms.retire({room}, Fate::closed);
    parts_->writer->hurry();
    if (parts_->state.rooms.wait_while_retiring(id)) return {};
    return refuse(ErrorCode::unavailable, "The room has stopped, and will be removed once the database is back.");
}

Result<store::Ban> Lobby::add_ban(store::Ban ban, std::optional<std::chrono::seconds> length) {
    ban.id = random_id();
    if (length) ban.expires_at = (unix_time_ms() + 999) / 1000 + std::min(*length, longest_ban).count();
    return parts_->with_database([&](Database& database) -> Result<store::Ban> {
        store::Transaction transaction{database};
        store::insert_ban(database, ban);
        transaction.commit();
        return ban;
    });
}

Result<std::vector<store::Ban>> Lobby::bans() {
    return parts_->with_database(
        [](Database& database) -> Result<std::vector<store::Ban>> { return store::bans_in_force(database); });
}

Result<void> Lobby::lift_ban(const std::string& id) {
    return parts_->with_database([&](Database& database) -> Result<void> {
        store::Transaction transaction{database};
        if (!store::looks_like_id(id) || !store::remove_ban(database, id)) {
            return refuse(ErrorCode::not_found, "There is no such ban.");
        }
        transaction.commit();
        return {};
    });
}

Result<void> Lobby::release_name(std::string_view name) {
    return parts_->with_database([&](Database& database) -> Result<void> {
        store::Transaction transaction{database};
        if (!store::release_name(database, name_key(name)))
            return refuse(ErrorCode::not_found, "Nobody owns that name.");
        transaction.commit();
        return {};
    });
}

void Lobby::set_draining(bool draining) {
    parts_->state.draining = draining;
    parts_->writer->hurry();
}

bool Lobby::shut_down() { return parts_->writer->shut_down(); }

LobbyHealth Lobby::health() const {
    const StoreWriter::Status status = parts_->writer->status();
    return {.draining = parts_->state.draining,
            .store_fault = status.fault,
            .store_failures = status.failures,
            .store_statements = parts_->state.store.statements(),
            .unsaved_bytes = parts_->state.rooms.unsaved_bytes(),
            .rooms = parts_->state.rooms.count()};
}

std::vector<std::string> Lobby::cluster_urls() const { return parts_->writer->survey().urls; }

}  // namespace carom::server
