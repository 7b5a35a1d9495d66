#include "client/desktop/devices/system_fonts.hpp"

#include <fmt/format.h>
#include <fontconfig/fontconfig.h>

#include <cstdint>
#include <memory>

namespace carom::desktop {

std::optional<FontFile> system_font_with(char32_t letter) {
    using Pattern = std::unique_ptr<FcPattern, void (*)(FcPattern*)>;
    const std::string name = fmt::format("sans-serif:outline=true:color=false:charset={:x}", std::uint32_t{letter});
    const Pattern wanted{FcNameParse(reinterpret_cast<const FcChar8*>(name.c_str())), FcPatternDestroy};
    if (!wanted) return std::nullopt;
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());

    // The nearest match is given even if it lacks the letter.
    FcResult result{};
    const Pattern found{FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy};
    FcCharSet* letters = nullptr;
    FcChar8* path = nullptr;
    int index = 0;
    const bool usable = found && FcPatternGetCharSet(found.get(), FC_CHARSET, 0, &letters) == FcResultMatch &&
                        FcCharSetHasChar(letters, letter) != FcFalse &&
                        FcPatternGetString(found.get(), FC_FILE, 0, &path) == FcResultMatch &&
                        FcPatternGetInteger(found.get(), FC_INDEX, 0, &index) == FcResultMatch;
    if (!usable) return std::nullopt;
    return FontFile{reinterpret_cast<const char*>(path), index};
}

}  // namespace carom::desktop
