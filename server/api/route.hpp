#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/lobby/lobby.hpp"
#include "server/net/http.hpp"
#include "server/net/quotas.hpp"
#include "server/runtime/notice_board.hpp"
#include "server/runtime/workers.hpp"

namespace carom::server {

class Catalog;
class RoomThreads;

// What the routes work with.
struct Backend {
    Lobby& lobby;
    const Catalog& catalog;
    RoomThreads& rooms;
    Workers& workers;
    Quotas& quotas;
    NoticeBoard& notices;
    std::string_view version;
};

// A request that has passed the checks that all routes share.
struct Call {
    HttpRequest request;
    std::string path;     // Decoded, and without the server's prefix.
    std::string prefix;   // Of the server's public address.
    std::string subject;  // What the route's `*` stands for.
    std::map<std::string, std::string, std::less<>> query;
    Caller caller;
    bool server_is_private = false;

    // Empty if absent.
    [[nodiscard]] std::string_view parameter(std::string_view name) const {
        const auto found = query.find(name);
        return found == query.end() ? std::string_view{} : found->second;
    }
};

// Thrown by a route and answered by the router, which keeps each route a straight line.
struct Refused : protocol::Error {
    explicit Refused(protocol::Error error) : protocol::Error{std::move(error)} {}
    Refused(protocol::ErrorCode why, std::string sentence) : protocol::Error{why, std::move(sentence)} {}
};

template <class T>
T must(protocol::Result<T> result) {
    if (!result) throw Refused{result.error()};
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

enum class Access : std::uint8_t {
    probe,  // Anyone, at any rate: a busy address must not make the server look dead.
    anyone,
    friends,  // Whoever has the server's password, if there is one.
    admin,
};

struct Route {
    std::string_view method;
    std::string_view pattern;  // One `*` stands for a segment. At the end, `**` stands for the rest of the path.
    Access access;
    std::optional<Lane> lane;  // None for an answer that is ready at once.
    HttpResponse (*answer)(const Backend&, const Call&);
};

[[nodiscard]] std::vector<Route> public_routes();
[[nodiscard]] std::vector<Route> admin_routes();
[[nodiscard]] std::vector<Route> invitation_routes();
[[nodiscard]] std::vector<Route> tournament_routes();

[[nodiscard]] HttpResponse upgrade_to_room(const Backend& backend, const Call& call);
// For another server of the cluster.
[[nodiscard]] HttpResponse upgrade_to_relay(const Backend& backend, const Call& call);

[[nodiscard]] inline HttpResponse ok_response() { return json_response(R"({"status":"ok"})"); }

[[nodiscard]] HttpResponse as_json(const auto& body, int status = 200) {
    return json_response(json::write(body), status);
}

template <class Body>
[[nodiscard]] Body body_of(const Backend& backend, const Call& call) {
    return must(protocol::read_json<Body>(call.request.body, {static_cast<int>(backend.quotas.limits().json_depth)}));
}

}  // namespace carom::server
