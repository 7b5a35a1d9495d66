#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <tl/expected.hpp>
#include <vector>

// What each command of caromctl is told. docs/caromctl.md describes them.
namespace carom::tools {

// The error is a sentence for standard error, and makes the exit code 1.
using Status = tl::expected<void, std::string>;

struct SimulateOptions {
    std::string arena;
    double seconds = 0;
    std::optional<double> every_s;
    std::uint64_t seed = 1;
    bool bots = false;
    std::optional<int> players;
    bool time = false;
};
[[nodiscard]] Status simulate(const SimulateOptions& options);

struct MatchOptions {
    std::string arena;
    std::vector<std::string> players;
    int games = 1;
    std::uint64_t seed = 1;
};
[[nodiscard]] Status match(const MatchOptions& options);

struct CheckOptions {
    std::vector<std::filesystem::path> paths;
    bool play = false;
};
[[nodiscard]] Status check(const CheckOptions& options);

struct ImportOptions {
    std::filesystem::path file;
    std::filesystem::path folder;
    bool overwrite = false;
};
[[nodiscard]] Status import_lbreakout(const ImportOptions& options);
[[nodiscard]] Status import_haxball(const ImportOptions& options);

struct WatchOptions {
    std::string source;
    std::optional<double> seconds;
    std::optional<std::string> password;
};
[[nodiscard]] Status watch(const WatchOptions& options);

struct LoadOptions {
    std::string server;
    std::string server_password;
    int games = 0;
    std::string arena = "duel";
    int players = 2;  // In each game.
    int spectators = 0;
    double seconds = 10;
    double inputs_per_s = 30;
};
[[nodiscard]] Status load(const LoadOptions& options);

}  // namespace carom::tools
