#include "shared/levels/haxball.hpp"

#include <gmock/gmock.h>

#include <pcg_random.hpp>

#include "shared/arena/world.hpp"
#include "shared/arena/writer.hpp"
#include "shared/game/arenas.hpp"

namespace carom::levels {
namespace {

using testing::AllOf, testing::Contains, testing::ElementsAre, testing::HasSubstr, testing::IsEmpty;

std::string stadium_with(const std::string& keys) {
    return R"({"name": "Yard", "width": 298, "height": 148, "bg": {}, )" + keys + "}";
}

// Through its file, as a server would get it. The centre spot of `stadium_with` is then at (300, 150).
arena::Arena hosted(const std::string& stadium) {
    const auto imported = import_haxball(stadium);
    if (!imported) throw std::invalid_argument{to_string(imported.error())};
    const auto arena = game::read_arena(arena::to_file_text(imported->arena));
    if (!arena) throw std::invalid_argument{to_string(arena.error())};
    return *arena;
}

std::string stadium_fault(const std::string& text) {
    const auto imported = import_haxball(text);
    return imported ? "imported" : to_string(imported.error());
}

// Where the ball is after so many ticks, from the centre spot.
physics::Vec2 ball_after(const arena::Arena& arena, int ticks) {
    physics::World world = arena::make_world(arena);
    for (std::int64_t id = 0; const arena::Ball& ball : arena.balls) {
        world.add_ball({id, {ball.x, ball.y}, {ball.vx, ball.vy}, ball.radius, ball.mass});
        world.set_traits(id++, arena::traits_of(arena, ball).value_or(physics::Traits{}));
    }
    for (int tick = 0; tick < ticks; ++tick) world.step();
    return world.ball(0).position - physics::Vec2{arena.width / 2, arena.height / 2};
}

constexpr const char* yard = R"({
    "name": "Yard", "width": 300, "height": 150, "spawnDistance": 120,
    "bg": {"type": "grass", "width": 260, "height": 120, "kickOffRadius": 50, "cornerRadius": 20},
    "vertexes": [{"x": 0, "y": -50, "trait": "barrier"}, {"x": 0, "y": 50, "trait": "barrier"}, {"x": 260, "y": 40}],
    "segments": [{"v0": 0, "v1": 1, "curve": 180, "trait": "barrier"}, {"v0": 1, "v1": 2, "bias": -20, "curveF": 2}],
    "planes": [{"normal": [0, 2], "dist": -120, "cMask": ["ball"]}],
    "goals": [{"p0": [-260, -40], "p1": [-260, 40], "team": "red"}, {"p0": [260, -40], "p1": [260, 40], "team": "blue"}],
    "discs": [{"pos": [-260, 40], "radius": 6, "invMass": 0, "color": "FFCCCC"}, {"pos": [90, 90], "color": [1, 2, 3]}],
    "joints": [{"d0": 1, "d1": 2, "length": [0, 400], "strength": 0.01}],
    "traits": {"barrier": {"vis": false, "bCoef": 0.1, "cGroup": ["redKO"], "cMask": ["red", "blue"]}}
})";

TEST(HaxBall, AStadiumBecomesAGoalsArenaInPixelsAndSeconds) {
    const arena::Arena arena = hosted(yard);
    EXPECT_EQ(arena.mode, "goals");
    EXPECT_EQ(std::pair(arena.width, arena.height), std::pair(604.0, 304.0));
    EXPECT_EQ(arena.teams[0].spawns[2], (physics::Vec2{182, 97}));
    EXPECT_EQ(arena.goals[1], (arena::Goal{.from = {562, 112}, .to = {562, 192}, .team = 1, .invisible = true}));
    EXPECT_EQ(arena.players->acceleration, arena::Players{}.acceleration);
    EXPECT_EQ(arena.players->kick_strength, arena::Players{}.kick_strength);
    EXPECT_NEAR(arena.players->drag, arena::Players{}.drag, 1e-4);

    ASSERT_EQ(arena.balls.size(), 2);
    EXPECT_TRUE(arena.balls[0].kickable && arena.balls[0].scores && !arena.balls[1].kickable && !arena.balls[1].scores);
    EXPECT_EQ(arena.balls[1].color, 0x010203);
    EXPECT_EQ(arena.joints.at(0), (arena::Joint{1, {}, physics::Vec2{42, 192}, arena::Range{0, 400}, 36, 0}));

    const arena::Wall& barrier = arena.walls.at(arena.walls.size() - 2);
    EXPECT_TRUE(barrier.invisible && barrier.restitution == 0.1 && barrier.curve == 180);
    EXPECT_THAT(barrier.groups, ElementsAre("kickoff0"));
    EXPECT_THAT(*barrier.meets, ElementsAre("team0", "team1"));
}

