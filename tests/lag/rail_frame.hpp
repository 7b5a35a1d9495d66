#pragma once

#include "client/core/snapshot_queries.hpp"
#include "shared/game/paddle.hpp"

namespace carom::lag {

// The field as one paddle sees it: along its rail, and out from the line of its face.
class RailFrame {
public:
    explicit RailFrame(const arena::Paddle& paddle)
        : inward_{inward_normal(paddle.side)},
          along_{std::abs(inward_.y), std::abs(inward_.x)},
          face_px_{dot(client::rect_of(paddle).centre(), inward_) +
                   std::abs(dot({paddle.width, paddle.height}, inward_)) / 2} {}

    [[nodiscard]] double along(physics::Vec2 vector) const { return dot(vector, along_); }
    [[nodiscard]] double height_px(const game::BallState& ball) const {
        return dot(client::position_of(ball), inward_) - face_px_;
    }
    [[nodiscard]] double closing_px_per_s(const game::BallState& ball) const {
        return -dot(client::velocity_of(ball), inward_);
    }
    [[nodiscard]] double centre_px(const game::PaddleState& paddle) const {
        return along(client::rect_of(paddle).centre());
    }
    [[nodiscard]] double half_length_px(const game::PaddleState& paddle) const {
        return along({paddle.width, paddle.height}) / 2;
    }

private:
    physics::Vec2 inward_, along_;
    double face_px_;
};

}  // namespace carom::lag
