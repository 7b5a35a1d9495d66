#pragma once

#include <utility>

#include "client/desktop/app.hpp"
#include "client/net/link.hpp"

namespace carom::desktop {

// One call at a time to a server's HTTP routes, with its password if it has one. A new call abandons the last.
class Request {
public:
    Request(App& app, std::string server) : app_{app}, server_{std::move(server)} {}

    void get(const std::string& route) { start(route, ""); }
    void post(const std::string& route, const auto& body) { start(route, json::write(body)); }

    // A POST if there is a body, and otherwise a GET.
    void start(const std::string& route, std::string body) {
        const auto password = app_.settings.server_passwords.find(server_);
        const bool known = password != app_.settings.server_passwords.end();
        const char* method = body.empty() ? "GET" : "POST";
        fetch_ = app_.network.fetch({method, server_ + route, std::move(body), known ? password->second : ""});
    }

    [[nodiscard]] bool under_way() const { return fetch_ != nullptr; }

    // Each gives the answer once, when it has come.
    [[nodiscard]] std::optional<protocol::Result<std::string>> take_text() {
        if (!fetch_ || !fetch_->result) return std::nullopt;
        return client::body_of(*std::exchange(fetch_, nullptr)->result);
    }

    template <class Body>
    [[nodiscard]] std::optional<protocol::Result<Body>> take() {
        if (!fetch_ || !fetch_->result) return std::nullopt;
        return client::read_answer<Body>(*std::exchange(fetch_, nullptr)->result);
    }

private:
    App& app_;
    std::string server_;
    std::shared_ptr<const client::Fetch> fetch_;
};

}  // namespace carom::desktop