TEST(HaxBall, TheBallSlowsFallsAndReboundsAsTheTicksOfHaxBallWould) {
    const arena::Arena arena =
        hosted(stadium_with(R"("ballPhysics": {"speed": [4, -2], "gravity": [0, 0.05], "bCoef": 0.8},
        "planes": [{"normal": [-1, 0], "dist": -150, "bCoef": 0.5}])"));
    physics::Vec2 position, speed{4, -2};
    for (int tick = 0; tick < 90; ++tick) {
        position += speed;
        speed = (speed + physics::Vec2{0, 0.05}) * 0.99;
        if (position.x > 140) std::tie(position.x, speed.x) = std::pair{140, speed.x * -0.4};
    }
    EXPECT_LT(length(ball_after(arena, 90) - position), 2);
}

TEST(HaxBall, ABiasKeepsDiscsOnItsSideOfStraightAndCurvedSegments) {
    for (const std::string curve : {"0", "40", "-40"}) {
        for (const auto& [bias, stopped] : {std::pair{"0", true}, {"10", false}, {"-10", true}}) {
            // The segment runs down the screen, so its left is towards +x.
            const arena::Arena arena = hosted(stadium_with(R"("ballPhysics": {"speed": [3, 0]},
                "vertexes": [{"x": 60, "y": -80}, {"x": 60, "y": 80}],
                "segments": [{"v0": 0, "v1": 1, "curve": )" +
                                                           curve + R"(, "bias": )" + bias + "}]"));
            EXPECT_EQ(ball_after(arena, 60).x < 70, stopped) << curve << ' ' << bias;
        }
    }
}

TEST(HaxBall, FilesAsPeopleSaveThemGiveWhatACleanOneDoes) {
    const std::string clean = R"({"name": "It's \"é😀\"", "width": 298, "height": 148, "bg": {},
        "vertexes": [{"x": 0.5, "y": 5}, {"x": 255, "y": -100}], "segments": [{"v0": 0, "v1": 1}],
        "planes": [], "goals": [], "discs": []})";
    const std::string saved =
        "\xef\xbb\xbf// by \xff\xfe\r\n"
        R"({ name: 'It\'s "\u00e9\ud83d\ude00"', /* "a, b" */
        width /* half */ : 2.98e2, 'height': +148, bg: {}, traits: [], author: "http://x/*", joints: null,
        vertexes: [{x: +.5, y: 5., trait: "none", bCoef: null,}, {x: 0xFF, y: -1e2, cMask: ["all", "n/d"]}, /**/ ],
        segments: [{v0: 0, v1: 1, curve: 9, _data: {mirror: [Infinity,]}},], // last
    })";
    EXPECT_EQ(hosted(saved), hosted(clean));
    EXPECT_EQ(hosted("{name: 'caf\xe9\t\\\n!', width: 1, height: 1, bg: {}}").title, "caf\uFFFD !");
}

