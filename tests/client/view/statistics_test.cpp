#include <gmock/gmock.h>

#include "client/view/captions.hpp"

namespace carom::view {
namespace {

std::string lines_for(game::GameKind kind, game::Phase phase = game::Phase::finished) {
    const protocol::Statistics statistics{
        .players = {{"Ada", 2, 1, 0}, {"Grace", 1, 0, 1}, {"Linus"}}, .longest_rally = 2, .top_speed_px_per_s = 512};
    return statistics_lines({arena::Arena{}, kind, {.phase = phase}, {.statistics = statistics}});
}

TEST(Statistics, PaddlesHaveReturnsAndRallies) {
    EXPECT_EQ(lines_for({.control = game::Control::rail}),
              "\nReturns: Ada 2, Grace 1\nLongest rally: 2\nFastest ball: 512 px/s");
}

TEST(Statistics, TeamsHaveGoalsAndAssists) {
    EXPECT_EQ(lines_for({.control = game::Control::disc, .teams = 2}),
              "\nGoals: Ada 1\nAssists: Grace 1\nFastest ball: 512 px/s");
}

TEST(Statistics, ARematchThatIsAheadOfItsRosterShowsNone) {
    EXPECT_EQ(lines_for({.control = game::Control::rail}, game::Phase::countdown), "");
}

}  // namespace
}  // namespace carom::view
