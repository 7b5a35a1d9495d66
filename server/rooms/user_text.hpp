#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <tl/expected.hpp>

// Text that people type and other people see. Lengths count characters as a reader sees them.
namespace carom::server {

constexpr std::size_t longest_player_name = 32;
constexpr std::size_t longest_room_name = 64;
constexpr std::size_t longest_chat = 500;

// The text in NFC, without control, direction or hidden characters and with single spaces. The error completes a
// sentence such as "The name ...".
[[nodiscard]] tl::expected<std::string, std::string> clean_text(std::string_view text, std::size_t longest);

// Equal for two names that a reader could take for each other.
[[nodiscard]] std::string name_skeleton(std::string_view name);

}  // namespace carom::server
