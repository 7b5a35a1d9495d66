#include <algorithm>

#include "shared/game/offline_game.hpp"
#include "shared/levels/warnings.hpp"
#include "tools/arena_file.hpp"
#include "tools/command_line.hpp"
#include "tools/console.hpp"

namespace carom::tools {
namespace {

struct CheckOptions {
    std::vector<std::filesystem::path> paths;
    bool play = false;
};

namespace fs = std::filesystem;

constexpr std::chrono::minutes longest_try{10};

// A folder stands for the arena files in and below it.
std::vector<fs::path> files_in(const fs::path& path) {
    if (std::error_code ignored; !fs::is_directory(path, ignored)) return {path};
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator{path}) {
        const fs::path& file = entry.path();
        if (file.extension() == ".json" && !file.filename().string().starts_with('.')) files.push_back(file);
    }
    std::ranges::sort(files);
    return files;
}

std::string let_bots_try(arena::Arena arena) {
    if (arena.seats == 0) return "has no seats, so there is nothing to play";
    game::OfflineGame offline{arena::playlist_of(std::move(arena)), 1, true};
    while (!offline.finished() && offline.game().tick() < tick_count(longest_try)) {
        offline.let_bots_steer();
        offline.game().step();
    }

    const game::Snapshot end = offline.take_snapshot();
    const Tick seconds = end.tick / ticks_per_s;
    const std::string time = fmt::format("{}:{:02}", seconds / 60, seconds % 60);
    const std::string left = end.bricks.empty() ? "" : fmt::format("; bricks standing: {}", end.bricks.size());
    switch (end.outcome) {
        case game::Outcome::cleared:
            return fmt::format("the bot cleared it in {}", time);
        case game::Outcome::won:
            if (end.winning_team) return fmt::format("the bots of team {} won in {}", *end.winning_team, time);
            return fmt::format("the bot in seat {} won in {}", end.winner.value_or(0), time);
        case game::Outcome::lost:
            return fmt::format("the bot ran out of lives after {}{}", time, left);
        default:
            return fmt::format("the bot had not finished after {}{}", time, left);
    }
}

struct Findings {
    int files = 0, faulty = 0, warned = 0;
};

void check_file(const fs::path& path, bool play, Findings& findings) {
    ++findings.files;
    auto arena = read_arena_file(path);
    if (!arena) {
        ++findings.faulty;
        for (const std::string& fault : arena.error()) complain(fault);
        return;
    }
    const std::vector<std::string> warnings = levels::warnings(*arena);
    if (!warnings.empty()) ++findings.warned;
    for (const std::string& warning : warnings) complain(fmt::format("{}: warning: {}", path.string(), warning));
    if (play) print_line(printable(fmt::format("{}: {}", path.string(), let_bots_try(std::move(*arena)))));
}

Status check(const CheckOptions& options) {
    Findings findings;
    for (const fs::path& path : options.paths) {
        const std::vector<fs::path> files = files_in(path);
        if (files.empty()) return tl::unexpected{fmt::format("{} holds no *.json files", path.string())};
        for (const fs::path& file : files) check_file(file, options.play, findings);
    }
    if (findings.faulty > 0)
        return tl::unexpected{fmt::format("{} of {} cannot be hosted", findings.faulty, findings.files)};
    print_line(fmt::format("{} checked, {} with warnings; all can be hosted", findings.files, findings.warned));
    return {};
}

}  // namespace

void add_check(CLI::App& app, Chosen& chosen) {
    CLI::App& command = *app.add_subcommand("check", "Say what is wrong with arena files");
    auto& options = options_for<CheckOptions>(command, chosen, check);
    command.add_option("FILE", options.paths, "Arena files, or folders of them")->required();
    command.add_flag("--play", options.play, "Let the best bot try each");
}

}  // namespace carom::tools