TEST(HaxBall, AFileThatIsNoStadiumGetsItsLineAndCause) {
    const std::vector<std::array<std::string, 3>> cases{
        {"", "line 1", "empty"},
        {"[1, 2]", "line 1", "one object"},
        {"<html>\n</html>", "line 1", ""},
        {std::string{"{\0\n\0", 4}, "line 1", "UTF-16"},
        {"\n{\"format\": 1, \"name\": \"a\", \"width\": 9, \"height\": 9}", "line 2", "`bg` is missing"},
        {"{\"bg\": {\"width\": 1},\n\"name\": \"a\", \"height\": 1,\n\"width\": \"420\"}", "line 3",
         "`width` must be a number"},
        {stadium_with("\n\n\"discs\": [{\"radius\": 3}\n{}]"), "line 4", ""},
        {stadium_with("\"vertexes\": [{\"x\": 0, \"y\": 0}],\n\"segments\": [\n{\"v0\": 0, \"v1\": 1}]"), "line 3",
         "`segments[0].v1` is 1, but there are 1 vertexes"},
        {stadium_with("\"discs\": [{\"trait\": \"t\"}],\n\"traits\": {\"t\": {\"cMask\": \"all\"}}"), "line 2",
         "must be a list"},
        {stadium_with("\n\"ballPhysics\": \"disc0\""), "line 2", "`discs` is empty"},
        {stadium_with("\n\"goals\": [{\"p0\": [0, 0], \"p1\": [0], \"team\": \"red\"}]"), "line 2", "two numbers"},
    };
    for (const auto& [text, line, cause] : cases) {
        EXPECT_THAT(stadium_fault(text), AllOf(testing::StartsWith(line + ":"), HasSubstr(cause))) << text;
    }
}

TEST(HaxBall, WhatIsLeftOutOrChangedIsSaid) {
    EXPECT_THAT(import_haxball(stadium_with(R"("goals": [{"p0": [9, 9], "p1": [9, 0], "team": "red"}])"))->notes,
                IsEmpty());
    const std::string odd = stadium_with(R"("maxViewWidth": 500, "discs": [{"pos": [9000, 0]}, {"pos": [9000, 9]},
        {"radius": 100000, "pos": [0, -100000]}, {"radius": 1e7, "pos": [0, 10000100], "invMass": 0},
        {"bCoef": -1, "damping": 2}, {"bCoef": 1e9}], "joints": [{"d0": 0, "d1": 1}])");
    const std::vector<std::string> notes = import_haxball(odd)->notes;
    for (const char* part : {"no goals", "camera", "outside the field is left out (2)", "wider than the field",
                             "half-plane", "negative bCoef", "damping above 1", "limit", "a joint"}) {
        EXPECT_THAT(notes, Contains(HasSubstr(part)));
    }
    EXPECT_EQ(hosted(odd).half_planes.at(0).y, 250);
}

TEST(HaxBall, WhateverImportsCanBeHosted) {
    const auto numbers =
        std::to_array<std::string>({"0", "-1", "1e-320", "1e-9", "0.5", "3", "-700", "1e7", "1e999", "-1e20"});
    pcg32 random(1);
    const std::string whole =
        std::string{yard}.insert(1, R"("playerPhysics": {"radius": 15, "invMass": 1, "damping": 1, "kickback": 0},
        "ballPhysics": {"pos": [0, 0], "speed": [0, 0], "gravity": [0, 0], "radius": 9, "invMass": 1, "damping": 1},)");
    int imported = 0;
    for (int round = 0; round < 300; ++round) {
        std::string text = whole;
        for (int change = 0; change < 8; ++change) {
            const std::size_t at = text.find_first_of("0123456789", random(static_cast<std::uint32_t>(text.size())));
            if (at == std::string::npos || (text[at - 1] != ' ' && text[at - 1] != '[')) continue;
            text.replace(at, text.find_first_of(",]}", at) - at, numbers[random(numbers.size())]);
        }
        if (!import_haxball(text)) continue;
        ++imported;
        ASSERT_NO_THROW(ASSERT_TRUE(std::isfinite(length(ball_after(hosted(text), 5))))) << text;
    }
    EXPECT_GT(imported, 100);
}

}  // namespace
}  // namespace carom::levels
