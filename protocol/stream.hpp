#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "protocol/error.hpp"
#include "shared/game/snapshot.hpp"
#include "shared/physics/geometry.hpp"

// The binary snapshots of carom.v1.bin, laid out in docs/protocol.md.
namespace carom::protocol {

// The arena's, in px/s². It only helps prediction: a wrong value costs bytes, never accuracy.
using Gravity = physics::Vec2;

// One per room. Everybody is sent the same deltas, after a keyframe of their own.
class StreamEncoder {
public:
    explicit StreamEncoder(Gravity gravity = {});
    StreamEncoder(StreamEncoder&&) noexcept;
    StreamEncoder& operator=(StreamEncoder&&) noexcept;
    ~StreamEncoder();

    // Appends the message that takes a reader from the last snapshot to this one. Any snapshot may follow any other:
    // the first, and one whose tick is not the next snapshot's, is sent as a keyframe.
    void encode(const game::Snapshot& snapshot, std::string& out);

    // Appends the last encoded snapshot as a keyframe, for a reader that is new or has missed a message. It takes the
    // place of that snapshot's delta.
    void keyframe(std::string& out) const;

    // For a change of arena. The next message is a keyframe.
    void restart(Gravity gravity);
    void prefetch() const;

private:
    struct Workings;
    std::unique_ptr<Workings> workings_;
};

class StreamDecoder {
public:
    StreamDecoder();
    StreamDecoder(StreamDecoder&&) noexcept;
    StreamDecoder& operator=(StreamDecoder&&) noexcept;
    ~StreamDecoder();

    // Call with the tick of each `welcome`: keyframes carry only the low 32 bits of theirs.
    void expect_tick(Tick tick);

    // After a failure, snapshot() may be half updated and only a keyframe is accepted.
    [[nodiscard]] Result<void> decode(std::string_view message);

    // The last snapshot decoded.
    [[nodiscard]] const game::Snapshot& snapshot() const;

private:
    struct Workings;
    std::unique_ptr<Workings> workings_;
};

[[nodiscard]] bool is_keyframe(std::string_view message);

// The tick nearest to `near` that ends in these 32 bits, and is not negative.
[[nodiscard]] constexpr Tick widen_tick(std::uint32_t low_bits, Tick near) {
    const Tick tick = near + static_cast<std::int32_t>(low_bits - static_cast<std::uint32_t>(near));
    return tick < 0 ? Tick{low_bits} : tick;
}

}  // namespace carom::protocol
