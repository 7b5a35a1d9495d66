#include "client/core/shared_screen.hpp"

#include <cmath>

#include "client/core/snapshot_queries.hpp"

namespace carom::client {
namespace {

template <class Body>
void take_seat(std::vector<Body>& bodies, const Body* predicted) {
    for (Body& body : bodies) {
        if (predicted != nullptr && body.seat == predicted->seat) body = *predicted;
    }
}

double squared_distance(const game::BallState& ball, physics::Vec2 point) {
    return dot(position_of(ball) - point, position_of(ball) - point);
}

}  // namespace

game::Snapshot share_screen(game::Snapshot first, int first_seat, const game::Snapshot& second, int second_seat) {
    take_seat(first.paddles, find_paddle(second, second_seat));
    take_seat(first.discs, find_disc(second, second_seat));
    const auto first_centre = centre_of_seat(first, first_seat);
    const auto second_centre = centre_of_seat(first, second_seat);
    if (!second_centre) return first;

    for (game::BallState& ball : first.balls) {
        const game::BallState* other = find_by_id(second.balls, ball.id);
        if (other == nullptr) continue;
        const double from_first = first_centre ? squared_distance(ball, *first_centre) : 0;
        const double from_both = from_first + squared_distance(*other, *second_centre);
        const double second_share = first_centre && from_both > 0 ? from_first / from_both : 1;
        ball.x = std::lerp(ball.x, other->x, second_share);
        ball.y = std::lerp(ball.y, other->y, second_share);
    }
    return first;
}

}  // namespace carom::client
