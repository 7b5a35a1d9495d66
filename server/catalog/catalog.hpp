#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string_view>
#include <tl/expected.hpp>

#include "protocol/api.hpp"
#include "server/catalog/arena_files.hpp"
#include "server/rooms/room_records.hpp"

namespace carom::server {

// The arenas that a server offers by name: the built-in ones, and those under `--arenas`, where a folder is a campaign.
// Safe to call from any thread. Calls may read files, so keep them off the room threads.
class Catalog {
public:
    static constexpr std::size_t page_size = 200;

    // Throws std::filesystem::filesystem_error if the folder cannot be listed. Each file that cannot be hosted is
    // reported once, possibly later and from another thread.
    explicit Catalog(std::optional<std::filesystem::path> folder = {}, FaultReport report = {});
    ~Catalog();

    // Offers what the folder holds now. It throws as the constructor does, and has then changed nothing.
    void reload();

    // Fails with `not_found` or `bad_arena`.
    [[nodiscard]] tl::expected<ArenaChoice, protocol::Error> find(std::string_view name) const;
    // The entries whose names contain `query`, in any letter case, built-in ones first.
    [[nodiscard]] protocol::ArenaPage list(std::string_view query, std::string_view cursor) const;

private:
    struct Index;
    [[nodiscard]] std::shared_ptr<Index> current_index() const;

    std::optional<std::filesystem::path> folder_;
    FaultReport report_;
    ArenaFiles files_;
    mutable std::mutex mutex_;
    std::shared_ptr<Index> index_;
};

}  // namespace carom::server
