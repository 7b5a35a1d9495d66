#include <array>
#include <set>

#include "server/store/ban_table.hpp"
#include "server/store/glicko2.hpp"
#include "server/store/match_table.hpp"
#include "server/store/standings_table.hpp"
#include "tests/protocol/equality.hpp"
#include "tests/server/store/scratch_store.hpp"

namespace carom::server::store {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

// The paper rounds at each step, which moves its last digits.
TEST(Glicko2, GivesTheResultOfGlickmansWorkedExample) {
    const std::array<RatedGame, 3> games{{{{1400, 30}, 1}, {{1550, 100}, 0}, {{1700, 300}, 0}}};
    const Rating after = after_games({1500, 200, 0.06}, games);
    EXPECT_NEAR(after.rating, 1464.06, 0.01);
    EXPECT_NEAR(after.deviation, 151.52, 0.01);
    EXPECT_NEAR(after.volatility, 0.05999, 0.00001);
}

TEST(Glicko2, AnUpsetRaisesVolatility) {
    const std::array<RatedGame, 1> upset{{{{2400, 30}, 1}}};
    const Rating after = after_games({1200, 50, 0.06}, upset);
    EXPECT_GT(after.volatility, 0.06);
    EXPECT_GT(after.rating, 1200);
}

TEST(Glicko2, RestWidensTheDeviationUpToANewcomers) {
    EXPECT_NEAR(after_rest({1500, 200, 0.06}, 1).deviation, 200.27, 0.01);
    EXPECT_EQ(after_rest({1500, 200, 0.06}, 10'000).deviation, 350);
}

Placing keyed(const std::string& name, int score = 0) {
    return {.person = {.name = name, .key_hash = "key-of-" + name}, .name_key = name, .score = score};
}

Placing guest(const std::string& name, int score = 0) {
    return {.person = {.name = name}, .name_key = name, .score = score};
}

class Results : public StoreTest {
protected:
    MatchRecord game_of(Ranking ranking, std::vector<Placing> players) {
        players.front().won = ranking == Ranking::rating;
        ++games_;
        return {{.id = fmt::format("m{}", games_),
                 .arena_name = "arena",
                 .outcome = game::Outcome::won,
                 .ranking = ranking,
                 .placings = std::move(players)},
                "room",
                start_ms_ + games_};
    }

    // The first wins.
    MatchRecord duel(Placing winner, Placing loser) {
        return game_of(Ranking::rating, {std::move(winner), std::move(loser)});
    }

    void record(const std::vector<MatchRecord>& matches) {
        std::vector<const MatchRecord*> pointers;
        for (const MatchRecord& match : matches) pointers.push_back(&match);
        Transaction transaction{database};
        record_matches(database, pointers);
        transaction.commit();
    }

    std::vector<protocol::LeaderboardEntry> board() { return list_standings(database, "arena", {}).entries; }
    std::vector<protocol::MatchInfo> matches() { return list_matches(database, {}, {}).matches; }

private:
    int games_ = 0;
    std::int64_t start_ms_ = database.select_one<std::int64_t>("SELECT now_ms()").value() - 10'000;
};

auto rated(const char* name, double rating, double deviation, int games) {
    return protocol::LeaderboardEntry{.name = name, .rating = rating, .deviation = deviation, .games = games};
}

auto scored(const char* name, int score) { return protocol::LeaderboardEntry{.name = name, .score = score}; }

TEST_F(Results, AGameIsListedWithItsPlayersAndReplay) {
    MatchRecord match = duel(keyed("ann", 7), keyed("bo", 3));
    match.placings[1].person.name = "보 \"'";
    match.replay = std::string{"\0\xFF replay", 9};
    record({match});

    EXPECT_THAT(matches(), ElementsAre(protocol::MatchInfo{.id = match.id,
                                                           .room = "room",
                                                           .arena = "arena",
                                                           .players = {{"ann", 7}, {"보 \"'", 3}},
                                                           .finished_at = match.finished_at / 1000,
                                                           .outcome = game::Outcome::won,
                                                           .winner = "ann",
                                                           .rated = true,
                                                           .replay = true}));
    EXPECT_EQ(find_replay(database, match.id, ""), match.replay);
}

TEST_F(Results, AGameRecordedAgainCountsOnce) {
    const MatchRecord match = duel(keyed("ann"), keyed("bo"));
    record({match, match});
    record({match});
    EXPECT_EQ(matches().size(), 1);
    EXPECT_THAT(board(), ElementsAre(rated("ann", 1662.3, 290.3, 1), rated("bo", 1337.7, 290.3, 1)));
}

TEST_F(Results, GamesInOneBatchMoveRatingsAsIfStoredOneByOne) {
    const std::vector games{duel(keyed("ann"), keyed("bo")), duel(keyed("cy"), keyed("ann")),
                            duel(keyed("bo"), keyed("cy"))};
    record({games[2], games[0], games[1]});
    const auto together = board();
    EXPECT_EQ(together.size(), 3);

    database.execute("DELETE FROM standings");
    database.execute("DELETE FROM match_players");
    database.execute("DELETE FROM matches");
    for (const MatchRecord& match : games) record({match});
    EXPECT_EQ(board(), together);
}

TEST_F(Results, AGameIsUnratedWithAGuestAnImpostorOneKeyTwiceOrNoWinner) {
    ASSERT_EQ(claim_name(database, "bo", "key-of-the-real-bo"), "key-of-the-real-bo");
    Placing second_self = keyed("anne");
    second_self.person.key_hash = keyed("ann").person.key_hash;
    MatchRecord abandoned = duel(keyed("ann"), keyed("cy"));
    abandoned.placings[0].won = false;

    record(
        {duel(keyed("ann"), guest("di")), duel(keyed("ann"), keyed("bo")), duel(keyed("ann"), second_self), abandoned});
    EXPECT_THAT(board(), IsEmpty());
    EXPECT_EQ(count_rows(database, "matches WHERE rated = 0"), 4);
}

TEST_F(Results, AmongFourTheWinnerLeadsAndALeaverComesLast) {
    Placing leaver = keyed("leaver", 9);
    leaver.left = true;
    record({game_of(Ranking::rating, {keyed("winner", 1), leaver, keyed("third", 2), keyed("second", 3)})});
    std::vector<std::string> names;
    for (const auto& entry : board()) names.push_back(entry.name);
    EXPECT_THAT(names, ElementsAre("winner", "second", "third", "leaver"));
}

TEST_F(Results, AHighScoreIsEachNamesBestAndNotAnImpostors) {
    Placing impostor = guest("ann", 999);
    impostor.person.name_taken = true;
    record({game_of(Ranking::high_score, {keyed("ann", 50), guest("bo", 70)}),
            game_of(Ranking::high_score, {keyed("ann", 90)})});
    record({game_of(Ranking::high_score, {keyed("ann", 60), guest("bo", 80)}), game_of(Ranking::high_score, {impostor}),
            game_of(Ranking::none, {keyed("ann", 500)})});
    EXPECT_THAT(board(), ElementsAre(scored("ann", 90), scored("bo", 80)));
}

TEST_F(Results, OnlyANameThatNeverPlayedForALeaderboardIsFreed) {
    for (const char* name : {"ann", "idle"})
        ASSERT_EQ(claim_name(database, name, *keyed(name).person.key_hash), keyed(name).person.key_hash);
    record({duel(keyed("ann"), keyed("bo"))});
    forget_unranked_names(database, 1h);
    EXPECT_TRUE(owner_of_name(database, "idle"));
    forget_unranked_names(database, -1h);
    EXPECT_FALSE(owner_of_name(database, "idle"));
    EXPECT_EQ(claim_name(database, "ann", "another key"), "key-of-ann");
}

TEST_F(Results, PagesCoverEveryRowOnceThroughTies) {
    std::vector<MatchRecord> games;
    for (int i = 0; i < 250; ++i) {
        games.push_back(game_of(Ranking::high_score, {guest(fmt::format("p{}", i), i / 70)}));
        games.back().finished_at = i / 70;
    }
    record(games);

    std::multiset<std::string> ids, names;
    std::optional<Cursor> match_cursor, board_cursor;
    for (int page = 0; page < 3; ++page) {
        const auto match_page = list_matches(database, {}, match_cursor);
        const auto board_page = list_standings(database, "arena", board_cursor);
        for (const auto& match : match_page.matches) ids.insert(match.id);
        for (const auto& entry : board_page.entries) names.insert(entry.name);
        match_cursor = parse_cursor(match_page.next.value_or(""));
        board_cursor = parse_cursor(board_page.next.value_or(""));
    }
    EXPECT_FALSE(match_cursor || board_cursor);
    for (const MatchRecord& match : games) {
        EXPECT_EQ(ids.count(match.id), 1);
        EXPECT_EQ(names.count(match.placings[0].person.name), 1);
    }
}

TEST_F(Results, AnUnlistedRoomsGamesShowOnlyToThoseWhoKnowTheRoom) {
    MatchRecord hidden = duel(guest("ann"), guest("bo"));
    hidden.room_id = "hidden";
    hidden.unlisted = true;
    record({hidden, duel(guest("cy"), guest("di")), duel(guest("di"), guest("cy"))});
    ASSERT_EQ(matches().size(), 2);
    EXPECT_EQ(matches()[0].winner, "di");
    EXPECT_EQ(list_matches(database, {"hidden"}, {}).matches.size(), 1);
}

TEST_F(Results, APrivateGameOpensOnlyToItsPassOrAPlayersKey) {
    MatchRecord secret = duel(keyed("ann"), guest("bo"));
    secret.unlisted = true;
    secret.pass = "pass";
    secret.replay = "replay";
    record({secret, duel(keyed("cy"), keyed("ann")), duel(keyed("cy"), keyed("di"))});
    for (const char* wrong : {"", "guess"}) {
        EXPECT_EQ(list_matches(database, {"room", wrong}, {}).matches.size(), 2);
        EXPECT_FALSE(find_replay(database, secret.id, wrong));
    }
    EXPECT_EQ(list_matches(database, {"room", "pass"}, {}).matches.size(), 3);
    EXPECT_EQ(find_replay(database, secret.id, "pass"), "replay");

    const auto own = list_matches(database, {.key_hash = "key-of-ann"}, {}).matches;
    ASSERT_EQ(own.size(), 2);
    EXPECT_EQ(own[1].pass, "pass");
}

TEST_F(Results, ATeamWinsOrLosesTogetherButALeaverLosesAndALatecomerIsNotRated) {
    const auto on_team = [](Placing player, int team) {
        player.team = team;
        player.won = team == 0;
        return player;
    };
    MatchRecord match =
        game_of(Ranking::rating, {on_team(keyed("ann"), 0), on_team(keyed("bo", 5), 1), on_team(keyed("cy"), 0),
                                  on_team(keyed("di"), 1), on_team(keyed("ed"), 0), on_team(guest("late"), 0)});
    match.winning_team = 0;
    match.placings[4].left = true;
    match.placings[4].won = false;
    match.placings[5].joined_late = true;
    record({match});

    EXPECT_THAT(board(), testing::UnorderedElementsAre(rated("ann", 1662.3, 290.3, 1), rated("cy", 1662.3, 290.3, 1),
                                                       rated("bo", 1337.7, 290.3, 1), rated("di", 1337.7, 290.3, 1),
                                                       rated("ed", 1337.7, 290.3, 1)));
    EXPECT_EQ(matches().at(0).winning_team, 0);
    EXPECT_EQ(matches().at(0).players.at(4), (protocol::MatchPlayer{.name = "ed", .left = true, .team = 0}));
}

TEST_F(Results, AReleasedNameGoesToTheNextKeyWithItsRating) {
    record({duel(keyed("ann"), keyed("bo"))});
    EXPECT_TRUE(release_name(database, "ann"));
    EXPECT_FALSE(release_name(database, "ann"));
    Placing ann = keyed("ann");
    ann.person.key_hash = "a new key";
    record({duel(ann, keyed("bo"))});
    EXPECT_EQ(board().at(0).games, 2);
}

TEST_F(Results, TheOldestReplaysGoPastTheSizeOrAgeAndTheirResultsStay) {
    std::vector<MatchRecord> games;
    for (int i = 0; i < 5; ++i) games.emplace_back(duel(guest("ann"), guest("bo"))).replay = std::string(75, 'r');
    record(games);
    const auto kept = [&] { return database.select_column<std::string>("SELECT match_id FROM replays ORDER BY 1"); };

    forget_replays(database, 1h, 500);
    EXPECT_EQ(kept().size(), 5);
    forget_replays(database, 1h, 299);
    EXPECT_THAT(kept(), ElementsAre("m4", "m5"));
    forget_replays(database, 1s, 299);
    EXPECT_THAT(kept(), IsEmpty());
    ASSERT_EQ(matches().size(), 5);
    EXPECT_FALSE(matches()[0].replay);
}

using Bans = StoreTest;

bool is_banned(Database& database, const Person& person) {
    return std::ranges::any_of(bans_naming(database, person.address, person.key_hash),
                               [&](const Ban& ban) { return ban.covers(person); });
}

TEST_F(Bans, OfAKeyOrANameSpareTheRestOfTheAddressAndThoseWithNone) {
    insert_ban(database, {.id = "a", .key_hash = "key"});
    insert_ban(database, {.id = "b", .address = "192.0.2.1", .name_key = name_key("Troll")});
    EXPECT_TRUE(is_banned(database, {.name = "troll", .address = "192.0.2.1"}));
    EXPECT_FALSE(is_banned(database, {.name = "Troll", .address = "192.0.2.2"}));
    EXPECT_FALSE(is_banned(database, {.name = "Ann", .key_hash = "another", .address = "192.0.2.1"}));
    EXPECT_FALSE(is_banned(database, {.name = "Ann"}));
}

TEST_F(Bans, HoldByAddressOrKeyUntilTheyExpireOrAreLifted) {
    insert_ban(database, {.id = "a", .address = "192.0.2.1", .key_hash = "key"});
    insert_ban(database, {.id = "b", .address = "192.0.2.2", .expires_at = 1});
    EXPECT_TRUE(is_banned(database, {.address = "192.0.2.1"}));
    EXPECT_TRUE(is_banned(database, {.key_hash = "key", .address = "192.0.2.9"}));
    EXPECT_FALSE(is_banned(database, {.address = "192.0.2.2"}));
    EXPECT_EQ(bans_in_force(database).size(), 1);

    EXPECT_TRUE(remove_ban(database, "a"));
    EXPECT_FALSE(remove_ban(database, "a"));
    EXPECT_FALSE(is_banned(database, {.key_hash = "key", .address = "192.0.2.1"}));
}

}  // namespace
}  // namespace carom::server::store
