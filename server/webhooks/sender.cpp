#include "server/webhooks/sender.hpp"

#include <pthread.h>
#include <spdlog/spdlog.h>

#include <condition_variable>
#include <mutex>
#include <utility>

namespace carom::server::webhooks {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds poll_period{500};
constexpr milliseconds claim_time = answer_time + std::chrono::seconds{5};

// Losing one of these changes to a power cut only repeats a delivery.
template <class Work>
auto in_transaction(store::Store& store, Work work) {
    const auto database = store.connect();
    store::Transaction transaction{*database, store::Survives::crash};
    auto outcome = work(*database);
    transaction.commit();
    return outcome;
}

}  // namespace

Sender::Sender(store::Store& store, Receiver receiver)
    : store_(store), receiver_(std::move(receiver)), thread_([this](const std::stop_token& stop) { run(stop); }) {}

void Sender::run(const std::stop_token& stop) {
    pthread_setname_np(pthread_self(), "carom-webhook");
    client::Network network;
    std::mutex mutex;
    std::unique_lock lock{mutex};
    std::condition_variable_any stopping;
    while (!stop.stop_requested()) {
        milliseconds rest = poll_period;
        try {
            rest = send_next(network, stop);
        } catch (const store::StoreError& error) {
            spdlog::debug("The webhook cannot use the database: {}.", error.what());
        }
        stopping.wait_for(lock, stop, rest, [] { return false; });
    }
}

milliseconds Sender::send_next(client::Network& network, const std::stop_token& stop) {
    if (!store::has_due_event(*store_.connect())) return poll_period;
    const auto event = in_transaction(store_, [](auto& database) { return store::claim_event(database, claim_time); });
    if (!event) return {};

    const auto now = std::chrono::system_clock::now().time_since_epoch() / std::chrono::seconds{1};
    const auto fetch = network.fetch(request_for(receiver_, *event, now));
    while (!fetch->result) {
        if (stop.stop_requested()) return {};
        network.wait(milliseconds{50});
    }
    const client::HttpResult& answer = *fetch->result;
    const bool accepted = is_accepted(answer);
    if (std::exchange(is_failing_, !accepted) == accepted) {
        // A redirection's target may repeat the secret path.
        const std::string cause = answer ? fmt::format("it answered {}", answer->status)
                                         : answer.error().substr(0, answer.error().find(" to http"));
        accepted ? spdlog::info("The webhook works again.")
                 : spdlog::warn("The webhook failed: {}. Its events are kept, and tried again.", cause);
    }

    const auto pause = pause_after(receiver_.format, answer);
    const bool is_lost = in_transaction(store_, [&](store::Database& database) {
        if (accepted) store::remove_event(database, event->id);
        return !accepted && !store::postpone_event(database, event->id, std::max(pause, backoff(event->tries)));
    });
    if (is_lost) spdlog::warn("Giving up on the webhook's event {} after {} tries.", event->id, event->tries);
    return pause;
}

}  // namespace carom::server::webhooks
