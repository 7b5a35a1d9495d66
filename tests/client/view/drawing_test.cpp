#include <gmock/gmock.h>

#include <set>

#include "client/view/brick_drawing.hpp"
#include "client/view/presenter.hpp"
#include "client/view/still_picture.hpp"
#include "shared/arena/reader.hpp"
#include "shared/game/arenas.hpp"

namespace carom::view {
namespace {

std::string bytes_of(const DrawList& list) {
    std::string bytes;
    list.write(bytes);
    return bytes;
}

TEST(Bricks, OfOneColourEachKindHasAMarkOfItsOwn) {
    const std::vector<arena::Brick> kinds{{},
                                          {.hits = 2},
                                          {.hits = 6},
                                          {.hits = 7},
                                          {.armored = true},
                                          {.chaotic = true},
                                          {.explosive = true},
                                          {.grows = true},
                                          {.heal_every = 1},
                                          {.bonus = "gun"}};
    std::set<std::string> pictures;
    for (const arena::Brick& kind : kinds) {
        DrawList list;
        draw_brick(list, {}, {.width = 40, .height = 20, .hits = kind.hits}, &kind, 1);
        pictures.insert(bytes_of(list));
    }
    EXPECT_EQ(pictures.size(), kinds.size());
}

struct Decorations : testing::Test {
    [[nodiscard]] Situation situation() const { return {arena, game::kind_of(arena), state, roster}; }

    arena::Arena arena = *game::find_built_in("duel")->levels.front();
    game::Snapshot state{.phase = game::Phase::playing};
    protocol::Roster roster;
};

TEST_F(Decorations, SparksAreBoundedAndGoneWithinASecond) {
    Particles particles;
    const auto count = [&] {
        DrawList list;
        particles.draw_sparks(list);
        return list.shapes().size();
    };
    state.events.assign(100, {.kind = game::EventKind::goal});
    particles.advance(situation(), 0);
    state.events.clear();
    particles.advance(situation(), 0.01);
    EXPECT_EQ(count(), Particles::max_sparks);

    particles.advance(situation(), 1);
    EXPECT_EQ(count(), 0U);
    EXPECT_EQ(particles.jolt(), Vec2{});
}

TEST_F(Decorations, WithReducedMotionAGoalChangesNothingOnTheField) {
    Presenter presenter;
    const Display display{{800, 450}, true};
    const std::string before = bytes_of(presenter.present(situation(), display, {}).field);
    state.events = {{.kind = game::EventKind::goal, .seat = 0}};
    EXPECT_EQ(bytes_of(presenter.present(situation(), display, client::Seconds{0.1}).field), before);
}

TEST_F(Decorations, AMatchPointAndAWinEachHaveALookThatReducedMotionKeepsStill) {
    std::set<std::string> looks;
    const auto note_look = [&] {
        const auto at = [&](double now_s) {
            return bytes_of(Presenter{}.present(situation(), {{800, 450}, true}, client::Seconds{now_s}).field);
        };
        EXPECT_EQ(at(0), at(0.3));
        looks.insert(at(0));
    };
    state.scores = {3, 0};
    note_look();
    arena.points_to_win = 4;
    note_look();
    state.phase = game::Phase::finished;
    state.winner = 0;
    note_look();
    EXPECT_EQ(looks.size(), 3U);
}

TEST_F(Decorations, TeamMatesInOnePlaceEachShowTheirColourInALaneOfTheirOwn) {
    arena = *game::find_built_in("bricks")->levels.front();
    for (const int seat : {0, 1, 2}) state.paddles.push_back({seat, 100, 300, 90, 12});
    const DrawList list = Presenter{}.present(situation(), {{800, 450}}, {}).field;
    const auto topmost_color_at = [&](float y) {
        return std::find_if(list.shapes().rbegin(), list.shapes().rend(),
                            [&](const Shape& shape) {
                                return shape.figure == Figure::box && shape.values[1] < y &&
                                       y < shape.values[1] + shape.values[3];
                            })
                   ->rgba >>
               8;
    };
    EXPECT_THAT((std::set{topmost_color_at(302), topmost_color_at(306), topmost_color_at(310)}),
                testing::UnorderedElementsAre(arena.paddles[0].color, arena.paddles[1].color, arena.paddles[2].color));
}

TEST_F(Decorations, EveryBallOfTheLargestCrowdHasATrail) {
    state.balls.assign(20'000, {.x = 400, .y = 200, .vx = 300, .radius = 2});
    Presenter presenter;
    EXPECT_GE(presenter.present(situation(), {{800, 450}}, {}).field.shapes().size(), 3 * state.balls.size());
}

TEST_F(Decorations, OverAKeptPictureACrowdsTrailsFadeByHalfInAHalfLifeAndAddNoShapes) {
    state.balls.assign(501, {.x = 400, .y = 200, .vx = 300, .radius = 2});
    Presenter presenter;
    client::Seconds now{};
    const auto ground_alpha = [&](Vec2 space_px) {
        now += client::Seconds{arena.look.trail_half_life};
        const Display display{.space_px = space_px, .keeps_picture = true};
        return presenter.present(situation(), display, now).field.shapes().front().rgba & 0xffU;
    };
    EXPECT_EQ(ground_alpha({800, 450}), 255U);
    EXPECT_EQ(ground_alpha({800, 450}), 127U);
    EXPECT_LT(presenter.shown().field.shapes().size(), 2 * state.balls.size());
    EXPECT_EQ(ground_alpha({900, 450}), 255U) << "resizing empties a canvas";
}

TEST(Flings, AreFasterTheLongerTheDragUpToTheArenasLimit) {
    const arena::Arena& plaza = *game::find_built_in("plaza")->levels.front();
    EXPECT_DOUBLE_EQ(fling_of(plaza, {{100, 100}, {220, 100}}).vx, 300);
    EXPECT_DOUBLE_EQ(fling_of(plaza, {{100, 100}, {100, 900}}).vy, 600);
}

TEST(StillPictures, ShowWhatCanBeReadOfAFaultyDraft) {
    const auto shapes_in = [](std::string_view draft) {
        DrawList list;
        draw_still_picture(list, arena::read_draft(draft), 320);
        return list.shapes().size();
    };
    const std::size_t empty = shapes_in(R"({"width": 100, "height": 100})");
    EXPECT_EQ(shapes_in(R"({"width": 100, "height": 100, "bricks": [{"x": "1", "bonus": 3}],
                            "balls": [{"x": 500, "y": 5, "radius": 4}]})"),
              empty + 1);
    EXPECT_LE(shapes_in("not JSON"), empty);
}

}  // namespace
}  // namespace carom::view
