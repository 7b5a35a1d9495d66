#include "shared/arena/reader.hpp"

#include <gmock/gmock.h>

#include <random>

#include "shared/arena/limits.hpp"
#include "shared/arena/writer.hpp"
#include "shared/game/arenas.hpp"
#include "tests/shared/arena/file_contents.hpp"

namespace carom::arena {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using testing::UnorderedElementsAre;

const std::string ledge = R"({
  "format": 1, "name": "ledge", "mode": "arena", "width": 800, "height": 450,
  "physics": {"gravity": [0, 500], "wall_restitution": 0.8},
  "look": {"ball_shape": "square"},
  "balls": [{"x": 100, "y": 50, "vx": 200, "radius": 12, "color": "#ff0000"}],
  "blocks": [{"x": 100, "y": 300, "width": 300, "height": 10}]
})";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    EXPECT_THAT(text, HasSubstr(from));
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string with_keys(const std::string& keys) { return R"({"format": 1, "width": 800, "height": 450, )" + keys + "}"; }

std::string repeated(const std::string& item, std::size_t count, std::string_view between = ",") {
    std::string list = item;
    while (--count > 0) list.append(between).append(item);
    return list;
}

std::vector<std::string> faults_of(const std::string& text) {
    const auto arena = game::read_arena(text);
    std::vector<std::string> lines;
    for (const Fault& fault : arena ? Faults{} : arena.error()) lines.push_back(to_string(fault));
    return lines;
}

auto fault(const std::string& path, const std::string& cause) {
    return AllOf(StartsWith(path + ":"), HasSubstr(cause));
}

