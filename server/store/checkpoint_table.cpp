#include "server/store/checkpoint_table.hpp"

#include "server/store/base64.hpp"

namespace carom::server::store {

void CheckpointBatch::add_chunk(const std::string& room_id, const ReplayChunk& chunk) {
    chunks.push_back(row_of(room_id, chunk.sequence, chunk.match_id, to_base64(chunk.bytes)));
}

void CheckpointBatch::write(Database& database) const {
    database.execute("DELETE FROM replay_chunks WHERE room_id IN (@rows)", {}, ended);
    database.execute(
        "INSERT INTO replay_chunks (room_id, sequence, match_id, content) VALUES @rows "
        "ON CONFLICT (room_id, sequence) DO UPDATE SET match_id = excluded.match_id, content = excluded.content",
        {}, chunks);
    database.execute(
        "INSERT INTO checkpoints (room_id, state) VALUES @rows "
        "ON CONFLICT (room_id) DO UPDATE SET state = excluded.state",
        {}, checkpoints);
}

std::map<std::string, std::string> read_checkpoints(Database& database, const std::vector<std::string>& room_ids) {
    return database.select_map("SELECT room_id, state FROM checkpoints WHERE room_id IN (@rows)", as_rows(room_ids));
}

std::map<std::string, ChunksBySequence> read_chunks(Database& database, const std::vector<std::string>& room_ids) {
    std::map<std::string, ChunksBySequence> chunks;
    for (const auto& [match_id, sequence, content] : database.select<std::string, int, std::string>(
             "SELECT match_id, sequence, content FROM replay_chunks WHERE room_id IN (@rows)", {}, as_rows(room_ids))) {
        chunks[match_id][sequence] = from_base64(content);
    }
    return chunks;
}

}  // namespace carom::server::store
