#include "client/desktop/lobby/lists.hpp"

#include <fmt/format.h>

#include <ctime>

#include "client/desktop/field/captions.hpp"

namespace carom::desktop {
namespace {

// A row of a list, whose buttons are placed by hand inside it.
class Row {
public:
    Row(int index, float height, Rgba color = mixed(palette::panel, palette::raised, 0.5F))
        : whole_{from_gui(ImGui::GetCursorScreenPos()), {ImGui::GetContentRegionAvail().x - px(4), px(height)}},
          inside{grown(whole_, -px(10))} {
        ImGui::PushID(index);
        fill(whole_, color, 8);
        cut_left(inside, 6);
    }
    Row(const Row&) = delete;
    Row& operator=(const Row&) = delete;

    ~Row() {
        move_to(whole_);
        ImGui::Dummy({whole_.width, whole_.height});
        ImGui::PopID();
    }

    void describe(std::string_view name, std::string_view caption) {
        draw_text(cut_top(inside, 22), Align::left, name);
        draw_text(inside, Align::left, caption, caption_style);
    }

private:
    Box whole_;

public:
    Box inside;
};

std::string room_caption(const protocol::RoomInfo& room) {
    std::string caption = room.arena;
    if (room.seats > 0) caption += fmt::format("  ·  {} of {} seated", room.players, room.seats);
    if (room.spectators > 0 || room.seats == 0) caption += fmt::format("  ·  {} watching", room.spectators);
    return caption;
}

std::string match_line(const protocol::MatchInfo& match) {
    std::string line;
    for (const protocol::MatchPlayer& player : match.players) {
        line += fmt::format("{}{}  {}", line.empty() ? "" : "   ·   ", player.name, player.score);
    }
    return line;
}

std::string match_caption(const protocol::MatchInfo& match) {
    const std::time_t finished = match.finished_at;
    std::tm local{};
    std::array<char, 32> date{};
    if (localtime_r(&finished, &local) != nullptr) std::strftime(date.data(), date.size(), "%d %b %H:%M", &local);

    std::string caption = fmt::format("{}  ·  {}", match.arena, date.data());
    if (match.winner) caption += fmt::format("  ·  {} won", *match.winner);
    if (match.outcome == game::Outcome::cleared) caption += "  ·  cleared";
    return caption;
}

}  // namespace

std::optional<RoomChoice> draw_rooms(RoomListing& rooms) {
    std::optional<RoomChoice> chosen;
    rooms.draw("No rooms yet. Create one!", [&](int index, const protocol::RoomInfo& room) {
        Row row{index, 60};
        if (button_at(cut_right(row.inside, 84), "Watch")) chosen = {room.id, protocol::Role::spectator};
        cut_right(row.inside, 8);
        if (room.players < room.seats && button_at(cut_right(row.inside, 84), "Join", Tone::primary)) {
            chosen = {room.id, protocol::Role::player};
        }
        cut_right(row.inside, 12);
        if (room.seats > 0) {
            tag(row.inside, phase_label(room.phase),
                room.phase == game::Phase::playing ? palette::good : palette::muted);
        }
        if (room.locked) tag(row.inside, "Password", palette::accent);
        row.describe(room.name, room_caption(room));
    });
    return chosen;
}

std::optional<std::string> draw_matches(MatchListing& matches) {
    std::optional<std::string> chosen;
    matches.draw("No game has finished yet.", [&](int index, const protocol::MatchInfo& match) {
        Row row{index, 60};
        if (match.replay && button_at(cut_right(row.inside, 92), "Replay")) chosen = match.id;
        cut_right(row.inside, 12);
        if (match.rated) tag(row.inside, "Rated", palette::good);
        row.describe(match_line(match), match_caption(match));
    });
    return chosen;
}

void draw_leaderboard(Leaderboard& leaderboard, std::string_view own_name) {
    leaderboard.draw("Nobody is on this board yet.", [&](int index, const protocol::LeaderboardEntry& entry) {
        Row row{index, 44, entry.name == own_name ? palette::border : mixed(palette::panel, palette::raised, 0.5F)};
        draw_text(cut_left(row.inside, 48), Align::left, std::to_string(index + 1),
                  {.color = index < 3 ? palette::accent : palette::muted});
        const double figure = entry.rating.value_or(entry.score.value_or(0));
        draw_text(cut_right(row.inside, 110), Align::right, fmt::format("{:.0f}", figure), heading_style);
        if (entry.games && entry.deviation) {
            draw_text(cut_right(row.inside, 180), Align::right,
                      fmt::format("{}  ·  ± {:.0f}", counted(*entry.games, "game"), *entry.deviation), caption_style);
        }
        draw_text(row.inside, Align::left, entry.name);
    });
}

}  // namespace carom::desktop
