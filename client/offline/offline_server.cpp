#include "client/offline/offline_server.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "client/offline/offline_room.hpp"
#include "server/rooms/arena_info.hpp"
#include "server/rooms/room_request.hpp"
#include "shared/arena/writer.hpp"
#include "shared/game/arenas.hpp"
#include "shared/ticks.hpp"

namespace carom::client {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view arenas_route = "/v1/arenas/";
constexpr std::string_view rooms_route = "/v1/rooms/";
// Windows stops a program's loop while its window is dragged. The game then waits, and does not race to catch up.
constexpr auto longest_catch_up = 250ms;

protocol::Error no_such_room() { return {protocol::ErrorCode::not_found, "That room has ended."}; }

class RefusedSocket final : public Socket {
public:
    void send_text(std::string /*text*/) override {}
    void send_binary(std::string /*bytes*/) override {}
    void leave() override {}
    std::optional<SocketEvent> next_event() override { return std::exchange(end_, std::nullopt); }

private:
    std::optional<SocketEvent> end_ = SocketClosed{.refusal = no_such_room()};
};

protocol::ArenaPage arenas_matching(std::string_view query) {
    const std::string wanted = server::search_form(query.substr(query.find('=') + 1));
    protocol::ArenaPage page;
    for (const auto& playlist : game::built_in_playlists()) {
        if (playlist->name.find(wanted) == std::string::npos) continue;
        page.arenas.push_back(server::entry_for(playlist->name, *playlist->levels.front(), playlist->levels.size()));
    }
    return page;
}

}  // namespace

HttpResponse OfflineServer::answer(const HttpRequest& request, const Address& address) {
    const protocol::Result<std::string> body = route(request, address);
    return body ? HttpResponse{200, *body} : HttpResponse{400, json::write(body.error())};
}

protocol::Result<std::string> OfflineServer::route(const HttpRequest& request, const Address& address) {
    const std::string& path = address.path;
    const auto as_text = [](const protocol::RoomInfo& room) { return json::write(room); };
    if (path == "/v1/arenas") return json::write(arenas_matching(address.query));
    if (path.starts_with(arenas_route)) {
        return find_arena(path.substr(arenas_route.size())).map([](const server::ArenaChoice& choice) {
            return arena::to_whole_text(*choice.playlist->levels.front());
        });
    }
    if (path.starts_with(rooms_route)) {
        return find_room(path.substr(rooms_route.size())).map(as_text);
    }
    for (const auto& room : rooms_ | std::views::values) {
        if (path == "/v1/matches/" + room->replay().match_id + "/replay") return room->replay().bytes;
    }
    if (path != "/v1/rooms") {
        return protocol::refuse(protocol::ErrorCode::forbidden,
                                "Other players and results need a server to connect to.");
    }
    if (request.method == "POST") {
        return protocol::read_json<protocol::CreateRoom>(request.body)
            .and_then([&](const auto& wanted) { return create_room(wanted, std::to_string(++rooms_made_)); })
            .map(as_text);
    }
    protocol::RoomPage page;
    for (const auto& room : rooms_ | std::views::values) page.rooms.push_back(room->describe());
    return json::write(page);
}

protocol::Result<protocol::RoomInfo> OfflineServer::create_room(const protocol::CreateRoom& request,
                                                                const std::string& id) {
    auto spec =
        find_arena(request.arena.name).and_then([&](const auto& arena) { return server::spec_for(request, arena); });
    if (!spec) return tl::unexpected{spec.error()};
    spec->id = id;
    return (rooms_[id] = std::make_shared<OfflineRoom>(std::move(*spec)))->describe();
}

protocol::Result<protocol::RoomInfo> OfflineServer::find_room(const std::string& id) {
    if (rooms_.contains(id)) return rooms_.at(id)->describe();
    if (id == "plaza") return create_room({.arena = {id}}, id);
    return tl::unexpected{no_such_room()};
}

std::unique_ptr<Socket> OfflineServer::connect(const Address& address) {
    const std::string_view rest =
        std::string_view{address.path}.substr(std::min(rooms_route.size(), address.path.size()));
    const auto room = rooms_.find(std::string{rest.substr(0, rest.find('/'))});
    return room == rooms_.end() ? std::make_unique<RefusedSocket>() : room->second->connect();
}

InProcessServer::Time OfflineServer::advance(Time now) {
    if (now - next_tick_ > longest_catch_up) next_tick_ = now;
    for (; next_tick_ <= now; next_tick_ += std::chrono::duration_cast<Time::duration>(Ticks{1})) {
        for (const auto& room : rooms_ | std::views::values) room->tick();
    }
    std::erase_if(rooms_, [](const auto& entry) { return entry.second->is_deserted(); });
    return next_tick_;
}

}  // namespace carom::client
