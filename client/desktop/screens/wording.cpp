#include "client/desktop/screens/wording.hpp"

#include <fmt/format.h>

#include <regex>
#include <span>

#include "shared/embedded_file.hpp"
#include "shared/json/reader.hpp"

namespace carom {
std::span<const EmbeddedFile> word_files();
}

namespace carom::desktop {
namespace {

// client/view/words.json, which the browser reads too.
template <class Value = std::string>
Value shared_words(std::string_view key) {
    Value value;
    json::read_into(word_files().front().bytes, [&](json::Reader& file) { file.required(key, value); }).value();
    return value;
}

}  // namespace

std::string_view headline_of(protocol::ErrorCode code) {
    static const auto headlines = shared_words<std::map<std::string, std::string>>("headlines");
    static const std::string other = shared_words("other_headline");
    const auto found = headlines.find(std::string{to_string(code)});
    return found != headlines.end() ? found->second : other;
}

std::string_view loopback_warning(const std::string& link) {
    constexpr std::size_t max_origin_bytes = 300;  // std::regex recurses for each byte that it matches.
    static const std::regex loopback{shared_words("loopback_link"), std::regex::icase};
    static const std::string warning = shared_words("loopback_warning");
    return std::regex_search(link.substr(0, max_origin_bytes), loopback) ? warning : std::string_view{};
}

std::string counted(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace carom::desktop
