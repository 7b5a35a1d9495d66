#include "server/net/address.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <charconv>

namespace carom::server {
namespace {

constexpr int address_bits = 128;
constexpr int subscriber_bits = 64;
constexpr std::size_t v4_offset = 12;
constexpr std::array<std::uint8_t, v4_offset> v4_prefix{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};

// Some proxies write a hop as `192.0.2.1:4711` or `[2001:db8::1]:4711`.
std::optional<Address> parse_hop(std::string_view hop) {
    hop.remove_prefix(std::min(hop.find_first_not_of(" \t"), hop.size()));
    hop = hop.substr(0, hop.find_last_not_of(" \t") + 1);
    if (hop.starts_with('[')) return Address::parse(hop.substr(1, hop.find(']') - 1));
    return Address::parse(std::ranges::count(hop, ':') == 1 ? hop.substr(0, hop.find(':')) : hop);
}

}  // namespace

std::optional<Address> Address::parse(std::string_view text) {
    const std::string without_zone{text.substr(0, text.find('%'))};
    Address address;
    if (inet_pton(AF_INET6, without_zone.c_str(), address.bytes_.data()) == 1) return address;
    std::ranges::copy(v4_prefix, address.bytes_.begin());
    if (inet_pton(AF_INET, without_zone.c_str(), &address.bytes_[v4_offset]) == 1) return address;
    return std::nullopt;
}

bool Address::is_v4() const { return std::equal(v4_prefix.begin(), v4_prefix.end(), bytes_.begin()); }

bool Address::is_loopback() const { return is_v4() ? bytes_[v4_offset] == IN_LOOPBACKNET : *this == parse("::1"); }

std::string Address::subscriber() const {
    std::array<char, INET6_ADDRSTRLEN> text{};
    if (is_v4()) return inet_ntop(AF_INET, &bytes_[v4_offset], text.data(), text.size());
    const Address network = first_bits(subscriber_bits);
    return std::string{inet_ntop(AF_INET6, network.bytes_.data(), text.data(), text.size())} + "/64";
}

Address Address::first_bits(int count) const {
    Address kept = *this;
    for (std::uint8_t& byte : kept.bytes_) {
        byte &= static_cast<std::uint8_t>(0xff00 >> std::clamp(count, 0, 8));
        count -= 8;
    }
    return kept;
}

std::optional<Network> Network::parse(std::string_view text) {
    const std::size_t slash = text.find('/');
    const auto base = Address::parse(text.substr(0, slash));
    if (!base) return std::nullopt;

    Network network;
    network.bits_ = address_bits;
    if (slash != std::string_view::npos) {
        std::uint8_t bits = 0;
        const auto [end, error] = std::from_chars(text.data() + slash + 1, text.data() + text.size(), bits);
        network.bits_ = bits + (text.find(':') == std::string_view::npos ? 8 * static_cast<int>(v4_offset) : 0);
        if (error != std::errc{} || end != text.data() + text.size() || network.bits_ > address_bits) {
            return std::nullopt;
        }
    }
    network.base_ = base->first_bits(network.bits_);
    return network;
}

bool TrustedProxies::contains(const Address& address) const {
    return std::ranges::any_of(networks, [&](const Network& network) { return network.contains(address); });
}

Address TrustedProxies::client_behind(Address peer, std::string_view forwarded_for) const {
    while (contains(peer)) {
        const std::size_t comma = forwarded_for.rfind(',');
        const auto hop = parse_hop(forwarded_for.substr(comma + 1));
        if (!hop) break;
        peer = *hop;
        forwarded_for = forwarded_for.substr(0, comma == std::string_view::npos ? 0 : comma);
    }
    return peer;
}

}  // namespace carom::server
