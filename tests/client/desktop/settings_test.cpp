#include <gmock/gmock.h>
#include <unistd.h>

#include <fstream>

#include "client/desktop/settings/settings_file.hpp"
#include "client/files/read_file.hpp"

namespace carom::desktop {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
namespace fs = std::filesystem;

constexpr const char* home_server = "http://127.0.0.1:7340";

std::string contents(const fs::path& path) { return client::read_file(path, 1 << 20).value(); }

TEST(Settings, TheFirstFormatStillOpens) {
    Settings settings = read_settings(contents("tests/client/desktop/settings-1.json")).value();

    EXPECT_EQ(settings.name, "민준 Zoé");
    EXPECT_EQ(settings.volume, 35);
    EXPECT_EQ(settings.frame_limit, 144);
    EXPECT_TRUE(settings.reduce_motion && settings.full_screen);
    EXPECT_THAT(settings.keys.keys(Action::up), ElementsAre(Key::Up, Key::I, Key::Unknown));
    EXPECT_THAT(settings.recent_servers, ElementsAre(home_server));
    EXPECT_EQ(settings.server_passwords.at(home_server), "open sesame");
    EXPECT_EQ(player_key(settings, home_server), "00112233445566778899aabbccddeeff");
    EXPECT_EQ(read_settings(write_settings(settings)), settings);
}

TEST(Settings, KeysNamedByLetterMoveOnceToWhereTheKeyboardHasThem) {
    Settings settings = read_settings(R"({"format": 1, "keys": {"left": ["Left", "A", "Q"], "pause": ["M"]}})").value();
    const auto azerty = [](Key letter) {
        const std::map<Key, Key> moved{{Key::A, Key::Q}, {Key::Q, Key::A}, {Key::M, Key::Semicolon}, {Key::W, Key::Z}};
        return moved.contains(letter) ? moved.at(letter) : letter;
    };
    place_keys(settings, azerty);
    settings = read_settings(write_settings(settings)).value();
    place_keys(settings, azerty);

    EXPECT_THAT(settings.keys.keys(Action::left), ElementsAre(Key::Left, Key::Q, Key::A));
    EXPECT_EQ(settings.keys.action_of(Key::Semicolon), Action::pause);
    EXPECT_EQ(settings.keys.action_of(Key::W), Action::up);
}

TEST(Settings, AFileAsPeopleSaveItReadsAsTheCleanOne) {
    const auto clean = read_settings(R"({"format": 1, "volume": 40, "keys": {"ready": ["Left Ctrl"]}})");
    const auto edited = read_settings(
        "\xEF\xBB\xBF{\r\n\t\"format\": 1.0, // quieter\r\n\t\"volume\": 4e1, \"keys\": {\"ready\": [\"left ctrl\"]}}");

    EXPECT_EQ(clean.value().volume, 40);
    EXPECT_EQ(edited, clean);
}

TEST(Settings, EachKindOfDamageIsNamed) {
    const std::vector<std::pair<const char*, const char*>> cases{
        {"", "line 1"},
        {"{\"format\": 1,\n\"volume\": 5,}", "line 2"},
        {"[]", "must be an object"},
        {"{}", "format: is required"},
        {R"({"format": 2})", "newer"},
        {R"({"format": 1, "volume": 101})", "volume: must be at least 0 and at most 100"},
        {R"({"format": 1, "frame_limit": "60"})", "frame_limit: must be a number"},
        {R"({"format": 1, "name": 7})", "name: must be a text"},
        {R"({"format": 1, "volumne": 7})", "volumne: is an unknown key; did you mean \"volume\""},
        {R"({"format": 1, "keys": {"jump": []}})", "keys.jump: is an unknown key"},
        {R"({"format": 1, "keys": {"up": ["Hyper"]}})", "no key \"Hyper\""},
        {R"({"format": 1, "keys": {"up": ["A", "B", "C", "D"]}})", "keys.up: has 4 entries; the limit is 3"},
    };
    for (const auto& [text, cause] : cases) {
        const auto settings = read_settings(text);
        ASSERT_FALSE(settings) << text;
        EXPECT_THAT(settings.error(), HasSubstr(cause));
    }
}

TEST(Settings, EachServerHasAKeyOfItsOwnThatStays) {
    Settings settings;
    const std::string first = player_key(settings, "http://one.test");

    EXPECT_EQ(first.size(), 32U);
    EXPECT_NE(player_key(settings, "http://two.test"), first);
    EXPECT_EQ(player_key(settings, "http://one.test"), first);
}

TEST(Settings, RecentServersAreTheNewestFourWithoutRepeats) {
    Settings settings;
    for (const char* server : {"a", "b", "c", "d", "e", "f", "c"}) remember_server(settings, server);

    EXPECT_THAT(settings.recent_servers, ElementsAre("c", "f", "e", "d"));
}

struct SettingsOnDisk : testing::Test {
    SettingsOnDisk() { fs::create_directories(folder); }
    ~SettingsOnDisk() override { fs::remove_all(folder); }

