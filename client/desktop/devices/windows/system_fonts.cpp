#include "client/desktop/devices/system_fonts.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H

#include <array>
#include <cstdlib>
#include <memory>

namespace carom::desktop {
namespace {

// Fonts that every Windows 10 has: Segoe UI (Arabic, Hebrew), then Japanese, Chinese, Korean, Indic, Thai, Tibetan,
// Burmese, African and American scripts, and symbols.
constexpr std::array font_names{"segoeui.ttf", "YuGothM.ttc", "msyh.ttc",     "msjh.ttc",     "malgun.ttf",
                                "Nirmala.ttf", "Nirmala.ttc", "LeelawUI.ttf", "himalaya.ttf", "mmrtext.ttf",
                                "ebrima.ttf",  "gadugi.ttf",  "seguisym.ttf", "seguiemj.ttf"};

}  // namespace

std::optional<FontFile> system_font_with(char32_t letter) {
    const char* const windows = std::getenv("WINDIR");
    FT_Library library = nullptr;
    if (windows == nullptr || FT_Init_FreeType(&library) != 0) return std::nullopt;
    const std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> with_its_faces{library, FT_Done_FreeType};
    for (const char* const name : font_names) {
        const std::string path = std::string{windows} + "\\Fonts\\" + name;
        FT_Face face = nullptr;
        if (FT_New_Face(library, path.c_str(), 0, &face) == 0 && FT_Get_Char_Index(face, letter) != 0)
            return FontFile{path};
    }
    return std::nullopt;
}

}  // namespace carom::desktop
