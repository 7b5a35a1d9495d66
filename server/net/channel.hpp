#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/net/event_loop.hpp"
#include "server/net/quotas.hpp"
#include "server/net/socket.hpp"

namespace carom::server {

// A socket on an event loop, with the one queue that all its output passes through. The queue holds whole frames and
// sits above TLS, so a pong can never land inside a snapshot. No call reaches back into the watcher: a failure, or a
// queue that is past the budget for output, only makes the channel `broken`.
class Channel {
public:
    Channel(Socket socket, Quotas::Place place) : socket_(std::move(socket)), place_(std::move(place)) {}

    void attach(EventLoop& loop, SocketWatcher& watcher);
    // Call before the channel moves to another loop or owner, or is destroyed while its loop runs.
    void detach();
    void close();

    // What has arrived, valid until this thread reads again. Nothing once the connection has ended.
    [[nodiscard]] std::optional<std::string_view> read();
    void set_reading(bool reading);

    // Goes straight to the socket if nothing is queued. `owner` keeps the bytes alive, and is copied only if they wait.
    template <class Owner>
    void send(std::string_view bytes, const std::shared_ptr<Owner>& owner) {
        const std::string_view rest = queue_.empty() ? bytes.substr(write(bytes)) : bytes;
        if (!rest.empty()) enqueue({rest, owner, bytes.size()});
    }
    // Copies the bytes that have to wait.
    void send(std::string_view bytes);
    // Returns whether the peer took any of the queued bytes.
    bool flush();
    // Ends our half of the connection once the queue is empty.
    void finish_sending();
    void give_up_after(double seconds) { socket_.give_up_after(seconds); }

    [[nodiscard]] bool reading() const { return reading_; }
    [[nodiscard]] bool broken() const { return broken_; }
    [[nodiscard]] std::size_t queued_frames() const { return queue_.size(); }
    [[nodiscard]] bool kernel_is_behind() const { return socket_.has_unsent_bytes(); }
    [[nodiscard]] Clock::time_point now() const { return loop_->now(); }
    [[nodiscard]] Quotas::Place& place() { return place_; }

private:
    struct Waiting {
        std::string_view bytes;
        std::shared_ptr<const void> owner;
        std::size_t held_bytes = 0;  // Those that are sent already stay in memory too.
    };

    [[nodiscard]] std::size_t write(std::string_view bytes);
    void enqueue(Waiting waiting);
    void charge_for_queue();
    void update_interest();
    void watch(Interest interest);

    Socket socket_;
    EventLoop* loop_ = nullptr;
    std::vector<Waiting> queue_;
    std::unique_ptr<Budget::Share> queue_memory_;
    Interest interest_;
    bool reading_ = true;
    bool finishing_ = false;
    bool broken_ = false;
    SocketWatcher* watcher_ = nullptr;
    Quotas::Place place_;
};

}  // namespace carom::server
