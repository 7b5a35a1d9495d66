#include "client/desktop/room/wall_panel.hpp"

#include "client/desktop/room/people_panel.hpp"

namespace carom::desktop {

void draw_wall_panel(const view::RoomControls& controls, const protocol::RoomInfo& room, WayIn& way_in, Box& page) {
    constexpr float line_height = 26;
    if (controls.invitation == view::Invitation::none || room.tournament) return;
    Box column = cut_right(page, controls.invitation == view::Invitation::large ? 390 : 240, 16);
    fill(column, palette::panel);
    column = grown(column, -px(14));
    draw_text(cut_top(column, 36), Align::centre, controls.room_name, heading_style);
    way_in.draw("/v1/rooms/" + client::percent_encode(room.id), room.link, column);

    for (const view::PeopleGroup& group : controls.people) {
        if (!group.on_wall || column.height < px(2 * line_height)) continue;
        draw_text(cut_top(column, line_height), Align::left, group.title, caption_style);
        for (const view::PersonRow& person : group.rows) {
            if (column.height >= px(line_height)) draw_person_line(person, cut_top(column, line_height));
        }
    }
}

}  // namespace carom::desktop
