#include "shared/levels/warnings.hpp"

#include "tests/shared/levels/sets.hpp"

namespace carom::levels {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::size_t> unreachable(const Rows& bricks, const Rows& bonuses = {}) {
    return unreachable_bricks(hosted_level(bricks, bonuses));
}

// One brick above the blocks, and a ball 20 px wide below them.
arena::Arena behind(const std::string& blocks) {
    return game::read_arena(R"({"format": 1, "mode": "breakout", "width": 400, "height": 400,
        "balls": [{"x": 200, "y": 300, "vx": 100, "vy": -100, "radius": 10}],
        "bricks": [{"x": 10, "y": 10, "width": 30, "height": 10}], "blocks": [)" +
                            blocks + "]}")
        .value();
}

arena::Arena behind_gap(double gap_x, double gap_y) {
    return behind(R"({"x": 0, "y": 90, "width": 200, "height": 10}, {"width": 170, "height": 10, "x": )" +
                  std::to_string(200 + gap_x) + R"(, "y": )" + std::to_string(100 + gap_y) +
                  R"(}, {"x": 360, "y": 80, "width": 40, "height": 60})");
}

TEST(Warnings, ALevelWithNothingToBreakHasOne) {
    EXPECT_THAT(warnings(hosted_level({})), ElementsAre(HasSubstr("nothing to break")));
    EXPECT_THAT(warnings(hosted_level({"E#@"})), ElementsAre(HasSubstr("nothing to break")));
}

TEST(Warnings, NoBuiltInArenaHasAny) {
    for (const auto& playlist : game::built_in_playlists()) {
        for (const auto& level : playlist->levels) EXPECT_THAT(warnings(*level), IsEmpty()) << level->name;
    }
}

TEST(Warnings, ASealedBrickIsNamedWithItsPlace) {
    EXPECT_THAT(warnings(hosted_level({"d.E", ".EdE", "..E"})),
                ElementsAre(HasSubstr("reach bricks[1] at (120, 40).")));
    EXPECT_THAT(warnings(hosted_level({"dddddddE", "EEEEEEE"})),
                ElementsAre(HasSubstr("bricks[4] at (200, 20), and 2 more")));
}

TEST(Reach, TheBallDigsThroughBricksButNotAcrossCorners) {
    EXPECT_THAT(unreachable({"dE", "cE"}), IsEmpty());
    EXPECT_THAT(unreachable({"dE", "Ec"}), ElementsAre(0));
}

TEST(Reach, ABlastCrossesCornersAndChains) {
    EXPECT_THAT(unreachable({"dE", "E*E", ".E*"}), IsEmpty());
    EXPECT_THAT(unreachable({"dE", "EdE", ".E*"}), ElementsAre(0));
    EXPECT_THAT(unreachable({"dE", "E*E", ".Ed"}), ElementsAre(0, 1));
}

TEST(Reach, ArmorGivesWayOnlyToAnEnergyBallThatCanBeHad) {
    EXPECT_THAT(unreachable({"d#d", "@"}), ElementsAre(0));
    EXPECT_THAT(unreachable({"d#d", "@"}, {"m"}), ElementsAre(0));
    EXPECT_THAT(unreachable({"d#d", "@"}, {"..m"}), IsEmpty());
    EXPECT_THAT(unreachable({"d#d", "@"}, {"..?"}), IsEmpty());
    EXPECT_THAT(unreachable({"dEd", "E"}, {"..m"}), ElementsAre(0));
}

TEST(Reach, AGapMustBeAsWideAsTheBall) {
    EXPECT_THAT(unreachable_bricks(behind_gap(19.9, -10)), ElementsAre(0));
    EXPECT_THAT(unreachable_bricks(behind_gap(20, -10)), IsEmpty());
    EXPECT_THAT(unreachable_bricks(behind_gap(14, 14)), ElementsAre(0));
    EXPECT_THAT(unreachable_bricks(behind_gap(14.5, 14.5)), IsEmpty());
}

TEST(Reach, ThousandsOfScatteredBlocksDoNotHideAWall) {
    arena::Arena arena = behind(R"({"x": 0, "y": 90, "width": 400, "height": 10})");
    for (int block = 0; block < 4000; ++block) arena.blocks.push_back({block * 0.011, 120 + block * 0.013, 1, 1});
    EXPECT_THAT(unreachable_bricks(arena), ElementsAre(0));
    arena.blocks.front().width = 300;
    EXPECT_THAT(unreachable_bricks(arena), IsEmpty());
}

}  // namespace
}  // namespace carom::levels
