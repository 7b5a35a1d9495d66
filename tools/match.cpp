#include <algorithm>
#include <deque>

#include "protocol/client_messages.hpp"
#include "protocol/server_messages.hpp"
#include "shared/arena/writer.hpp"
#include "shared/game/bot.hpp"
#include "shared/json/writer.hpp"
#include "tools/arena_file.hpp"
#include "tools/bot_process.hpp"
#include "tools/command_line.hpp"
#include "tools/console.hpp"

namespace carom::tools {
namespace {

struct MatchOptions {
    std::string arena;
    std::vector<std::string> players;
    int games = 1;
    std::uint64_t seed = 1;
};

// Two players who never miss would go on for ever. After this long the game is a draw.
constexpr std::chrono::minutes longest_game{30};

// One --player: a built-in bot, or a command that plays all its games in one process.
class Entrant {
public:
    explicit Entrant(std::string name) : name_{std::move(name)}, level_{game::parse_bot_level(name_)} {
        if (!level_) process_.emplace(name_);
    }

    [[nodiscard]] int seat() const { return seat_; }
    [[nodiscard]] bool has_forfeited() const { return !level_ && !process_; }

    void sit(game::Game& game, int seat, std::uint64_t seed) {
        seat_ = seat;
        game.occupy(seat);
        if (level_) bot_.emplace(*level_, seat, seed);
        const protocol::Welcome welcome{
            .room = "match", .seat = seat, .arena_json = arena::to_whole_text(game.arena()), .game = game.kind()};
        tell(protocol::write_server_message(welcome) + '\n');
    }

    void tell(std::string_view line) {
        if (!process_) return;
        if (const auto sent = process_->send(line); !sent) forfeit(sent.error());
    }

    void hear(game::Game& game) {
        if (!process_) return;
        const auto line = process_->read_line();
        if (!line) return forfeit(line.error());
        const auto message = protocol::read_client_message(*line);
        const auto* input = message ? std::get_if<protocol::Input>(&*message) : nullptr;
        if (input != nullptr) return game.steer(seat_, input->command);
        forfeit(
            fmt::format("printed `{:.80}`, which is no input{}", *line, message ? "" : ": " + message.error().message));
    }

    void before_tick(game::Game& game) {
        if (bot_) game.steer(seat_, bot_->command(game));
        if (has_forfeited()) game.vacate(seat_);
    }

private:
    void forfeit(std::string_view cause) {
        complain(fmt::format("`{}` {}. It loses this game and the rest.", name_, cause));
        process_.reset();
    }

    std::string name_;
    std::optional<game::BotLevel> level_;
    std::optional<game::Bot> bot_;
    std::optional<BotProcess> process_;
    int seat_ = 0;
};

void play_out(game::Game& game, std::deque<Entrant>& entrants) {
    game::Snapshot snapshot;
    std::string line;
    const auto show = [&] {
        game.take_snapshot(snapshot);
        line.clear();
        protocol::append_snapshot_json(snapshot, line);
        line += '\n';
        for (Entrant& entrant : entrants) entrant.tell(line);
        for (Entrant& entrant : entrants) entrant.hear(game);
    };
    while (game.phase() != game::Phase::finished && game.tick() < tick_count(longest_game)) {
        if (game.tick() % ticks_per_snapshot == 0) show();
        for (Entrant& entrant : entrants) entrant.before_tick(game);
        game.step();
    }
    show();
}

Status check_lineup(const game::Game& game, int players) {
    const std::string& name = game.playlist()->name;
    if (!game.kind().contest) return tl::unexpected{fmt::format("{} is not a contest, so nobody could win it", name)};
    if (players >= game.kind().min_players && players <= game.seat_count()) return {};
    return tl::unexpected{fmt::format("{} needs --player at least {} and at most {} times, not {}", name,
                                      game.kind().min_players, game.seat_count(), players)};
}

Status match(const MatchOptions& options) {
    const auto playlist = find_playlist(options.arena);
    if (!playlist) return tl::unexpected{playlist.error()};
    const int count = static_cast<int>(options.players.size());
    if (Status fits = check_lineup(game::Game{*playlist, options.seed}, count); !fits) return fits;

    std::deque<Entrant> entrants{options.players.begin(), options.players.end()};
    std::vector<int> wins(entrants.size());
    for (int number = 0; number < options.games; ++number) {
        const std::uint64_t seed = options.seed + static_cast<std::uint64_t>(number);
        game::Game game{*playlist, seed};
        // Everybody moves along a seat for each game, since the first serve favours one side.
        for (int index = 0; index < count; ++index) entrants[index].sit(game, (index + number) % count, seed);
        game.start_now();
        play_out(game, entrants);

        std::vector<int> scores, winners;
        for (int index = 0; index < count; ++index) {
            const int seat = entrants[index].seat();
            scores.push_back(game.result(seat));
            if (!game.has_won(seat) || !game.is_occupied(seat)) continue;
            winners.push_back(index);
            ++wins[index];
        }
        print_line(json::write([&](json::Writer& line) {
            line.required("game", number + 1);
            line.required("seconds", game.tick() / ticks_per_s);
            line.required("scores", scores);
            line.required("winners", winners);
        }));
    }
    print_line(json::write([&](json::Writer& line) {
        line.required("games", options.games);
        line.required("wins", wins);
    }));
    return {};
}

}  // namespace

void add_match(CLI::App& app, Chosen& chosen) {
    CLI::App& command = *app.add_subcommand("match", "Let bots play each other offline, as fast as they answer");
    auto& options = options_for<MatchOptions>(command, chosen, match);
    command.add_option("ARENA", options.arena, "A built-in arena's name, or a file")->required();
    command.add_option("--player", options.players, "easy, medium, hard or a shell command; once for each player")
        ->required()
        ->allow_extra_args(false);
    command.add_option("--games", options.games, "How many")->capture_default_str()->check(between(1, 1e6));
    command.add_option("--seed", options.seed, "Of the first game")->capture_default_str()->check(between(0, 0x1p64));
}

}  // namespace carom::tools
