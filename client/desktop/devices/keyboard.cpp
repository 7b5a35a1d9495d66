#include "client/desktop/devices/keyboard.hpp"

#include <algorithm>
#include <array>

namespace carom::desktop {
namespace {

struct Row {
    unsigned first_code;
    std::string_view keys;
};

constexpr std::array rows{Row{2, "1234567890-="}, Row{16, "QWERTYUIOP[]"}, Row{30, "ASDFGHJKL;'`"},
                          Row{43, "\\ZXCVBNM,./"}};

const std::map<Key, unsigned>& codes_by_place() {
    static const std::map<Key, unsigned> codes = [] {
        std::map<Key, unsigned> found;
        for (const Row& row : rows) {
            for (unsigned at = 0; at < row.keys.size(); ++at) {
                found[key_named(row.keys.substr(at, 1)).value_or(Key::Unknown)] = row.first_code + at;
            }
        }
        return found;
    }();
    return codes;
}

}  // namespace

std::optional<sf::Event> Keyboard::poll() {
    while (const std::optional<RawKey> raw = raw_.poll()) {
        const auto known =
            std::ranges::find_if(codes_by_place(), [&](auto key) { return key.second == raw->scan_code; });
        if (known == codes_by_place().end()) continue;

        const Key place = known->first;
        const Key key = raw->control ? letter_at(place) : place;
        sf::Event result{raw->down ? sf::Event::KeyPressed : sf::Event::KeyReleased};
        result.key = {.code = pressed_.try_emplace(raw->scan_code, key).first->second, .control = raw->control};
        if (!raw->down) pressed_.erase(raw->scan_code);
        return result;
    }
    return std::nullopt;
}

bool Keyboard::reports(const sf::Event& event) {
    const bool is_key = event.type == sf::Event::KeyPressed || event.type == sf::Event::KeyReleased;
    return is_key && codes_by_place().contains(event.key.code);
}

Key Keyboard::place_of(Key letter) const {
    for (const auto& [place, code] : codes_by_place()) {
        if (printed_at(place) == letter) return place;
    }
    return letter;
}

std::optional<Key> Keyboard::printed_at(Key place) const {
    const auto known = codes_by_place().find(place);
    if (known == codes_by_place().end()) return std::nullopt;
    const std::optional<char> character = raw_.character_at(known->second);
    return character ? key_named({&*character, 1}) : std::nullopt;
}

}  // namespace carom::desktop
