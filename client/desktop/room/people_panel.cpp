#include "client/desktop/room/people_panel.hpp"

#include <ranges>

namespace carom::desktop {
namespace {

constexpr float row_height = 28;
constexpr float max_list_height = 346;
constexpr std::array tone_colors{palette::muted, palette::good, palette::danger};

void draw_person(const RoomContext& room, const view::PersonRow& person) {
    ImGui::PushID(static_cast<int>(person.id.value_or(-1)));
    if (person.offers.empty()) {
        ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(row_height)});
    } else if (list_row(0, row_height, palette::clear)) {
        ImGui::OpenPopup(person_popup);
    }

    draw_person_line(person, last_item());
    draw_person_popup(room, person.offers);
    ImGui::PopID();
}

void draw_groups(const RoomContext& room, Box space) {
    const Panel panel{"people", space, bare_panel};
    for (int place = 0; const view::PeopleGroup& group : room.controls.people) {
        ImGui::PushID(place++);
        ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(row_height)});
        draw_text(last_item(), Align::left, group.title, caption_style);
        gap(-10);
        for (const view::PersonRow& person : group.rows) {
            draw_person(room, person);
            gap(-10);
        }
        ImGui::PopID();
    }
    ImGui::Dummy({});
}

}  // namespace

void draw_person_line(const view::PersonRow& person, Box line) {
    fill_disc(centre_of(cut_left(line, 18, 4)), px(5), person.color ? Rgba{*person.color} : palette::border);
    for (const view::Tag& each : person.tags | std::views::reverse) {
        tag(line, each.text, tone_colors.at(static_cast<std::size_t>(each.tone)));
    }
    const Rgba others = person.id ? palette::text : palette::muted;
    draw_text(line, Align::left, person.name, {.color = person.own ? palette::accent : others});
}

void draw_person_popup(const RoomContext& room, const std::vector<view::Offer>& offers) {
    if (!ImGui::BeginPopup(person_popup)) return;
    for (const view::Offer& offer : offers) {
        if (room.offer_button(offer, 150)) ImGui::CloseCurrentPopup();
    }
    if (offers.empty()) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

void draw_people(const RoomContext& room, Box& column) {
    std::size_t rows = 0;
    for (const view::PeopleGroup& group : room.controls.people) rows += 1 + group.rows.size();
    const float list_height = std::min(max_list_height, row_height * static_cast<float>(rows) + 8);
    const std::optional<view::Offer>& seat = room.controls.seat;

    const Panel panel{"members", cut_top(column, list_height + (seat ? button_height + 28 : 20)), {.padding = 10}};
    Box space = rest_of_panel();
    draw_groups(room, cut_top(space, list_height));
    move_to(space);
    if (seat) room.offer_button(*seat, stretch, Tone::quiet);
}

}  // namespace carom::desktop
