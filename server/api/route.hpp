#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "server/lobby/lobby.hpp"
#include "server/net/http.hpp"
#include "server/runtime/notice_board.hpp"
#include "server/runtime/workers.hpp"

namespace carom::server {

class Catalog;
class Quotas;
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

using Answer = protocol::Result<HttpResponse>;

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
    Answer (*answer)(const Backend&, const Call&);
};

[[nodiscard]] std::span<const Route> public_routes();
[[nodiscard]] std::span<const Route> admin_routes();
[[nodiscard]] std::span<const Route> invitation_routes();
[[nodiscard]] std::span<const Route> tournament_routes();

[[nodiscard]] Answer upgrade_to_room(const Backend& backend, const Call& call);
// For another server of the cluster.
[[nodiscard]] Answer upgrade_to_relay(const Backend& backend, const Call& call);

[[nodiscard]] inline HttpResponse ok_response() { return json_response(R"({"status":"ok"})"); }

[[nodiscard]] inline tl::unexpected<protocol::Error> failure(protocol::ErrorCode code, std::string message) {
    return tl::unexpected{protocol::Error{code, std::move(message)}};
}

}  // namespace carom::server
