#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <tl/expected.hpp>
#include <vector>

// Whole-store commands. An error is a sentence for the person who ran the command, and never holds a password.
namespace carom::server::store {

struct CopiedTable {
    std::string name;
    std::int64_t rows = 0;
};

// Writes a consistent copy of the embedded database to a new file. A server may be running on the folder.
[[nodiscard]] tl::expected<void, std::string> back_up(const std::filesystem::path& data_folder,
                                                      const std::filesystem::path& backup_file);

// Checks a backup and makes it the database of a folder that has none.
[[nodiscard]] tl::expected<void, std::string> restore(const std::filesystem::path& backup_file,
                                                      const std::filesystem::path& data_folder);

// Copies the embedded database of a stopped server into a PostgreSQL database that holds nothing yet, all or nothing.
[[nodiscard]] tl::expected<std::vector<CopiedTable>, std::string> copy_to_postgres(
    const std::filesystem::path& data_folder, const std::string& postgres_url);

}  // namespace carom::server::store
