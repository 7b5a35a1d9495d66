#include "server/store/glicko2.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace carom::server::store {
namespace {

constexpr double points_per_unit = 173.7178;  // Between the familiar scale and the one that the formulas use.
constexpr double tau = 0.5;                   // How quickly volatility may change.
constexpr double tolerance = 1e-6;            // Of the logarithm of the squared volatility.

double squared(double x) { return x * x; }

// A game against an uncertain rating counts for less.
double weight_of(const Rating& opponent) {
    return 1 / std::sqrt(1 + 3 * squared(opponent.deviation / points_per_unit / std::numbers::pi));
}

// Finds the most likely volatility by the Illinois variant of false position.
double next_volatility(double volatility, double deviation, double variance, double improvement) {
    const double start = std::log(squared(volatility));
    const double spread = squared(deviation) + variance;
    const double surprise = squared(improvement) - spread;
    const auto slope = [&](double x) {
        const double guess = std::exp(x);
        return guess * (surprise - guess) / (2 * squared(spread + guess)) - (x - start) / squared(tau);
    };

    double kept = start;
    double latest = surprise > 0 ? std::log(surprise) : start - tau;
    while (surprise <= 0 && slope(latest) < 0) latest -= tau;

    double kept_slope = slope(kept);
    double latest_slope = slope(latest);
    while (std::abs(latest - kept) > tolerance) {
        const double next = kept + (kept - latest) * kept_slope / (latest_slope - kept_slope);
        const double next_slope = slope(next);
        if (next_slope * latest_slope <= 0) {
            kept = latest;
            kept_slope = latest_slope;
        } else {
            kept_slope /= 2;
        }
        latest = next;
        latest_slope = next_slope;
    }
    return std::exp(kept / 2);
}

}  // namespace

Rating after_games(const Rating& player, std::span<const RatedGame> games) {
    double information = 0;
    double excess = 0;  // Of the scores over those expected.
    for (const RatedGame& game : games) {
        const double weight = weight_of(game.opponent);
        const double expected = 1 / (1 + std::exp(-weight * (player.rating - game.opponent.rating) / points_per_unit));
        information += squared(weight) * expected * (1 - expected);
        excess += weight * (game.score - expected);
    }

    const double deviation = player.deviation / points_per_unit;
    const double volatility = next_volatility(player.volatility, deviation, 1 / information, excess / information);
    const double next_deviation = 1 / std::sqrt(1 / (squared(deviation) + squared(volatility)) + information);
    return {.rating = player.rating + points_per_unit * squared(next_deviation) * excess,
            .deviation = points_per_unit * next_deviation,
            .volatility = volatility};
}

Rating after_rest(Rating player, double periods) {
    const double doubt = std::max(periods, 0.0) * squared(player.volatility * points_per_unit);
    player.deviation = std::min(std::sqrt(squared(player.deviation) + doubt), Rating{}.deviation);
    return player;
}

}  // namespace carom::server::store
