#include "shared/arena/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "shared/arena/derived.hpp"
#include "shared/arena/keys.hpp"
#include "shared/arena/playability.hpp"
#include "shared/json/spelling.hpp"

namespace carom::arena {
namespace {

// A newer file's other faults would only be noise.
std::optional<Fault> check_format(const json::Document& document, int newest) {
    if (document.nodes.front().type != json::Document::Type::object) {
        return Fault{"", "an arena must be a JSON object, in { }"};
    }
    double format = 0;
    json::Reading reading{.by_hand = true};
    json::Reader{document, reading}.optional("format", format);
    if (format <= newest) return std::nullopt;
    return Fault{"format",
                 fmt::format("{} is newer than format {}, which this version of Carom reads", format, newest)};
}

tl::expected<json::Document, Fault> parse(std::string_view text, int newest_format) {
    if (text.size() > max_file_bytes) {
        return tl::unexpected(Fault{"", fmt::format("the arena is over the limit of {} MiB", max_file_bytes >> 20)});
    }
    auto document =
        json::parse(text, {.max_depth = max_depth, .max_values = max_values, .max_gap_bytes = max_gap_bytes});
    if (!document && document.error().kind == Fault::Kind::too_many_values) {
        document.error().cause += fmt::format(" (an arena may hold {} balls)", physics::max_balls);
    }
    if (const auto fault = document ? check_format(*document, newest_format) : std::nullopt)
        return tl::unexpected(*fault);
    return document;
}

void fill_mode_defaults(Arena& arena, const std::vector<ModeDefaults>& modes, Faults& faults) {
    const auto mode = std::ranges::find(modes, arena.mode, &ModeDefaults::name);
    if (mode == modes.end()) {
        std::vector<std::string_view> known;
        std::ranges::transform(modes, std::back_inserter(known), &ModeDefaults::name);
        faults.push_back({"mode", json::explain_unknown(arena.mode, known)});
    } else if (arena.width > 0 && arena.height > 0) {
        mode->fill_defaults(arena, faults);
    }
}

tl::expected<Arena, Faults> read(std::string_view text, const std::vector<ModeDefaults>* modes) {
    const tl::expected<json::Document, Fault> document = parse(text, modes ? format_version : format_with_shapes);
    if (!document) return tl::unexpected(Faults{document.error()});

    json::Reading reading{.by_hand = modes != nullptr,
                          .skips_unknown_names = modes == nullptr,
                          .max_faults = max_faults + 1,
                          .suggest_place = suggest_place};
    Arena arena;
    json::Reader{*document, reading}.read(arena);
    Faults faults = std::exchange(reading.faults, {});
    if (!modes) std::erase_if(faults, [](const Fault& fault) { return fault.path == "format"; });

    // The defaults of `returns` depend on the mode and on the rest of the file, so it is read again, over them.
    const bool has_returns = std::exchange(arena.returns, std::nullopt).has_value();
    if (modes) fill_mode_defaults(arena, *modes, faults);
    fill_derived(arena);
    if (has_returns) json::Reader{*document, reading}.optional("returns", arena.returns);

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

Arena read_draft(std::string_view text) {
    Arena arena;
    json::Reading reading{.skips_unknown_names = true, .max_faults = max_values};
    if (const auto document = parse(text, format_version)) json::Reader{*document, reading}.read(arena);
    return arena;
}

}  // namespace carom::arena
