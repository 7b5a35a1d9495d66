#include <stdexcept>

#include "client/core/snapshot_queries.hpp"
#include "tests/lag/client.hpp"

namespace carom::lag {
namespace {

protocol::Join join_as(const std::string& name) {
    protocol::Join join;
    join.name = name;
    return join;
}

}  // namespace

DesktopClient::DesktopClient(const std::string& name, bool predict_balls)
    : session_{join_as(name), {.predict_balls = predict_balls}} {}

void DesktopClient::receive(const Message& message, Seconds arrived) {
    if (message.binary) {
        session_.receive_binary(message.bytes, arrived);
    } else {
        session_.receive_text(message.bytes, arrived);
    }
    if (session_.ending()) throw std::runtime_error{session_.ending()->message};
}

std::optional<Picture> DesktopClient::frame(double target_px, Seconds now) {
    session_.steer_to(target_px);
    const client::Frame* frame = session_.frame(now);
    if (frame == nullptr || !session_.seat()) return std::nullopt;
    const game::PaddleState* paddle = client::find_paddle(frame->state, *session_.seat());
    if (paddle == nullptr) return std::nullopt;
    return Picture{frame->state.phase, frame->state.balls, *paddle};
}

}  // namespace carom::lag
