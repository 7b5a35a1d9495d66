#include "shared/levels/lbreakout_level.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace carom::levels {
namespace {

constexpr double field_width_px = 640;
constexpr double field_height_px = 480;
constexpr double cell_width_px = 40;
constexpr double cell_height_px = 20;

constexpr char permanent_wall = 'E';
constexpr arena::Color wall_color = 0x596080;
constexpr arena::Color frame_color = 0x2a3052;

arena::Brick tough_brick(int hits) {
    constexpr std::array<arena::Color, 3> colors{0xc99a6b, 0xb0743f, 0x8c5425};
    return {.hits = hits, .points = 100 * hits, .color = colors.at(hits - 1)};
}

arena::Brick healing_brick(int hits) {
    return {.hits = hits, .points = 200 * hits, .color = 0x2f9e77, .heal_every = 4};
}

arena::Brick plain_brick(int shade) {
    constexpr std::array<arena::Color, 8> colors{0xe9edf7, 0xa9b4d0, 0xe5484d, 0xf59f3a,
                                                 0xf2d649, 0x7bcf5b, 0x4aa3f0, 0xa678e8};
    return {.points = 100, .color = colors.at(shade)};
}

std::optional<arena::Brick> brick_spelt(char letter) {
    if (letter >= 'a' && letter <= 'c') return tough_brick(letter - 'a' + 1);
    if (letter >= 'x' && letter <= 'z') return healing_brick(letter - 'x' + 1);
    if (letter >= 'd' && letter <= 'k') return plain_brick(letter - 'd');
    // The games' marks for bricks that have grown.
    if (letter >= 'F' && letter <= 'K') return plain_brick(letter - 'D');
    switch (letter) {
        case '#':
            return arena::Brick{.points = 1000, .color = 0x7f8aa8, .armored = true};
        case '@':
            return arena::Brick{.points = 1000, .color = 0x8d7fa8, .armored = true, .chaotic = true};
        case 'v':
            return arena::Brick{.hits = 4, .points = 400, .color = tough_brick(3).color, .invisible = true};
        case '*':
            return arena::Brick{.points = 200, .color = 0xff6b35, .explosive = true};
        case '!':
            return arena::Brick{.points = 200, .color = 0x3dd6c6, .grows = true};
        default:
            return std::nullopt;
    }
}

std::optional<std::string> bonus_spelt(char letter) {
    using Spelling = std::pair<char, const char*>;
    static constexpr std::array<Spelling, 29> spellings{{
        {'0', "points_200"},      {'1', "points_500"},     {'2', "points_1000"},   {'3', "points_2000"},
        {'4', "points_5000"},     {'5', "points_10000"},   {'g', "gold_rush"},     {'+', "longer_paddle"},
        {'l', "extra_life"},      {'b', "extra_ball"},     {'s', "sticky_paddle"}, {'m', "energy_ball"},
        {'*', "explosive_ball"},  {'w', "floor"},          {'p', "gun"},           {'<', "slow_ball"},
        {'}', "attract_helpful"}, {'&', "extend_effects"}, {'?', "random"},        {'j', "joker"},
        {'-', "shorter_paddle"},  {'f', "frozen_paddle"},  {'>', "fast_ball"},     {'d', "darkness"},
        {'c', "chaos"},           {'~', "ghost_paddle"},   {'W', "weak_ball"},     {'{', "attract_harmful"},
        {'!', "end_effects"},
    }};
    const auto* const found = std::ranges::find(spellings, letter, &Spelling::first);
    if (found == spellings.end()) return std::nullopt;
    return found->second;
}

void add_cell(arena::Arena& arena, double x, double y, char brick_letter, char bonus_letter) {
    std::optional<std::string> bonus = bonus_spelt(bonus_letter);
    if (brick_letter == permanent_wall) {
        arena.blocks.push_back({x, y, cell_width_px, cell_height_px, wall_color});
    } else if (std::optional<arena::Brick> brick = brick_spelt(brick_letter)) {
        brick->x = x;
        brick->y = y;
        brick->width = cell_width_px;
        brick->height = cell_height_px;
        brick->bonus = std::move(bonus);
        arena.bricks.push_back(*brick);
    } else if (bonus) {
        arena.buried_bonuses.push_back({x + cell_width_px / 2, y + cell_height_px / 2, *bonus});
    }
}

// The frame is one cell thick, at the left, the right and the top.
void add_frame(arena::Arena& arena) {
    arena.blocks.push_back({0, 0, cell_width_px, field_height_px, frame_color});
    arena.blocks.push_back({field_width_px - cell_width_px, 0, cell_width_px, field_height_px, frame_color});
    arena.blocks.push_back({cell_width_px, 0, field_width_px - 2 * cell_width_px, cell_height_px, frame_color});
}

arena::Arena empty_field() {
    return {
        .mode = "breakout",
        .width = field_width_px,
        .height = field_height_px,
        .physics = {.ball_collisions = false, .max_speed = 480},
        .look = {.brick_outline = arena::Look{}.background, .outline_width = 1},
        .balls = {{.x = 320, .y = 420, .vx = 144, .vy = -192, .radius = 6}},
        .paddles = {{.x = 284,
                     .y = 440,
                     .width = 72,
                     .height = 18,
                     .rail = arena::Range{cell_width_px, field_width_px - cell_width_px},
                     .speed = 1200}},
        .returns = arena::Returns{.keep = 0.25, .steer = 240, .carry = 0.1, .speedup = 1.02},
        .lives = 5,
    };
}

}  // namespace

arena::Arena to_arena(const LbreakoutLevel& level, std::string name) {
    arena::Arena arena = empty_field();
    arena.name = std::move(name);
    arena.title = level.title;
    arena.author = level.author;
    for (std::size_t row = 0; row < LbreakoutLevel::rows; ++row) {
        for (std::size_t column = 0; column < LbreakoutLevel::columns; ++column) {
            add_cell(arena, cell_width_px * static_cast<double>(column + 1),
                     cell_height_px * static_cast<double>(row + 1), level.bricks[row][column],
                     level.bonuses[row][column]);
        }
    }
    add_frame(arena);
    return arena;
}

}  // namespace carom::levels
