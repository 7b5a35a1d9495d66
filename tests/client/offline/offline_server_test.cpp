#include "client/offline/offline_server.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "client/core/replay_player.hpp"
#include "protocol/server_messages.hpp"
#include "shared/ticks.hpp"

namespace carom::client {
namespace {

using namespace std::chrono_literals;
using protocol::ErrorCode;
using protocol::RoomInfo;

class Offline : public testing::Test {
protected:
    template <class Body>
    protocol::Result<Body> call(const std::string& route, std::string body = "") {
        const HttpRequest request{body.empty() ? "GET" : "POST", "http://offline.invalid" + route, std::move(body)};
        return read_answer<Body>(server.answer(request, parse_address(request.url).value()));
    }

    RoomInfo create(const protocol::CreateRoom& request) {
        return call<RoomInfo>("/v1/rooms", json::write(request)).value();
    }

    std::unique_ptr<Socket> join(const RoomInfo& room, const std::string& name,
                                 protocol::Role role = protocol::Role::player) {
        auto socket = server.connect(parse_address(room.url).value());
        socket->send_text(protocol::write_client_message(protocol::Join{.name = name, .role = role}));
        socket->send_text(protocol::write_client_message(protocol::Ready{}));
        return socket;
    }

    void pass(std::chrono::milliseconds time) {
        for (const auto end = now + time; now < end; now += 10ms) server.advance(now);
    }

    static int snapshots_in(Socket& socket) {
        int count = 0;
        while (const auto event = socket.next_event()) {
            const auto* const message = std::get_if<SocketMessage>(&*event);
            count += message != nullptr && message->binary ? 1 : 0;
        }
        return count;
    }

    static std::optional<std::string> last_match_in(Socket& socket) {
        while (const auto event = socket.next_event()) {
            const auto* const message = std::get_if<SocketMessage>(&*event);
            if (message == nullptr || message->binary) continue;
            const auto read = protocol::read_server_message(message->bytes).value();
            if (const auto* roster = std::get_if<protocol::Roster>(&read); roster != nullptr && roster->match)
                return roster->match;
        }
        return std::nullopt;
    }

    OfflineServer server;
    InProcessServer::Time now{1h};
};

TEST_F(Offline, TwoPeopleOrOneAndABotPlayADuel) {
    const RoomInfo with_bot = create({.arena = {"duel"}, .bots = 1});
    const RoomInfo shared = create({.arena = {"duel"}});
    const std::array sockets{join(with_bot, "Ada"), join(shared, "Ada"), join(shared, "Grace")};
    pass(3500ms);

    for (const RoomInfo& room : {with_bot, shared}) {
        EXPECT_EQ(call<RoomInfo>("/v1/rooms/" + room.id)->phase, game::Phase::playing);
    }
    EXPECT_THAT(call<RoomInfo>("/v1/rooms/" + shared.id)->names, testing::ElementsAre("Ada", "Grace"));
}

TEST_F(Offline, SendsThirtySnapshotsASecondAndDoesNotRaceAfterAFreeze) {
    const auto socket = join(call<RoomInfo>("/v1/rooms/plaza").value(), "Ada", protocol::Role::spectator);
    pass(100ms);
    snapshots_in(*socket);

    pass(1s);
    EXPECT_EQ(snapshots_in(*socket), 30);
    server.advance(now + 1min);
    EXPECT_LE(snapshots_in(*socket), 1);
}

TEST_F(Offline, ARoomEndsWhenItsLastPlayerLeaves) {
    const RoomInfo room = create({.arena = {"breakout"}});
    pass(100ms);
    join(room, "Ada")->leave();
    pass(100ms);

    EXPECT_EQ(call<RoomInfo>("/v1/rooms/" + room.id).error().code, ErrorCode::not_found);
    EXPECT_EQ(std::get<SocketClosed>(join(room, "Ada")->next_event().value()).refusal->code, ErrorCode::not_found);
}

TEST_F(Offline, KeepsTheReplayOfARoomsLastGame) {
    const auto socket = join(create({.arena = {"duel"}, .bots = 1, .seed = 1, .rules = {.points_to_win = 1}}), "Ada");
    std::optional<std::string> match;
    for (int second = 0; second < 300 && !match; ++second) {
        pass(1s);
        match = last_match_in(*socket);
    }
    const HttpRequest request{.url = "http://offline.invalid/v1/matches/" + match.value() + "/replay"};
    const auto file = body_of(server.answer(request, parse_address(request.url).value()));
    EXPECT_FALSE(ReplayPlayer::open(file.value()).value().cut_off());
}

TEST_F(Offline, SearchesTheArenasAndSaysWhatNeedsAServer) {
    EXPECT_EQ(call<protocol::ArenaPage>("/v1/arenas?q=VOY")->arenas.at(0).levels, 10);
    EXPECT_THAT(call<protocol::MatchPage>("/v1/matches").error().message, testing::HasSubstr("need a server"));
}

}  // namespace
}  // namespace carom::client
