#pragma once

#include <deque>
#include <map>
#include <random>
#include <vector>

#include "client/view/draw_list.hpp"
#include "client/view/situation.hpp"

namespace carom::view {

// Motion that is only decoration: sparks, shock waves, confetti, the wake of a ball and the jolt of a goal.
class Particles {
public:
    static constexpr std::size_t max_sparks = 800;

    // Moves everything on, and reacts to the situation's events.
    void advance(const Situation& situation, double elapsed_s);

    void draw_wakes(DrawList& list) const;
    // A paddle or a disc lights up as it hits a ball.
    void draw_struck(DrawList& list, const Situation& situation) const;
    void draw_sparks(DrawList& list) const;

    // How far to shift the field just now, from -1 to 1 on each axis.
    [[nodiscard]] Vec2 jolt() const;

private:
    // A wave is a ring that grows, a flash a glow that fades, and a flake a scrap that tumbles down.
    enum class Form : std::uint8_t { streak, wave, flash, flake };

    struct Spark {
        Form form = Form::streak;
        Vec2 position, velocity;
        double radius = 0;
        double life_s = 0;
        Rgba color;
        double age_s = 0;
    };

    struct Wake {
        struct Mark {
            Vec2 position;
            double at_s = 0;
        };

        game::BallState ball;
        std::deque<Mark> path;
    };

    void react(const Situation& situation, const game::Event& event);
    // Adds sparks that are at most as fast, as large and as lasting as that one.
    void scatter(Spark most, int count, double speed);
    void add(Spark spark);
    void follow_balls(const Situation& situation);
    [[nodiscard]] double between(double least, double most);

    std::vector<Spark> sparks_;
    std::vector<Wake> wakes_;
    std::map<int, double> struck_at_s_;  // By seat.
    std::minstd_rand random_;
    double now_s_ = 0;
    double jolt_left_s_ = 0;
};

}  // namespace carom::view
