#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace carom::server {

// An IP address. An IPv4 one is held in its IPv6-mapped form, so both spellings are the same peer.
class Address {
public:
    [[nodiscard]] static std::optional<Address> parse(std::string_view text);

    [[nodiscard]] bool is_loopback() const;
    // The name under which limits and bans count it. An IPv6 customer holds a whole /64, so that is the unit.
    [[nodiscard]] std::string subscriber() const;

    bool operator==(const Address&) const = default;

private:
    friend class Network;

    [[nodiscard]] bool is_v4() const;
    [[nodiscard]] Address first_bits(int count) const;

    std::array<std::uint8_t, 16> bytes_{};
};

// A CIDR block, or one address.
class Network {
public:
    [[nodiscard]] static std::optional<Network> parse(std::string_view text);

    [[nodiscard]] bool contains(const Address& address) const { return address.first_bits(bits_) == base_; }

private:
    Address base_;
    int bits_ = 0;
};

struct TrustedProxies {
    std::vector<Network> networks;

    [[nodiscard]] bool contains(const Address& address) const;
    // The nearest hop that is not a trusted proxy. Whatever stands to its left in X-Forwarded-For is its own claim.
    [[nodiscard]] Address client_behind(Address peer, std::string_view forwarded_for) const;
};

}  // namespace carom::server
