#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace carom::protocol {

// Seven bytes hold 49 bits, which JavaScript's numbers add and scale exactly.
constexpr int max_varint_bytes = 7;

[[nodiscard]] constexpr std::int64_t zigzag(std::int64_t value) { return value < 0 ? -2 * value - 1 : 2 * value; }
[[nodiscard]] constexpr std::int64_t unzigzag(std::int64_t code) { return code % 2 != 0 ? -(code + 1) / 2 : code / 2; }

class ByteWriter {
public:
    explicit ByteWriter(std::string& out) : out_{out} {}

    void byte(std::uint8_t value) { out_ += static_cast<char>(value); }

    void little_endian(std::uint32_t value, int size) {
        for (int place = 0; place < size; ++place) byte(static_cast<std::uint8_t>(value >> (8 * place)));
    }

    void varint(std::int64_t value) {
        auto rest = static_cast<std::uint64_t>(value);
        for (; rest >= 0x80; rest >>= 7) byte(static_cast<std::uint8_t>(rest | 0x80));
        byte(static_cast<std::uint8_t>(rest));
    }

    void signed_varint(std::int64_t value) { varint(zigzag(value)); }

    // The length, then the bytes.
    void block(std::string_view bytes) {
        varint(std::ssize(bytes));
        out_ += bytes;
    }

private:
    std::string& out_;
};

// The first fault sticks, and every later read gives zero, so a caller checks once, at the end.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_{bytes} {}

    [[nodiscard]] std::uint8_t byte() {
        const std::string_view one = take(1);
        return one.empty() ? 0 : static_cast<std::uint8_t>(one.front());
    }

    [[nodiscard]] std::uint32_t little_endian(int size) {
        std::uint32_t value = 0;
        for (int place = 0; place < size; ++place) value |= std::uint32_t{byte()} << (8 * place);
        return value;
    }

    [[nodiscard]] std::int64_t varint() {
        std::int64_t value = 0;
        for (int place = 0; place < max_varint_bytes; ++place) {
            const std::uint8_t next = byte();
            value |= std::int64_t{next & 0x7f} << (7 * place);
            if (next < 0x80) return ok() ? value : 0;
        }
        fail("a number is too long");
        return 0;
    }

    [[nodiscard]] std::int64_t signed_varint() { return unzigzag(varint()); }

    [[nodiscard]] std::string_view block() { return take(static_cast<std::size_t>(varint())); }

    [[nodiscard]] std::string_view take(std::size_t size) {
        if (size > rest_.size()) fail("it ends too soon");
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    void fail(std::string_view fault) {
        if (ok()) fault_ = fault;
        rest_ = rest_.substr(rest_.size());
    }

    [[nodiscard]] bool ok() const { return fault_.empty(); }
    [[nodiscard]] std::string_view fault() const { return fault_; }
    [[nodiscard]] std::size_t remaining() const { return rest_.size(); }

private:
    std::string_view rest_;
    std::string_view fault_;
};

}  // namespace carom::protocol
