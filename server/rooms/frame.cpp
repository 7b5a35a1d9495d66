#include "server/rooms/frame.hpp"

namespace carom::server {
namespace {

// RFC 6455, section 5.2. A server's frames are not masked, which is why one can serve every connection.
constexpr int final_fragment = 0x80;
constexpr std::size_t longest_inline_length = 125;
constexpr char two_length_bytes = 126;
constexpr char eight_length_bytes = 127;

void append_big_endian(std::string& bytes, std::uint64_t value, int size) {
    for (int shift = 8 * (size - 1); shift >= 0; shift -= 8) bytes.push_back(static_cast<char>(value >> shift));
}

}  // namespace

void Frame::assign(Kind kind, std::string_view payload) {
    kind_ = kind;
    bytes_.clear();
    bytes_.push_back(static_cast<char>(final_fragment | static_cast<int>(kind)));
    if (payload.size() <= longest_inline_length) {
        append_big_endian(bytes_, payload.size(), 1);
    } else if (payload.size() <= UINT16_MAX) {
        bytes_.push_back(two_length_bytes);
        append_big_endian(bytes_, payload.size(), 2);
    } else {
        bytes_.push_back(eight_length_bytes);
        append_big_endian(bytes_, payload.size(), 8);
    }
    header_size_ = static_cast<std::uint8_t>(bytes_.size());
    bytes_.append(payload);
}

SharedFrame text_frame(std::string_view payload) { return std::make_shared<Frame>(Frame::Kind::text, payload); }

}  // namespace carom::server
