#pragma once

#include <span>
#include <vector>

#include "shared/physics/bounce.hpp"
#include "shared/physics/grid.hpp"
#include "shared/physics/path_list.hpp"

namespace carom::physics {

// What the parts of a step work on.
struct StepContext {
    Field& field;
    std::span<Body> bodies;
    Grid& grid;
    OpenSpace open_space{field};
    PathList* paths = nullptr;  // Stands in for the grid in a step of few balls.

    [[nodiscard]] std::int64_t take_search_work() const {
        return paths != nullptr ? paths->take_work() : grid.take_work();
    }
};

// Leaves the pairs whose collision groups meet.
[[nodiscard]] std::span<BallPair> keep_meeting(const StepContext& context, std::span<BallPair> pairs);

// Takes a step's impacts, between balls and on surfaces, exactly and in order of time. Each ball holds only its
// earliest prediction; when that comes up, or the ball is struck first, it looks ahead again.
class Impacts {
public:
    void make_room(std::size_t balls);

    void begin_step(std::size_t balls, int slices);
    // Nothing past `end_s` is predicted or taken until the next slice.
    void begin_slice(double end_s) { end_s_ = end_s; }
    // Leaves the pairs that may touch in the slice, or overlap already. The path list finds no others.
    [[nodiscard]] std::span<BallPair> keep_close(const StepContext& context, std::span<BallPair> pairs) const {
        return context.paths != nullptr ? pairs : test_paths(context, pairs);
    }
    void predict_pair(const StepContext& context, BallPair pair);
    void predict_surface(const StepContext& context, std::size_t ball);
    void run(const StepContext& context, ImpactListener* listener);

private:
    struct Meeting {
        std::uint32_t index = 0;           // Of the other ball, or of the surface.
        std::uint16_t course_changes = 0;  // Of both balls together, when the prediction was made.
        bool with_ball = false;
        Surface surface = Surface::wall;
    };
    static constexpr double idle_s = 1.5 * tick_s;  // The time of a ball that has no prediction.

    struct Prediction {
        double time_s = idle_s;
        Meeting meeting;
    };

    [[nodiscard]] static Meeting with_ball(std::span<const Body> bodies, std::size_t ball, std::size_t other) {
        const int changes = bodies[ball].record.course_changes + bodies[other].record.course_changes;
        return {static_cast<std::uint32_t>(other), static_cast<std::uint16_t>(changes), true};
    }

    [[nodiscard]] std::span<BallPair> test_paths(const StepContext& context, std::span<BallPair> pairs) const;
    // A ball keeps the earliest that it is offered, and the queue learns of it at `requeue`.
    void offer(std::size_t ball, const Prediction& prediction);
    void offer_pair(const StepContext& context, BallPair pair);
    void offer_surface(const StepContext& context, std::size_t ball);
    void requeue(std::size_t ball);
    void take(const StepContext& context, std::size_t ball, ImpactListener* listener);
    // For one ball, or for two that have just met.
    template <std::size_t count>
    void look_ahead(const StepContext& context, std::array<std::size_t, count> balls);
    [[nodiscard]] bool may_collide(const Body& body) const {
        // The rest of a blow on a pile is passed on by the soft contacts in the next step.
        constexpr std::uint8_t piled_ball_hits = 2;
        return body.record.ball_hits < (body.support == Support::pile ? piled_ball_hits : max_ball_hits_);
    }

    std::vector<Prediction> predictions_;
    // A tournament tree: the second half holds each ball's key, and place n the lesser of places 2n and 2n + 1. Unlike
    // a heap, it is kept with no branch that depends on the times.
    std::vector<double> queue_;
    double end_s_ = 0;
    std::uint8_t max_ball_hits_ = 0;
};

}  // namespace carom::physics
