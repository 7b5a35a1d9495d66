#pragma once

#include <string>
#include <string_view>

#include "protocol/error.hpp"

namespace carom::tools {

// Writes a line to standard output at once. Throws if it cannot, so that a full disk is never a success.
void print_line(std::string_view line);

// Writes "caromctl: " and the text to standard error, made printable.
void complain(std::string_view text);

// The message, and then the code that a script may look for.
[[nodiscard]] std::string with_code(const protocol::Error& error);

// With its control characters spelled out, so that a name from a file or a server cannot steer the terminal.
[[nodiscard]] std::string printable(std::string_view text);

}  // namespace carom::tools
