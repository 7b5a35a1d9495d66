#pragma once

#include <string>

#include "shared/game/snapshot.hpp"
#include "shared/json/writer.hpp"

namespace carom::protocol {

using json::Precision;

// Appends the `snapshot` message to `out`, without building a tree: rooms do this thirty times a second.
void append_snapshot_json(const game::Snapshot& snapshot, std::string& out,
                          Precision precision = Precision::hundredths);

}  // namespace carom::protocol
