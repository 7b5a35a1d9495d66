#include "tools/console.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace carom::tools {

void print_line(std::string_view line) {
    fmt::print("{}\n", line);
    if (std::fflush(stdout) != 0) throw std::system_error{errno, std::generic_category(), "cannot write the output"};
}

void complain(std::string_view text) { fmt::print(stderr, "caromctl: {}\n", printable(text)); }

std::string with_code(const protocol::Error& error) {
    return fmt::format("{} ({})", error.message, to_string(error.code));
}

std::string printable(std::string_view text) {
    std::string shown;
    std::uint8_t before = 0;
    for (const char character : text) {
        const auto byte = static_cast<std::uint8_t>(character);
        const bool second_set = before == 0xc2 && byte >= 0x80 && byte < 0xa0;  // U+0080 to U+009F, in UTF-8.
        if (second_set) shown.pop_back();
        if (byte < ' ' || byte == 0x7f || second_set) {
            shown += fmt::format("\\x{:02x}", byte);
        } else {
            shown += character;
        }
        before = byte;
    }
    return shown;
}

}  // namespace carom::tools
