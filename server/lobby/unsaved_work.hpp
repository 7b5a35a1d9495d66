#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/rooms/room_records.hpp"
#include "server/store/checkpoint_table.hpp"
#include "server/store/match_table.hpp"

namespace carom::server {

// The bytes of replays and results that all of a server's rooms are waiting to have stored.
using Backlog = std::atomic<std::int64_t>;

// One room's saves that have not been committed. They pile up while the database is away, within limits.
class UnsavedWork {
public:
    // Past the first, replays are cut off where they are. Past the second, results are lost too.
    static constexpr std::int64_t backlog_for_replays = std::int64_t{64} << 20;
    static constexpr std::int64_t backlog_for_results = std::int64_t{128} << 20;

    explicit UnsavedWork(std::shared_ptr<Backlog> backlog) : backlog_(std::move(backlog)) {}
    UnsavedWork(const UnsavedWork&) = delete;
    UnsavedWork& operator=(const UnsavedWork&) = delete;
    ~UnsavedWork() { clear(); }

    void add(ArenaChoice arena, std::string checkpoint, std::optional<ReplayChunk> chunk,
             std::optional<store::MatchRecord> result);
    // Takes over work that came after this.
    void absorb(UnsavedWork& later);
    void clear();

    // The one call that is safe from any thread.
    [[nodiscard]] bool owes_results() const { return owes_results_; }
    [[nodiscard]] bool has_results() const { return !results_.empty(); }
    [[nodiscard]] bool has_results_without_replays() const { return !unsealed_results_.empty(); }
    // Joins each finished game's stored and unsaved chunks into its compressed replay.
    void seal_replays(std::map<std::string, store::ChunksBySequence>& stored);

    void add_to(const std::string& room_id, store::CheckpointBatch& batch,
                std::vector<const store::MatchRecord*>& results) const;
    // The checkpoint's. Its playlist is null if nothing is unsaved.
    [[nodiscard]] const ArenaChoice& arena() const { return arena_; }

private:
    [[nodiscard]] bool reserve(std::size_t bytes, std::int64_t limit);

    std::shared_ptr<Backlog> backlog_;
    std::int64_t reserved_bytes_ = 0;
    std::atomic<bool> owes_results_ = false;

    ArenaChoice arena_;
    std::optional<std::string> checkpoint_;
    std::vector<ReplayChunk> chunks_;
    std::vector<store::MatchRecord> unsealed_results_;
    std::vector<store::MatchRecord> results_;
};

}  // namespace carom::server
