#include "server/runtime/workers.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

namespace carom::server {
namespace {

constexpr int worker_niceness = 5;
constexpr std::chrono::seconds longest_idle{1};

}  // namespace

void Workers::stop() {
    std::vector<std::jthread> threads;
    for (Queue& queue : queues_) {
        const std::scoped_lock lock{queue.mutex};
        queue.most_jobs = 0;
        for (Worker& worker : queue.workers) threads.emplace_back(std::move(worker.thread)).request_stop();
    }
}

void Workers::submit(Lane lane, Task work, Failure failed) {
    Queue& queue = queues_.at(static_cast<std::size_t>(lane));
    std::unique_lock lock{queue.mutex};
    if (queue.jobs.size() >= queue.most_jobs) {
        lock.unlock();
        return failed({protocol::ErrorCode::unavailable, "The server has too much work waiting. Try again shortly."});
    }
    queue.jobs.push_back({std::move(work), std::move(failed)});
    start_thread_if_needed(queue);
    lock.unlock();
    queue.filled.notify_one();
}

void Workers::start_thread_if_needed(Queue& queue) {
    const auto spare = std::ranges::find(queue.workers, false, &Worker::running);
    if (queue.jobs.size() <= queue.idle_threads || spare == queue.workers.end()) return;
    try {
        spare->thread = std::jthread{serve, std::ref(queue), std::ref(spare->running)};
        spare->running = true;
    } catch (const std::system_error& error) {
        spdlog::error("Cannot start a thread, so work waits for the next try: {}", error.what());
    }
}

void Workers::serve(const std::stop_token& stop, Queue& queue, bool& running) {
    label_thread("carom-worker", worker_niceness);
    std::unique_lock lock{queue.mutex};
    while (true) {
        ++queue.idle_threads;
        const bool has_job = queue.filled.wait_for(lock, stop, longest_idle, [&] { return !queue.jobs.empty(); });
        --queue.idle_threads;
        if (!has_job || stop.stop_requested()) break;
        Job job = std::move(queue.jobs.front());
        queue.jobs.pop_front();
        lock.unlock();
        run(std::move(job));
        lock.lock();
    }
    running = false;
}

void Workers::run(Job job) {
    try {
        job.work();
    } catch (const std::exception& error) {
        spdlog::error("A request failed: {}", error.what());
        job.failed({protocol::ErrorCode::unavailable, "The server failed at this. Its log has the cause."});
    }
}

}  // namespace carom::server
