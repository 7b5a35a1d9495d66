#include "client/desktop/lobby/arena_picker.hpp"

#include "client/desktop/screens/wording.hpp"

namespace carom::desktop {
namespace {

constexpr client::Seconds typing_pause{0.2};

}  // namespace

ArenaPicker::ArenaPicker(App& app, const std::string& server)
    : app_{app},
      server_{server},
      remembered_{app, server},
      arenas_{app, server},
      search_at_{app.now},
      picture_{app, server} {
    app.chosen_arenas.try_emplace(server, protocol::ArenaInfo{.name = "duel", .seats = 2});
    const auto name = app.settings.chosen_arenas.find(server);
    if (name != app.settings.chosen_arenas.end() && name->second != chosen().name) {
        remembered_.get("/v1/arenas?q=" + client::percent_encode(name->second));
    }
}

void ArenaPicker::choose(const protocol::ArenaInfo& arena) {
    if (arena.name != chosen().name) app_.settings.chosen_arenas[server_] = arena.name;
    app_.chosen_arenas[server_] = arena;
}

// The server may no longer have it.
void ArenaPicker::take_remembered(const protocol::ArenaPage& page) {
    const auto found = std::ranges::find(page.arenas, app_.settings.chosen_arenas[server_], &protocol::ArenaInfo::name);
    if (found != page.arenas.end()) choose(*found);
}

void ArenaPicker::poll() {
    if (search_at_ && app_.now >= *search_at_) {
        search_at_.reset();
        arenas_.load("/v1/arenas?q=" + client::percent_encode(query_));
    }
    if (const auto page = remembered_.take<protocol::ArenaPage>(); page && *page) take_remembered(**page);
}

void ArenaPicker::draw_list(Box space) {
    const Panel panel{"arenas", space, bare_panel};
    const std::string before = query_;
    text_box({"Search arenas", 100}, query_);
    if (query_ != before) search_at_ = app_.now + typing_pause;

    const Panel list{"list", rest_of_panel(), bare_panel};
    if (query_ != before) ImGui::SetScrollY(0);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, to_gui(px(2, 2)));
    arenas_.draw("No arena has such a name.", [&](int index, const protocol::ArenaInfo& arena) {
        if (list_row(index, button_height, arena.name == chosen().name ? palette::border : palette::clear)) {
            choose(arena);
        }
        Box line = grown(last_item(), -px(8));
        tag(line, describe(arena),
            arena.levels > 1  ? palette::accent
            : arena.seats > 0 ? palette::good
                              : palette::muted);
        draw_text(line, Align::left, arena.name);
    });
    ImGui::PopStyleVar();
}

Verdict ArenaPicker::draw_dialog(bool can_cancel) {
    const Layer layer{Layer::overlay};
    const Panel panel{"arena", box_around(centre_of(whole_window()), px(1000, 580)), {.padding = 28}};
    text("Choose an arena", heading_style);
    Box body = rest_of_panel();
    draw_list(cut_left(body, 320, 24));
    Box footer = cut_bottom(body, button_height, 16);
    draw_preview(body);

    const bool confirmed = button_at(cut_right(footer, 140, 10), "Choose", Tone::primary);
    const bool cancelled = can_cancel && button_at(cut_right(footer, 120), "Cancel");
    draw_text(footer, Align::left, chosen().name, heading_style);
    if (cancelled || app_.controls.went_back()) return Verdict::cancelled;
    return confirmed ? Verdict::chosen : Verdict::undecided;
}

std::string describe(const protocol::ArenaInfo& arena) {
    if (arena.levels > 1) return counted(arena.levels, "level");
    return arena.seats > 0 ? counted(arena.seats, "seat") : "To watch";
}

}  // namespace carom::desktop
