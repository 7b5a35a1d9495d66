#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <tl/expected.hpp>

#include "client/core/seconds.hpp"
#include "protocol/client_messages.hpp"
#include "protocol/server_messages.hpp"

namespace carom::client {

// Decides whether, when and as what to join again after a connection ends.
class Reconnection {
public:
    Reconnection(protocol::Join join, bool for_ever, std::uint64_t seed);

    [[nodiscard]] const protocol::Join& join() const { return join_; }
    [[nodiscard]] bool ever_welcomed() const { return ever_welcomed_; }

    void note_welcome(const protocol::Welcome& welcome, Seconds now);
    void note_error(protocol::Error error) { last_error_ = std::move(error); }

    // How long to wait before the next attempt, or why there is none.
    [[nodiscard]] tl::expected<Seconds, protocol::Error> after_close(std::optional<int> close_code, Seconds now);

private:
    [[nodiscard]] bool amend_join(protocol::ErrorCode refusal);
    [[nodiscard]] Seconds back_off();

    protocol::Join join_;
    bool for_ever_;
    std::mt19937_64 random_;

    bool ever_welcomed_ = false;
    std::optional<Seconds> welcomed_at_;  // On the present connection.
    std::optional<protocol::Error> last_error_;
    Seconds lost_at_{};
    int failures_ = 0;
};

}  // namespace carom::client
