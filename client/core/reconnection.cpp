#include "client/core/reconnection.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace carom::client {
namespace {

using namespace std::chrono_literals;
using protocol::ErrorCode;

constexpr int refused_close_code = 1008;

constexpr Seconds first_wait = 250ms;
constexpr Seconds longest_wait = 4s;  // Leaves several attempts within the 30 s for which a seat is kept.
constexpr Seconds patience = 120s;    // Outlasts a server's restart.
constexpr Seconds settled_after = 5s;
constexpr int max_first_attempts = 3;

bool passes_with_time(ErrorCode code) { return code == ErrorCode::unavailable || code == ErrorCode::rate_limited; }

// These stand even if the close frame after them is lost.
bool sends_away(ErrorCode code) {
    return code == ErrorCode::kicked || code == ErrorCode::banned || code == ErrorCode::replaced ||
           code == ErrorCode::room_closed;
}

}  // namespace

Reconnection::Reconnection(protocol::Join join, bool for_ever, std::uint64_t seed)
    : join_{std::move(join)}, for_ever_{for_ever}, random_{seed} {}

void Reconnection::note_welcome(const protocol::Welcome& welcome, Seconds now) {
    join_.token = welcome.token;
    if (join_.role != protocol::Role::display) {
        join_.role = welcome.seat ? protocol::Role::player : protocol::Role::spectator;
    }
    ever_welcomed_ = true;
    if (!welcomed_at_) welcomed_at_ = now;
}

tl::expected<Seconds, protocol::Error> Reconnection::after_close(std::optional<int> close_code, Seconds now) {
    const std::optional<Seconds> welcomed_at = std::exchange(welcomed_at_, std::nullopt);
    const std::optional<protocol::Error> error = std::exchange(last_error_, std::nullopt);
    if (welcomed_at) lost_at_ = now;
    // A server that welcomes and drops at once is backed away from like one that does not answer.
    if (welcomed_at && now - *welcomed_at >= settled_after) failures_ = 0;

    const bool refused = error && (close_code == refused_close_code || !welcomed_at || sends_away(error->code));
    if (refused && amend_join(error->code)) return Seconds{};
    // Coming back would replace the other window in its turn, for ever.
    if (for_ever_ && !(refused && error->code == ErrorCode::replaced)) return back_off();
    if (refused && !passes_with_time(error->code)) return tl::unexpected{*error};
    if (!refused && close_code == refused_close_code) {
        return refuse(ErrorCode::forbidden, "The server refused the connection.");
    }
    if (ever_welcomed_ ? now - lost_at_ < patience : failures_ + 1 < max_first_attempts) return back_off();
    if (refused) return tl::unexpected{*error};
    return refuse(ErrorCode::unavailable,
                  ever_welcomed_ ? "The connection to the server was lost." : "The server does not answer.");
}

bool Reconnection::amend_join(ErrorCode refusal) {
    if (refusal == ErrorCode::bad_token) return std::exchange(join_.token, std::nullopt).has_value();
    if (refusal != ErrorCode::room_full) return false;
    return std::exchange(join_.role, protocol::Role::spectator) == protocol::Role::player;
}

// Between half and all of a wait that doubles, so that a server's clients do not all come back in the same instant.
Seconds Reconnection::back_off() {
    const Seconds wait = std::min(first_wait * std::exp2(failures_++), longest_wait);
    return wait * std::uniform_real_distribution{0.5, 1.0}(random_);
}

}  // namespace carom::client
