#include "client/offline/offline_room.hpp"

#include <fmt/format.h>

#include <deque>
#include <utility>

#include "protocol/server_messages.hpp"
#include "server/rooms/room_request.hpp"
#include "server/rooms/secrets.hpp"
#include "shared/game/arenas.hpp"

namespace carom::client {

using protocol::ErrorCode;

// Both ends of a connection: a Socket to the client, and a Link to the room.
class OfflineRoom::Connection final : public Socket, private server::Link {
public:
    explicit Connection(std::shared_ptr<OfflineRoom> host) : host_{std::move(host)}, events_{SocketOpened{}} {}
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection() override { depart(server::Departure::dropped); }

    void send_text(std::string text) override {
        const auto message = protocol::read_client_message(text);
        report(message ? act_on(*message) : message.error());
    }

    void send_binary(std::string bytes) override {
        const auto input = protocol::read_binary_input(bytes, room().current_tick());
        report(input ? act_on(*input) : input.error());
    }

    void leave() override { depart(server::Departure::left); }

    std::optional<SocketEvent> next_event() override {
        if (events_.empty()) return std::nullopt;
        SocketEvent event = std::move(events_.front());
        events_.pop_front();
        return event;
    }

private:
    static constexpr std::size_t max_unread_events = 64;

    [[nodiscard]] server::Encoding encoding() const override { return server::Encoding::binary; }
    [[nodiscard]] bool backed_up() const override { return events_.size() > max_unread_events; }

    void send(const server::SharedFrame& frame) override {
        const bool binary = frame->kind() == server::Frame::Kind::binary;
        events_.emplace_back(SocketMessage{binary, std::string{frame->payload()}, std::chrono::steady_clock::now()});
    }

    void close(server::CloseCode code, std::string_view reason) override {
        member_.reset();
        closed_ = true;
        events_.emplace_back(SocketClosed{static_cast<int>(code), std::string{reason}});
    }

    server::Refusal act_on(const protocol::ClientMessage& message) {
        if (closed_) return std::nullopt;
        if (!member_) return join(std::get_if<protocol::Join>(&message));
        if (auto refusal = room().receive(*member_, message)) return refusal;
        if (const auto* const change = std::get_if<protocol::ChangeRules>(&message)) {
            return room().change_arena(*member_, server::with_rules(room().state().spec.arena, change->rules));
        }
        if (const auto* const change = std::get_if<protocol::ChangeSettings>(&message); change && change->password) {
            return protocol::Error{ErrorCode::forbidden, "Nobody else can reach this room, so it has no password."};
        }
        const auto* const change = std::get_if<protocol::SetArena>(&message);
        if (change == nullptr) return std::nullopt;
        const auto arena = find_arena(change->arena.name);
        return arena ? room().change_arena(*member_, *arena) : arena.error();
    }

    server::Refusal join(const protocol::Join* request) {
        if (request == nullptr) return server::not_joined();
        const auto key_hash = request->key ? std::optional{server::hash_token(*request->key)} : std::nullopt;
        const auto member = room().join(*this, *request, {.key_hash = key_hash});
        if (!member) return member.error();
        member_ = *member;
        host_->was_entered_ = true;
        return std::nullopt;
    }

    void report(const server::Refusal& refusal) {
        if (!refusal || closed_) return;
        send(server::text_frame(protocol::write_server_message(*refusal)));
        if (!member_) close(server::CloseCode::refused, protocol::to_string(refusal->code));
    }

    void depart(server::Departure departure) {
        closed_ = true;
        if (const auto member = std::exchange(member_, std::nullopt)) room().disconnect(*member, departure);
    }

    [[nodiscard]] server::Room& room() const { return host_->room_; }

    std::shared_ptr<OfflineRoom> host_;
    std::deque<SocketEvent> events_;
    std::optional<server::MemberId> member_;
    bool closed_ = false;
};

std::unique_ptr<Socket> OfflineRoom::connect() { return std::make_unique<Connection>(shared_from_this()); }

void OfflineRoom::tick() {
    if (room_.needs_ticks()) room_.tick();
}

void OfflineRoom::save(const std::string& /*room_id*/, server::RoomSave save) {
    if (!save.replay) return;
    if (save.replay->match_id != recording_.match_id) recording_ = {save.replay->match_id};
    recording_.bytes += save.replay->bytes;
    if (save.result) replay_ = std::exchange(recording_, {});
}

protocol::RoomInfo OfflineRoom::describe() const {
    const server::RoomSummary summary = room_.summary();
    return {.id = room_.id(),
            .name = summary.name,
            .arena = summary.arena.playlist->name,
            .mode = summary.arena.playlist->levels.front()->mode,
            .phase = summary.phase,
            .players = summary.players,
            .seats = summary.seats,
            .spectators = summary.spectators,
            .url = fmt::format("ws://{}/v1/rooms/{}/ws", in_process_host, room_.id()),
            .names = summary.names};
}

protocol::Result<server::ArenaChoice> find_arena(std::string_view name) {
    // As if from a folder, so that a game goes by its name and has no rating at stake.
    if (auto playlist = game::find_built_in(name))
        return server::ArenaChoice{std::move(playlist), server::ArenaSource::folder};
    return protocol::refuse(ErrorCode::not_found, fmt::format(R"(There is no arena named "{}".)", name));
}

}  // namespace carom::client
