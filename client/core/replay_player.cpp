#include "client/core/replay_player.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "client/core/interpolation.hpp"
#include "client/core/whole_arena.hpp"
#include "shared/game/arenas.hpp"

namespace carom::client {
namespace {

constexpr std::size_t max_eventful_frames = protocol::replay_frames_per_s / 2;

Seconds time_of(std::size_t frame) { return Seconds{static_cast<double>(frame) / protocol::replay_frames_per_s}; }

}  // namespace

ReplayPlayer::ReplayPlayer(protocol::ReplayReader reader)
    : reader_{std::move(reader)}, last_index_{reader_.frame_count() - 1}, cut_off_{reader_.cut_off()} {
    for (const protocol::ReplayMark& mark : reader_.marks()) {
        using enum protocol::ReplayMark::Kind;
        if (mark.kind != level) marks_.push_back({time_of(mark.frame), mark.kind == goal});
    }
}

tl::expected<ReplayPlayer, protocol::Error> ReplayPlayer::open(std::string_view file_bytes) {
    auto reader = protocol::ReplayReader::open(file_bytes);
    if (!reader) return tl::unexpected{reader.error()};
    ReplayPlayer player{std::move(*reader)};
    return player.load(0).map([&] { return std::move(player); });
}

// Makes `from_` the frame at `index` and `to_` the one after it, or the same if the game does not run on into that.
protocol::Result<void> ReplayPlayer::load(std::size_t index) {
    if (loaded_index_ == index) return {};
    if (auto sought = reader_.seek(index); !sought) return sought;
    if (arena_index_ != reader_.arena_index()) {
        auto next_arena = read_whole_arena(reader_.arena_json());
        if (!next_arena) return tl::unexpected{next_arena.error()};
        arena_ = *next_arena;
        arena_index_ = reader_.arena_index();
        kind_ = reader_.kind() ? *reader_.kind() : game::kind_of(*arena_);
    }
    roster_ = {.lineup = reader_.players()};
    for (const protocol::Participant& each : roster_.lineup) {
        roster_.players.push_back({.id = each.seat, .name = each.name, .seat = each.seat, .bot = each.bot});
    }
    from_ = reader_.snapshot();
    const bool runs_on = index < last_index_ && reader_.seek(index + 1) && reader_.arena_index() == arena_index_ &&
                         reader_.snapshot().tick == from_.tick + ticks_per_snapshot;
    to_ = runs_on ? reader_.snapshot() : from_;
    loaded_index_ = index;
    return {};
}

// After a seek, or a long wait between two calls, what was passed over is not news.
protocol::Result<void> ReplayPlayer::play_to(std::size_t index, std::vector<game::Event>& events) {
    const bool follows_on = std::exchange(continuous_, true) && index <= *loaded_index_ + max_eventful_frames;
    while (follows_on && *loaded_index_ < index) {
        if (auto loaded = load(*loaded_index_ + 1); !loaded) return loaded;
        events.insert(events.end(), from_.events.begin(), from_.events.end());
    }
    return load(index);
}

const game::Snapshot& ReplayPlayer::frame(Seconds now) {
    if (!paused_) position_ = std::min(position_ + (now - drawn_at_.value_or(now)) * speed_, duration());
    drawn_at_ = now;

    // The nudge keeps the time of a whole frame from rounding down to the frame before.
    const double frames = position_.count() * protocol::replay_frames_per_s + 1e-6;
    std::vector<game::Event> events;
    if (!play_to(static_cast<std::size_t>(frames), events)) {
        // A damaged replay ends, like one that was cut off, at the last frame that could be shown.
        cut_off_ = true;
        last_index_ = *loaded_index_;
        position_ = duration();
    }
    if (position_ >= duration()) paused_ = true;

    interpolate(from_, to_, frames - std::floor(frames), shown_);
    shown_.events = std::move(events);
    return shown_;
}

void ReplayPlayer::set_paused(bool paused) {
    if (!paused && position_ >= duration()) seek(Seconds{});
    paused_ = paused;
}

void ReplayPlayer::set_speed(double speed) { speed_ = std::clamp(speed, min_speed, max_speed); }

void ReplayPlayer::seek(Seconds position) {
    position_ = std::clamp(position, Seconds{}, duration());
    drawn_at_.reset();
    continuous_ = false;
}

Seconds ReplayPlayer::duration() const { return time_of(last_index_); }

}  // namespace carom::client
