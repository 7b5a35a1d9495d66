#include "client/desktop/lobby/game_tiles.hpp"

namespace carom::desktop {
namespace {

constexpr int tile_columns = 4;
constexpr int tile_rows = 3;
constexpr int max_games = tile_columns * tile_rows - 1;

// The chosen arena is always among them.
std::vector<protocol::ArenaInfo> games_to_show(std::vector<protocol::ArenaInfo> games,
                                               const protocol::ArenaInfo& chosen) {
    std::erase_if(games, [](const protocol::ArenaInfo& arena) { return arena.seats == 0; });
    games.resize(std::min<std::size_t>(games.size(), max_games));
    if (std::ranges::count(games, chosen.name, &protocol::ArenaInfo::name) > 0) return games;
    if (games.size() == max_games) games.pop_back();
    games.push_back(chosen);
    return games;
}

Box tile_at(Box space, int place) {
    const Point size{space.width / tile_columns, space.height / tile_rows};
    const int row = place / tile_columns;
    const Point offset{size.x * static_cast<float>(place % tile_columns), size.y * static_cast<float>(row)};
    return grown({Point{space.left, space.top} + offset, size}, -px(3));
}

}  // namespace

GameTiles::GameTiles(App& app, const std::string& server) : arenas_{app, server} {
    arenas_.load("/v1/arenas");
    for (int place = 0; place < max_games; ++place) pictures_.emplace_back(app, server);
}

bool GameTiles::draw(Box space, ArenaPicker& picker) {
    arenas_.poll();
    int place = 0;
    for (const protocol::ArenaInfo& game : games_to_show(arenas_.items(), picker.chosen())) {
        const Box tile = tile_at(space, place);
        const bool chosen = game.name == picker.chosen().name;
        if (chosen) fill(grown(tile, px(2)), palette::accent);
        if (tile_button(place, tile) || (chosen && game != picker.chosen())) picker.choose(game);
        Box inside = grown(tile, -px(5));
        draw_text(cut_bottom(inside, 17), Align::left,
                  game.title.empty() || game.levels > 1 ? describe(game) : game.title, caption_style);
        draw_text(cut_bottom(inside, 22), Align::left, game.name, {.color = chosen ? palette::accent : palette::text});
        pictures_.at(static_cast<std::size_t>(place++)).draw(game.name, inside);
    }
    const bool wants_others = tile_button(place, tile_at(space, place));
    draw_text(centre_of(last_item()), "All arenas", muted_style);
    return wants_others;
}

}  // namespace carom::desktop