TEST(Reader, FillsInTheDefaults) {
    const Arena arena = game::read_arena(with_keys(R"("balls": [{"x": 20, "y": 30, "radius": 7}])")).value();
    EXPECT_EQ(arena.mode, "arena");
    EXPECT_EQ(arena.physics.gravity, Vec2{});
    EXPECT_EQ(arena.physics.wall_restitution, 1);
    EXPECT_TRUE(arena.physics.ball_collisions);
    EXPECT_GE(arena.physics.max_speed, 25'000);
    EXPECT_EQ(arena.balls.at(0).mass, 7);
    EXPECT_EQ(arena.seats, 0);
}

TEST(Reader, GivesTheSameArenaHoweverItWasSaved) {
    const Arena clean = game::read_arena(ledge).value();
    for (const std::string& text : {
             "\xEF\xBB\xBF" + ledge,
             replaced(ledge, "\n", "\r\n"),
             replaced(ledge, "  ", "\t"),
             "// 선반\n" + replaced(ledge, R"("balls")", R"(/* one, for now */ "balls")") + " // the end",
             replaced(replaced(ledge, "width", "Width"), "gravity", "GRAVITY"),
             replaced(replaced(ledge, R"("arena")", R"("Arena")"), "square", "SQUARE"),
             replaced(replaced(ledge, "800", "8e2"), R"("format": 1)", R"("format": 1.0)"),
             replaced(ledge, "#ff0000", "#F00"),
             replaced(ledge, "#ff0000", "Red"),
             replaced(ledge, R"("format")", R"("$schema": "arena.schema.json", "format")"),
         }) {
        EXPECT_TRUE(game::read_arena(text) == clean) << text;
    }
}

TEST(Reader, NamesASyntaxErrorWithItsLineAndColumn) {
    const std::vector<std::array<std::string, 3>> cases{
        {replaced(ledge, "0.8}", "0.8,}"), "line 3, column 59", "trailing comma"},
        {replaced(ledge, "10}]", "10}],"), "line 6, column 63", "trailing comma"},
        {replaced(ledge, "0.8", "0,8"), "line 3, column 57", "decimal comma"},
        {replaced(ledge, "0.8", "0,85"), "line 3, column 57", "decimal comma"},
        {replaced(ledge, R"("look")", "“look”"), "line 4, column 3", "curly quote"},
        {replaced(ledge, R"("square"})", "\"square”}"), "line 4, column 33", "curly quote"},
        {replaced(ledge, R"("look")", "'look'"), "line 4, column 3", "double quotes"},
        {"\xEF\xBB\xBF{\"name\": \"한글\" 1}", "line 1, column 15", "expected '}'"},
        {replaced(ledge, "450", "1e999"), "line 2, column 78", "too large"},
        {replaced(ledge, "ledge", "caf\xE9"), "line 2, column 29", "UTF-8"},
        {std::string{"\xFF\xFE{\0}\0", 6}, "line 1, column 4", "UTF-16"},
        {ledge + std::string{"\0x", 2}, "line 7, column 2", "zero byte"},
        {ledge + "{}", "line 7, column 2", "expected end of input"},
        {ledge.substr(0, ledge.size() - 1), "line 7, column 1", "end of input"},
        {" \n", "line 1, column 1", "empty"},
    };
    for (const auto& [text, place, cause] : cases) EXPECT_THAT(faults_of(text), ElementsAre(fault(place, cause)));
}

TEST(Reader, NamesTheKeyAndTheCauseOfEachFault) {
    const std::string brick = R"("x": 0, "y": 0, "width": 9, "height": 9)";
    const std::string paddle = R"({"x": 0, "y": 0, "width": 90, "height": 9})";
    const std::vector<std::array<std::string, 3>> cases{
        {R"("physics": {"gravty": [0, 9]})", "physics.gravty", R"(did you mean "gravity")"},
        {R"("physics": {"restitution": 1})", "physics.restitution", R"("wall_restitution")"},
        {R"("balls": [{"x": 9, "y": 9, "colour": "red"}])", "balls[0].colour", R"("color")"},
        {R"("Width": 800)", "Width", "repeated"},
        {R"("lives": "3")", "lives", "in quotes"},
        {R"("lives": 2.5)", "lives", "whole number"},
        {R"("physics": {"drag": null})", "physics.drag", "must be a number"},
        {R"("physics": {"gravity": [0, 9,8]})", "physics.gravity", "decimal comma"},
        {R"("physics": {"ball_collisions": 1})", "physics.ball_collisions", "true or false"},
        {R"("physics": {"wall_restitution": 1.5})", "physics.wall_restitution", "at most 1"},
        {R"("mode": "brakeout")", "mode", R"(did you mean "breakout")"},
        {R"("look": {"ball_shape": "sqare"})", "look.ball_shape", R"("square")"},
        {R"("look": {"text": "#12345"})", "look.text", "colour"},
        {R"("name": "a\u001b[2J")", "name", "control characters"},
        {R"("name": ")" + std::string(201, 'a') + '"', "name", "200 bytes"},
        {R"("balls": {})", "balls", "a list"},
        {R"("balls": [{"x": 9}])", "balls[0].y", "required"},
        {R"("balls": [{"x": 9, "y": 9, "mass": -1}])", "balls[0].mass", "not -1"},
        {R"("balls": [{"x": 9, "y": 9, "mass": 0}])", "balls[0].mass", "not 0"},
        {R"("balls": [{"x": 9, "y": 9, "radius": 226}])", "balls[0].radius", "wider than"},
        {R"("balls": [{"x": 801, "y": 9}])", "balls[0].x", "outside the field"},
        {R"("balls": [{"x": 9, "y": 9, "vx": 9e4, "vy": 8e4}])", "balls[0].vx", "max_speed"},
        {R"("blocks": [{"x": 0, "y": 0, "width": 0, "height": 9}])", "blocks[0].width", "not 0"},
        {R"("bricks": [{"x": 0, "y": 450, "width": 9, "height": 9}])", "bricks[0].y", "outside"},
        {R"("bricks": [{)" + brick + R"(, "bonus": "extra_live"}])", "bricks[0].bonus", R"("extra_life")"},
        {R"("spawners": [{"radius": [9, 3]}])", "spawners[0].radius", "9 is above 3"},
        {R"("spawners": [{"count": 20000}, {"count": 1}])", "spawners", "limit is 20000"},
        {R"("bonuses": [{"name": "a", "effect": "gun"}])", "bonuses[0].seconds", "timed"},
        {R"("bonuses": [{"name": "a", "effect": "points"}])", "bonuses[0].amount", "required"},
        {R"("paddles": [)" + paddle + "]", "paddles", "has none"},
        {R"("mode": "versus", "paddles": [)" + paddle + "]", "paddles", "at least two"},
        {R"("mode": "versus", "paddles": [)" + repeated(paddle, 2) + "]", "paddles[1].side", "its own"},
        {R"("mode": "breakout", "paddles": [)" + replaced(paddle, "90", "900") + "]", "paddles[0].width", "longer"},
        {R"("mode": "breakout", "serve": {"y": 500})", "serve.y", "outside the field"},
    };
    for (const auto& [keys, path, cause] : cases)
        EXPECT_THAT(faults_of(with_keys(keys)), ElementsAre(fault(path, cause)));
}

TEST(Reader, SuggestsOnlyANearKeyOrTheRightPlace) {
    const std::vector<std::array<std::string, 2>> cases{
        {R"("time_limit": 60)", "time_limit: is an unknown key"},
        {R"("look": {"sparkle": 1})", "look.sparkle: is an unknown key"},
        {R"("Gravity": [0, 9])", R"(Gravity: is an unknown key here; did you mean "physics.gravity"?)"},
        {R"("gravty": [0, 9])", R"(gravty: is an unknown key here; did you mean "physics.gravity"?)"},
        {R"("heal_to": 2)", R"(heal_to: is an unknown key here; did you mean "bricks[].heal_to"?)"},
        {R"("physics": {"lives": 2})",
         R"(physics.lives: is an unknown key here; did you mean "lives" at the top level?)"},
        {R"("scoring": "goals")", R"(scoring: "goals" is unknown; it must be one of: bricks, returns)"},
    };
    for (const auto& [keys, line] : cases) EXPECT_THAT(faults_of(with_keys(keys)), ElementsAre(line));
    EXPECT_THAT(faults_of(with_keys(R"("restitution": 1)")),
                ElementsAre(AllOf(HasSubstr("physics.wall_restitution"), Not(HasSubstr("height")))));
}

TEST(Reader, AKeyLeftOutOfAnObjectKeepsItsModesDefault) {
    for (const std::string mode : {R"("mode": "versus")", R"("mode": "breakout")"}) {
        const Arena plain = game::read_arena(with_keys(mode)).value();
        const auto with = [&](const std::string& keys) {
            return game::read_arena(with_keys(mode + "," + keys)).value();
        };
        EXPECT_TRUE(with(R"("returns": {}, "physics": {}, "serve": {}, "look": {})") == plain);
        EXPECT_TRUE(with(R"("returns": null)") == plain);

        Arena expected = plain;
        ASSERT_GT(expected.returns->steer, 0);
        expected.returns->speedup = 1.5;
        EXPECT_TRUE(with(R"("Returns": {"SpeedUp": 1.5})") == expected);
        expected.returns->steer = 0;
        expected.returns->speedup.reset();
        EXPECT_TRUE(with(R"("returns": {"steer": 0, "speedup": null})") == expected);
        EXPECT_TRUE(game::read_arena(to_file_text(expected)) == expected);
    }
}

TEST(Reader, ReportsEveryFaultAtOnceAndNoneThatOnlyFollowsFromAnother) {
    EXPECT_THAT(faults_of(with_keys(R"("nmae": "x", "balls": [{"x": "9", "y": 999, "radius": 300, "mass": -1}])")),
                UnorderedElementsAre(StartsWith("nmae:"), StartsWith("balls[0].x:"), StartsWith("balls[0].y:"),
                                     StartsWith("balls[0].radius:"), StartsWith("balls[0].mass:")));
    EXPECT_THAT(faults_of(replaced(ledge, "800", "0")), ElementsAre(fault("width", "not 0")));
    EXPECT_THAT(faults_of(R"({"mode": "breakout", "seats": 2})"),
                ElementsAre(StartsWith("format:"), StartsWith("width:"), StartsWith("height:")));
    EXPECT_THAT(faults_of(R"({"format": 2, "portals": []})"), ElementsAre(fault("format", "newer")));
    EXPECT_THAT(faults_of("[]"), ElementsAre(HasSubstr("must be a JSON object")));
}

TEST(Reader, TakesTwentyThousandBallsAndNoMore) {
    const std::string ball = R"({"x": 9, "y": 9, "vx": 1, "vy": 1, "radius": 1, "mass": 1, "color": "red"})";
    EXPECT_THAT(faults_of(with_keys(R"("balls": [)" + repeated(ball, 20'000) + "]")), testing::IsEmpty());
    EXPECT_THAT(faults_of(with_keys(R"("balls": [)" + repeated(ball, 20'001) + "]")),
                ElementsAre(fault("balls", "limit is 20000")));
}

TEST(Reader, StopsAtEachOfItsLimits) {
    EXPECT_THAT(faults_of(std::string(max_file_bytes + 1, ' ')), ElementsAre(HasSubstr("8 MiB")));
    EXPECT_THAT(faults_of(std::string(100'000, '[')), ElementsAre(HasSubstr("nested")));
    EXPECT_THAT(faults_of("[" + repeated("0", max_values) + "]"), ElementsAre(HasSubstr("400000 values")));
    EXPECT_THAT(faults_of(ledge + std::string(max_gap_bytes, '\n') + "x"), ElementsAre(HasSubstr("128 KiB")));
    const auto faults = faults_of(with_keys(repeated(R"("what": 0)", 5'000)));
    EXPECT_EQ(faults.size(), max_faults + 1);
    EXPECT_THAT(faults.back(), HasSubstr("more faults"));
}

TEST(Reader, AddsTheStandardBonusesThatAreNamed) {
    const std::string bricks = R"("bricks": [{"x": 0, "y": 0, "width": 9, "height": 9, "bonus": "Gold_Rush"}])";
    EXPECT_EQ(game::read_arena(with_keys(bricks)).value().bonuses.size(), 29);
    const auto named = [](const char* name) { return testing::Field(&Bonus::name, name); };
    EXPECT_THAT(
        game::read_arena(with_keys(bricks + R"(, "bonuses": [{"name": "wild", "effect": "joker"}])")).value().bonuses,
        ElementsAre(named("wild"), named("gold_rush"), named("points_1000")));
}

TEST(WholeArena, FromANewerServerIsReadAsFarAsItIsKnown) {
    const Arena duel = *game::find_built_in("duel")->levels[0];
    EXPECT_TRUE(read_whole_arena(to_whole_text(duel)) == duel);
    const std::string newer =
        replaced(replaced(to_whole_text(duel), R"("versus")", R"("hockey","ice":true)"), "circle", "puck");
    EXPECT_TRUE(read_whole_arena(newer).value().paddles == duel.paddles);
}

TEST(Writer, LeavesOutOfAFileWhatIsAtItsDefault) {
    const Arena arena{.title = "\"Hi\"",
                      .mode = "breakout",
                      .width = 640,
                      .height = 480,
                      .bricks = {{.x = 0.5, .width = 40, .height = 20, .hits = 2}}};
    EXPECT_EQ(to_file_text(arena), R"({
  "format": 1,
  "title": "\"Hi\"",
  "mode": "breakout",
  "width": 640,
  "height": 480,
  "bricks": [
    {"x": 0.5, "y": 0, "width": 40, "height": 20, "hits": 2}
  ]
}
)");
}

TEST(FormatOne, StillOpensWithEveryKey) {
    const std::string text = file_contents("tests/shared/arena/fixtures/format-1.json");
    const Arena arena = game::read_arena(text).value();
    EXPECT_EQ(arena.blocks.at(0).slab->offset, (Vec2{-6, 4}));
    EXPECT_EQ(arena.bricks.at(0).heal_to, 5);
    EXPECT_EQ(arena.spawners.at(0).x, (Range{100, 200}));
    EXPECT_EQ(arena.paddles.at(1).side, Side::bottom);
    EXPECT_EQ(arena.bonuses.at(0).effect, Effect::gold_rush);
}

TEST(Mutations, AreRefusedOrGiveAnArenaThatReadsBackTheSame) {
    const std::string text = file_contents("tests/shared/arena/fixtures/format-1.json");
    const std::string_view bytes = "0123456789-e.,:[]{}\"/* x";
    std::mt19937 random{1};
    int accepted = 0;
    for (int round = 0; round < 2'000; ++round) {
        std::string mutant = text;
        mutant[random() % mutant.size()] = bytes[random() % bytes.size()];
        const auto arena = game::read_arena(mutant);
        if (!arena) continue;
        ++accepted;
        EXPECT_TRUE(game::read_arena(to_whole_text(*arena)) == *arena) << mutant;
    }
    EXPECT_GT(accepted, 50);
}

}  // namespace
}  // namespace carom::arena
