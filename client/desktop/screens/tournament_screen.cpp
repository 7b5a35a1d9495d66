#include <fmt/format.h>

#include "client/desktop/room/invitation.hpp"
#include "client/desktop/screens/page.hpp"
#include "client/desktop/screens/screens.hpp"
#include "client/desktop/screens/wording.hpp"
#include "client/desktop/tournament/bracket.hpp"

namespace carom::desktop {
namespace {

using protocol::TournamentInfo;
using protocol::TournamentState;

constexpr client::Seconds poll_interval{2};
constexpr client::Seconds bracket_time{5};  // For which a wall screen shows it between two games.
// A larger round robin has so many matches that only those being played are asked for.
constexpr std::size_t most_in_whole_table = 16;

std::string summary_of(const TournamentInfo& tournament) {
    if (tournament.state == TournamentState::finished) {
        return tournament.winner ? *tournament.winner + " wins!" : "Nobody won.";
    }
    const bool knockout = tournament.format == protocol::TournamentFormat::knockout;
    return fmt::format("{}  ·  {}  ·  {}", knockout ? "Knockout" : "Round robin", tournament.arena,
                       counted(std::ssize(tournament.entrants), "entrant"));
}

bool is_entrant(const App& app, const TournamentInfo& tournament) {
    return std::ranges::count(tournament.entrants, app.name, &protocol::EntrantInfo::name) > 0;
}

const protocol::RoomInfo* own_room(const App& app, const TournamentInfo& tournament) {
    for (const protocol::TournamentMatch& match : tournament.matches) {
        if (match.room && std::ranges::count(match.players, app.name) > 0) return &*match.room;
    }
    return nullptr;
}

// A tournament's page, for entrants, onlookers and a wall screen. The organiser uses a browser or caromctl.
class TournamentScreen : public Screen {
public:
    TournamentScreen(App& app, std::string server, const std::string& id)
        : app_{app},
          server_{std::move(server)},
          route_{"/v1/tournaments/" + client::percent_encode(id)},
          poll_{app, server_},
          change_{app, server_},
          replay_{app, server_},
          way_in_{app, server_} {}

    std::string title() const override { return tournament_ ? tournament_->name : "Connecting"; }

    void frame() override {
        take_answers();
        const Layer layer{Layer::menu};
        draw_backdrop(app_);
        if (!tournament_) return draw_placeholder(trouble_.empty() ? "Connecting..." : trouble_);
        draw_page(*tournament_);
        move_on(*tournament_);
    }

private:
    void take_answers() {
        replay_.poll();
        if (app_.now >= poll_at_ && !poll_.under_way()) {
            poll_at_ = app_.now + poll_interval;
            poll_.get(tournament_ && tournament_->standings.size() > most_in_whole_table ? route_ + "?round=0"
                                                                                         : route_);
        }
        if (auto answer = poll_.take<TournamentInfo>()) {
            trouble_ = *answer ? "" : answer->error().message;
            if (*answer) tournament_ = std::move(**answer);
            if (!tournament_ && !app_.wall_screen) {
                app_.next_screen = problem_screen(app_, {"No tournament to show", trouble_, nullptr, server_screen});
            }
        }
        if (auto answer = change_.take<TournamentInfo>()) {
            if (!*answer) return app_.toasts.show(answer->error().message, palette::danger);
            tournament_ = std::move(**answer);
        }
    }

    void visit(const std::string& room, protocol::Role role) {
        app_.next_screen = room_screen(app_, {server_, room, role});
    }

    // An entrant is taken to each of their matches once, and a wall screen to one that is being played.
    void move_on(const TournamentInfo& tournament) {
        if (!app_.wall_screen) {
            summon(app_, server_, tournament);
            return;
        }
        const auto live = std::ranges::find_if(tournament.matches, [](const protocol::TournamentMatch& match) {
            return match.room && match.room->phase == game::Phase::playing;
        });
        if (!shown_since_) shown_since_ = app_.now;
        if (live != tournament.matches.end() && app_.now - *shown_since_ > bracket_time) {
            visit(live->room->id, protocol::Role::spectator);
        }
    }

    void draw_page(const TournamentInfo& tournament) {
        Box page = page_box();
        Box header = cut_top(page, 52);
        if (!app_.wall_screen) draw_buttons(tournament, header);
        draw_text(header, Align::left, tournament.name, {Font::title});
        draw_text(cut_top(page, 44), Align::left, trouble_.empty() ? summary_of(tournament) : trouble_,
                  {Font::heading, tournament.winner ? palette::accent : palette::muted});
        if (tournament.state == TournamentState::open) {
            Box side = cut_right(page, 400, 20);
            way_in_.draw(route_, tournament.link, side);
        }
        if (const auto room = draw_bracket(tournament, page, app_.wall_screen ? nullptr : &replay_)) {
            visit(*room, protocol::Role::spectator);
        }
    }

    void draw_buttons(const TournamentInfo& tournament, Box& line) {
        if (button_at(cut_right(line, 100, 10), "Lobby") || app_.controls.went_back()) {
            app_.next_screen = link_screen(app_, {server_}, false);
        }
        if (button_at(cut_right(line, 170, 10), "Copy invitation")) copy_invitation(app_, tournament.link);
        if (const protocol::RoomInfo* room = own_room(app_, tournament)) {
            if (button_at(cut_right(line, 170), "Play your match", Tone::primary))
                visit(room->id, protocol::Role::player);
        } else if (tournament.state == TournamentState::open) {
            const bool entered = is_entrant(app_, tournament);
            if (button_at(cut_right(line, 170), entered ? "Withdraw" : "Enter",
                          entered ? Tone::plain : Tone::primary)) {
                send(entered ? protocol::TournamentChange::Kind::withdraw : protocol::TournamentChange::Kind::enter);
            }
        }
    }

    void send(protocol::TournamentChange::Kind kind) {
        change_.post(fmt::format("{}/{}", route_, protocol::route_of(kind)),
                     protocol::TournamentChange{kind, player_key(app_.settings, server_), app_.name});
    }

    App& app_;
    std::string server_, route_;
    Request poll_, change_;
    ReplayRequest replay_;
    WayIn way_in_;
    std::optional<TournamentInfo> tournament_;
    std::string trouble_;
    client::Seconds poll_at_{};
    std::optional<client::Seconds> shown_since_;
};

}  // namespace

bool summon(App& app, const std::string& server, const TournamentInfo& tournament) {
    if (!is_entrant(app, tournament) || tournament.state == TournamentState::finished) return false;
    app.entered_tournaments[server] = tournament.id;
    const protocol::RoomInfo* room = own_room(app, tournament);
    if (room != nullptr && std::exchange(app.summoned_to, room->id) != room->id) {
        app.next_screen = room_screen(app, {server, room->id});
    }
    return true;
}

std::unique_ptr<Screen> tournament_screen(App& app, std::string server, const std::string& id) {
    return std::make_unique<TournamentScreen>(app, std::move(server), id);
}

}  // namespace carom::desktop
