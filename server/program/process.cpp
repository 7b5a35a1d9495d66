#include "server/program/process.hpp"

#include <malloc.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <csignal>

namespace carom::server {
namespace {

// The database, arena files, the other event loops and the refusals under way must still find descriptors.
constexpr rlim_t reserved_descriptors = 64;
constexpr rlim_t descriptors_per_thread = 8;  // A room thread has a thread for crowds beside it.
constexpr rlim_t fewest_connections = 16;
// glibc would raise this after the first large block is freed, and then keep an upload's megabytes for good.
constexpr int smallest_mapped_block_bytes = 1 << 20;
// Each thread has a heap of its own, and malloc_trim does not reach the top of any but the first.
constexpr int most_free_bytes_atop_a_heap = 16 << 10;

sigset_t awaited_signals() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGHUP);
    return signals;
}

}  // namespace

void prepare_process() {
    const sigset_t signals = awaited_signals();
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

Signal await_signal(std::chrono::seconds patience) {
    const sigset_t signals = awaited_signals();
    const timespec timeout{.tv_sec = patience.count()};
    const int number = sigtimedwait(&signals, nullptr, &timeout);
    if (number < 0) return Signal::none;
    return number == SIGHUP ? Signal::reload : Signal::stop;
}

void exit_after(std::chrono::milliseconds patience, int code) {
    static volatile std::sig_atomic_t exit_code;
    exit_code = code;
    std::signal(SIGALRM, [](int) { _exit(exit_code); });
    const itimerval timer{.it_value = {.tv_sec = patience.count() / 1000, .tv_usec = patience.count() % 1000 * 1000}};
    setitimer(ITIMER_REAL, &timer, nullptr);
}

void release_free_memory() { malloc_trim(0); }

}  // namespace carom::server
