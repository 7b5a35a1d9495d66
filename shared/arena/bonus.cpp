#include "shared/arena/bonus.hpp"

#include <algorithm>
#include <vector>

namespace carom::arena {
namespace {

constexpr Color gold = 0xe0a800;
constexpr Color green = 0x2e9e5b;
constexpr Color red = 0xd23c3c;
constexpr Color violet = 0x8a63d2;

Bonus points(int amount, const char* label) {
    return {"points_" + std::to_string(amount), label, Effect::points, BonusKind::helpful, gold, 1.0 * amount};
}

Bonus helpful(const char* name, const char* label, Effect effect, double seconds, double amount = 0) {
    return {name, label, effect, BonusKind::helpful, green, amount, seconds};
}

Bonus harmful(const char* name, const char* label, Effect effect, double seconds, double amount = 0) {
    return {name, label, effect, BonusKind::harmful, red, amount, seconds};
}

Bonus neutral(const char* name, const char* label, Effect effect, double amount = 0) {
    return {name, label, effect, BonusKind::neutral, violet, amount};
}

Bonus gold_rush() {
    Bonus bonus = helpful("gold_rush", "Gold", Effect::gold_rush, 20);
    bonus.drops = "points_1000";
    return bonus;
}

}  // namespace

std::span<const Bonus> standard_bonuses() {
    static const std::vector<Bonus> bonuses{
        points(200, "200"),
        points(500, "500"),
        points(1000, "1K"),
        points(2000, "2K"),
        points(5000, "5K"),
        points(10000, "10K"),
        gold_rush(),
        helpful("longer_paddle", "Long", Effect::resize_paddle, 0, 18),
        helpful("extra_life", "Life", Effect::extra_life, 0, 1),
        helpful("extra_ball", "Ball", Effect::extra_ball, 0, 1),
        helpful("sticky_paddle", "Glue", Effect::sticky_paddle, 20),
        helpful("energy_ball", "Zap", Effect::energy_ball, 5),
        helpful("explosive_ball", "Boom", Effect::explosive_ball, 10),
        helpful("floor", "Floor", Effect::floor, 10),
        helpful("gun", "Gun", Effect::gun, 5),
        helpful("slow_ball", "Slow", Effect::slow_ball, 20),
        helpful("attract_helpful", "Pull", Effect::attract_helpful, 20),
        helpful("joker", "Joker", Effect::joker, 0),
        neutral("extend_effects", "+7s", Effect::extend_effects, 7),
        neutral("random", "?", Effect::random),
        neutral("end_effects", "End", Effect::end_effects),
        harmful("shorter_paddle", "Short", Effect::resize_paddle, 0, -18),
        harmful("frozen_paddle", "Ice", Effect::frozen_paddle, 1),
        harmful("fast_ball", "Fast", Effect::fast_ball, 20),
        harmful("darkness", "Dark", Effect::darkness, 20),
        harmful("chaos", "Wild", Effect::chaos, 10),
        harmful("ghost_paddle", "Ghost", Effect::ghost_paddle, 20),
        harmful("weak_ball", "Weak", Effect::weak_ball, 10, 0.4),
        harmful("attract_harmful", "Curse", Effect::attract_harmful, 20),
    };
    return bonuses;
}

std::optional<int> find_bonus(std::span<const Bonus> bonuses, std::string_view name) {
    const auto found = std::ranges::find(bonuses, name, &Bonus::name);
    if (found == bonuses.end()) return std::nullopt;
    return static_cast<int>(found - bonuses.begin());
}

}  // namespace carom::arena
