#pragma once

#include <algorithm>
#include <cstdint>

namespace carom::view {

struct Rgba {
    std::uint32_t rgb = 0;  // 0xRRGGBB
    float opacity = 1;

    [[nodiscard]] constexpr std::uint8_t red() const { return static_cast<std::uint8_t>(rgb >> 16); }
    [[nodiscard]] constexpr std::uint8_t green() const { return static_cast<std::uint8_t>(rgb >> 8); }
    [[nodiscard]] constexpr std::uint8_t blue() const { return static_cast<std::uint8_t>(rgb); }
    [[nodiscard]] constexpr std::uint8_t alpha() const { return static_cast<std::uint8_t>(opacity * 255); }
};

[[nodiscard]] constexpr Rgba faded(Rgba color, double share) {
    return {color.rgb, color.opacity * static_cast<float>(std::clamp(share, 0.0, 1.0))};
}

[[nodiscard]] constexpr Rgba mixed(Rgba from, Rgba to, float share) {
    const auto channel = [share](float a, float b) { return static_cast<std::uint32_t>(a + (b - a) * share); };
    return {
        channel(from.red(), to.red()) << 16 | channel(from.green(), to.green()) << 8 | channel(from.blue(), to.blue()),
        from.opacity};
}

namespace colors {

constexpr Rgba dark{0x0d1020};
constexpr Rgba light{0xeef1ff};
constexpr Rgba border{0x343c63};
constexpr Rgba muted{0x9aa3c7};
constexpr Rgba accent{0xffb627};
constexpr Rgba good{0x3ddc97};
constexpr Rgba danger{0xff6b6b};
constexpr Rgba white{0xffffff};
constexpr Rgba black{0x000000};

}  // namespace colors

[[nodiscard]] constexpr bool is_light(Rgba color) {
    return 299 * color.red() + 587 * color.green() + 114 * color.blue() > 140'000;
}

[[nodiscard]] constexpr Rgba lightened(Rgba color, float share) { return mixed(color, colors::white, share); }
[[nodiscard]] constexpr Rgba darkened(Rgba color, float share) { return mixed(color, colors::black, share); }

// Readable on that background.
[[nodiscard]] constexpr Rgba ink_on(Rgba background) { return is_light(background) ? colors::dark : colors::light; }

}  // namespace carom::view
