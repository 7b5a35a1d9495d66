#include "server/net/address.hpp"

#include <gtest/gtest.h>

namespace carom::server {
namespace {

Address address(std::string_view text) { return Address::parse(text).value(); }

TEST(Address, CountsIpv6ByItsNetworkAndIpv4HoweverItIsSpelled) {
    EXPECT_EQ(address("2001:db8:0:1:aaaa::1").subscriber(), "2001:db8:0:1::/64");
    EXPECT_EQ(address("2001:DB8:0:1:bbbb::2%eth0").subscriber(), "2001:db8:0:1::/64");
    EXPECT_EQ(address("2001:db8:0:2::1").subscriber(), "2001:db8:0:2::/64");
    EXPECT_EQ(address("::ffff:192.0.2.7").subscriber(), "192.0.2.7");
}

TEST(Address, KnowsLoopback) {
    for (const char* text : {"127.0.0.1", "127.9.9.9", "::1"}) EXPECT_TRUE(address(text).is_loopback()) << text;
    for (const char* text : {"0.0.0.0", "128.0.0.1", "::", "::7f00:1"})
        EXPECT_FALSE(address(text).is_loopback()) << text;
}

TEST(Network, HoldsExactlyItsBlock) {
    const Network block = Network::parse("172.16.5.5/12").value();
    EXPECT_TRUE(block.contains(address("172.16.0.0")));
    EXPECT_TRUE(block.contains(address("172.31.255.255")));
    EXPECT_FALSE(block.contains(address("172.32.0.0")));
    EXPECT_FALSE(Network::parse("0.0.0.0/0").value().contains(address("2001:db8::1")));
    EXPECT_TRUE(Network::parse("2001:db8::/33").value().contains(address("2001:db8:7fff::1")));
    EXPECT_FALSE(Network::parse("2001:db8::/33").value().contains(address("2001:db8:8000::1")));
    for (const char* text : {"", "10.0.0.0/", "10.0.0.0/33", "10.0.0.0/-1", "::/129", "10.0.0/8", "proxy"}) {
        EXPECT_FALSE(Network::parse(text)) << text;
    }
}

TEST(TrustedProxies, BelieveOnlyWhatTheyThemselvesWrote) {
    const TrustedProxies proxies{{Network::parse("10.0.0.0/8").value()}};
    const auto client = [&](std::string_view peer, std::string_view header) {
        return proxies.client_behind(address(peer), header).subscriber();
    };
    EXPECT_EQ(client("192.0.2.1", "198.51.100.1"), "192.0.2.1");
    EXPECT_EQ(client("10.0.0.1", "198.51.100.1, 192.0.2.1"), "192.0.2.1");
    EXPECT_EQ(client("10.0.0.1", "198.51.100.1,192.0.2.1:4711 , 10.0.0.2"), "192.0.2.1");
    EXPECT_EQ(client("10.0.0.1", "[2001:db8::1]:4711"), "2001:db8::/64");
    EXPECT_EQ(client("10.0.0.1", "198.51.100.1, unknown"), "10.0.0.1");
    EXPECT_EQ(client("10.0.0.1", ""), "10.0.0.1");
}

}  // namespace
}  // namespace carom::server
