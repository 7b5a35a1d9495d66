#pragma once

#include <cstdint>
#include <optional>
#include <string>

// What the administrator's routes take, beside the bodies that are a host's messages too.
#include "protocol/json/codec.hpp"

namespace carom::protocol {

struct Drain {
    bool draining = true;
};

void describe(auto& codec, Either<Drain> auto& drain) { codec.optional("draining", drain.draining); }

struct Announce {
    std::string text;
    std::optional<std::string> room;
};

void describe(auto& codec, Either<Announce> auto& announce) {
    codec.required("text", announce.text);
    codec.sparse("room", announce.room);
}

// One person in the answers about rooms and people.
struct MemberInfo {
    std::string room, room_name;
    std::int64_t id = 0;
    std::string name;
    std::optional<int> seat;
    bool connected = true;
    bool bot = false;
    bool muted = false;
    std::string address;  // Empty if unknown.
    bool has_key = false;
};

void describe(auto& codec, Either<MemberInfo> auto& member) {
    codec.required("room", member.room);
    codec.required("room_name", member.room_name);
    codec.required("id", member.id);
    codec.required("name", member.name);
    codec.optional("seat", member.seat);
    codec.required("connected", member.connected);
    codec.required("bot", member.bot);
    codec.required("muted", member.muted);
    codec.required("address", member.address);
    codec.required("has_key", member.has_key);
}

struct BanTerms {
    std::string reason;
    std::optional<std::int64_t> seconds;
};

void describe(auto& codec, Either<BanTerms> auto& terms) {
    constexpr double a_century_s = 100.0 * 365 * 24 * 3600;
    codec.sparse("reason", terms.reason);
    codec.sparse("seconds", terms.seconds, Range{1, a_century_s});
}

struct BanMember {
    std::int64_t id = 0;
    bool address = false;  // Whether it covers everyone at the member's address too.
    BanTerms terms;
};

void describe(auto& codec, Either<BanMember> auto& ban) {
    codec.required("id", ban.id);
    codec.sparse("address", ban.address);
    describe(codec, ban.terms);
}

struct BanAddress {
    std::string address;
    BanTerms terms;
};

void describe(auto& codec, Either<BanAddress> auto& ban) {
    codec.required("address", ban.address);
    describe(codec, ban.terms);
}

struct ReleaseName {
    std::string name;
};

void describe(auto& codec, Either<ReleaseName> auto& release) { codec.required("name", release.name); }

}  // namespace carom::protocol
