#include "client/desktop/room/people_panel.hpp"

#include <fmt/format.h>

#include <ranges>

#include "client/desktop/gui/widgets.hpp"

namespace carom::desktop {
namespace {

constexpr float row_height = 28;
constexpr float max_list_height = 290;
constexpr std::size_t max_rows = 64;  // In each section.

struct Person {
    std::int64_t id;
    std::string_view name;
    Rgba color = palette::border;
    bool muted = false;
    bool bot = false;
    std::string status;
    Rgba status_color = palette::muted;
};

struct Section {
    std::string heading;
    std::vector<Person> people;
};

Person describe(const RoomContext& room, const protocol::RosterPlayer& player) {
    Person person{player.id, player.name, seat_color(room.scene.arena, player.seat), player.muted, player.bot};
    if (!player.connected) {
        person.status = "Away";
        person.status_color = palette::danger;
    } else if (player.bot) {
        person.status = "Bot";
    } else if (player.ready && room.between_games()) {
        person.status = "Ready";
        person.status_color = palette::good;
    }
    return person;
}

std::optional<std::ptrdiff_t> place_in_queue(const protocol::Roster& roster, std::int64_t id) {
    const auto found = std::ranges::find(roster.queue, id, &protocol::QueuedWatcher::id);
    return found != roster.queue.end() ? std::optional{found - roster.queue.begin()} : std::nullopt;
}

std::vector<Section> sections_of(const RoomContext& room) {
    const protocol::Roster& roster = room.roster();
    Section players{"PLAYERS"};
    Section queue{"NEXT TO PLAY"};
    Section watchers{fmt::format("WATCHING  ·  {}", roster.spectators)};
    for (const auto& player : roster.players | std::views::take(max_rows)) {
        players.people.push_back(describe(room, player));
    }
    for (const auto& queued : roster.queue | std::views::take(max_rows)) {
        const auto watcher = std::ranges::find(roster.watchers, queued.id, &protocol::RosterWatcher::id);
        const bool muted = watcher != roster.watchers.end() && watcher->muted;
        queue.people.push_back(
            {.id = queued.id, .name = queued.name, .muted = muted, .status = std::to_string(queue.people.size() + 1)});
    }
    for (const auto& watcher : roster.watchers | std::views::take(max_rows)) {
        if (place_in_queue(roster, watcher.id)) continue;
        watchers.people.push_back({.id = watcher.id, .name = watcher.name, .muted = watcher.muted});
    }
    std::vector<Section> sections{players, queue, watchers};
    std::erase_if(sections, [](const Section& section) { return section.people.empty(); });
    return sections;
}

void draw_moderation(const RoomContext& room, const Person& person) {
    if (!ImGui::BeginPopup("moderate")) return;
    const bool mute = !person.bot && button(person.muted ? "Unmute" : "Mute", Tone::plain, 140);
    const bool kick = button(person.bot ? "Remove" : "Kick", Tone::danger, 140);
    if (mute) room.session.send(protocol::Mute{person.id, !person.muted});
    if (kick) room.session.send(protocol::Kick{person.id});
    if (mute || kick) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

void draw_person(const RoomContext& room, const Person& person) {
    ImGui::PushID(static_cast<int>(person.id));
    const bool can_moderate = room.is_host() && person.id != room.own_id();
    if (!can_moderate) {
        ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(row_height)});
    } else if (list_row(0, row_height, palette::clear)) {
        ImGui::OpenPopup("moderate");
    }

    Box line = last_item();
    fill_disc(centre_of(cut_left(line, 18)), px(5), person.color);
    cut_left(line, 4);
    if (!person.status.empty()) tag(line, person.status, person.status_color);
    if (person.muted) tag(line, "Muted", palette::danger);
    if (room.roster().host == person.id) tag(line, "Host", palette::muted);
    draw_text(line, Align::left, person.name, {.color = person.id == room.own_id() ? palette::accent : palette::text});
    if (can_moderate) draw_moderation(room, person);
    ImGui::PopID();
}

void draw_sections(const RoomContext& room, const std::vector<Section>& sections, Box space) {
    const Panel panel{"people", space, bare_panel};
    for (const Section& section : sections) {
        ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(row_height)});
        draw_text(last_item(), Align::left, section.heading, caption_style);
        gap(-10);
        for (const Person& person : section.people) {
            draw_person(room, person);
            gap(-10);
        }
    }
    ImGui::Dummy({});
}

void draw_seat_button(const RoomContext& room, Box line) {
    if (room.scene.own_seat) {
        if (button_at(line, "Give up the seat", Tone::quiet)) room.session.send(protocol::Stand{});
    } else if (place_in_queue(room.roster(), room.own_id())) {
        if (button_at(line, "Leave the queue")) room.session.send(protocol::Queue{false});
    } else if (button_at(line, room.has_free_seat() ? "Take a seat" : "Queue for a seat", Tone::primary)) {
        room.session.send(protocol::Queue{true});
    }
}

}  // namespace

void draw_people(const RoomContext& room, Box& column) {
    const std::vector<Section> sections = sections_of(room);
    std::size_t rows = 0;
    for (const Section& section : sections) rows += 1 + section.people.size();
    const float list_height = std::min(max_list_height, row_height * static_cast<float>(rows) + 8);
    // The mouse steers during play, and a stray click must not forfeit the game.
    const bool has_button = !room.scene.arena.paddles.empty() && (!room.scene.own_seat || room.between_games());

    Box space = cut_top(column, list_height + (has_button ? button_height + 20 : 12));
    fill(space, palette::panel);
    cut_left(space, 12);
    cut_right(space, 12);
    cut_top(space, 8);
    draw_sections(room, sections, cut_top(space, list_height));
    if (has_button) draw_seat_button(room, cut_top(space, button_height));
}

}  // namespace carom::desktop
