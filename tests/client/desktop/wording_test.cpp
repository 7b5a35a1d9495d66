#include "client/desktop/screens/wording.hpp"
#include "protocol/api.hpp"

#include <gtest/gtest.h>

#include <array>
#include <set>

namespace carom::desktop {
namespace {

TEST(Headlines, TellTheWaysOfLosingARoomApart) {
    using enum protocol::ErrorCode;
    const std::array codes{kicked, banned, room_full, bad_password, unavailable, not_found, room_closed, unknown};
    std::set<std::string_view> headlines;
    for (const protocol::ErrorCode code : codes) headlines.insert(headline_of(code));

    EXPECT_EQ(headlines.size(), codes.size());
}

TEST(Headlines, OfATeamGameNameTheWinnersAndGiveTheirScoreFirst) {
    const protocol::MatchInfo match{.arena = "football",
                                    .players = {{"Cy", 2, false, 0}, {"Ann", 1, false, 1}, {"Bo", 1, false, 1}},
                                    .winning_team = 1,
                                    .team_scores = {2, 3}};
    EXPECT_EQ(headline_of(match), "Ann and Bo won 3–2 at football");
}

TEST(Invitations, OnlyAnAddressOfThisComputerIsWarnedOf) {
    for (const char* url : {"http://127.0.0.1:7340/r/a", "http://localhost/r/a", "http://[::1]:1", "http://0.0.0.0"}) {
        EXPECT_NE(loopback_warning(url), "") << url;
    }
    for (const char* url : {"http://192.168.1.20:7340/r/a", "https://127.example.org", "http://notlocalhost"}) {
        EXPECT_EQ(loopback_warning(url), "") << url;
    }
}

}  // namespace
}  // namespace carom::desktop
