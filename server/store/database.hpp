#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "server/store/sql_value.hpp"

namespace soci {
class session;
}

namespace carom::server::store {

// Anything that the database refused. It unwinds the open transaction, and becomes a value at the lobby's edge.
struct StoreError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// What the connections of one process have in common.
struct ConnectionGroup {
    std::atomic<std::int64_t> statements = 0;
    // SQLite lets one connection write at a time and has the others poll. Queueing here wakes them at once.
    std::recursive_timed_mutex sqlite_writer;
};

using WriterTurn = std::unique_lock<std::recursive_timed_mutex>;

// One connection to SQLite or PostgreSQL, for one thread at a time. In its SQL,
//   ?         is the next of `values`,
//   @rows     is `rows` as (?, ?), (?, ?)..., and follows every ?; with no rows the statement is not run,
//   now_ms()  is the database's clock, in milliseconds since 1970.
class Database {
public:
    [[nodiscard]] static std::unique_ptr<Database> open_sqlite(const std::filesystem::path& file,
                                                               std::shared_ptr<ConnectionGroup> group = {});
    [[nodiscard]] static std::unique_ptr<Database> open_postgres(const std::string& url,
                                                                 std::shared_ptr<ConnectionGroup> group = {});
    ~Database();

    // Returns how many rows it changed.
    std::int64_t execute(std::string_view sql, const Values& values = {}, const Rows& rows = {});

    template <class... Column>
    [[nodiscard]] std::vector<std::tuple<Column...>> select(std::string_view sql, const Values& values = {},
                                                            const Rows& rows = {}) {
        std::vector<Cell> cells = select_cells(sizeof...(Column), sql, values, rows);
        std::vector<std::tuple<Column...>> found;
        found.reserve(cells.size() / sizeof...(Column));
        // The elements of a braced list are evaluated in order.
        for (auto cell = cells.begin(); cell != cells.end();) {
            found.push_back(std::tuple<Column...>{from_cell<Column>(std::move(*cell++))...});
        }
        return found;
    }

    template <class Column>
    [[nodiscard]] std::vector<Column> select_column(std::string_view sql, const Values& values = {},
                                                    const Rows& rows = {}) {
        std::vector<Column> found;
        for (Cell& cell : select_cells(1, sql, values, rows)) found.push_back(from_cell<Column>(std::move(cell)));
        return found;
    }

    // The second column of each row, by the first.
    [[nodiscard]] std::map<std::string, std::string> select_map(std::string_view sql, const Rows& rows) {
        std::map<std::string, std::string> found;
        for (auto& [key, value] : select<std::string, std::string>(sql, {}, rows)) found[key] = std::move(value);
        return found;
    }

    // None if there is no row, or it holds NULL.
    template <class Column>
    [[nodiscard]] std::optional<Column> select_one(std::string_view sql, const Values& values = {}) {
        std::vector<Cell> cells = select_cells(1, sql, values, {});
        return cells.empty() ? std::nullopt : from_cell<std::optional<Column>>(std::move(cells.front()));
    }

    // Row after row, each of `columns` cells.
    [[nodiscard]] std::vector<Cell> select_cells(std::size_t columns, std::string_view sql, const Values& values,
                                                 const Rows& rows);

    [[nodiscard]] bool is_postgres() const { return socket_ >= 0; }
    // Whether PostgreSQL has closed this idle connection.
    [[nodiscard]] bool hung_up() const;
    // From any thread: fails the statement that is waiting for PostgreSQL, if it has waited that long.
    void interrupt_after(std::chrono::steady_clock::duration wait) const;
    // Keeps SQLite from folding its log into the file when this connection closes.
    void leave_log_alone();
    // The kernel caches SQLite's file already, so a connection that is not in use need hold none of it.
    void drop_cache();

private:
    friend class Transaction;
    using Clock = std::chrono::steady_clock;

    Database(std::unique_ptr<soci::session> session, int socket, std::shared_ptr<ConnectionGroup> group);
    [[nodiscard]] WriterTurn take_turn_to_write();
    std::int64_t run_in_parts(std::string_view sql, const Values& values, const Rows& rows, std::size_t columns,
                              std::vector<Cell>& cells);

    std::unique_ptr<soci::session> session_;
    int socket_;  // A duplicate of PostgreSQL's, which libpq may close at any time.
    std::shared_ptr<ConnectionGroup> group_;
    std::atomic<Clock::time_point> waiting_since_ = Clock::time_point::max();
};

// What a commit outlasts on SQLite, where the second costs a sync. PostgreSQL always syncs.
enum class Survives : std::uint8_t { crash, power_cut };

// Rolls back unless committed.
class Transaction {
public:
    explicit Transaction(Database& database, Survives survives = Survives::power_cut);
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction();

    // The work that a cluster's servers must do one at a time.
    // Take turns in this order. They last until the transaction ends.
    enum class Turn : std::uint8_t { migration, placement, arena, address, server };
    void wait_for(Turn turn);
    // Any number may share a turn, but none while somebody has it whole.
    void share(Turn turn);
    // Holds up only those who name the same arena, address or server.
    void wait_for(Turn turn, std::string_view subject);
    void commit();

private:
    Database& database_;
    WriterTurn writer_;
    bool syncs_;
    bool open_ = true;
};

}  // namespace carom::server::store
