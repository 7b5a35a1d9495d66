#pragma once

#include <array>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "protocol/error.hpp"
#include "server/net/event_loop.hpp"

namespace carom::server {

// Each kind of work has its own threads, so that players can come back to a game while the database keeps requests
// waiting, and so that large arenas are read one at a time.
enum class Lane : std::uint8_t { requests, joins, arenas };

// Low-priority threads for whatever may wait or take long.
class Workers {
public:
    using Failure = std::function<void(const protocol::Error&)>;

    Workers();

    // Calls `failed` instead if the lane's queue is full, and afterwards if `work` throws.
    void submit(Lane lane, Task work, Failure failed);
    // Waits for the jobs that have started, and drops the rest.
    void stop();

private:
    struct Job {
        Task work;
        Failure failed;
    };
    struct Queue {
        std::mutex mutex;
        std::condition_variable_any filled;
        std::deque<Job> jobs;
    };

    static void serve(Queue& queue, const std::stop_token& stop);

    std::array<Queue, 3> queues_;
    std::vector<std::jthread> threads_;
};

}  // namespace carom::server
