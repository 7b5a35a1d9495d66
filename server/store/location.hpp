#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace carom::server::store {

// Where the store is: in PostgreSQL if there is a URL, and otherwise in a SQLite file in the folder.
struct Location {
    std::filesystem::path data_folder;
    std::optional<std::string> postgres_url;
};

}  // namespace carom::server::store
