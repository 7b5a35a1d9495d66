#include "shared/arena/reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "shared/arena/binding.hpp"
#include "shared/arena/derived.hpp"
#include "shared/arena/limits.hpp"
#include "shared/arena/playability.hpp"
#include "shared/arena/spelling.hpp"

namespace carom::arena {
namespace {

void furnish(Arena& arena, const std::vector<ModeDefaults>& modes, Faults& faults) {
    const auto mode = std::ranges::find(modes, arena.mode, &ModeDefaults::name);
    if (mode == modes.end()) {
        std::vector<std::string_view> known;
        std::ranges::transform(modes, std::back_inserter(known), &ModeDefaults::name);
        faults.push_back(
            {"mode", fmt::format(R"("{}" is unknown; did you mean "{}"? The modes are {})", printable(arena.mode),
                                 nearest(arena.mode, known), fmt::join(known, ", "))});
    } else if (arena.width > 0 && arena.height > 0) {
        mode->furnish(arena, faults);
    }
}

tl::expected<Arena, Faults> read(std::string_view text, const std::vector<ModeDefaults>* modes) {
    const tl::expected<Document, Fault> document = parse_document(text);
    if (!document) return tl::unexpected(Faults{document.error()});

    Faults faults;
    Arena arena = bind_arena(*document, modes ? Unknown::refuse : Unknown::pass_over, faults);
    if (modes) furnish(arena, *modes, faults);
    fill_derived(arena);
    check_playability(arena, faults);
    if (faults.empty()) return arena;

    if (faults.size() > max_faults) {
        faults.resize(max_faults);
        faults.push_back({"", fmt::format("there are more faults than these {}", max_faults)});
    }
    return tl::unexpected(std::move(faults));
}

}  // namespace

tl::expected<Arena, Faults> read_arena(std::string_view text, const std::vector<ModeDefaults>& modes) {
    return read(text, &modes);
}

tl::expected<Arena, Faults> read_whole_arena(std::string_view text) { return read(text, nullptr); }

}  // namespace carom::arena
