#pragma once

#include <chrono>
#include <functional>

// What the server asks of the operating system for its process as a whole.
namespace carom::server {

// Call before any thread starts: sets up signals and the allocator.
void prepare_process();

// Raises the limit on descriptors as far as it goes, and gives the number of connections that fit within it.
[[nodiscard]] int connections_that_fit(int room_threads);

// True once SIGTERM or SIGINT has come.
[[nodiscard]] bool await_stop_signal(std::chrono::seconds patience);

// Runs `wind_down`, and ends the process with 0 if that takes longer than `patience`, which must be under a second.
void finish_within(std::chrono::microseconds patience, const std::function<void()>& wind_down);

// Gives back to the system what departed connections and rooms left free in the middle of the heap.
void release_free_memory();

}  // namespace carom::server
