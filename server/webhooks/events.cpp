#include "server/webhooks/events.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "shared/json/writer.hpp"

namespace carom::server::webhooks {
namespace {

std::string envelope(std::string_view type, std::int64_t unix_seconds, const std::string& data) {
    return json::write([&](json::Writer& event) {
        event.required("type", type);
        event.required("timestamp", fmt::format("{:%FT%TZ}", fmt::gmtime(static_cast<std::time_t>(unix_seconds))));
        event.required("data", data, json::Verbatim{});
    });
}

}  // namespace

store::OutboxEvent match_finished(const protocol::MatchInfo& match) {
    std::vector<std::string> scores;
    for (const protocol::MatchPlayer& player : match.players) {
        scores.push_back(fmt::format("{} {}{}", player.name, player.score, player.left ? " (left)" : ""));
    }
    return {.id = "match_" + match.id,
            .sentence = fmt::format("{}: {}", headline_of(match), fmt::join(scores, ", ")),
            .body = envelope("match.finished", match.finished_at, json::write(match))};
}

store::OutboxEvent tournament_finished(const protocol::TournamentInfo& tournament, const std::string& event_id,
                                       std::int64_t unix_seconds) {
    return {.id = "tournament_" + event_id,
            .sentence = fmt::format("{} won the tournament {}, of {} entrants", tournament.winner.value_or("Nobody"),
                                    tournament.name, tournament.entrants.size()),
            .body = envelope("tournament.finished", unix_seconds, json::write(tournament))};
}

void announce(store::Database& database, const std::vector<store::OutboxEvent>& events) {
    if (const std::int64_t dropped = store::add_events(database, events); dropped > 0) {
        spdlog::warn("The webhook's outbox is full, so its {} oldest events were dropped.", dropped);
    }
}

}  // namespace carom::server::webhooks
