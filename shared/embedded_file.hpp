#pragma once

#include <string_view>

namespace carom {

// An asset that carom_embed (cmake/embed.cmake) compiled into the program.
struct EmbeddedFile {
    std::string_view name;
    std::string_view bytes;
};

}  // namespace carom
