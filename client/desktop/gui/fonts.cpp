#include "client/desktop/gui/fonts.hpp"

#include <SFML/System/Utf.hpp>
#include <cmath>

namespace carom::desktop {
namespace {

constexpr ImWchar last_ascii = '~';
constexpr ImWchar replacement_character = 0xfffd;
constexpr float min_rebuild_gap_s = 0.1F;

}  // namespace

void Fonts::require(Font font, std::string_view text) {
    Face& face = faces_.at(static_cast<std::size_t>(font));
    for (const auto* next = text.begin(); next != text.end();) {
        sf::Uint32 letter = 0;
        next = sf::Utf8::decode(next, text.end(), letter);
        if (letter <= last_ascii || letter >= replacement_character) continue;
        if (face.letters.size() > face.max_letters) face.letters.clear();
        letters_changed_ |= face.letters.insert(static_cast<ImWchar>(letter)).second;
    }
}

Fonts::CachedLine& Fonts::cached(std::string_view text, int height_px) {
    const auto [entry, is_new] = lines_.try_emplace({height_px, std::string{text}});
    if (is_new) entry->second.line = shaper_.shape(text, height_px);
    entry->second.used = true;
    return entry->second;
}

sf::Texture& Fonts::shaped_texture(std::string_view text, int height_px) {
    CachedLine& entry = cached(text, height_px);
    if (entry.texture) return *entry.texture;
    sf::Texture& texture = entry.texture.emplace();
    texture.loadFromImage(shaper_.draw(entry.line));
    return texture;
}

void Fonts::update(float scale) {
    std::erase_if(lines_, [](const auto& entry) { return !entry.second.used; });
    for (auto& entry : lines_) entry.second.used = false;

    const bool due = letters_changed_ && since_rebuild_.getElapsedTime().asSeconds() > min_rebuild_gap_s;
    if (scale == scale_ && !due) return;
    scale_ = scale;
    letters_changed_ = false;
    rebuild();
    since_rebuild_.restart();
}

void Fonts::rebuild() {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    for (Face& face : faces_) {
        face.ranges = {' ', last_ascii, replacement_character, replacement_character};
        // The huge face shows only the countdown and the wordmark.
        if (&face == &faces_.back()) face.ranges = {' ', ' ', '0', '9', 'a', 'c', 'm', 'm', 'r', 'r'};
        for (const ImWchar letter : face.letters) face.ranges.insert(face.ranges.end(), {letter, letter});
        face.ranges.push_back(0);

        ImFontConfig config;
        config.FontDataOwnedByAtlas = false;
        config.OversampleH = face.size_px * scale_ < 30 ? 2 : 1;
        for (const EmbeddedFile& file : font_files()) {
            atlas.AddFontFromMemoryTTF(const_cast<char*>(file.bytes.data()), static_cast<int>(file.bytes.size()),
                                       std::round(face.size_px * scale_), &config, face.ranges.data());
            config.MergeMode = true;
        }
    }

    unsigned char* pixels = nullptr;
    int width = 0;
    int height = 0;
    atlas.GetTexDataAsRGBA32(&pixels, &width, &height);
    if (texture_.create(width, height)) texture_.update(pixels);
    texture_.setSmooth(true);
}

}  // namespace carom::desktop
