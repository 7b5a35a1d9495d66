#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/server_messages.hpp"
#include "server/rooms/audience.hpp"
#include "server/rooms/room_records.hpp"

namespace carom::server {

// A mute or a kick. It covers the person's key, and their name at their address.
struct Sanction {
    MemberId id = 0;
    protocol::SanctionKind kind = protocol::SanctionKind::mute;
    Person person;
    bool covers_address = false;  // Then it also covers any newcomer there, since a fresh key costs nothing.
};

// Who hosts a room, who may come in and who may speak.
class Door {
public:
    // What a checkpoint keeps.
    struct State {
        std::optional<MemberId> host;
        bool locked = false;
        std::vector<Sanction> sanctions;  // Oldest first.
        // Of those who were inside when the room was locked, or when someone else at their address was sanctioned.
        std::vector<std::string> trusted_keys;
    };

    // Someone who played, queued or chatted, and has gone.
    struct Departed {
        MemberId id = 0;
        Person person;
        bool forfeited = false;
    };

    Door() = default;
    explicit Door(State state) : state_(std::move(state)) {}

    [[nodiscard]] const State& state() const { return state_; }
    [[nodiscard]] std::optional<MemberId> host() const { return state_.host; }
    void set_host(std::optional<MemberId> host) { state_.host = host; }

    [[nodiscard]] Refusal check_entry(const Person& person) const;
    [[nodiscard]] bool is_muted(MemberId id, const Person& person) const;

    void set_locked(bool locked, const Audience& inside);
    // Replaces an earlier one of the same kind for that id. Past the limit, the oldest lapses.
    void impose(Sanction sanction, const Audience& inside);
    // Lifts those with this id. False if there are none.
    bool pardon(MemberId id);
    // Lifts each mute that covers the member.
    void unmute(MemberId id, const Person& person);

    void remember(Departed departed);
    [[nodiscard]] const Person* find_departed(MemberId id) const;
    // Whether the person forfeited a game here and has not been told. Only the first call says so.
    [[nodiscard]] bool take_forfeit(const Person& person);

private:
    [[nodiscard]] bool covers(const Sanction& sanction, const Person& person) const;
    [[nodiscard]] bool mutes(const Sanction& sanction, MemberId id, const Person& person) const;
    [[nodiscard]] bool is_trusted(const Person& person) const;
    void trust(const Person& person);

    State state_;
    std::vector<Departed> departed_;  // Oldest first.
};

}  // namespace carom::server
