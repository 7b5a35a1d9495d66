#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace carom::server {

// One message as a whole WebSocket frame, built once however many connections send it.
class Frame {
public:
    enum class Kind : std::uint8_t { text = 1, binary = 2 };

    Frame() = default;
    Frame(Kind kind, std::string_view payload) { assign(kind, payload); }

    void assign(Kind kind, std::string_view payload);

    [[nodiscard]] Kind kind() const { return kind_; }
    [[nodiscard]] std::string_view bytes() const { return bytes_; }
    [[nodiscard]] std::string_view payload() const { return bytes().substr(header_size_); }

private:
    std::string bytes_;
    std::uint8_t header_size_ = 0;
    Kind kind_ = Kind::text;
};

// A link keeps a copy of the pointer only while its socket has not taken all of the bytes.
using SharedFrame = std::shared_ptr<const Frame>;

[[nodiscard]] SharedFrame text_frame(std::string_view payload);

}  // namespace carom::server
