#include "client/desktop/settings/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <utility>

#include "client/desktop/devices/system.hpp"
#include "client/net/link.hpp"
#include "shared/json/reader.hpp"
#include "shared/json/writer.hpp"

namespace carom::desktop {
namespace {

constexpr int settings_format = 1;

void bind_named(json::Reader& list, KeyBindings& bindings, const ActionName& action,
                const std::vector<std::string>& names) {
    for (std::size_t slot = 0; slot < KeyBindings::slots; ++slot) {
        const auto key = slot < names.size() && !names[slot].empty() ? key_named(names[slot]) : Key::Unknown;
        if (!key)
            return list.fail(fmt::format(R"(there is no key "{}", which "{}" names)", names[slot], action.in_file));
        bindings.bind(action.action, slot, *key);
    }
}

}  // namespace

// An action that the file leaves out keeps its default keys.
void describe(json::Reader& reader, KeyBindings& bindings) {
    for (const ActionName& action : action_names) {
        std::optional<std::vector<std::string>> names;
        reader.optional(action.in_file, names, json::Count{KeyBindings::slots});
        if (names) bind_named(reader, bindings, action, *names);
    }
}

void describe(json::Writer& writer, const KeyBindings& bindings) {
    for (const ActionName& action : action_names) {
        std::vector<std::string_view> names;
        for (const Key key : bindings.keys(action.action)) names.push_back(key_name(key));
        writer.required(action.in_file, names);
    }
}

void describe(auto& codec, json::Either<Settings> auto& settings) {
    int format = settings_format;
    codec.required("format", format);
    codec.optional("name", settings.name);
    codec.optional("volume", settings.volume, json::Range{0, 100});
    codec.optional("frame_limit", settings.frame_limit, json::Range{min_frame_limit, max_frame_limit});
    codec.optional("reduce_motion", settings.reduce_motion);
    codec.optional("full_screen", settings.full_screen);
    codec.optional("keys", settings.keys);
    codec.optional("keys_by_place", settings.keys_by_place);
    codec.optional("recent_servers", settings.recent_servers);
    codec.optional("player_keys", settings.player_keys);
    codec.optional("server_passwords", settings.server_passwords);
    codec.sparse("kept_keys", settings.kept_keys);
    codec.sparse("chosen_arenas", settings.chosen_arenas);
    codec.sparse("levels_reached", settings.levels_reached);
}

tl::expected<Settings, std::string> read_settings(std::string_view text) {
    int format = 0;
    const bool has_format =
        json::read_into(text, [&](json::Reader& file) { file.required("format", format); }).has_value();
    if (has_format && format != settings_format) {
        return tl::unexpected{
            fmt::format("its \"format\" is not {}: a newer Carom may have written it", settings_format)};
    }
    Settings settings;
    if (const auto read = json::read_into(text, settings, {}, {.by_hand = true}); !read)
        return tl::unexpected{to_string(read.error())};
    return settings;
}

std::string write_settings(const Settings& settings) { return json::lay_out(json::write(settings)); }

void place_keys(Settings& settings, const std::function<Key(Key)>& place_of) {
    if (std::exchange(settings.keys_by_place, true)) return;
    const KeyBindings defaults;
    const KeyBindings by_letter = settings.keys;
    for (const ActionName& name : action_names) {
        const KeyBindings::Keys& letters = by_letter.keys(name.action);
        if (letters == defaults.keys(name.action)) continue;
        for (std::size_t slot = 0; slot < letters.size(); ++slot) {
            settings.keys.bind(name.action, slot, place_of(letters[slot]));
        }
    }
}

void remember_server(Settings& settings, const std::string& server) {
    if (server == client::in_process_server) return;
    std::vector<std::string>& recent = settings.recent_servers;
    std::erase(recent, server);
    recent.insert(recent.begin(), server);
    recent.resize(std::min(recent.size(), max_recent_servers));
}

int level_reached(const Settings& settings, const std::string& server, const std::string& campaign) {
    const auto campaigns = settings.levels_reached.find(server);
    const bool played = campaigns != settings.levels_reached.end() && campaigns->second.contains(campaign);
    return played ? campaigns->second.at(campaign) : 1;
}

void note_level(Settings& settings, const std::string& server, const std::string& campaign, int level) {
    if (level > level_reached(settings, server, campaign)) settings.levels_reached[server][campaign] = level;
}

const std::string& player_key(Settings& settings, const std::string& server) {
    std::string& key = settings.player_keys[server];
    if (key.empty()) {
        std::random_device random{secure_random_source};
        key = fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
    }
    return key;
}

}  // namespace carom::desktop
