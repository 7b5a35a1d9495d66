#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include <tl/expected.hpp>

#include "client/core/seconds.hpp"
#include "protocol/replay.hpp"
#include "protocol/server_messages.hpp"
#include "shared/arena/arena.hpp"

namespace carom::client {

// Plays a replay file on the caller's clock. It starts playing, and pauses by itself at the end.
class ReplayPlayer {
public:
    // A goal, or else a life lost.
    struct Mark {
        Seconds time{};
        bool is_goal = false;
    };

    static constexpr double min_speed = 0.125;
    static constexpr double max_speed = 16;

    [[nodiscard]] static tl::expected<ReplayPlayer, protocol::Error> open(std::string_view file_bytes);

    // Valid until the next call. Its events are those that are new in this frame.
    [[nodiscard]] const game::Snapshot& frame(Seconds now);

    void set_paused(bool paused);  // Playing on from the end starts again.
    void set_speed(double speed);
    void seek(Seconds position);

    [[nodiscard]] bool paused() const { return paused_; }
    [[nodiscard]] double speed() const { return speed_; }
    [[nodiscard]] Seconds position() const { return position_; }
    [[nodiscard]] Seconds duration() const;
    [[nodiscard]] const std::vector<Mark>& marks() const { return marks_; }
    [[nodiscard]] bool cut_off() const { return cut_off_; }  // The file stops before its game did.

    // As of the last frame.
    [[nodiscard]] std::shared_ptr<const arena::Arena> arena() const { return arena_; }
    [[nodiscard]] game::GameKind kind() const { return kind_; }
    [[nodiscard]] const protocol::Roster& roster() const { return roster_; }

private:
    explicit ReplayPlayer(protocol::ReplayReader reader);
    [[nodiscard]] protocol::Result<void> load(std::size_t index);
    [[nodiscard]] protocol::Result<void> play_to(std::size_t index, std::vector<game::Event>& events);

    protocol::ReplayReader reader_;
    std::size_t last_index_;
    bool cut_off_;
    std::vector<Mark> marks_;

    bool paused_ = false;
    double speed_ = 1;
    Seconds position_{};
    std::optional<Seconds> drawn_at_;
    bool continuous_ = false;  // Whether the next frame follows on from the last, so that events lie between them.

    std::optional<std::size_t> loaded_index_, arena_index_;
    std::shared_ptr<const arena::Arena> arena_;
    protocol::Roster roster_;
    game::GameKind kind_;
    game::Snapshot from_, to_, shown_;
};

}  // namespace carom::client
