#pragma once

#include "shared/physics/geometry.hpp"
#include "tests/lag/client.hpp"

namespace carom::lag {

// A player of a disc or a mallet, who knows nothing but what is drawn. They go round behind the ball and drive it at
// the far goal: a disc by keys and the kick button, a mallet by a mouse.
class DiscPlayer final : public Person {
public:
    DiscPlayer(const arena::Arena& arena, int seat, std::uint64_t seed) : arena_{arena}, seat_{seat}, random_{seed} {}

    void watch(const Picture& picture, Seconds elapsed) override;
    [[nodiscard]] game::Command command() const override { return command_; }

private:
    [[nodiscard]] physics::Vec2 place_to_go(const Picture& picture, const game::DiscState& own);

    const arena::Arena& arena_;
    int seat_;
    std::mt19937_64 random_;
    Seconds until_glance_{};
    physics::Vec2 goal_;
    std::optional<physics::Vec2> pointer_;
    game::Command command_;
};

}  // namespace carom::lag
