#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tests/lag/simulated_link.hpp"

namespace carom::lag {

// What a player can see in one frame.
struct Picture {
    game::Phase phase = game::Phase::waiting;
    std::vector<game::BallState> balls;
    game::PaddleState own_paddle;
};

// A client's core: the desktop's or the browser's.
class Client {
public:
    virtual ~Client() = default;

    virtual void opened(Seconds now) = 0;
    virtual void receive(const Message& message, Seconds arrived) = 0;
    // Steers, and draws a frame. There is no picture until the player has a paddle.
    [[nodiscard]] virtual std::optional<Picture> frame(double target_px, Seconds now) = 0;
    [[nodiscard]] virtual std::vector<Message> take_outgoing() = 0;
};

class DesktopClient final : public Client {
public:
    DesktopClient(const std::string& name, bool predict_balls);

    void opened(Seconds now) override { session_.opened(now); }
    void receive(const Message& message, Seconds arrived) override;
    std::optional<Picture> frame(double target_px, Seconds now) override;
    std::vector<Message> take_outgoing() override { return session_.take_outgoing(); }

    [[nodiscard]] const client::RoomSession& session() const { return session_; }

private:
    client::RoomSession session_;
};

// Runs client/web/src/core in a Node process of its own. Needs `node` and `esbuild`, and the repository's root as the
// working folder.
[[nodiscard]] std::unique_ptr<Client> start_browser_client(const std::string& name, bool predict_balls);

}  // namespace carom::lag
