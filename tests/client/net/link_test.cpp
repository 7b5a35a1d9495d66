#include "client/net/link.hpp"

#include <gmock/gmock.h>

namespace carom::client {
namespace {

TEST(Links, EveryWayOfWritingOneGivesItsServerAndRoom) {
    const std::vector<std::pair<std::string, Link>> cases{
        {"example.com", {"http://example.com:7340"}},
        {"example.com:80", {"http://example.com:80"}},
        {"localhost:9000/r/abc", {"http://localhost:9000", "abc"}},
        {"192.168.1.20/r/plaza", {"http://192.168.1.20:7340", "plaza"}},
        {"[::1]", {"http://[::1]:7340"}},
        {"[::1]:81/", {"http://[::1]:81"}},
        {"https://example.com/", {"https://example.com"}},
        {"HTTPS://example.com/games/carom/r/A-b_c/", {"https://example.com/games/carom", "A-b_c"}},
        {"http://example.com/r/abc?display#top", {"http://example.com", "abc"}},
        {"  <https://example.com/r/abc>\r\n", {"https://example.com", "abc"}},
        {"wss://example.com/carom/v1/rooms/abc/ws", {"https://example.com/carom", "abc"}},
        {"http://example.com/bar/abc", {"http://example.com/bar/abc"}},
    };
    for (const auto& [text, expected] : cases) {
        const auto link = parse_link(text);
        ASSERT_TRUE(link) << link.error();
        EXPECT_EQ(link->server, expected.server) << text;
        EXPECT_EQ(link->room, expected.room) << text;
    }
}

TEST(Links, ABadOneIsRefusedWithItsCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {" ", "empty"},
        {"ftp://example.com", "http://"},
        {"example.com:70000", "port"},
        {"example.com:", "port"},
        {"http://", "not an address"},
        {"two words", "not an address"},
        {"http://example.com/r/a\r\nHost: b", "not an address"},
        {"http://ada:secret@example.com", "password"},
    };
    for (const auto& [text, cause] : cases) {
        const auto link = parse_link(text);
        ASSERT_FALSE(link) << text;
        EXPECT_THAT(link.error(), testing::HasSubstr(cause));
    }
}

TEST(Links, EncodedTextStaysOneSegment) { EXPECT_EQ(percent_encode("a b/?&é-1"), "a%20b%2F%3F%26%C3%A9-1"); }

TEST(Link, AKeyLinkCarriesKeyAndNameAsEitherClientWritesIt) {
    const LinkedPlayer zoe{"0123456789abcdef", "Zoé & co"};
    EXPECT_EQ(parse_link(key_link("https://example.org/carom", zoe)), (Link{"https://example.org/carom", {}, {}, zoe}));
    EXPECT_EQ(parse_link("http://a.test/#key=0123456789abcdef&name=Zo%C3%A9+%26+co")->player, zoe);
    EXPECT_FALSE(parse_link("http://a.test/r/plaza#top")->player);
}

}  // namespace
}  // namespace carom::client
