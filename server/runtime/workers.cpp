#include "server/runtime/workers.hpp"

#include <spdlog/spdlog.h>

namespace carom::server {
namespace {

constexpr std::array<int, 3> threads_by_lane{4, 2, 1};
constexpr std::array<std::size_t, 3> most_jobs_by_lane{1024, 8192, 64};
constexpr int worker_niceness = 5;

}  // namespace

Workers::Workers() {
    for (std::size_t lane = 0; lane < queues_.size(); ++lane) {
        for (int count = 0; count < threads_by_lane.at(lane); ++count) {
            threads_.emplace_back([&queue = queues_.at(lane)](const std::stop_token& stop) { serve(queue, stop); });
        }
    }
}

void Workers::stop() {
    for (std::jthread& thread : threads_) thread.request_stop();
    threads_.clear();
}

void Workers::submit(Lane lane, Task work, Failure failed) {
    const auto index = static_cast<std::size_t>(lane);
    Queue& queue = queues_.at(index);
    std::unique_lock lock{queue.mutex};
    if (queue.jobs.size() >= most_jobs_by_lane.at(index)) {
        lock.unlock();
        return failed({protocol::ErrorCode::unavailable, "The server has too much work waiting. Try again shortly."});
    }
    queue.jobs.push_back({std::move(work), std::move(failed)});
    lock.unlock();
    queue.filled.notify_one();
}

void Workers::serve(Queue& queue, const std::stop_token& stop) {
    label_thread("carom-worker", worker_niceness);
    while (!stop.stop_requested()) {
        std::unique_lock lock{queue.mutex};
        if (!queue.filled.wait(lock, stop, [&] { return !queue.jobs.empty(); })) return;
        const Job job = std::move(queue.jobs.front());
        queue.jobs.pop_front();
        lock.unlock();
        try {
            job.work();
        } catch (const std::exception& error) {
            spdlog::error("A request failed: {}", error.what());
            job.failed({protocol::ErrorCode::unavailable, "The server failed at this. Its log has the cause."});
        }
    }
}

}  // namespace carom::server
