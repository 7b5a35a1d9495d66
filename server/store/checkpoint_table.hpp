#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "server/rooms/room_records.hpp"
#include "server/store/database.hpp"

// What is kept of games under way: each room's latest checkpoint, and the chunks of the replay that it is recording.
namespace carom::server::store {

// Gathers the saves of many rooms, to write each table with one statement.
struct CheckpointBatch {
    Rows checkpoints;  // A room's id, and its state.
    Rows ended;        // The ids of rooms whose stored chunks are dropped, before those of this batch are written.
    Rows chunks;

    // At most once for each room and sequence number.
    void add_chunk(const std::string& room_id, const ReplayChunk& chunk);
    void write(Database& database) const;
};

// By room id.
[[nodiscard]] std::map<std::string, std::string> read_checkpoints(Database& database,
                                                                  const std::vector<std::string>& room_ids);

using ChunksBySequence = std::map<int, std::string>;
// By match id.
[[nodiscard]] std::map<std::string, ChunksBySequence> read_chunks(Database& database,
                                                                  const std::vector<std::string>& room_ids);

}  // namespace carom::server::store
