#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>

#include "protocol/binary/bytes.hpp"
#include "protocol/binary/prediction.hpp"
#include "shared/game/snapshot.hpp"
#include "shared/json/fields.hpp"

// The parts of a binary snapshot. Each record is laid out once, for RecordWriter and RecordReader alike.
namespace carom::protocol {

// The first byte of a message says which parts follow, in this order.
namespace part {
constexpr std::uint8_t keyframe = 1;
constexpr std::uint8_t status = 2;
constexpr std::uint8_t paddles = 4;
constexpr std::uint8_t paddle_moves = 8;
constexpr std::uint8_t ball_edits = 16;
constexpr std::uint8_t ball_corrections = 32;
constexpr std::uint8_t brick_edits = 64;
constexpr std::uint8_t coarse_velocities = 128;  // Not a part: it sets the corrections' unit.
}  // namespace part

// Tagged sections follow the parts, and a reader passes over those that it does not know.
enum class Section : std::uint8_t { drops = 1, shots, effects, events, scoreboard, zones, discs, disc_moves };

// Well above what an arena may hold. They bound the memory that a server can make a reader spend.
constexpr std::size_t max_list_items = 200'000;
constexpr std::size_t max_seats = 256;

class RecordWriter : public ByteWriter {
public:
    using ByteWriter::ByteWriter;

    void number(std::int64_t value) { signed_varint(value); }
    void flag(bool value) { byte(value ? 1 : 0); }
    void pixels(double value) { signed_varint(quantise(value, steps_per_px)); }
    void colour(std::uint32_t value) { little_endian(value, 3); }
    void text(std::string_view value) { block(value); }
    void natural(int value, std::size_t = 0) { varint(std::max(value, 0)); }
    void nullable(std::optional<std::int64_t> value, std::size_t = 0) {
        varint(value ? std::max<std::int64_t>(*value, 0) + 1 : 0);
    }
    void choice(auto value, auto) { byte(static_cast<std::uint8_t>(value)); }
    void open_choice(auto value, auto) { choice(value, value); }

    void section(Section tag, auto write_body) {
        std::string bytes;
        RecordWriter body{bytes};
        write_body(body);
        byte(static_cast<std::uint8_t>(tag));
        block(bytes);
    }

    void list(const auto& items, std::size_t) {
        varint(std::ssize(items));
        for (const auto& item : items) lay_out(*this, item);
    }
};

class RecordReader : public ByteReader {
public:
    using ByteReader::ByteReader;

    void number(std::int64_t& value) { value = signed_varint(); }
    void number(int& value) { value = narrow(signed_varint(), int_limit); }
    void flag(bool& value) { value = byte() != 0; }
    void pixels(double& value) { value = static_cast<double>(signed_varint()) / steps_per_px; }
    void colour(std::uint32_t& value) { value = little_endian(3); }
    void text(std::string& value) { value = block(); }
    void natural(int& value, std::size_t below = int_limit) { value = narrow(varint(), below); }

    void nullable(std::optional<int>& value, std::size_t below = int_limit) {
        const std::int64_t code = varint();
        value = code == 0 ? std::nullopt : std::optional{narrow(code - 1, below)};
    }

    template <class Wide>
    void nullable(std::optional<Wide>& value) {
        const std::int64_t code = varint();
        value = code == 0 ? std::nullopt : std::optional{static_cast<Wide>(code - 1)};
    }

    // For a list to which later releases may add.
    template <class Enum>
    void open_choice(Enum& value, Enum unknown) {
        value = std::min(static_cast<Enum>(byte()), unknown);
    }

    template <class Enum>
    void choice(Enum& value, Enum last) {
        value = static_cast<Enum>(narrow(byte(), static_cast<std::size_t>(last) + 1));
    }

    void list(auto& items, std::size_t most) {
        items.clear();
        for (int left = narrow(varint(), most + 1); left > 0 && ok(); --left) lay_out(*this, items.emplace_back());
    }

private:
    static constexpr std::size_t int_limit = std::size_t{std::numeric_limits<int>::max()} + 1;

