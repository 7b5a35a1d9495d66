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

// Low-priority threads for whatever may wait or take long. They start when there is work and end when there has been
// none for a while, since only a thread's end gives back what malloc has cached for it.
class Workers {
public:
    using Failure = std::function<void(const protocol::Error&)>;

    ~Workers() { stop(); }

    // Calls `failed` instead if the lane's queue is full, and afterwards if `work` throws.
    void submit(Lane lane, Task work, Failure failed);
    // Waits for the jobs that have started, and drops the rest.
    void stop();

private:
    struct Job {
        Task work;
        Failure failed;
    };
    struct Worker {
        bool running = false;
        std::jthread thread;
    };
    struct Queue {
        std::size_t most_threads = 0;
        std::size_t most_jobs = 0;
        std::mutex mutex;
        std::condition_variable_any filled;
        std::deque<Job> jobs;
        std::size_t idle_threads = 0;
        std::vector<Worker> workers{most_threads};
    };

    static void start_thread_if_needed(Queue& queue);
    static void serve(const std::stop_token& stop, Queue& queue, bool& running);
    static void run(Job job);

    std::array<Queue, 3> queues_{{{.most_threads = 4, .most_jobs = 1024},
                                  {.most_threads = 2, .most_jobs = 8192},
                                  {.most_threads = 1, .most_jobs = 64}}};
};

}  // namespace carom::server
