#pragma once

#include <cstddef>

namespace carom::arena {

constexpr std::size_t max_file_bytes = std::size_t{8} << 20;
constexpr std::size_t max_faults = 100;
constexpr std::size_t max_text_bytes = 200;

constexpr double max_size_px = 1'000'000;
constexpr double max_speed_px_per_s = 100'000;
constexpr double max_duration_s = 86'400;

constexpr int max_balls = 30'000;
constexpr int max_blocks = 5'000;
constexpr int max_bricks = 5'000;
constexpr int max_spawners = 16;
constexpr int max_colors = 64;
constexpr int max_seats = 4;
constexpr int max_bonuses = 100;
constexpr int max_hits = 1'000;
constexpr int max_points = 1'000'000;
constexpr int max_lives = 1'000;

}  // namespace carom::arena
