#include "client/desktop/lobby/lists.hpp"

#include <fmt/format.h>

#include <ctime>

#include "client/desktop/devices/system.hpp"
#include "client/desktop/screens/wording.hpp"
#include "client/view/captions.hpp"

namespace carom::desktop {
namespace {

constexpr std::array phase_labels{"Waiting", "Starting", "Playing", "Paused", "Finished"};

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

private:
    Box whole_;

public:
    Box inside;
};

std::string room_caption(const protocol::RoomInfo& room) {
    std::string caption = room.arena;
    for (const std::string& name : room.names) {
        caption += (&name == &room.names.front() ? "  ·  " : ", ") + view::isolated(name);
    }
    if (room.seats > 0) caption += fmt::format("  ·  {} of {} seated", room.players, room.seats);
    if (room.spectators > 0 || room.seats == 0) caption += fmt::format("  ·  {} watching", room.spectators);
    return caption;
}

// Names give way, so that every score is seen.
void draw_scores(const protocol::MatchInfo& match, Box line) {
    const float share = line.width / static_cast<float>(std::max<std::size_t>(match.players.size(), 1));
    std::vector<protocol::MatchPlayer> players = match.players;
    std::ranges::stable_sort(players, {}, &protocol::MatchPlayer::team);
    for (const protocol::MatchPlayer& player : players) {
        const std::string score = fmt::format("  {}{}     ", player.score, player.left ? " (left)" : "");
        const float score_width = text_size(score).x;
        const float name_width = std::clamp(share - score_width, 0.0F, text_size(player.name).x);
        draw_text({line.left, line.top, name_width, line.height}, Align::left, player.name,
                  {.color = player.team == 1 ? palette::muted : palette::text});
        draw_text({line.left + name_width, line.top, score_width, line.height}, Align::left, score,
                  {.color = player.left ? palette::danger : palette::accent});
        line.left += name_width + score_width;
    }
}

std::string match_caption(const protocol::MatchInfo& match) {
    const std::time_t finished = match.finished_at;
    std::array<char, 32> date{};
    if (const auto local = local_time(finished)) std::strftime(date.data(), date.size(), "%d %b %H:%M", &*local);

    return fmt::format("{}  ·  {}", date.data(), headline_of(match));
}

}  // namespace

std::optional<Visit> draw_rooms(RoomListing& rooms, const std::string& server) {
    std::optional<Visit> chosen;
    rooms.draw("No rooms yet. Create one!", [&](int index, const protocol::RoomInfo& room) {
        Row row{index, 60};
        if (button_at(cut_right(row.inside, 84, 8), "Watch")) chosen = {server, room.id, protocol::Role::spectator};
        // A full room may be keeping this player's own seat.
        const Tone tone = room.players < room.seats ? Tone::primary : Tone::plain;
        if (room.seats > 0 && button_at(cut_right(row.inside, 84), "Join", tone)) chosen = {server, room.id};
        cut_right(row.inside, 12);
        if (room.seats > 0) {
            tag(row.inside, phase_labels.at(static_cast<std::size_t>(room.phase)),
                room.phase == game::Phase::playing ? palette::good : palette::muted);
        }
        if (room.locked) tag(row.inside, "Password", palette::accent);
        draw_text(cut_top(row.inside, 22), Align::left, room.name);
        draw_text(row.inside, Align::left, room_caption(room), caption_style);
    });
    return chosen;
}

void draw_matches(MatchListing& matches, ReplayRequest* replay) {
    matches.draw("No game has finished yet.", [&](int index, const protocol::MatchInfo& match) {
        Row row{index, 60};
        if (match.replay && replay != nullptr && button_at(cut_right(row.inside, 92), "Replay")) {
            replay->start(match.id, match.pass);
        }
        cut_right(row.inside, 12);
        if (match.rated) tag(row.inside, "Rated", palette::good);
        draw_scores(match, cut_top(row.inside, 22));
        draw_text(row.inside, Align::left, match_caption(match), caption_style);
    });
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
