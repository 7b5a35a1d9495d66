#include "tools/load/scripted_player.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace carom::tools {
namespace {

constexpr std::chrono::milliseconds aim_period{310};
constexpr double at_rest_px = 0.1;
constexpr double clearly_moved_px = 1;
constexpr double kicking_distance_px = 20;

// Follows the ball in jerks, taking new aim a few times a second. It is timed when a resting paddle is sent somewhere
// new.
class PaddlePlayer final : public ScriptedPlayer {
public:
    PaddlePlayer(int seat, const arena::Paddle& paddle)
        : seat_{seat}, horizontal_{arena::slides_horizontally(paddle.side)} {
        const double half_px = (horizontal_ ? paddle.width : paddle.height) / 2;
        const arena::Range rail = paddle.rail.value_or(arena::Range{});
        reach_px_ = {rail.min + half_px, std::max(rail.min + half_px, rail.max - half_px)};
    }

    std::optional<Clock::duration> see(const game::Snapshot& snapshot, Clock::time_point now) override {
        // A new game moves the paddle by itself.
        if (std::exchange(phase_, snapshot.phase) != snapshot.phase) sent_at_.reset();
        if (!snapshot.balls.empty()) ball_px_ = horizontal_ ? snapshot.balls[0].x : snapshot.balls[0].y;

        const auto paddle = std::ranges::find(snapshot.paddles, seat_, &game::PaddleState::seat);
        if (paddle == snapshot.paddles.end()) return std::nullopt;
        const double centre_px = horizontal_ ? paddle->x + paddle->width / 2 : paddle->y + paddle->height / 2;
        const bool moved = std::abs(centre_px - std::exchange(paddle_px_, centre_px)) > at_rest_px;
        if (!moved || !sent_at_) return std::nullopt;
        return now - *std::exchange(sent_at_, std::nullopt);
    }

    protocol::Input steer(Clock::time_point now) override {
        if (now >= next_aim_at_ && !sent_at_) {
            const bool resting = std::abs(paddle_px_ - aim_px_) < at_rest_px;
            offset_px_ = -offset_px_;
            aim_px_ = std::clamp(ball_px_ + offset_px_, reach_px_.min, reach_px_.max);
            if (resting && std::abs(paddle_px_ - aim_px_) > clearly_moved_px) sent_at_ = now;
            next_aim_at_ = now + aim_period;
        }
        return {game::rail_command(game::Command::Kind::target, aim_px_)};
    }

private:
    int seat_;
    bool horizontal_;
    arena::Range reach_px_;  // Of the paddle's centre.
    game::Phase phase_ = game::Phase::waiting;
    double ball_px_ = 0, paddle_px_ = 0, aim_px_ = 0;
    double offset_px_ = 10;  // Changes side with each aim, so that there is somewhere new to go while the ball waits.
    Clock::time_point next_aim_at_;
    std::optional<Clock::time_point> sent_at_;
};

// Which of two opposite keys is down: -1, 0 or 1.
double key_towards(double offset, double dead_zone) {
    return std::abs(offset) > dead_zone ? std::copysign(1.0, offset) : 0;
}

bool runs_as_told(const game::DiscState& disc, const game::Command& command) {
    constexpr double at_rest = 0.3;
    return key_towards(disc.move_x, at_rest) == command.x && key_towards(disc.move_y, at_rest) == command.y;
}

// Plays a disc or a mallet as someone on a keyboard might: runs at the ball, turning a few times a second, and kicks
// when it is near. It is timed when it turns.
class BallChaser final : public ScriptedPlayer {
public:
    explicit BallChaser(int seat) : seat_{seat} {}

    std::optional<Clock::duration> see(const game::Snapshot& snapshot, Clock::time_point now) override {
        const auto disc = std::ranges::find(snapshot.discs, seat_, &game::DiscState::seat);
        if (disc == snapshot.discs.end() || snapshot.balls.empty()) return std::nullopt;
        disc_ = *disc;
        ball_ = snapshot.balls.front();
        playing_ = snapshot.phase == game::Phase::playing;
        if (!playing_) turned_at_.reset();
        if (!turned_at_ || !runs_as_told(disc_, command_)) return std::nullopt;
        return now - *std::exchange(turned_at_, std::nullopt);
    }

    protocol::Input steer(Clock::time_point now) override {
        const double across_px = ball_.x - disc_.x, down_px = ball_.y - disc_.y;
        if (now >= next_turn_at_) {
            command_.x = key_towards(across_px, ball_.radius);
            command_.y = key_towards(down_px, ball_.radius);
            turned_at_ = playing_ && !runs_as_told(disc_, command_) ? std::optional{now} : std::nullopt;
            next_turn_at_ = now + aim_period;
        }
        const bool is_near = std::hypot(across_px, down_px) < disc_.radius + ball_.radius + kicking_distance_px;
        command_.buttons = is_near ? game::Command::kick : 0;
        return {command_};
    }

private:
    int seat_;
    game::DiscState disc_;
    game::BallState ball_;
    bool playing_ = false;
    game::Command command_;
    Clock::time_point next_turn_at_;
    std::optional<Clock::time_point> turned_at_;
};

}  // namespace

std::unique_ptr<ScriptedPlayer> ScriptedPlayer::make(const arena::Arena& arena, int seat) {
    if (arena.players) return std::make_unique<BallChaser>(seat);
    if (seat >= std::ssize(arena.paddles)) return nullptr;
    return std::make_unique<PaddlePlayer>(seat, arena.paddles[static_cast<std::size_t>(seat)]);
}

}  // namespace carom::tools
