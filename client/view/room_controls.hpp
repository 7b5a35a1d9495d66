#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "client/view/membership.hpp"
#include "protocol/client_messages.hpp"

// What one member of a room may do just now, and who is there. Both clients only lay it out.
namespace carom::view {

// A button, and the message that it sends.
struct Offer {
    std::string label;
    protocol::ClientMessage message;
    bool primary = false;
    bool enabled = true;
};

struct Switch {
    std::string label;
    bool on = false;
    protocol::ClientMessage flip;
};

struct Tag {
    enum class Tone : std::uint8_t { plain, good, bad };

    std::string text;
    Tone tone = Tone::plain;
};

struct PersonRow {
    std::optional<std::int64_t> id;  // None for a row that stands for no one person, such as a free seat.
    std::string name;
    bool own = false;
    std::optional<arena::Color> color;
    std::vector<Tag> tags;
    std::vector<Offer> offers;
};

struct PeopleGroup {
    std::string title;
    std::vector<PersonRow> rows;
    bool on_wall = true;  // Whether a wall screen shows it.
};

struct HostTools {
    std::vector<Offer> offers;
    std::vector<Switch> switches;
    bool may_change_arena = false;
    bool may_add_bot = false;
    bool has_password = false;
    bool may_change_rules = false;
};

enum class SteeringAxes : std::uint8_t { none, across, upright, both };

// How much of a wall screen goes to the way in.
enum class Invitation : std::uint8_t { none, small, large };

struct RoomControls {
    std::string room_name;
    std::vector<Offer> prompts;  // Under the caption: the thing to do next.
    std::vector<Offer> actions;  // Under the field.
    std::optional<Offer> seat;   // Takes one, queues for one or gives one up.
    std::optional<Offer> ready_key, pause_key;
    std::vector<PeopleGroup> people;
    std::optional<HostTools> host;
    std::string chat_blocked;   // Why nothing can be said, or empty.
    std::string leave_warning;  // What leaving would cost, or empty.
    std::string attention;      // Why a player who is looking elsewhere should come back, or empty.
    SteeringAxes steering = SteeringAxes::none;
    Invitation invitation = Invitation::none;
    std::optional<std::string> replay;  // The id of the match that has just ended.
    std::optional<int> level;           // Of the campaign that the member is playing.
    bool may_share_screen = false;      // With a second player.
    bool game_over = false;
    bool may_fling = false;
    bool may_kick = false;
    bool in_play = false;  // Has a seat in a game that is under way.
    bool alone = false;    // No other person plays, queues or watches.
};

[[nodiscard]] RoomControls room_controls(const Membership& member);

// Who plays, queues and watches. For the host, also whom they have muted or kicked, and what they may do to each.
[[nodiscard]] std::vector<PeopleGroup> list_people(const Membership& member);

}  // namespace carom::view
