#include "server/rooms/frame.hpp"

#include <gtest/gtest.h>

namespace carom::server {
namespace {

using namespace std::string_literals;

std::string header_for(std::size_t size) {
    const Frame frame(Frame::Kind::binary, std::string(size, 'x'));
    EXPECT_EQ(frame.payload().size(), size);
    return std::string(frame.bytes().substr(0, frame.bytes().size() - size));
}

TEST(Frame, UsesTheShortestLengthThatFits) {
    EXPECT_EQ(header_for(125), "\x82\x7d");
    EXPECT_EQ(header_for(126), "\x82\x7e\x00\x7e"s);
    EXPECT_EQ(header_for(65535), "\x82\x7e\xff\xff");
    EXPECT_EQ(header_for(65536), "\x82\x7f\0\0\0\0\0\x01\0\0"s);
    EXPECT_EQ(text_frame("{}")->bytes(), "\x81\x02{}");
}

}  // namespace
}  // namespace carom::server
