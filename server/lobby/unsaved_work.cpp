#include "server/lobby/unsaved_work.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "protocol/replay.hpp"

namespace carom::server {
namespace {

constexpr std::size_t bytes_per_result = 1024;  // Roughly, with its names.

template <class T>
void move_to_end(std::vector<T>& from, std::vector<T>& to) {
    std::ranges::move(from, std::back_inserter(to));
    from = {};
}

// A chunk is meaningless without the one before it, so the replay stops at the first that is missing.
std::string join(const store::ChunksBySequence& chunks) {
    std::string bytes;
    int expected = 0;
    for (const auto& [sequence, chunk] : chunks) {
        if (sequence != expected++ || bytes.size() + chunk.size() > protocol::max_replay_bytes) break;
        bytes += chunk;
    }
    return bytes;
}

}  // namespace

void UnsavedWork::add(ArenaChoice arena, std::string checkpoint, std::optional<ReplayChunk> chunk,
                      std::optional<store::MatchRecord> result) {
    arena_ = std::move(arena);
    checkpoint_ = std::move(checkpoint);
    if (chunk && reserve(sizeof(ReplayChunk) + chunk->bytes.size(), backlog_for_replays)) {
        chunks_.push_back(std::move(*chunk));
    }
    if (result) owes_results_ = true;
    if (result && reserve(bytes_per_result, backlog_for_results)) unsealed_results_.push_back(std::move(*result));
}

void UnsavedWork::absorb(UnsavedWork& later) {
    if (!later.checkpoint_) return;
    arena_ = std::exchange(later.arena_, {});
    checkpoint_ = std::exchange(later.checkpoint_, std::nullopt);
    move_to_end(later.chunks_, chunks_);
    move_to_end(later.unsealed_results_, unsealed_results_);
    if (later.owes_results_.exchange(false)) owes_results_ = true;
    reserved_bytes_ += std::exchange(later.reserved_bytes_, 0);
}

void UnsavedWork::clear() {
    arena_ = {};
    checkpoint_.reset();
    chunks_.clear();
    unsealed_results_.clear();
    results_.clear();
    owes_results_ = false;
    *backlog_ -= std::exchange(reserved_bytes_, 0);
}

void UnsavedWork::seal_replays(std::map<std::string, store::ChunksBySequence>& stored) {
    for (store::MatchRecord& result : unsealed_results_) {
        store::ChunksBySequence chunks = std::move(stored[result.id]);
        for (ReplayChunk& chunk : chunks_) {
            if (chunk.match_id == result.id) chunks[chunk.sequence] = std::move(chunk.bytes);
        }
        std::erase_if(chunks_, [&](const ReplayChunk& chunk) { return chunk.match_id == result.id; });
        if (const std::string bytes = join(chunks); !bytes.empty()) result.replay = protocol::compress_replay(bytes);
    }
    move_to_end(unsealed_results_, results_);
}

void UnsavedWork::add_to(const std::string& room_id, store::CheckpointBatch& batch,
                         std::vector<const store::MatchRecord*>& results) const {
    if (checkpoint_) batch.checkpoints.push_back(store::row_of(room_id, *checkpoint_));
    if (!results_.empty()) batch.ended.push_back({room_id});
    for (const store::MatchRecord& result : results_) results.push_back(&result);
    for (const ReplayChunk& chunk : chunks_) {
        // Any other is of a game that was restarted before its end.
        if (chunk.match_id == chunks_.back().match_id) batch.add_chunk(room_id, chunk);
    }
}

bool UnsavedWork::reserve(std::size_t bytes, std::int64_t limit) {
    if (*backlog_ >= limit) return false;
    *backlog_ += static_cast<std::int64_t>(bytes);
    reserved_bytes_ += static_cast<std::int64_t>(bytes);
    return true;
}

}  // namespace carom::server
