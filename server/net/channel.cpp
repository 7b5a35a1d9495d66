#include "server/net/channel.hpp"

#include <array>
#include <functional>
#include <numeric>

#include "server/telemetry/metrics.hpp"

namespace carom::server {
namespace {

// The most that one connection is served in one turn. It must hold at least one TLS record of 16 KiB.
constexpr std::size_t read_buffer_bytes = std::size_t{32} << 10;

}  // namespace

void Channel::attach(EventLoop& loop, SocketWatcher& watcher) {
    loop_ = &loop;
    watcher_ = &watcher;
    update_interest();
}

void Channel::detach() { watch({}); }

void Channel::close() {
    detach();
    broken_ = true;
    queue_.clear();
    queue_memory_.reset();
    socket_ = {};
    place_ = {};
}

std::optional<std::string_view> Channel::read() {
    thread_local std::array<char, read_buffer_bytes> buffer;
    const auto size = socket_.read(buffer);
    if (!size) return std::nullopt;
    loop_->traffic().received_bytes += *size;
    update_interest();
    return std::string_view{buffer.data(), *size};
}

void Channel::set_reading(bool reading) {
    reading_ = reading;
    update_interest();
}

void Channel::send(std::string_view bytes) {
    if (queue_.empty()) bytes.remove_prefix(write(bytes));
    if (bytes.empty()) return;
    const auto copy = std::make_shared<const std::string>(bytes);
    enqueue({*copy, copy, copy->size()});
}

bool Channel::flush() {
    if (queue_.empty()) return false;
    bool progressed = false;
    auto next = queue_.begin();
    for (; next != queue_.end(); ++next) {
        const std::size_t written = write(next->bytes);
        progressed |= written > 0;
        next->bytes.remove_prefix(written);
        if (!next->bytes.empty()) break;
    }
    queue_.erase(queue_.begin(), next);
    charge_for_queue();
    if (finishing_) finish_sending();
    update_interest();
    return progressed;
}

void Channel::finish_sending() {
    finishing_ = true;
    if (queue_.empty() && !broken_) socket_.shut_down_writes();
}

// A broken channel swallows everything, so that nothing piles up before its owner notices.
std::size_t Channel::write(std::string_view bytes) {
    const auto written = broken_ ? std::nullopt : socket_.write(bytes);
    if (!written) {
        broken_ = true;
        return bytes.size();
    }
    loop_->traffic().sent_bytes += *written;
    return *written;
}

void Channel::enqueue(Waiting waiting) {
    queue_.push_back(std::move(waiting));
    charge_for_queue();
    update_interest();
}

// A connection that is being refused has no place, and is sent only a few words.
void Channel::charge_for_queue() {
    if (queue_.empty() || place_.quotas() == nullptr) return queue_memory_.reset();
    if (!queue_memory_) queue_memory_ = std::make_unique<Budget::Share>(place_.quotas()->output, place_.address());
    const std::size_t bytes = std::transform_reduce(queue_.begin(), queue_.end(), std::size_t{0}, std::plus{},
                                                    std::mem_fn(&Waiting::held_bytes));
    if (queue_memory_->resize(bytes)) return;
    metrics::count_refusal(protocol::ErrorCode::rate_limited);
    broken_ = true;
    queue_.clear();
    queue_memory_.reset();
}

void Channel::update_interest() {
    if (!broken_) watch({.read = reading_, .write = !queue_.empty() || socket_.read_waits_to_write()});
}

void Channel::watch(Interest interest) {
    if (interest == interest_) return;
    if (loop_->watch(socket_.descriptor(), *watcher_, interest_, interest)) {
        interest_ = interest;
    } else {
        broken_ = true;
    }
}

}  // namespace carom::server
