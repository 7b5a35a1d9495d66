#include "server/rooms/feed.hpp"

#include "protocol/server_messages.hpp"

namespace carom::server {

void Feed::restart(const arena::Arena& arena) { encoder_.restart({arena.physics.gravity.x, arena.physics.gravity.y}); }

void Feed::set_roster(const protocol::Roster& roster, const Audience& audience) {
    roster_ = text_frame(protocol::write_server_message(roster));
    for (Member* const member : audience.direct()) member->needs_roster = true;
    for (RelayLink* const relay : audience.relays()) relay->needs_roster = true;
}

void Feed::send_snapshot(game::Game& game, Tick tick, const Audience& audience) {
    game.take_snapshot(snapshot_);
    snapshot_.tick = tick;
    frame_delta();

    const SharedFrame delta = delta_;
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
    delta_bytes_.clear();
    encoder_.encode(snapshot_, delta_bytes_);
    // The frame's memory is used again unless a slow reader still holds it.
    if (delta_.use_count() != 1) delta_ = std::make_shared<Frame>();
    delta_->assign(Frame::Kind::binary, delta_bytes_);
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
    protocol::append_snapshot_json(snapshot_, text);
    return json_ = text_frame(text);
}

}  // namespace carom::server
