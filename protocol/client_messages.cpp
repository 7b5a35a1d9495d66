#include "protocol/client_messages.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <utility>

#include "protocol/binary/bytes.hpp"
#include "protocol/json/codec.hpp"
#include "protocol/stream.hpp"
#include "shared/json/tagged.hpp"

namespace carom::protocol {
namespace {

using game::Command;

constexpr auto client_type_names = std::to_array<std::string_view>(
    {"join", "ready",     "pause", "restart", "input",    "spawn",   "chat",   "ping", "queue",         "stand",
     "skip", "set_arena", "kick",  "mute",    "settings", "add_bot", "pardon", "team", "arrange_teams", "rules"});
static_assert(client_type_names.size() == std::variant_size_v<ClientMessage>);

constexpr auto arrangement_names = std::to_array<std::string_view>({"balance", "shuffle"});
constexpr auto role_names = std::to_array<std::string_view>({"player", "spectator", "display"});

constexpr Range move_range{-1, 1};
// Far outside any field, and small enough to square.
constexpr Range fling_range{-1e9, 1e9};

constexpr std::size_t short_input_bytes = 9;
constexpr std::size_t long_input_bytes = 14;

// Whether a paddle's short form, which has one number and no buttons, says all of it.
bool is_one_number(const Command& command) {
    const bool in_range = command.kind != Command::Kind::move || std::abs(command.x) <= move_range.most;
    return command.x == command.y && command.buttons == 0 && in_range;
}

tl::unexpected<Error> bad_input(std::string message) { return refuse(ErrorCode::bad_message, std::move(message)); }

}  // namespace

template <class Message>
    requires std::is_empty_v<Message>
void describe(auto&, Message&) {}

void describe(auto& codec, Either<Join> auto& join) {
    codec.required("role", join.role, Names{role_names});
    join.role == Role::display ? codec.optional("name", join.name) : codec.required("name", join.name);
    codec.sparse("password", join.password, password_length);
    codec.sparse("host_key", join.host_key);
    codec.sparse("token", join.token);
    codec.sparse("key", join.key, key_length);
    codec.sparse("guest", join.guest);
    codec.sparse("team", join.team, seat_range);
}

void describe(auto& codec, Either<Pause> auto& pause) { codec.required("paused", pause.paused); }

void describe(json::Writer& writer, const Input& input) {
    const Command& command = input.command;
    const std::string_view key = command.kind == Command::Kind::move ? "move" : "target";
    if (is_one_number(command)) {
        writer.required(key, command.x);
    } else {
        writer.required(key, std::pair{command.x, command.y});
    }
    writer.sparse("kick", (command.buttons & Command::kick) != 0);
    writer.sparse("tick", input.tick);
}

// The value of `move` or `target`: [x, y], or one number within `range`, which stands for both.
struct Steering {
    std::pair<double, double> pair;
};

void read_value(json::Reader& reader, Steering& steering, auto... range) {
    if (reader.is(json::Reader::Type::list)) return reader.read(steering.pair);
    reader.read(steering.pair.first, range...);
    steering.pair.second = steering.pair.first;
}

void describe(json::Reader& reader, Input& input) {
    if (reader.has("target") == reader.has("move")) reader.fail("an input needs `target` or `move`, and not both");
    Steering steering;
    bool kick = false;
    reader.optional("move", steering, move_range);
    reader.optional("target", steering);
    reader.optional("kick", kick);
    reader.optional("tick", input.tick, tick_range);
    input.command = {reader.has("move") ? Command::Kind::move : Command::Kind::target, steering.pair.first,
                     steering.pair.second, kick ? Command::kick : std::uint8_t{0}};
}

void describe_fling(auto& codec, Either<game::Fling> auto& fling) {
    codec.required("x", fling.x, fling_range);
    codec.required("y", fling.y, fling_range);
    codec.required("vx", fling.vx, fling_range);
    codec.required("vy", fling.vy, fling_range);
}

void describe(json::Writer& writer, const Spawn& spawn) {
    if (spawn.fling) describe_fling(writer, *spawn.fling);
}

void describe(json::Reader& reader, Spawn& spawn) {
    if (reader.has("x") || reader.has("y") || reader.has("vx") || reader.has("vy")) {
        describe_fling(reader, spawn.fling.emplace());
    }
}

void describe(auto& codec, Either<Chat> auto& chat) { codec.required("text", chat.text); }

void describe(auto& codec, Either<Ping> auto& ping) {
    codec.required("id", ping.id);
    codec.sparse("seen", ping.seen);
}

void describe(auto& codec, Either<Queue> auto& queue) { codec.required("queued", queue.queued); }

void describe(auto& codec, Either<SetArena> auto& change) { codec.required("arena", change.arena); }

void describe(auto& codec, Either<AddBot> auto& bot) {
    codec.optional("level", bot.level, Names{game::bot_level_names});
}

void describe(auto& codec, Either<ChangeTeam> auto& change) {
    codec.required("team", change.team, seat_range);
    codec.sparse("id", change.id);
}

void describe(auto& codec, Either<ArrangeTeams> auto& arrange) {
    codec.required("how", arrange.how, Names{arrangement_names});
}

void describe(auto& codec, Either<ChangeRules> auto& change) { describe(codec, change.rules); }

void describe(auto& codec, Either<ClientMessage> auto& message) {
    describe_tagged(codec, message, Names{client_type_names});
}

Result<ClientMessage> read_client_message(std::string_view json, int max_depth) {
    return read_json<ClientMessage>(json, {max_depth});
}

std::string write_client_message(const ClientMessage& message) { return json::write(message); }

Result<Input> read_binary_input(std::string_view bytes, Tick now) {
    if (bytes.size() != short_input_bytes && bytes.size() != long_input_bytes) {
        return bad_input(fmt::format("a binary input is {} or {} bytes long, not {}", short_input_bytes,
                                     long_input_bytes, bytes.size()));
    }
    ByteReader reader{bytes};
    const int kind = reader.byte();
    if (kind != 1 && kind != 2) {
        return bad_input(fmt::format("a binary input's kind is 1 (target) or 2 (move), not {}", kind));
    }
    const std::uint32_t tick = reader.little_endian(4);
    Command command =
        game::rail_command(static_cast<Command::Kind>(kind - 1), std::bit_cast<float>(reader.little_endian(4)));
    if (bytes.size() == long_input_bytes) {
        command.y = std::bit_cast<float>(reader.little_endian(4));
        command.buttons = reader.byte() & Command::kick;
    }
    if (!std::isfinite(command.x + command.y)) return bad_input("an input's value must be a finite number");
    if (bytes.size() == short_input_bytes && !is_one_number(command)) {
        return bad_input(fmt::format("`move` must be from -1 to 1, not {}", command.x));
    }
    return Input{command, tick == 0 ? 0 : widen_tick(tick, now)};
}

std::string write_binary_input(const Input& input) {
    const Command& command = input.command;
    std::string bytes;
    ByteWriter writer{bytes};
    writer.byte(static_cast<std::uint8_t>(static_cast<int>(command.kind) + 1));
    writer.little_endian(static_cast<std::uint32_t>(input.tick), 4);
    writer.little_endian(std::bit_cast<std::uint32_t>(static_cast<float>(command.x)), 4);
    if (is_one_number(command)) return bytes;
    writer.little_endian(std::bit_cast<std::uint32_t>(static_cast<float>(command.y)), 4);
    writer.byte(command.buttons);
    return bytes;
}

}  // namespace carom::protocol
