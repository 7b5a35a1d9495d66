#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>
#include <thread>

#include "server/store/store.hpp"

namespace carom::server::store {

// A place for a store that no other test uses: in the PostgreSQL database that CAROM_TEST_POSTGRES names, and in SQLite
// without it. CTest runs each test program both ways.
class ScratchLocation {
public:
    ScratchLocation() {
        static int made = 0;
        const std::string name = fmt::format("carom_test_{}_{}", getpid(), made++);
        // With characters that mean something in a URI or to SOCI.
        root_ = std::filesystem::temp_directory_path() / name;
        location_.data_folder = root_ / "a \"data\" folder?=%41 공";
        std::filesystem::create_directories(root_);
        if (const char* url = std::getenv("CAROM_TEST_POSTGRES")) {
            Database::open_postgres(url)->execute("CREATE SCHEMA " + name);
            location_.postgres_url = fmt::format("{}?options=-csearch_path%3D{}", url, name);
        }
    }
    ScratchLocation(const ScratchLocation&) = delete;
    ScratchLocation& operator=(const ScratchLocation&) = delete;
    ~ScratchLocation() { std::filesystem::remove_all(root_); }

    [[nodiscard]] const Location& get() const { return location_; }
    [[nodiscard]] bool is_postgres() const { return location_.postgres_url.has_value(); }
    [[nodiscard]] const std::filesystem::path& root() const { return root_; }

    // Beside any Store's, and with no migration.
    [[nodiscard]] std::unique_ptr<Database> connect() const {
        if (is_postgres()) return Database::open_postgres(*location_.postgres_url);
        std::filesystem::create_directories(location_.data_folder);
        return Database::open_sqlite(database_file(location_.data_folder));
    }

private:
    std::filesystem::path root_;
    Location location_;
};

[[nodiscard]] inline int count_rows(Database& database, const std::string& table_and_condition) {
    return database.select_one<int>("SELECT COUNT(*) FROM " + table_and_condition).value();
}

// Polls, for longer than even a loaded machine needs.
[[nodiscard]] bool eventually(auto condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{30};
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
    }
    return true;
}

class StoreTest : public testing::Test {
protected:
    ScratchLocation scratch;
    Store store{scratch.get()};
    Store::Connection connection = store.connect();
    Database& database = *connection;
};

}  // namespace carom::server::store
