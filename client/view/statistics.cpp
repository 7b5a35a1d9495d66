#include "client/view/statistics.hpp"

#include <fmt/format.h>

#include "client/view/captions.hpp"

namespace carom::view {
namespace {

using protocol::Tally;

std::string tally_line(const protocol::Statistics& statistics, std::string_view title, int Tally::* deed) {
    std::string line;
    for (const Tally& player : statistics.players) {
        if (player.*deed == 0) continue;
        line += line.empty() ? fmt::format("\n{}: ", title) : ", ";
        line += fmt::format("{} {}", isolated(player.name), player.*deed);
    }
    return line;
}

}  // namespace

std::string statistics_lines(const Situation& situation) {
    if (!situation.roster.statistics || situation.state.phase != game::Phase::finished) return "";
    const protocol::Statistics& statistics = *situation.roster.statistics;
    std::string text;
    if (situation.kind.teams > 0) {
        text += tally_line(statistics, "Goals", &Tally::goals) + tally_line(statistics, "Assists", &Tally::assists);
    }
    if (situation.kind.control == game::Control::rail && statistics.longest_rally > 0) {
        text += tally_line(statistics, "Returns", &Tally::returns);
        text += fmt::format("\nLongest rally: {}", statistics.longest_rally);
    }
    if (statistics.top_speed_px_per_s > 0)
        text += fmt::format("\nFastest ball: {} px/s", statistics.top_speed_px_per_s);
    return text;
}

}  // namespace carom::view
