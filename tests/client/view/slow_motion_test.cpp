#include "client/view/slow_motion.hpp"

#include <gmock/gmock.h>

#include "client/view/presenter.hpp"
#include "shared/game/arenas.hpp"
#include "shared/game/bot.hpp"

namespace carom::view {
namespace {

using game::EventKind;

bool has_event(const game::Snapshot& state, EventKind kind) {
    return std::ranges::count(state.events, kind, &game::Event::kind) > 0;
}

// Bots play, and each tick is presented as a frame.
struct Broadcast {
    explicit Broadcast(std::string_view arena) : game{game::find_built_in(arena), 1} {
        for (const int seat : {0, 1}) game.occupy(seat);
        game.start_now();
    }

    void step() {
        for (const int seat : {0, 1}) game.steer(seat, bots[seat].command(game));
        game.step();
        game.take_snapshot(state);
        const Situation situation{game.arena(), game.kind(), state, roster, 0, is_live};
        slowed = slow_motion.advance(situation, Ticks{game.tick()});
        shown = &presenter.present(situation, display, Ticks{game.tick()});
    }

    [[nodiscard]] bool shows_slow_motion() const { return shown->field.text().ends_with("SLOW MOTION"); }

    // Returns how many frames on the way were in slow motion.
    int play_until(EventKind kind) {
        int slow_frames = 0;
        do {
            step();
            slow_frames += shows_slow_motion() ? 1 : 0;
        } while (!has_event(state, kind));
        return slow_frames;
    }

    game::Game game;
    std::array<game::Bot, 2> bots{game::Bot{game::BotLevel::hard, 0, 1}, game::Bot{game::BotLevel::easy, 1, 2}};
    game::Snapshot state;
    protocol::Roster roster;
    Display display{{1280, 720}};
    bool is_live = true;
    SlowMotion slow_motion;
    const SlowMotion::Frame* slowed = nullptr;
    Presenter presenter;
    const Presentation* shown = nullptr;
};

TEST(SlowMotion, ShowsTheSecondBeforeAGoalMoreSlowlyAndIsOverBeforeTheKickOff) {
    for (const char* arena : {"football", "air-hockey"}) {
        Broadcast match{arena};
        EXPECT_EQ(match.play_until(EventKind::goal), 0);
        const game::Snapshot scored = match.state;
        std::vector<game::Snapshot> again;
        Tick last_slow_tick = 0;
        while (!has_event(match.state, EventKind::kickoff)) {
            match.step();
            if (match.slowed == nullptr) continue;
            again.push_back(match.slowed->state);
            last_slow_tick = match.game.tick();
            EXPECT_TRUE(match.shows_slow_motion() && match.shown->hud.caption);
            EXPECT_THAT(match.shown->cues, testing::Not(testing::Contains(testing::AnyOf(Cue::goal, Cue::miss))));
        }
        EXPECT_GE(match.game.tick() - last_slow_tick, 10);
        ASSERT_NEAR(again.size(), 105, 1);
        EXPECT_NEAR(again.back().tick - again.front().tick, std::min<Tick>(62, scored.tick + 6), 2);
        EXPECT_THAT(again.front().team_scores, testing::ElementsAre(0, 0));

        const auto goal =
            std::ranges::find_if(again, [](const auto& each) { return has_event(each, EventKind::goal); });
        ASSERT_NE(goal, again.end());
        EXPECT_NEAR(goal->balls[0].x, scored.balls[0].x, 10);
        EXPECT_EQ(match.play_until(EventKind::goal), 0);
    }
}

TEST(SlowMotion, IsLeftOutWithReducedMotionAndInAReplay) {
    Broadcast calm{"football"}, replay{"football"};
    calm.display.reduce_motion = true;
    replay.is_live = false;
    EXPECT_EQ(calm.play_until(EventKind::kickoff), 0);
    EXPECT_EQ(replay.play_until(EventKind::kickoff), 0);
}

TEST(SlowMotion, APauseEndsItAtOnce) {
    Broadcast match{"football"};
    match.play_until(EventKind::goal);
    for (int tick = 0; tick < ticks_per_s; ++tick) match.step();
    ASSERT_TRUE(match.shows_slow_motion());
    match.game.pause();
    match.step();
    EXPECT_FALSE(match.shows_slow_motion());
}

TEST(SlowMotion, ADuelHasABreakOnlyAfterItsLastPointAndTheResultStaysUp) {
    Broadcast match{"duel"};
    EXPECT_EQ(match.play_until(EventKind::finish), 0);
    for (int tick = 0; tick < 2 * ticks_per_s; ++tick) match.step();
    EXPECT_TRUE(match.shows_slow_motion());
    EXPECT_THAT(match.shown->hud.caption.value().title, testing::HasSubstr("win"));
    for (int tick = 0; tick < 2 * ticks_per_s; ++tick) match.step();
    EXPECT_FALSE(match.shows_slow_motion());
}

}  // namespace
}  // namespace carom::view
