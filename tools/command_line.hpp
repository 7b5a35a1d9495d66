#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <memory>

#include "tools/commands.hpp"

namespace carom::tools {

// The command that the arguments chose, to be run once they have all been read.
using Chosen = std::function<Status()>;

// Makes the options of a subcommand, which `run` is given if that subcommand is chosen.
template <class Options>
Options& options_for(CLI::App& command, Chosen& chosen, std::function<Status(const Options&)> run) {
    auto options = std::make_shared<Options>();
    command.callback([&chosen, options, run] { chosen = [options, run] { return run(*options); }; });
    return *options;
}

void add_admin(CLI::App& app, Chosen& chosen);
void add_tournament(CLI::App& app, Chosen& chosen);

}  // namespace carom::tools
