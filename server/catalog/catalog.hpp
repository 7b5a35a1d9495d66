#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

#include "protocol/error.hpp"
#include "server/rooms/room_records.hpp"

namespace carom::server {

struct CatalogEntry {
    std::string name;
    std::string mode;
    int seats = 0;
    int levels = 1;
};

struct CatalogPage {
    std::vector<CatalogEntry> entries;
    std::optional<std::string> next;
};

// The arenas that a server offers by name: the built-in ones, and those under `--arenas`, where a folder is a campaign.
// Safe to call from any thread. Calls may read files, so keep them off the room threads.
class Catalog {
public:
    using FaultReport = std::function<void(const std::string& fault)>;
    static constexpr std::size_t page_size = 200;

    // Throws std::filesystem::filesystem_error if the folder cannot be listed. Each file that cannot be hosted is
    // reported once, possibly later and from another thread, and left out.
    explicit Catalog(const std::optional<std::filesystem::path>& folder = {}, FaultReport report = {});
    ~Catalog();

    // Fails with `not_found` or `bad_arena`.
    [[nodiscard]] tl::expected<ArenaChoice, protocol::Error> find(std::string_view name) const;
    // The entries whose names contain `query`, in any letter case, built-in ones first.
    [[nodiscard]] CatalogPage list(std::string_view query, std::string_view cursor) const;

private:
    struct Index;
    std::unique_ptr<Index> index_;
};

}  // namespace carom::server
