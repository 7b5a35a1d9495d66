#include "server/catalog/catalog.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cstring>
#include <map>
#include <set>
#include <thread>

#include "server/catalog/arena_folder.hpp"
#include "server/rooms/arena_info.hpp"
#include "server/rooms/user_text.hpp"
#include "shared/arena/limits.hpp"
#include "shared/game/arenas.hpp"

namespace carom::server {
namespace {

using protocol::Error;
using protocol::ErrorCode;
using SharedPlaylist = std::shared_ptr<const arena::Playlist>;

constexpr std::size_t most_levels = 1000;

// File systems differ in how they compose accents and Hangul.
std::string normal_name(std::string_view name) { return clean_text(name, arena::max_text_bytes).value_or(""); }

struct Item {
    Offer offer;  // Without files if it is built in.
    std::weak_ptr<const arena::Playlist> in_use;
    std::once_flag described;
    std::optional<protocol::ArenaInfo> entry;  // None if it cannot be hosted.
};

}  // namespace

// Thousands of files take seconds to read, so each is read when it is first asked for, or else by `checker`.
struct Catalog::Index {
    explicit Index(ArenaFiles& arena_files) : files(arena_files) {}

    ArenaFiles& files;
    FaultReport report;
    std::vector<Offer> unnamed;
    std::once_flag named;
    std::vector<std::unique_ptr<Item>> items;
    std::map<std::string, Item*, std::less<>> by_name;

    std::mutex mutex;  // Guards `reported` and each item's `in_use`.
    std::set<std::string> reported;
    std::jthread checker;

    void report_once(const std::string& fault) {
        const std::scoped_lock lock(mutex);
        if (report && reported.insert(fault).second) report(fault);
    }

    tl::expected<arena::Arena, std::string> read(const std::filesystem::path& file) {
        return files.read(file, [&](const std::string& fault) { report_once(fault); });
    }

    Item& add(Offer offer) {
        Item& item = *items.emplace_back(std::make_unique<Item>());
        item.offer = std::move(offer);
        by_name[item.offer.name] = &item;
        return item;
    }

    void add_built_ins() {
        for (const SharedPlaylist& playlist : game::built_in_playlists()) {
            Item& item = add({.name = playlist->name});
            item.in_use = playlist;
            item.entry = entry_for(playlist->name, *playlist->levels.front(), playlist->levels.size());
        }
    }

    // A file at the top of the folder goes by its `name` key where that is free, and otherwise by its file name.
    void add_from_folder(Offer offer) {
        offer.name = normal_name(offer.name);
        if (offer.kind == Offer::Kind::lone_arena) {
            const auto arena = read(offer.files.front());
            const std::string own_name = arena && arena->name != arena::Arena{}.name ? normal_name(arena->name) : "";
            if (!own_name.empty() && !by_name.contains(own_name)) offer.name = own_name;
        }
        if (offer.name.empty() || by_name.contains(offer.name)) {
            return report_once(fmt::format("{}: its name is another arena's, is too long or is not UTF-8. Rename it.",
                                           offer.files.front().native()));
        }
        add(std::move(offer));
    }

    void name_items() {
        std::call_once(named, [&] {
            add_built_ins();
            for (Offer& offer : std::exchange(unnamed, {})) add_from_folder(std::move(offer));
        });
    }

    // The first `wanted` levels that can be played.
    tl::expected<arena::Playlist, std::string> load(const Offer& offer, std::size_t wanted) {
        arena::Playlist playlist{.name = offer.name};
        std::string fault = "A campaign needs at least one level with bricks to clear together.";
        for (const std::filesystem::path& file : offer.files) {
            if (playlist.levels.size() == wanted) break;
            auto level = read(file);
            if (!level) {
                // The host's paths are not for whoever asked.
                fault = level.error().substr(file.parent_path().native().size() + 1);
            } else if (offer.kind != Offer::Kind::campaign || game::kind_of(*level).cooperative()) {
                if (offer.kind == Offer::Kind::lone_arena) level->name = offer.name;
                playlist.levels.push_back(std::make_shared<const arena::Arena>(std::move(*level)));
            }
        }
        if (playlist.levels.empty()) return tl::unexpected(fault);
        return playlist;
    }

    const std::optional<protocol::ArenaInfo>& describe(Item& item) {
        std::call_once(item.described, [&] {
            if (item.entry) return;
            if (item.offer.files.size() > most_levels) {
                report_once(
                    fmt::format("{}: a campaign plays only its first {} levels.", item.offer.name, most_levels));
            }
            if (const auto start = load(item.offer, 1)) {
                const std::size_t levels = std::min(item.offer.files.size(), most_levels);
                item.entry = entry_for(item.offer.name, *start->levels.front(), levels);
            }
        });
        return item.entry;
    }

    // Rooms that play the same arena share one copy of it.
    tl::expected<SharedPlaylist, std::string> playlist_of(Item& item) {
        std::unique_lock lock(mutex);
        if (SharedPlaylist shared = item.in_use.lock()) return shared;
        lock.unlock();
        auto loaded = load(item.offer, most_levels);
        if (!loaded) return tl::unexpected(loaded.error());
        auto shared = std::make_shared<const arena::Playlist>(std::move(*loaded));
        lock.lock();
        item.in_use = shared;
        return shared;
    }
};

Catalog::Catalog(std::optional<std::filesystem::path> folder, FaultReport report)
    : folder_(std::move(folder)), report_(std::move(report)), index_(std::make_shared<Index>(files_)) {
    reload();
}

Catalog::~Catalog() = default;

void Catalog::reload() {
    if (!folder_) return;
    auto fresh = std::make_shared<Index>(files_);
    fresh->report = report_;
    fresh->unnamed = list_offers(*folder_);
    files_.forget_removed();
    fresh->checker = std::jthread([&index = *fresh](const std::stop_token& stop) {
        index.name_items();
        for (const std::unique_ptr<Item>& item : index.items) {
            if (!stop.stop_requested()) index.describe(*item);
        }
    });
    const std::scoped_lock lock{mutex_};
    index_.swap(fresh);
}

std::shared_ptr<Catalog::Index> Catalog::current_index() const {
    std::unique_lock lock{mutex_};
    std::shared_ptr<Index> index = index_;
    lock.unlock();
    index->name_items();
    return index;
}

tl::expected<ArenaChoice, Error> Catalog::find(std::string_view name) const {
    const auto index = current_index();
    const std::string wanted = normal_name(name);
    const auto found = index->by_name.find(wanted);
    if (found == index->by_name.end()) {
        return refuse(ErrorCode::not_found,
                      fmt::format("There is no arena named \"{}\". /v1/arenas lists them.", wanted));
    }
    Item& item = *found->second;
    auto playlist = index->playlist_of(item);
    if (!playlist) return refuse(ErrorCode::bad_arena, playlist.error());
    return ArenaChoice{std::move(*playlist), item.offer.files.empty() ? ArenaSource::built_in : ArenaSource::folder};
}

protocol::ArenaPage Catalog::list(std::string_view query, std::string_view cursor) const {
    const auto index = current_index();
    const std::string wanted = normal_name(query);
    std::size_t place = 0;
    std::from_chars(cursor.begin(), cursor.end(), place);

    protocol::ArenaPage page;
    for (; place < index->items.size(); ++place) {
        Item& item = *index->items[place];
        if (strcasestr(item.offer.name.c_str(), wanted.c_str()) == nullptr || !index->describe(item)) continue;
        if (page.arenas.size() == page_size) {
            page.next = std::to_string(place);
            break;
        }
        page.arenas.push_back(*item.entry);
    }
    return page;
}

}  // namespace carom::server
