#pragma once

#include <cstddef>
#include <string_view>

#include "protocol/client_messages.hpp"
#include "protocol/server_messages.hpp"
#include "shared/arena/limits.hpp"
#include "shared/json/reader.hpp"
#include "shared/json/writer.hpp"

// How messages and HTTP bodies use shared/json, and the records that they have in common.
namespace carom::protocol {

using json::Colour, json::Count, json::Either, json::Length, json::Names, json::Range, json::Verbatim;

inline constexpr auto phase_names =
    std::to_array<std::string_view>({"waiting", "countdown", "playing", "paused", "finished"});
inline constexpr auto outcome_names = std::to_array<std::string_view>({"none", "won", "cleared", "lost", "abandoned"});

constexpr Range seat_range{0, 255};
constexpr Length key_length{16, 128};
constexpr Length password_length{0, 1024};
constexpr Length arena_name_length{1, 1024};
constexpr Range tick_range{0, json::safe_integer.most};

struct JsonLimits {
    int max_depth = default_max_json_depth;
    std::size_t max_values = 256;  // From a client. An arena's values are not counted.
};

constexpr JsonLimits from_server{.max_values = 2'000'000};

void read_value(json::Reader& reader, ArenaChoice& arena);
void write_value(json::Writer& writer, const ArenaChoice& arena);

[[nodiscard]] Error to_error(const json::Fault& fault);

// An object under the outermost key `arena` is left as text, for the arena's own reader.
template <class T>
[[nodiscard]] Result<T> read_json(std::string_view text, JsonLimits limits = {}) {
    auto value = json::read<T>(text, {.max_depth = static_cast<std::size_t>(limits.max_depth),
                                      .max_values = limits.max_values,
                                      .unparsed_key = "arena"});
    if (!value) return tl::unexpected{to_error(value.error())};
    return std::move(*value);
}

void describe(auto& codec, Either<Error> auto& error) {
    codec.required("code", error.code, Names{error_code_names, true});
    codec.required("message", error.message);
}

void describe(auto& codec, Either<RoomSettings> auto& settings) {
    codec.optional("chat", settings.chat);
    codec.optional("spawn", settings.spawn);
    codec.optional("winner_stays", settings.winner_stays);
    codec.sparse("locked", settings.locked);
    codec.sparse("has_password", settings.has_password);
}

void describe(auto& codec, Either<SanctionInfo> auto& sanction) {
    codec.required("id", sanction.id);
    codec.required("name", sanction.name);
    codec.required("kind", sanction.kind, Names{sanction_kind_names});
}

void describe(auto& codec, Either<Kick> auto& kick) { codec.required("id", kick.id); }

void describe(auto& codec, Either<Mute> auto& mute) {
    codec.required("id", mute.id);
    codec.required("muted", mute.muted);
}

void describe(auto& codec, Either<Pardon> auto& pardon) { codec.required("id", pardon.id); }

void describe(auto& codec, Either<ChangeSettings> auto& settings) {
    codec.sparse("chat", settings.chat);
    codec.sparse("spawn", settings.spawn);
    codec.sparse("winner_stays", settings.winner_stays);
    codec.sparse("locked", settings.locked);
    codec.sparse("name", settings.name);
    codec.sparse("password", settings.password, password_length);
}

}  // namespace carom::protocol

namespace carom::game {

void describe(auto& codec, json::Either<Rules> auto& rules) {
    codec.sparse("points_to_win", rules.points_to_win, json::Range{1, arena::max_points});
    codec.sparse("seconds", rules.seconds, json::Range{0, Rules::most_seconds});
    codec.sparse("lives", rules.lives, json::Range{1, arena::max_lives});
}

}  // namespace carom::game
