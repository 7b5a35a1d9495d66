#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "shared/game/snapshot.hpp"

namespace carom::protocol {

enum class Precision : std::uint8_t { hundredths, full };

// Appends the `snapshot` message to `out`, without building a tree: rooms do this thirty times a second.
void append_snapshot_json(const game::Snapshot& snapshot, std::string& out,
                          Precision precision = Precision::hundredths);

[[nodiscard]] std::string_view to_string(game::Phase phase);
[[nodiscard]] std::string_view to_string(game::Outcome outcome);

}  // namespace carom::protocol
