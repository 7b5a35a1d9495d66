#include "client/view/sounds.hpp"

#include "client/view/captions.hpp"
#include "client/view/synth.hpp"

namespace carom::view {
namespace {

constexpr double c4 = 261.63, e4 = 329.63, g4 = 392.00, c5 = 523.25, e5 = 659.26, g5 = 783.99, c6 = 1046.5;

std::vector<Note> arpeggio(std::initializer_list<double> pitches_hz, double gap_s, double length_s) {
    std::vector<Note> notes;
    for (const double pitch_hz : pitches_hz) {
        const double start_s = gap_s * static_cast<double>(notes.size());
        notes.push_back({.start_s = start_s, .length_s = length_s, .pitch_hz = pitch_hz, .overtone = 0.15});
    }
    return notes;
}

Note crack(double length_s, double pitch_hz) {
    return {.length_s = length_s, .pitch_hz = pitch_hz, .glide = 0.3, .loudness = 0.45, .noise = true};
}

std::vector<Note> with_cheering(std::vector<Note> notes, double length_s) {
    notes.push_back({.length_s = length_s, .pitch_hz = 1100, .glide = 0.6, .noise = true, .attack_s = 0.3});
    notes.push_back({.length_s = 0.4, .pitch_hz = c4 / 2, .glide = 0.4, .loudness = 0.9});
    return notes;
}

std::vector<Note> notes_of(Cue cue) {
    switch (cue) {
        case Cue::paddle:
            return {{.length_s = 0.12, .pitch_hz = g4, .glide = 1.15, .overtone = 0.3, .loudness = 0.7},
                    crack(0.03, 4000)};
        case Cue::kick:
            return {{.length_s = 0.14, .pitch_hz = c4, .glide = 0.35, .overtone = 0.25, .loudness = 1},
                    crack(0.07, 1200)};
        case Cue::match_point:
            return {{.start_s = 0.55, .length_s = 0.15, .pitch_hz = g5, .overtone = 0.3},
                    {.start_s = 0.7, .length_s = 0.4, .pitch_hz = g5, .overtone = 0.3}};
        case Cue::bounce:
            return {{.length_s = 0.07, .pitch_hz = c4, .glide = 0.9, .overtone = 0.2, .loudness = 0.3}};
        case Cue::dent:
            return {{.length_s = 0.06, .pitch_hz = e5, .glide = 0.8, .overtone = 0.4}};
        case Cue::shatter:
            return {{.length_s = 0.14, .pitch_hz = g5},
                    {.start_s = 0.03, .length_s = 0.14, .pitch_hz = c6},
                    crack(0.16, 5000)};
        case Cue::goal:
            return with_cheering(arpeggio({c5, e5, g5}, 0.07, 0.35), 1.4);
        case Cue::miss:
            return {{.length_s = 0.5, .pitch_hz = c4, .glide = 0.4, .overtone = 0.35, .loudness = 0.7}};
        case Cue::bonus:
            return {{.length_s = 0.25, .pitch_hz = c5, .glide = 3, .overtone = 0.1}};
        case Cue::count:
            return {{.length_s = 0.2, .pitch_hz = c5}};
        case Cue::go:
            return {{.length_s = 0.45, .pitch_hz = c6}};
        case Cue::victory:
            return with_cheering(arpeggio({g4, c5, e5, g5, e5, g5, c6}, 0.12, 0.8), 3);
        case Cue::defeat:
            return arpeggio({g4, e4, c4}, 0.18, 0.7);
        case Cue::slow_motion:
            return {{.length_s = 0.6, .pitch_hz = 3000, .glide = 0.03, .noise = true, .attack_s = 0.15}};
        case Cue::chat:
            return {{.length_s = 0.1, .pitch_hz = g5, .loudness = 0.2}};
    }
    return {};
}

// A spectator is on everybody's side.
bool is_good_news(const Situation& situation, std::optional<int> seat, std::optional<int> team) {
    if (!situation.own_seat) return seat || team;
    return team ? team == situation.own_team() : seat == situation.own_seat;
}

std::optional<Cue> cue_of(const Situation& situation, const game::Event& event) {
    const game::Snapshot& state = situation.state;
    switch (event.kind) {
        case game::EventKind::returned:
            return Cue::paddle;
        case game::EventKind::kick:
            return Cue::kick;
        case game::EventKind::bounce:
            return Cue::bounce;
        case game::EventKind::brick_hit:
            return Cue::dent;
        case game::EventKind::brick:
            return Cue::shatter;
        case game::EventKind::goal:
            return is_good_news(situation, event.seat, event.team) ? Cue::goal : Cue::miss;
        case game::EventKind::life_lost:
            return Cue::miss;
        case game::EventKind::bonus:
            return Cue::bonus;
        case game::EventKind::countdown:
            return Cue::count;
        case game::EventKind::start:
        case game::EventKind::kickoff:
            return Cue::go;
        case game::EventKind::finish: {
            const bool won = is_good_news(situation, state.winner, state.winning_team);
            return won || state.outcome == game::Outcome::cleared ? Cue::victory : Cue::defeat;
        }
        default:
            return std::nullopt;
    }
}

}  // namespace

std::vector<Cue> cues_of(const Situation& situation) {
    std::vector<Cue> cues;
    const auto add = [&](std::optional<Cue> cue) {
        if (cue && std::ranges::find(cues, *cue) == cues.end()) cues.push_back(*cue);
    };
    for (const game::Event& event : situation.state.events) {
        add(cue_of(situation, event));
        if (event.kind == game::EventKind::goal && is_match_point(situation)) add(Cue::match_point);
    }
    return cues;
}

std::vector<Cue> hit_cues_of(const Situation& situation) {
    std::vector<Cue> cues = cues_of(situation);
    std::erase_if(cues, [](Cue cue) { return cue > Cue::shatter; });
    return cues;
}

std::vector<std::int16_t> samples_of(Cue cue) { return synthesise(notes_of(cue)); }

}  // namespace carom::view
