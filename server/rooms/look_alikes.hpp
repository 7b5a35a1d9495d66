#pragma once

#include <string>

namespace carom::server {

// Unicode's table of look-alikes (UTS #39), which has Cyrillic "а" for Latin "a" and "I" for "l".
[[nodiscard]] std::string merge_look_alikes(const std::string& text);

}  // namespace carom::server
