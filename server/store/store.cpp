#include "server/store/store.hpp"

#include <condition_variable>

#include "server/store/schema.hpp"

namespace carom::server::store {
namespace {

using namespace std::chrono_literals;

// Past PostgreSQL's own statement timeout, which a frozen database cannot enforce.
constexpr auto longest_stall = 6s;

}  // namespace

Store::Store(Location location) : location_(std::move(location)) {
    if (is_shared()) {
        migrate(*connect());
        watchdog_ = std::jthread{[this](const std::stop_token& stop) { watch_for_stalls(stop); }};
        return;
    }
    folder_.emplace(location_.data_folder);
    inspect_sqlite_file(database_file(location_.data_folder), Inspection::quick);
    const Connection database = connect();
    database->execute("PRAGMA journal_mode = WAL");
    migrate(*database);
}

Store::~Store() = default;

Store::Connection Store::connect() {
    std::unique_ptr<Database> database;
    std::unique_lock lock{mutex_};
    if (abandoned_) throw StoreError{"the server is shutting down"};
    std::erase_if(idle_, [](const auto& candidate) { return candidate->hung_up(); });
    if (idle_.empty()) {
        lock.unlock();
        database = open_connection();
        lock.lock();
    } else {
        database = std::move(idle_.back());
        idle_.pop_back();
    }
    lent_.push_back(database.get());
    return {database.release(), [this](Database* returned) { take_back(returned); }};
}

void Store::abandon() {
    const std::scoped_lock lock{mutex_};
    abandoned_ = true;
    for (const Database* database : lent_) database->interrupt_after(0s);
}

std::unique_ptr<Database> Store::open_connection() const {
    if (is_shared()) return Database::open_postgres(*location_.postgres_url, group_);
    auto database = Database::open_sqlite(database_file(location_.data_folder), group_);
    // Enough for the pages that a save comes back to; the kernel caches the rest.
    database->execute("PRAGMA cache_size = -256");
    database->execute("PRAGMA synchronous = NORMAL");
    database->execute("PRAGMA temp_store = MEMORY");
    database->execute("PRAGMA secure_delete = FAST");
    database->execute("PRAGMA journal_size_limit = 16777216");
    return database;
}

void Store::take_back(Database* database) {
    database->drop_cache();
    const std::scoped_lock lock{mutex_};
    std::erase(lent_, database);
    idle_.emplace_back(database);
}

void Store::watch_for_stalls(const std::stop_token& stop) {
    std::condition_variable_any stopping;
    std::unique_lock lock{mutex_};
    while (!stopping.wait_for(lock, stop, 500ms, [&] { return stop.stop_requested(); })) {
        for (const Database* database : lent_) database->interrupt_after(longest_stall);
    }
}

std::string describe(const Location& location) {
    return location.postgres_url ? "the PostgreSQL database"
                                 : "the database " + database_file(location.data_folder).string();
}

}  // namespace carom::server::store
