#include "tests/fuzz/targets.hpp"

#include <algorithm>
#include <stdexcept>

#include "protocol/api.hpp"
#include "protocol/binary/bytes.hpp"
#include "protocol/client_messages.hpp"
#include "protocol/replay.hpp"
#include "protocol/server_messages.hpp"
#include "shared/arena/reader.hpp"
#include "shared/arena/writer.hpp"
#include "shared/game/arenas.hpp"
#include "shared/game/game.hpp"
#include "tests/protocol/equality.hpp"
#include "tests/protocol/stream_accuracy.hpp"

namespace carom::fuzz {
namespace {

using namespace protocol;

void require(bool promise, const char* broken) {
    if (!promise) throw std::logic_error{broken};
}

template <class Message>
bool survives_rewriting(const Result<Message>& message, auto write, auto read) {
    if (!message) return false;
    require(read(write(*message)) == *message, "a message changed when it was written and read again");
    return true;
}

template <class Body>
bool body(std::string_view bytes) {
    const auto read = [](std::string_view json) { return read_json<Body>(json, from_server); };
    return survives_rewriting(read(bytes), [](const Body& body) { return carom::json::write(body); }, read);
}

bool from_client(std::string_view bytes) {
    const auto read_text = [](std::string_view json) { return read_client_message(json); };
    const auto read_binary = [](std::string_view input) { return read_binary_input(input, Tick{1} << 32); };
    return std::max({survives_rewriting(read_text(bytes), write_client_message, read_text),
                     survives_rewriting(read_binary(bytes), write_binary_input, read_binary), body<CreateRoom>(bytes),
                     body<QuickMatch>(bytes)});
}

bool from_server(std::string_view bytes) {
    const auto message = read_server_message(bytes);
    if (message && std::holds_alternative<UnknownMessage>(*message)) return true;
    return std::max({survives_rewriting(message, write_server_message, read_server_message), body<RoomPage>(bytes),
                     body<ArenaPage>(bytes), body<MatchPage>(bytes), body<LeaderboardPage>(bytes)});
}

bool is_on_a_field(const game::Snapshot& snapshot) {
    const auto near = [](auto... values) { return ((std::abs(values) < 1e8) && ...); };
    const auto point = [&](const auto& item) { return near(item.x, item.y); };
    const auto rectangle = [&](const auto& item) { return near(item.x, item.y, item.width, item.height); };
    const auto ball = [&](const auto& item) { return near(item.x, item.y, item.vx, item.vy, item.radius); };
    using std::ranges::all_of;
    return all_of(snapshot.balls, ball) && all_of(snapshot.paddles, rectangle) && all_of(snapshot.bricks, rectangle) &&
           all_of(snapshot.drops, point) && all_of(snapshot.shots, point);
}

// Messages, each after its length. What they decode to is encoded again, which fuzzes the encoder with every shape.
bool stream(std::string_view bytes) {
    StreamDecoder decoder, second_decoder;
    StreamEncoder encoder{{0, 500}};
    bool accepted = false;
    for (ByteReader in{bytes}; in.remaining() > 0;) {
        if (!decoder.decode(in.block()) || !is_on_a_field(decoder.snapshot())) continue;
        accepted = true;
        std::string message;
        encoder.encode(decoder.snapshot(), message);
        second_decoder.expect_tick(decoder.snapshot().tick);
        require(second_decoder.decode(message).has_value(), "the encoder wrote what the decoder refuses");
        require(inaccuracy_of(second_decoder.snapshot(), decoder.snapshot()).empty(), "the stream lost accuracy");
    }
    return accepted;
}

bool replay(std::string_view bytes) {
    auto reader = ReplayReader::open(bytes);
    if (!reader) return false;
    const std::size_t last = reader->frame_count() - 1;
    for (const std::size_t frame : {last, last / 2, last / 2 + 1, std::size_t{0}}) {
        if (reader->seek(frame)) require(reader->frame() == std::min(frame, last), "a seek went to another frame");
        require(reader->arena_json().size() <= max_replay_bytes && reader->players().size() <= 256, "a bad index");
    }
    for (const ReplayMark& mark : reader->marks()) require(mark.frame <= last, "a mark is past the end");
    return true;
}

// An arena that is accepted must also be one that a client can read and a server can step.
bool arena_file(std::string_view bytes) {
    const bool client_accepts = arena::read_whole_arena(bytes).has_value();
    const auto arena = game::read_arena(bytes);
    if (!arena) return client_accepts;
    const std::string whole = arena::to_whole_text(*arena);
    require(game::read_arena(whole) == *arena, "an arena changed when it was written and read again");
    require(arena::read_whole_arena(whole) == *arena, "a client reads another arena than the server has");

    game::Game game{arena::playlist_of(*arena), 1};
    for (int seat = 0; seat < game.seat_count(); ++seat) game.occupy(seat);
    if (game.phase() == game::Phase::waiting) game.start_now();
    for (int step = 0; step < 4; ++step) game.step();
    game::Snapshot snapshot;
    game.write_snapshot(snapshot);
    require(is_on_a_field(snapshot), "an arena sent something out of the world");
    return true;
}

}  // namespace

std::span<const Target> targets() {
    static constexpr Target all[] = {{"from_client", from_client},
                                     {"from_server", from_server},
                                     {"stream", stream},
                                     {"replay", replay},
                                     {"arena", arena_file}};
    return all;
}

}  // namespace carom::fuzz