    int narrow(std::int64_t value, std::size_t magnitude_below) {
        if (static_cast<std::size_t>(std::abs(value)) < magnitude_below) return static_cast<int>(value);
        fail("a number is out of range");
        return 0;
    }
};

void lay_out(auto& codec, json::Either<int> auto& score) { codec.number(score); }

void lay_out_status(auto& codec, auto& snapshot) {
    codec.choice(snapshot.phase, game::Phase::finished);
    codec.choice(snapshot.outcome, game::Outcome::abandoned);
    codec.natural(snapshot.countdown);
    codec.nullable(snapshot.winner, max_seats);
    codec.nullable(snapshot.lives);
    codec.list(snapshot.scores, max_seats);
}

void lay_out(auto& codec, json::Either<Pull> auto& pull) {
    for (auto& axis : pull) {
        codec.number(axis.to_position);
        codec.number(axis.to_velocity);
    }
}

void lay_out_rectangle(auto& codec, auto& rectangle) {
    codec.pixels(rectangle.x);
    codec.pixels(rectangle.y);
    codec.pixels(rectangle.width);
    codec.pixels(rectangle.height);
}

void lay_out(auto& codec, json::Either<game::PaddleState> auto& paddle) {
    codec.natural(paddle.seat, max_seats);
    lay_out_rectangle(codec, paddle);
    codec.flag(paddle.hidden);
}

// The list of edits carries the id of a ball or a brick.
void lay_out(auto& codec, json::Either<PredictedBall> auto& ball) {
    for (auto& axis : ball.axes) {
        codec.number(axis.position);
        codec.number(axis.velocity);
    }
    codec.number(ball.radius);
    codec.colour(ball.color);
}

void lay_out(auto& codec, json::Either<game::BrickState> auto& brick) {
    lay_out_rectangle(codec, brick);
    codec.flag(brick.hidden);
    codec.number(brick.hits);
    codec.colour(brick.color);
}

void lay_out(auto& codec, json::Either<game::DropState> auto& drop) {
    codec.natural(drop.id);
    codec.natural(drop.bonus);
    codec.pixels(drop.x);
    codec.pixels(drop.y);
}

void lay_out(auto& codec, json::Either<game::ShotState> auto& shot) {
    codec.natural(shot.id);
    codec.pixels(shot.x);
    codec.pixels(shot.y);
}

void lay_out(auto& codec, json::Either<game::EffectState> auto& effect) {
    codec.natural(effect.bonus);
    codec.nullable(effect.seat, max_seats);
    codec.natural(effect.seconds_left);
}

void lay_out(auto& codec, json::Either<game::Event> auto& event) {
    codec.open_choice(event.kind, game::EventKind::unknown);
    codec.pixels(event.x);
    codec.pixels(event.y);
    codec.nullable(event.seat, max_seats);
    codec.nullable(event.team, max_seats);
    codec.nullable(event.id);
    codec.pixels(event.speed);
    codec.nullable(event.color);
    codec.nullable(event.assist, max_seats);
    codec.flag(event.own_goal);
}

void lay_out(auto& codec, json::Either<game::ZoneState> auto& zone) {
    lay_out_rectangle(codec, zone);
    codec.colour(zone.color);
    codec.flag(zone.round);
    codec.text(zone.label);
}

void lay_out_scoreboard(auto& codec, auto& snapshot) {
    codec.list(snapshot.team_scores, max_seats);
    codec.nullable(snapshot.seconds_left);
    codec.nullable(snapshot.winning_team, max_seats);
    codec.nullable(snapshot.kickoff, max_seats);
}

// Calls visit(section, list) for the sections that hold for one message only, and are left out when empty. The
// scoreboard, the zones and the discs hold until they are sent again.
void for_each_passing_section(auto& snapshot, auto visit) {
    visit(Section::drops, snapshot.drops);
    visit(Section::shots, snapshot.shots);
    visit(Section::effects, snapshot.effects);
    visit(Section::events, snapshot.events);
}

}  // namespace carom::protocol
