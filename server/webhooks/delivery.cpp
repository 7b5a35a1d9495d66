#include "server/webhooks/delivery.hpp"

#include <fmt/core.h>
#include <openssl/hmac.h>
#include <openssl/sha.h>

#include <algorithm>
#include <array>

#include "client/net/link.hpp"
#include "server/store/base64.hpp"
#include "shared/json/writer.hpp"

namespace carom::server::webhooks {
namespace {

using std::chrono::seconds;

constexpr seconds longest_wait = std::chrono::minutes{10};
// Discord takes 2,000 characters, and Slack advises 4,000. No character is shorter than a byte.
constexpr std::size_t most_chat_bytes = 1900;
constexpr std::size_t fewest_key_bytes = 16;

// Each chat decides from the body whom to ping. An invisible joiner after "@" stops it a second time, and also where
// a bridge copies the text elsewhere.
std::string escape_for(Format format, std::string_view sentence) {
    constexpr std::string_view discord_markup = "\\*_~`|<>[]#:";
    std::string text;
    for (const char byte : sentence) {
        const bool starts_character = (static_cast<unsigned char>(byte) & 0xc0) != 0x80;
        if (starts_character && text.size() >= most_chat_bytes) return text + "…";
        if (format == Format::slack && (byte == '&' || byte == '<' || byte == '>')) {
            text += byte == '&' ? "&amp;" : byte == '<' ? "&lt;" : "&gt;";
            continue;
        }
        if (format == Format::discord && discord_markup.find(byte) != std::string_view::npos) text += '\\';
        text += byte;
        if (byte == '@') text += "\u2060";
    }
    return text;
}

std::string body_for(Format format, const store::OutboxEvent& event) {
    if (format == Format::json) return event.body;
    const std::string text = escape_for(format, event.sentence);
    return json::write([&](json::Writer& message) {
        if (format == Format::slack) {
            message.required("text", text);
            message.required("mrkdwn", false);
            message.required("unfurl_links", false);
            message.required("unfurl_media", false);
            return;
        }
        constexpr int suppress_embeds = 1 << 2;
        message.required("content", text);
        message.required("allowed_mentions",
                         [](json::Writer& kinds) { kinds.required("parse", std::vector<std::string>{}); });
        message.required("flags", suppress_embeds);
    });
}

std::string sign(std::string_view key, std::string_view content) {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()), reinterpret_cast<const unsigned char*>(content.data()),
         content.size(), digest.data(), nullptr);
    return store::to_base64({reinterpret_cast<const char*>(digest.data()), digest.size()});
}

}  // namespace

std::optional<std::string> parse_url(const std::string& text) {
    return text.starts_with("http") && client::parse_address(text) ? std::optional{text} : std::nullopt;
}

std::optional<Format> parse_format(std::string_view text) {
    constexpr auto names = std::to_array<std::string_view>({"json", "slack", "discord"});
    const auto* const found = std::ranges::find(names, text);
    return found == names.end() ? std::nullopt : std::optional{static_cast<Format>(found - names.begin())};
}

std::optional<std::string> parse_secret(std::string_view text) {
    constexpr std::string_view prefix = "whsec_";
    if (!text.starts_with(prefix)) return std::nullopt;
    std::string key = store::from_base64(text.substr(prefix.size()));
    return key.size() < fewest_key_bytes ? std::nullopt : std::optional{std::move(key)};
}

client::HttpRequest request_for(const Receiver& receiver, const store::OutboxEvent& event, std::int64_t unix_seconds) {
    client::HttpRequest request{
        .method = "POST",
        .url = receiver.url,
        .body = body_for(receiver.format, event),
        .timeout = answer_time,
        .max_response_bytes = std::size_t{1} << 20,
        .headers = {
            {"User-Agent", "Carom"}, {"webhook-id", event.id}, {"webhook-timestamp", std::to_string(unix_seconds)}}};
    // Without it, Discord answers before it knows whether it has kept the message.
    if (receiver.format == Format::discord && receiver.url.find("wait=") == std::string::npos) {
        request.url += receiver.url.find('?') == std::string::npos ? "?wait=true" : "&wait=true";
    }
    if (!receiver.signing_key.empty()) {
        const std::string content = fmt::format("{}.{}.{}", event.id, unix_seconds, request.body);
        request.headers.emplace_back("webhook-signature", "v1," + sign(receiver.signing_key, content));
    }
    return request;
}

seconds backoff(int tries) { return std::min(seconds{1 << std::clamp(tries - 1, 0, 20)}, longest_wait); }

seconds pause_after(Format format, const client::HttpResult& answer) {
    // Slack takes a message a second. Discord gives no figure, and says with Retry-After when it has had enough.
    const seconds least{format != Format::json || !is_accepted(answer) ? 1 : 0};
    return std::clamp(answer ? answer->retry_after : seconds{}, least, longest_wait);
}

}  // namespace carom::server::webhooks
