#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "server/rooms/room.hpp"

// A room's part of a checkpoint, around its table's. Spectators and the queue are not kept: they join again.
namespace carom::server {
namespace {

using nlohmann::json;

constexpr int checkpoint_format = 1;

}  // namespace

std::string Room::checkpoint() const {
    json saved = table_.save();
    saved["format"] = checkpoint_format;
    saved["tick"] = tick_;
    if (!settings_.chat) saved["chat"] = false;
    if (!settings_.spawn) saved["spawn"] = false;
    if (settings_.winner_stays) saved["winner_stays"] = true;
    for (const std::optional<Seat>& seat : table_.seats()) {
        if (!seat) continue;
        if (seat->member == host_) saved["host_seat"] = seat->player.seat;
        if (audience_.find(seat->member)->muted) saved["muted_seats"].push_back(seat->player.seat);
    }
    std::string text = saved.dump();
    // A scene starts again from its file.
    if (table_.seats().empty()) return text;
    text.back() = ',';
    table_.game().save(text += R"("game":)");
    text += '}';
    text.shrink_to_fit();
    return text;
}

tl::expected<void, std::string> Room::restore(std::string_view checkpoint) try {
    const json saved = json::parse(checkpoint);
    if (const int format = saved.at("format"); format > checkpoint_format) {
        return tl::unexpected(fmt::format("the checkpoint has format {}, which is newer than this server", format));
    }
    const protocol::RoomSettings settings{.chat = saved.value("chat", true),
                                          .spawn = saved.value("spawn", true),
                                          .winner_stays = saved.value("winner_stays", false)};
    const Tick tick = saved.at("tick");
    const int host_seat = saved.value("host_seat", -1);
    const auto muted_seats = saved.value("muted_seats", std::vector<int>{});
    auto table = Table::restore(spec_.arena, saved);
    if (!table) return tl::unexpected(table.error());

    table_ = std::move(*table);
    std::ignore = table_.take_news();
    feed_.restart(table_.game().arena());
    settings_ = settings;
    tick_ = tick;
    audience_ = {};
    for (const std::optional<Seat>& seat : table_.seats()) {
        if (!seat) continue;
        const MatchPlayer& player = seat->player;
        const Member& member =
            audience_.add({.muted = std::ranges::count(muted_seats, player.seat) > 0,
                           .name = player.name,
                           .admission = {.player_id = player.player_id, .name_taken = player.name_taken}});
        table_.seat(player.seat).member = member.id;
        if (player.seat == host_seat) host_ = member.id;
    }
    return {};
} catch (const std::exception& damage) {
    return tl::unexpected(fmt::format("the checkpoint is damaged: {}", damage.what()));
}

}  // namespace carom::server