    const fs::path folder = fs::temp_directory_path() / ("carom-settings-" + std::to_string(getpid()));
    const fs::path path = folder / "settings.json";
};

TEST_F(SettingsOnDisk, ComeBackAtTheNextStartAndArePrivate) {
    const fs::path nested = folder / "new folder" / "settings.json";
    ASSERT_TRUE(SettingsFile{nested}.save({.name = "Ada"}));

    EXPECT_EQ(SettingsFile{nested}.saved().name, "Ada");
    EXPECT_EQ(fs::status(nested).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(SettingsOnDisk, ADamagedFileIsReportedAndKept) {
    std::ofstream{path} << "{\"format\": 1, \"name\": \"Ad";
    SettingsFile file{path};

    EXPECT_THAT(file.damage().value(), HasSubstr(path.string()));
    EXPECT_EQ(file.saved(), Settings{});
    EXPECT_TRUE(file.save({.name = "Grace"}));
    EXPECT_EQ(contents(path), "{\"format\": 1, \"name\": \"Ad");
}

TEST_F(SettingsOnDisk, AFileDamagedWhileTheClientRunsIsKeptToo) {
    SettingsFile file{path};
    std::ofstream{path} << "{half";

    EXPECT_THAT(file.save({.name = "Grace"}).error(), HasSubstr("not saved"));
    EXPECT_EQ(contents(path), "{half");
}

TEST_F(SettingsOnDisk, TwoWindowsDoNotLoseEachOthersKeys) {
    SettingsFile one{path};
    SettingsFile other{path};
    ASSERT_TRUE(one.save({.player_keys = {{"http://one.test", "1"}}}));
    ASSERT_TRUE(other.save({.player_keys = {{"http://two.test", "2"}}}));

    EXPECT_EQ(SettingsFile{path}.saved().player_keys.size(), 2U);
}

TEST_F(SettingsOnDisk, AWindowSavesOnlyWhatWasChangedInIt) {
    const std::string server = "http://one.test";
    Settings ours{.name = "Ada", .player_keys = {{server, "made"}}, .server_passwords = {{"http://old.test", "wrong"}}};
    SettingsFile window{path};
    ASSERT_TRUE(window.save(ours));
    Settings edited = ours;
    edited.name = "Grace";
    edited.player_keys[server] = "imported";
    edited.server_passwords[server] = "sesame";
    std::ofstream{path} << write_settings(edited);

    ours.volume = 5;
    ours.server_passwords = {{"http://two.test", "typed"}};
    ASSERT_TRUE(window.save(ours));

    edited.volume = 5;
    edited.server_passwords = {{server, "sesame"}, {"http://two.test", "typed"}};
    EXPECT_EQ(SettingsFile{path}.saved(), edited);
}

}  // namespace
}  // namespace carom::desktop
