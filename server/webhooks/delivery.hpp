#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "client/net/network.hpp"
#include "server/store/outbox_table.hpp"

namespace carom::server::webhooks {

enum class Format : std::uint8_t { json, slack, discord };

// Only the operator sets it. A chat's URL is a secret, so it is never logged.
struct Receiver {
    std::string url;  // Empty if there is no webhook.
    Format format = Format::json;
    std::string signing_key;  // Empty for unsigned requests.
};

// Each gives none for what is not one.
[[nodiscard]] std::optional<std::string> parse_url(const std::string& text);
[[nodiscard]] std::optional<Format> parse_format(std::string_view text);
// The key in a secret of the form whsec_BASE64.
[[nodiscard]] std::optional<std::string> parse_secret(std::string_view text);

// What one try at an event looks like, and when the next is made.

constexpr std::chrono::seconds answer_time{15};

[[nodiscard]] client::HttpRequest request_for(const Receiver& receiver, const store::OutboxEvent& event,
                                              std::int64_t unix_seconds);

// Until an event that has failed so many times is tried again.
[[nodiscard]] std::chrono::seconds backoff(int tries);

// Until anything more is sent, after an answer or a failure.
[[nodiscard]] std::chrono::seconds pause_after(Format format, const client::HttpResult& answer);

[[nodiscard]] inline bool is_accepted(const client::HttpResult& answer) { return answer && answer->status / 100 == 2; }

}  // namespace carom::server::webhooks
