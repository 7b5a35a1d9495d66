#include <set>

#include "tests/shared/levels/sets.hpp"

namespace carom::levels {
namespace {

using arena::Brick;
using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::Optional;

LevelSet read(const std::string& text) { return read_lbreakout_set(text, "set").value(); }

auto each_brick(const arena::Arena& arena, auto member) {
    std::vector<std::remove_cvref_t<decltype(Brick{}.*member)>> values;
    for (const Brick& brick : arena.bricks) values.push_back(brick.*member);
    return values;
}

TEST(Lbreakout, EachCellIsInItsPlaceInsideTheFrame) {
    Rows rows(18);
    rows.front() = "dE";
    rows.back() = ".............k";
    const arena::Arena arena = hosted_level(rows);
    EXPECT_THAT(each_brick(arena, &Brick::x), ElementsAre(40, 560));
    EXPECT_THAT(each_brick(arena, &Brick::y), ElementsAre(20, 360));
    EXPECT_THAT(arena.bricks, Each(AllOf(Field(&Brick::width, 40), Field(&Brick::height, 20))));
    ASSERT_EQ(arena.blocks.size(), 1 + 3);
    EXPECT_EQ(arena.blocks[0].x, 80);
    EXPECT_EQ(arena.paddles.at(0).y, 440);
    EXPECT_EQ(arena.paddles.at(0).rail, (arena::Range{40, 600}));
}

TEST(Lbreakout, EachKindOfBrickHasItsProperties) {
    const arena::Arena arena = hosted_level({"abcvxyz#@*!dF"});
    EXPECT_THAT(each_brick(arena, &Brick::hits), ElementsAre(1, 2, 3, 4, 1, 2, 3, 1, 1, 1, 1, 1, 1));
    EXPECT_THAT(each_brick(arena, &Brick::points),
                ElementsAre(100, 200, 300, 400, 200, 400, 600, 1000, 1000, 200, 200, 100, 100));
    EXPECT_THAT(each_brick(arena, &Brick::invisible), ElementsAre(0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0));
    EXPECT_THAT(each_brick(arena, &Brick::heal_every), ElementsAre(0, 0, 0, 0, 4, 4, 4, 0, 0, 0, 0, 0, 0));
    EXPECT_THAT(each_brick(arena, &Brick::armored), ElementsAre(0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0));
    EXPECT_THAT(each_brick(arena, &Brick::chaotic), ElementsAre(0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0));
    EXPECT_THAT(each_brick(arena, &Brick::explosive), ElementsAre(0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0));
    EXPECT_THAT(each_brick(arena, &Brick::grows), ElementsAre(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0));
    EXPECT_EQ(hosted_level({"FGHIJK"}).bricks, hosted_level({"fghijk"}).bricks);
    EXPECT_THAT(hosted_level({"l ?A\xe9"}).bricks, testing::IsEmpty());
}

TEST(Lbreakout, TheBonusLettersNameEveryStandardBonus) {
    const arena::Arena arena =
        hosted_level({"dddddddddddddd", "dddddddddddddd", "d"}, {"012345g+lbsm*w", "p<}&?j-f>dc~W{", "!"});
    std::set<std::string> named;
    for (const Brick& brick : arena.bricks) named.insert(brick.bonus.value());
    EXPECT_EQ(named.size(), arena::standard_bonuses().size());
    EXPECT_EQ(arena.bricks[11].bonus, "energy_ball");
}

TEST(Lbreakout, ABonusIsBuriedInAnEmptyCellAndLostInAWall) {
    EXPECT_THAT(hosted_level({".Ed"}, {"lb"}).buried_bonuses, ElementsAre(arena::BuriedBonus{60, 30, "extra_life"}));
}

TEST(Lbreakout, ASetReadsTheSameHoweverItWasSaved) {
    const std::string clean = level_text({"abc"}, {}, "") + level_text({"..*"});
    std::string with_crlf;
    for (const char byte : clean) with_crlf += byte == '\n' ? "\r\n" : std::string{byte};
    const std::string wide = level_text({"abc...........d"}, {}, "") + level_text({"..*"});
    for (const std::string& saved : {"Version: 1.00\n" + clean, "\xef\xbb\xbfVersion: 1.00\r\n" + with_crlf,
                                     with_crlf + "\r\n", clean + "\n\n \n", clean.substr(0, clean.size() - 1), wide}) {
        EXPECT_EQ(read(saved).levels, read(clean).levels);
        EXPECT_EQ(read(saved).stopped, std::nullopt);
    }
    EXPECT_THAT(read(clean).levels,
                ElementsAre(Field(&arena::Arena::name, "set-1"), Field(&arena::Arena::name, "set-2")));
}

TEST(Lbreakout, ATitleBecomesThirtyBytesOfCleanText) {
    const auto title_of = [](const std::string& bytes) {
        return hosted(read(level_text({"d"}, {}, bytes)).levels.at(0)).title;
    };
    EXPECT_EQ(title_of("\016One"), "One");
    EXPECT_EQ(title_of("Caf\xe9"), "Caf\uFFFD");
    EXPECT_EQ(title_of("벽돌"), "벽돌");
    EXPECT_EQ(title_of(std::string(31, 'x')), std::string(30, 'x'));
}

TEST(Lbreakout, ADamagedSetKeepsItsWholeLevelsAndSaysWhereItStopped) {
    const std::string level = level_text({"d"});
    const std::string head = "Level:\nAuthor\nTitle\n";
    for (const auto& [tail, message] : std::vector<std::pair<std::string, std::string>>{
             {head, "line 45: the file ends where \"Bricks:\" should be"},
             {head + "Bricks:\ndddd\n" + level, "line 46: a row of bricks has 4 characters and needs 14"},
             {"\n" + level, "line 42: expected \"Level:\" and found \"\""},
         }) {
        const LevelSet set = read(level + tail);
        EXPECT_EQ(set.levels.size(), 1);
        EXPECT_THAT(set.stopped, Optional("stopped in level 2, at " + message));
    }
}

TEST(Lbreakout, AFileWithNoWholeLevelIsAnError) {
    for (const std::string& bytes :
         {std::string{}, std::string{"Version: 1.00\n"}, std::string{"{\"format\": 1}"}, std::string{"\x89PNG\0\0", 6},
          level_text({"d"}).substr(0, 300), level_text({"d"}) + std::string(max_set_bytes, '\n')}) {
        const auto set = read_lbreakout_set(bytes, "set");
        ASSERT_FALSE(set.has_value());
        EXPECT_THAT(set.error(), HasSubstr("not an LBreakout level set"));
    }
}

}  // namespace
}  // namespace carom::levels
