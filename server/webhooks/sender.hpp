#pragma once

#include <chrono>
#include <thread>

#include "server/store/store.hpp"
#include "server/webhooks/delivery.hpp"

namespace carom::server::webhooks {

// The thread that empties the outbox, one event at a time. It holds no transaction while it waits for the receiver, so
// a slow one delays nothing else. Every server of a cluster runs one.
class Sender {
public:
    Sender(store::Store& store, Receiver receiver);

private:
    void run(const std::stop_token& stop);
    // Returns how long to rest.
    std::chrono::milliseconds send_next(client::Network& network, const std::stop_token& stop);

    store::Store& store_;
    const Receiver receiver_;
    bool is_failing_ = false;
    std::jthread thread_;
};

}  // namespace carom::server::webhooks
