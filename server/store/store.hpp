#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "server/store/data_folder.hpp"
#include "server/store/database.hpp"

namespace carom::server::store {

// Where the store is: in PostgreSQL if there is a URL, and otherwise in a SQLite file in the folder.
struct Location {
    std::filesystem::path data_folder;
    std::optional<std::string> postgres_url;
};

// An open, migrated database, and the connections to it. Safe to call from any thread.
class Store {
public:
    // Goes back to the store when destroyed.
    using Connection = std::unique_ptr<Database, std::function<void(Database*)>>;

    // Throws StoreError.
    explicit Store(Location location);
    ~Store();

    // Lends an idle connection or opens one, so there are as many as threads have needed at once. Throws StoreError.
    [[nodiscard]] Connection connect();

    // Whether other servers may be using it too.
    [[nodiscard]] bool is_shared() const { return location_.postgres_url.has_value(); }
    [[nodiscard]] std::int64_t statements() const { return group_->statements; }
    // Fails whatever is waiting for PostgreSQL, and every later `connect`.
    void abandon();

private:
    [[nodiscard]] std::unique_ptr<Database> open_connection() const;
    void take_back(Database* database);
    void watch_for_stalls(const std::stop_token& stop);

    Location location_;
    std::optional<DataFolder> folder_;
    std::shared_ptr<ConnectionGroup> group_ = std::make_shared<ConnectionGroup>();

    std::mutex mutex_;
    std::vector<std::unique_ptr<Database>> idle_;
    std::vector<const Database*> lent_;
    bool abandoned_ = false;
    std::jthread watchdog_;
};

// "PostgreSQL", or the embedded database's file.
[[nodiscard]] std::string describe(const Location& location);

}  // namespace carom::server::store
