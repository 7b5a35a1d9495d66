#include "server/rooms/feed.hpp"

#include "protocol/server_messages.hpp"

namespace carom::server {
namespace {

// A thread's rooms share these, which keeps them in the cache. MinGW cannot link an inline thread_local.
thread_local struct {
    game::Snapshot snapshot;
    std::string delta_bytes;
    std::shared_ptr<Frame> delta;
} last_sent;

}  // namespace

const game::Snapshot& Feed::snapshot() const { return last_sent.snapshot; }
std::string_view Feed::delta() const { return last_sent.delta_bytes; }

void Feed::restart(const arena::Arena& arena) { encoder_.restart({arena.physics.gravity.x, arena.physics.gravity.y}); }

void Feed::set_roster(const protocol::Roster& roster, const Audience& audience) {
    roster_ = text_frame(protocol::write_server_message(roster));
    for (Member* const member : audience.direct()) member->needs_roster = true;
    for (RelayLink* const relay : audience.relays()) relay->needs_roster = true;
}

void Feed::send_snapshot(game::Game& game, Tick tick, const Audience& audience) {
    game.take_snapshot(last_sent.snapshot);
    last_sent.snapshot.tick = tick;
    frame_delta();

    const SharedFrame delta = last_sent.delta;
    for (Member* const member : audience.direct()) send_to(*member, delta);
    for (RelayLink* const relay : audience.relays()) relay->send_snapshot(*this);
    keyframe_.reset();
    json_.reset();
}

void Feed::send_to(Member& member, const SharedFrame& delta) {
    Link& link = *member.link;
    if (link.backed_up()) {
        member.needs_keyframe = true;
        ++member.snapshots_missed;
        return;
    }
    if (member.needs_roster) link.send(roster_);
    if (link.encoding() == Encoding::json) {
        link.send(json());
    } else {
        link.send(member.needs_keyframe ? keyframe() : delta);
    }
    member.needs_roster = member.needs_keyframe = false;
    member.snapshots_missed = 0;
}

void Feed::frame_delta() {
    last_sent.delta_bytes.clear();
    encoder_.encode(last_sent.snapshot, last_sent.delta_bytes);
    // The frame's memory is used again unless a slow reader still holds it.
    if (last_sent.delta.use_count() != 1) last_sent.delta = std::make_shared<Frame>();
    last_sent.delta->assign(Frame::Kind::binary, last_sent.delta_bytes);
}

const SharedFrame& Feed::keyframe() {
    if (keyframe_) return keyframe_;
    std::string bytes;
    encoder_.keyframe(bytes);
    return keyframe_ = std::make_shared<Frame>(Frame::Kind::binary, bytes);
}

const SharedFrame& Feed::json() {
    if (json_) return json_;
    std::string text;
    protocol::append_snapshot_json(last_sent.snapshot, text);
    return json_ = text_frame(text);
}

}  // namespace carom::server
