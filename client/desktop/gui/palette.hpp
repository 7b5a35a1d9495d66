#pragma once

#include <SFML/Graphics/Color.hpp>
#include <algorithm>
#include <array>
#include <cstdint>

namespace carom::desktop {

// sf::Color has no constant expressions, so the palette has a type of its own.
struct Rgba {
    std::uint32_t rgb = 0;  // 0xRRGGBB
    float opacity = 1;

    [[nodiscard]] constexpr std::uint8_t red() const { return static_cast<std::uint8_t>(rgb >> 16); }
    [[nodiscard]] constexpr std::uint8_t green() const { return static_cast<std::uint8_t>(rgb >> 8); }
    [[nodiscard]] constexpr std::uint8_t blue() const { return static_cast<std::uint8_t>(rgb); }
    [[nodiscard]] constexpr std::uint8_t alpha() const { return static_cast<std::uint8_t>(opacity * 255); }

    operator sf::Color() const { return {red(), green(), blue(), alpha()}; }
};

[[nodiscard]] constexpr Rgba faded(Rgba color, float share) {
    return {color.rgb, color.opacity * std::clamp(share, 0.0F, 1.0F)};
}

[[nodiscard]] constexpr Rgba mixed(Rgba from, Rgba to, float share) {
    const auto channel = [share](float a, float b) { return static_cast<std::uint32_t>(a + (b - a) * share); };
    return {
        channel(from.red(), to.red()) << 16 | channel(from.green(), to.green()) << 8 | channel(from.blue(), to.blue()),
        from.opacity};
}

[[nodiscard]] constexpr bool is_light(Rgba color) {
    return 299 * color.red() + 587 * color.green() + 114 * color.blue() > 140'000;
}

namespace palette {

constexpr Rgba page{0x0d1020};
constexpr Rgba panel{0x171b31};
constexpr Rgba raised{0x232946};
constexpr Rgba border{0x343c63};
constexpr Rgba text{0xeef1ff};
constexpr Rgba muted{0x9aa3c7};
constexpr Rgba accent{0xffb627};
constexpr Rgba on_accent{0x1a1300};
constexpr Rgba good{0x3ddc97};
constexpr Rgba danger{0xff6b6b};
constexpr Rgba white{0xffffff};
constexpr Rgba black{0x000000};
constexpr Rgba clear{0x000000, 0};

// After Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
constexpr std::array seats{Rgba{0x56b4e9}, Rgba{0xe69f00}, Rgba{0x2fc79b}, Rgba{0xcc79a7}};

[[nodiscard]] constexpr Rgba seat(int number) { return seats.at(static_cast<std::size_t>(number) % seats.size()); }

// Readable on that background.
[[nodiscard]] constexpr Rgba ink_on(Rgba background) { return is_light(background) ? page : text; }

}  // namespace palette
}  // namespace carom::desktop
