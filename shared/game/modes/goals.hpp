#pragma once

#include "shared/game/mode.hpp"
#include "shared/game/parts/pitch.hpp"

namespace carom::game {

// Two teams of discs or mallets, each trying to put a ball in the other's goal.
class Goals : public Mode {
public:
    explicit Goals(const Setup& setup);

    static void fill_defaults(arena::Arena& arena, arena::Faults& faults);
    static GameKind kind(const arena::Arena& arena);

    [[nodiscard]] Court& court() override { return pitch_; }
    void on_seating() override;
    void idle_tick() override {}
    void play_tick() override;
    void prefetch() const override;
    void show(Snapshot& snapshot) const override { pitch_.show(snapshot); }
    void save(json::Writer& writer) override;
    [[nodiscard]] bool restore(json::Reader& reader) override;

private:
    void describe_pitch(auto& codec);
    [[nodiscard]] Vec2 spawn_of(int seat) const;
    void line_up(int kicking_team);
    void kick_off(int team);
    void score(const GoalCrossing& crossing);
    void prevent_stalling();

    Pitch pitch_;
    int celebration_ticks_ = 0;  // Left, after a goal.
    int conceding_team_ = 0;
    int holding_team_ = 0;   // The one that must play the ball,
    int holding_ticks_ = 0;  // and for how long it has not.
};

}  // namespace carom::game
