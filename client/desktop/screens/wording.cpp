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
struct Words {
    std::map<std::string, std::string> headlines;
    std::string other_headline, loopback_link, loopback_warning;
};

void describe(json::Reader& reader, Words& words) {
    reader.required("headlines", words.headlines);
    reader.required("other_headline", words.other_headline);
    reader.required("loopback_link", words.loopback_link);
    reader.required("loopback_warning", words.loopback_warning);
}

const Words& shared_words() {
    static const Words words = json::read<Words>(word_files().front().bytes).value();
    return words;
}

}  // namespace

std::string_view headline_of(protocol::ErrorCode code) {
    const auto found = shared_words().headlines.find(std::string{to_string(code)});
    return found != shared_words().headlines.end() ? found->second : shared_words().other_headline;
}

std::string_view loopback_warning(const std::string& link) {
    constexpr std::size_t max_origin_bytes = 300;  // std::regex recurses for each byte that it matches.
    static const std::regex loopback{shared_words().loopback_link, std::regex::icase};
    if (!std::regex_search(link.substr(0, max_origin_bytes), loopback)) return "";
    return shared_words().loopback_warning;
}

std::string counted(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace carom::desktop
