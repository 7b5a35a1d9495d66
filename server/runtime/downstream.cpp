#include "server/runtime/downstream.hpp"

#include <vector>

#include "server/runtime/hosted_room.hpp"

namespace carom::server {
namespace {

// After this many, the thread's games have their turn.
constexpr int records_at_a_time = 16;
constexpr Seconds longest_relay_delay{10};

}  // namespace

class Downstream::RelayedPeer final : public Peer, public Membership {
public:
    RelayedPeer(Downstream& relay, std::int64_t number, Encoding encoding, std::string address)
        : Membership(*this, relay.services_, relay.hosted_.shared_from_this(), std::move(address)),
          relay_(&relay),
          number_(number),
          encoding_(encoding) {
        relay.json_peers_ += encoding == Encoding::json ? 1 : 0;
    }

    void receive(const protocol::Result<protocol::ClientMessage>& message) {
        if (!message) return member_ ? refuse(message.error()) : send_away(message.error());
        is_held_ ? waiting_.push_back(*message) : act_on(*message);
    }
    void depart(Departure departure) {
        leave_room(departure);
        forget();
    }
    // The caller must keep this alive.
    void forget() {
        member_.reset();
        Downstream* const relay = std::exchange(relay_, nullptr);
        if (relay == nullptr) return;
        relay->json_peers_ -= encoding_ == Encoding::json ? 1 : 0;
        relay->peers_.erase(number_);
    }

    [[nodiscard]] Encoding encoding() const override { return encoding_; }
    [[nodiscard]] bool backed_up() const override { return false; }
    [[nodiscard]] bool is_relayed() const override { return true; }
    [[nodiscard]] bool is_open() const override { return relay_ != nullptr; }
    void send(const SharedFrame& frame) override { put(RelayRecord::Kind::message, 0, frame->payload()); }
    void welcome(const protocol::Welcome& message) override {
        put(RelayRecord::Kind::welcome, 0, write_server_message(message));
        relay_->needs_keyframe_ = true;
    }
    void refuse(const protocol::Error& error) override {
        put(RelayRecord::Kind::refusal, static_cast<int>(error.code), error.message);
    }
    void send_away(const protocol::Error& error) override {
        put(RelayRecord::Kind::dismissal, static_cast<int>(error.code), error.message);
        depart(Departure::dropped);
    }
    void close(CloseCode code, std::string_view reason) override {
        const auto kept = shared_from_this();
        put(RelayRecord::Kind::close, static_cast<int>(code), reason);
        forget();
    }
    void hold() override { is_held_ = true; }
    void release() override {
        is_held_ = false;
        for (const protocol::ClientMessage& message : std::exchange(waiting_, {})) {
            if (is_open()) receive(message);
        }
    }

private:
    void put(RelayRecord::Kind kind, int detail, std::string_view bytes) {
        if (is_open() && !relay_->is_lost_) relay_->pipe_->to_relay.put({{kind, number_, detail, bytes}});
    }

    Downstream* relay_;  // Null once the connection has ended.
    std::int64_t number_;
    Encoding encoding_;
    bool is_held_ = false;
    std::vector<protocol::ClientMessage> waiting_;
};

Downstream::Downstream(std::shared_ptr<RelayPipe> pipe, HostedRoom& hosted, const Services& services)
    : pipe_(std::move(pipe)), hosted_(hosted), services_(services) {}

Downstream::~Downstream() { pipe_->to_room.set_reader(nullptr); }

void Downstream::start() {
    hosted_.room()->add_relay(*this);
    pipe_->to_room.set_reader([this] { read_soon(); });
}

void Downstream::end(CloseCode code, std::string_view reason) {
    is_lost_ = true;
    pipe_->end(code, reason);
    for (const auto& [number, peer] : std::exchange(peers_, {})) peer->forget();
}

void Downstream::check() {
    if (pipe_->to_relay.delay() > longest_relay_delay) pipe_->end(CloseCode::moved, "The room's relay fell behind.");
}

void Downstream::read_soon() {
    hosted_.post([weak = weak_from_this()] {
        if (const auto self = weak.lock()) self->read();
    });
}

void Downstream::read() {
    for (int count = 0; count < records_at_a_time; ++count) {
        if (is_lost_) {
            if (peers_.empty()) return;
            const std::shared_ptr<RelayedPeer> peer = peers_.begin()->second;
            peer->depart(Departure::dropped);
            continue;
        }
        if (unread_.empty()) unread_ = records_ = pipe_->to_room.take();
        if (unread_.empty()) return;
        act_on(RelayRecord::take(unread_));
    }
    read_soon();
}

void Downstream::act_on(const RelayRecord& record) {
    const auto found = peers_.find(record.number);
    const std::shared_ptr<RelayedPeer> peer = found == peers_.end() ? nullptr : found->second;
    switch (record.kind) {
        using enum RelayRecord::Kind;
        case join: {
            const std::size_t line_end = record.bytes.find('\n');
            const auto joining =
                std::make_shared<RelayedPeer>(*this, record.number, static_cast<Encoding>(record.detail),
                                              std::string{record.bytes.substr(0, line_end)});
            peers_.emplace(record.number, joining);
            return joining->receive(protocol::read_client_message(record.bytes.substr(line_end + 1)));
        }
        case text:
            if (peer) peer->receive(protocol::read_client_message(record.bytes));
            break;
        case input:
            if (peer) peer->receive(protocol::read_binary_input(record.bytes, hosted_.current_tick()));
            break;
        case leave:
            if (peer) peer->depart(static_cast<Departure>(record.detail));
            break;
        case want_keyframe:
            needs_keyframe_ = true;
            break;
        default:
            is_lost_ = true;
            hosted_.room()->remove_relay(*this);
            pipe_->end(CloseCode::moved, "The room's relay has ended.");
    }
}

void Downstream::show_level(const protocol::Welcome& welcome, std::string_view json_arena,
                            std::string_view binary_arena) {
    using Kind = RelayRecord::Kind;
    pipe_->to_relay.put({{.kind = Kind::arena, .detail = static_cast<int>(Encoding::json), .bytes = json_arena},
                         {.kind = Kind::arena, .detail = static_cast<int>(Encoding::binary), .bytes = binary_arena},
                         {.kind = Kind::welcome, .bytes = write_server_message(welcome)}});
    needs_keyframe_ = true;
}

void Downstream::broadcast(const SharedFrame& frame) {
    pipe_->to_relay.put({{.kind = RelayRecord::Kind::message, .bytes = frame->payload()}});
}

void Downstream::send_snapshot(Feed& feed) {
    using Kind = RelayRecord::Kind;
    const bool missed = std::exchange(missed_snapshot_, pipe_->to_relay.delay() > RelayPipe::longest_delay);
    if (missed_snapshot_) return;
    const bool sends_keyframe = std::exchange(needs_keyframe_, false) || missed;

    std::string records;
    const auto add = [&](Kind kind, std::string_view bytes) {
        RelayRecord{.kind = kind, .bytes = bytes}.append_to(records);
    };
    if (std::exchange(needs_roster, false)) add(Kind::roster, feed.roster()->payload());
    if (!missed) add(Kind::delta, feed.delta());
    if (sends_keyframe) add(Kind::keyframe, feed.keyframe()->payload());
    if (json_peers_ > 0) add(Kind::json, feed.json()->payload());
    RelayRecord{Kind::snapshot, feed.snapshot().tick}.append_to(records);
    pipe_->to_relay.put_bytes(records);
}

}  // namespace carom::server
