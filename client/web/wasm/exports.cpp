// The client core as the browser sees it; src/core/core.ts is the other side. An instance holds one room or one replay.
// Bytes come in through `input`, and go out as an Output that stays valid until the next call.

#include <array>
#include <deque>
#include <optional>
#include <string>

#include "client/core/shared_screen.hpp"
#include "client/core/snapshot_queries.hpp"
#include "client/core/whole_arena.hpp"
#include "client/view/demo.hpp"
#include "client/view/presenter.hpp"
#include "client/view/replay_controls.hpp"
#include "client/view/room_controls.hpp"
#include "client/view/still_picture.hpp"
#include "client/web/wasm/reports.hpp"
#include "protocol/json/snapshot_fields.hpp"
#include "shared/arena/reader.hpp"

namespace carom::web {
namespace {

using client::Seconds;

struct Output {
    const char* bytes;
    std::size_t size;
};

// One of the two people who may share the screen.
struct Player {
    std::optional<client::RoomSession> session;
    std::vector<client::Outgoing> unsent;
    std::pair<std::shared_ptr<const arena::Arena>, game::Phase> controls_source;
};

std::array<Player, 2> players;
Player* player = players.data();
const game::Snapshot* second_frame = nullptr;  // For the first player's frame, which follows at once.
std::string input_bytes, output_bytes;
std::optional<client::ReplayPlayer> replay;
std::deque<view::Demo> demos;
view::Presenter presenter;
view::Display display{.keeps_picture = true};
const view::DrawList* drawn = nullptr;
std::optional<view::Hud> reported_hud;

const Output* output() {
    static Output last;
    last = {output_bytes.data(), output_bytes.size()};
    return &last;
}

const Output* output(std::string bytes) {
    output_bytes = std::move(bytes);
    return output();
}

const Output* output(const view::DrawList& list) {
    output_bytes.clear();
    list.write(output_bytes);
    return output();
}

void present(const view::Situation& situation, Seconds now, json::Writer& report) {
    const view::Presentation& shown = presenter.present(situation, display, now);
    drawn = &shown.field;
    report.sparse("cues", shown.cues);
    if (reported_hud != shown.hud) report.required("hud", reported_hud = shown.hud);
}

void report_link(const client::RoomSession& session, json::Writer& link) {
    static constexpr auto states =
        std::to_array<std::string_view>({"connecting", "good", "poor", "stalled", "dead", "reconnecting", "ended"});
    link.required("state", session.link(), json::Names{states});
    link.required("warning", view::link_warning(session.link()));
    if (const auto ping = session.ping()) link.required("ping_s", ping->count());
    link.sparse("ending", session.ending());
}

void advance_room(Seconds now, bool visible, json::Writer& report) {
    client::RoomSession& session = *player->session;
    const bool is_second = player != players.data();
    const game::Snapshot* second = std::exchange(second_frame, nullptr);
    const game::Snapshot* state = session.frame(now);
    report.required("link", [&](json::Writer& link) { report_link(session, link); });
    if (state == nullptr || session.roster() == nullptr) return;

    game::Snapshot shared;
    if (is_second) second_frame = state;
    if (!is_second && second != nullptr && players[1].session->seat()) {
        shared = client::share_screen(*state, session.seat().value_or(-1), *second, *players[1].session->seat());
        state = &shared;
    }
    const auto arena = session.arena();
    const view::Situation situation{*arena, session.kind(), *state, *session.roster(), session.seat()};
    // The page rebuilds its panels from these, so they are given only when what they come from has changed.
    const std::pair source{arena, state->phase};
    if (std::exchange(player->controls_source, source) != source) {
        report.required("controls", view::room_controls({situation, session.welcome()->id}));
    }
    if (const auto centre = client::centre_of_seat(*state, session.seat())) {
        report.required("steered", [&](json::Writer& steered) {
            steered.required("control", situation.kind.control, json::Names{game::control_names});
            steered.required("x", centre->x);
            steered.required("y", centre->y);
        });
    }
    if (is_second) return;
    if (visible) return present(situation, now, report);
    // The countdown calls a player back to a hidden tab.
    if (situation.own_seat && state->phase == game::Phase::countdown) report.sparse("cues", view::cues_of(situation));
}

}  // namespace

#define CAROM_EXPORT(name) extern "C" __attribute__((export_name(#name))) auto carom_##name

// Says whose session the calls after it mean: 0, or 1 for a second player at the same screen.
CAROM_EXPORT(select)(std::size_t index)->void { player = &players.at(index); }

// Makes room for the bytes that the next call takes.
CAROM_EXPORT(input)(std::size_t size)->char* {
    input_bytes.resize(size);
    return input_bytes.data();
}

// Takes a `join`. Returns what is wrong with it, if anything.
CAROM_EXPORT(join)(bool retry_for_ever, std::uint32_t seed)->const Output* {
    const auto message = protocol::read_client_message(input_bytes);
    if (!message) return output(message.error().message);
    *player = {};
    player->session.emplace(std::get<protocol::Join>(*message),
                            client::SessionOptions{.retry_for_ever = retry_for_ever, .seed = seed});
    return output("");
}

CAROM_EXPORT(opened)(double now_s)->void { player->session->opened(Seconds{now_s}); }

// A `code` of 0 is none. Returns the seconds to wait before connecting again, or -1 for never.
CAROM_EXPORT(closed)(int code, double now_s)->double {
    return player->session->closed(code == 0 ? std::nullopt : std::optional{code}, Seconds{now_s})
        .value_or(Seconds{-1})
        .count();
}

// Takes a message from the server. Returns whether it is one for the page's panels, which read the same text.
CAROM_EXPORT(receive)(bool binary, double now_s)->bool {
    binary ? player->session->receive_binary(input_bytes, Seconds{now_s})
           : player->session->receive_text(input_bytes, Seconds{now_s});
    if (player->session->take_messages().empty()) return false;
    player->controls_source.first = nullptr;
    return true;
}

// The next message for the server, after a byte that says whether it is binary. Nothing once there are no more.
CAROM_EXPORT(next_outgoing)()->const Output* {
    if (player->unsent.empty()) player->unsent = player->session->take_outgoing();
    if (player->unsent.empty()) return output("");
    output_bytes = static_cast<char>(player->unsent.front().binary) + player->unsent.front().bytes;
    player->unsent.erase(player->unsent.begin());
    return output();
}

CAROM_EXPORT(steer)(bool to_target, double x, double y, bool kick)->void {
    using game::Command;
    player->session->steer(
        {to_target ? Command::Kind::target : Command::Kind::move, x, y, kick ? Command::kick : std::uint8_t{}});
}

// A drag that is still held is drawn, and one that is released throws a ball.
CAROM_EXPORT(drag)(bool held, bool released, double from_x, double from_y, double to_x, double to_y)->void {
    const view::Drag drag{{from_x, from_y}, {to_x, to_y}};
    display.aim = held ? std::optional{drag} : std::nullopt;
    const auto arena = player->session->arena();
    if (released && arena && arena->visitors) player->session->send(protocol::Spawn{view::fling_of(*arena, drag)});
}

// Moves the room or the replay on, and returns reports.ts's FrameReport. With no space to draw in, nothing is
// presented.
CAROM_EXPORT(frame)(double now_s, double width_px, double height_px, bool reduce_motion)->const Output* {
    display.space_px = {width_px, height_px};
    display.reduce_motion = reduce_motion;
    drawn = nullptr;
    return output(json::write([&](json::Writer& report) {
        if (!replay) return advance_room(Seconds{now_s}, width_px > 0, report);
        present(view::next_situation(*replay, Seconds{now_s}), Seconds{now_s}, report);
        report.required("bar", view::bar_of(*replay));
    }));
}

// The last frame's draw list, if it presented one.
CAROM_EXPORT(picture)()->const Output* { return drawn != nullptr ? output(*drawn) : output(""); }

// Takes an arena, which need not be playable, and returns a draw list.
CAROM_EXPORT(still_picture)(double width_px)->const Output* {
    view::DrawList list;
    view::draw_still_picture(list, arena::read_draft(input_bytes), width_px);
    return output(list);
}

// Takes a whole arena for bots to play. Returns its number, or -1 if it cannot be read.
CAROM_EXPORT(open_demo)()->int {
    const auto arena = client::read_whole_arena(input_bytes);
    if (!arena) return -1;
    demos.emplace_back(**arena);
    return static_cast<int>(demos.size()) - 1;
}

CAROM_EXPORT(demo_picture)(std::size_t number, double elapsed_s, double width_px, double height_px)->const Output* {
    return output(demos.at(number).frame(elapsed_s, {width_px, height_px}));
}

// A cue's 16-bit samples.
CAROM_EXPORT(sound)(view::Cue cue)->const Output* {
    const std::vector<std::int16_t> samples = view::samples_of(cue);
    return output(std::string{reinterpret_cast<const char*>(samples.data()), samples.size() * sizeof samples[0]});
}

// Takes a replay that is not compressed, and returns reports.ts's ReplayReport.
CAROM_EXPORT(open_replay)()->const Output* {
    auto opened = client::ReplayPlayer::open(std::exchange(input_bytes, {}));
    return output(json::write([&](json::Writer& report) {
        if (!opened) return report.required("fault", opened.error().message);
        std::vector<std::string> names;
        for (const auto& each : replay.emplace(std::move(*opened)).roster().players) names.push_back(each.name);
        report.required("names", names);
        report.required("speeds", std::vector(view::replay_speed_labels.begin(), view::replay_speed_labels.end()));
        report.required("marks", view::marks_of(*replay));
    }));
}

CAROM_EXPORT(control_replay)(view::ReplayAction action, double value)->void {
    view::control_replay(*replay, action, value);
}

}  // namespace carom::web
