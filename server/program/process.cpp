#include "server/program/process.hpp"

#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <csignal>

namespace carom::server {
namespace {

// The database, arena files, the other event loops and the refusals under way must still find descriptors.
constexpr rlim_t reserved_descriptors = 64;
constexpr rlim_t descriptors_per_thread = 4;
constexpr rlim_t fewest_connections = 16;
// glibc would raise this after the first large block is freed, and then keep an upload's megabytes for good.
constexpr int smallest_mapped_block_bytes = 1 << 20;
// Each thread has a heap of its own, and malloc_trim does not reach the top of any but the first.
constexpr int most_free_bytes_atop_a_heap = 16 << 10;

sigset_t stop_signals() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    return signals;
}

}  // namespace

void prepare_process() {
    const sigset_t signals = stop_signals();
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    // A vanished peer and a file at its size limit then show as errors from the write.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    mallopt(M_MMAP_THRESHOLD, smallest_mapped_block_bytes);
    mallopt(M_TOP_PAD, 0);
    mallopt(M_TRIM_THRESHOLD, most_free_bytes_atop_a_heap);
}

int connections_that_fit(int room_threads) {
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    const rlimit raised{limit.rlim_max, limit.rlim_max};
    if (setrlimit(RLIMIT_NOFILE, &raised) == 0) limit = raised;
    const rlim_t reserved = reserved_descriptors + descriptors_per_thread * static_cast<rlim_t>(room_threads);
    return static_cast<int>(std::clamp<rlim_t>(limit.rlim_cur, reserved + fewest_connections, INT_MAX) - reserved);
}

bool await_stop_signal(std::chrono::seconds patience) {
    const sigset_t signals = stop_signals();
    const timespec timeout{.tv_sec = patience.count()};
    return sigtimedwait(&signals, nullptr, &timeout) > 0;
}

void finish_within(std::chrono::microseconds patience, const std::function<void()>& wind_down) {
    std::signal(SIGALRM, [](int) { _exit(0); });
    ualarm(static_cast<useconds_t>(patience.count()), 0);
    wind_down();
    ualarm(0, 0);
}

void release_free_memory() { malloc_trim(0); }

}  // namespace carom::server
