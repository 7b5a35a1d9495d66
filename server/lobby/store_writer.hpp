#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "server/cluster/health_probe.hpp"
#include "server/cluster/lease.hpp"
#include "server/lobby/lobby_state.hpp"

namespace carom::server {

// The thread that keeps this server and the database in step. In each round it saves the rooms, renews the lease,
// starts and stops rooms as their owners change, and now and then clears out what has expired.
class StoreWriter {
public:
    struct Status {
        std::optional<std::string> fault;
        std::int64_t failures = 0;
        bool stalled = false;  // The database neither answers nor refuses, so other threads had better not wait for it.
    };

    // Joins the cluster and starts this server's share of the stored rooms. Throws store::StoreError.
    explicit StoreWriter(LobbyState& state);
    ~StoreWriter();

    // Asks for a round at once.
    void hurry();
    // Retires every room, saves it and leaves the cluster. False if a game or a result could not be saved in time.
    bool shut_down();

    // Counts and logs a failure on another thread, unless the rounds are failing already.
    void note_failure(std::string_view cause);
    [[nodiscard]] Status status() const;
    // Of the last round.
    [[nodiscard]] cluster::Survey survey() const;

private:
    using Clock = std::chrono::steady_clock;

    void run();
    // Notes the work's outcome in the status and the log.
    bool attempt(void (StoreWriter::*work)(store::Database&));
    void round(store::Database& database);
    void save(store::Database& database);
    void hand_over(store::Database& database);
    void forget_expired(store::Database& database);
    void leave(store::Database& database);

    LobbyState& state_;
    cluster::Lease lease_;
    cluster::HealthProbe death_check_;
    Clock::time_point next_clear_out_;

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    bool hurried_ = false;
    std::optional<Clock::time_point> leave_by_;
    bool has_left_ = false;
    Status status_;
    std::optional<Clock::time_point> busy_since_;
    Clock::duration last_attempt_{};
    cluster::Survey survey_;

    std::thread thread_;
};

}  // namespace carom::server
