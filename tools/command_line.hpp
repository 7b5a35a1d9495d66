#pragma once

#include <fmt/format.h>
#include <CLI/CLI.hpp>
#include <functional>
#include <memory>
#include <tl/expected.hpp>

namespace carom::tools {

// The error is a sentence for standard error, and makes the exit code 1.
using Status = tl::expected<void, std::string>;

constexpr double most_seconds = 1e9;

// CLI::Range lets "nan" through.
inline CLI::Validator between(double least, double most) {
    const auto check = [=](const std::string& text) {
        double value = 0;
        const bool fits = CLI::detail::lexical_cast(text, value) && value >= least && value <= most;
        return fits ? "" : fmt::format("{} is not a number from {} to {}", text, least, most);
    };
    return {check, ""};
}

// The command that the arguments chose, to be run once they have all been read.
using Chosen = std::function<Status()>;

// Makes the options of a subcommand, which `run` is given if that subcommand is chosen.
template <class Options>
Options& options_for(CLI::App& command, Chosen& chosen, std::function<Status(const Options&)> run) {
    auto options = std::make_shared<Options>();
    command.callback([&chosen, options, run] { chosen = [options, run] { return run(*options); }; });
    return *options;
}

// docs/caromctl.md describes these commands.
void add_simulate(CLI::App& app, Chosen& chosen);
void add_match(CLI::App& app, Chosen& chosen);
void add_check(CLI::App& app, Chosen& chosen);
void add_import(CLI::App& app, Chosen& chosen);
void add_watch(CLI::App& app, Chosen& chosen);
void add_load(CLI::App& app, Chosen& chosen);
void add_admin(CLI::App& app, Chosen& chosen);
void add_tournament(CLI::App& app, Chosen& chosen);

}  // namespace carom::tools
