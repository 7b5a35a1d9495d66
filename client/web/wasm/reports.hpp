#pragma once

#include "client/view/hud.hpp"
#include "client/view/replay_controls.hpp"
#include "client/view/room_controls.hpp"
#include "shared/json/writer.hpp"

// What the core tells the page, as JSON. src/core/reports.ts and src/room/controls.ts have the same records.
namespace carom::view {

inline constexpr auto tone_names = std::to_array<std::string_view>({"plain", "good", "bad"});
inline constexpr auto axes_names = std::to_array<std::string_view>({"none", "across", "upright", "both"});
inline constexpr auto invitation_names = std::to_array<std::string_view>({"none", "small", "large"});

inline void describe(json::Writer& out, const Caption& caption) {
    static constexpr auto tones = std::to_array<std::string_view>({"plain", "count", "lost", "news"});
    out.required("title", caption.title);
    out.required("detail", caption.detail);
    out.required("tone", caption.tone, json::Names{tones});
}

inline void describe(json::Writer& out, const ScoreEntry& entry) {
    out.required("name", entry.name);
    out.required("score", entry.score);
    out.required("color", entry.color, json::Colour{});
    out.required("present", entry.present);
}

inline void describe(json::Writer& out, const RunningBonus& bonus) {
    out.required("text", bonus.text);
    out.required("harmful", bonus.harmful);
}

inline void describe(json::Writer& out, const Hud& hud) {
    out.required("caption", hud.caption);
    out.required("scores", hud.scores);
    out.required("clock", hud.clock);
    out.required("score", hud.score);
    out.required("level", hud.level);
    out.required("lives", hud.lives);
    out.required("bonuses", hud.bonuses);
    out.required("ink", hud.ink, json::Colour{});
    out.required("paper", hud.paper, json::Colour{});
    out.required("border", hud.border, json::Colour{});
}

inline void describe(json::Writer& out, const TimelineMark& mark) {
    out.required("seconds", mark.seconds);
    out.required("label", mark.label);
}

inline void describe(json::Writer& out, const ReplayBar& bar) {
    out.required("play_label", bar.play_label);
    out.required("seconds", bar.seconds);
    out.required("duration_s", bar.duration_s);
    out.required("time", bar.time);
    out.required("speed", bar.speed);
    out.required("warning", bar.warning);
}

inline void describe(json::Writer& out, const Offer& offer) {
    out.required("label", offer.label);
    out.required("message", protocol::write_client_message(offer.message), json::Verbatim{});
    out.required("primary", offer.primary);
    out.required("enabled", offer.enabled);
}

inline void describe(json::Writer& out, const Switch& setting) {
    out.required("label", setting.label);
    out.required("on", setting.on);
    out.required("flip", protocol::write_client_message(setting.flip), json::Verbatim{});
}

inline void describe(json::Writer& out, const Tag& tag) {
    out.required("text", tag.text);
    out.required("tone", tag.tone, json::Names{tone_names});
}

inline void describe(json::Writer& out, const PersonRow& row) {
    out.required("id", row.id);
    out.required("name", row.name);
    out.required("own", row.own);
    out.required("color", row.color, json::Colour{});
    out.required("tags", row.tags);
    out.required("offers", row.offers);
}

inline void describe(json::Writer& out, const PeopleGroup& group) {
    out.required("title", group.title);
    out.required("rows", group.rows);
    out.required("on_wall", group.on_wall);
}

inline void describe(json::Writer& out, const HostTools& tools) {
    out.required("offers", tools.offers);
    out.required("switches", tools.switches);
    out.required("may_change_arena", tools.may_change_arena);
    out.required("may_add_bot", tools.may_add_bot);
    out.required("has_password", tools.has_password);
    out.required("may_change_rules", tools.may_change_rules);
}

inline void describe(json::Writer& out, const RoomControls& controls) {
    out.required("room_name", controls.room_name);
    out.required("prompts", controls.prompts);
    out.required("actions", controls.actions);
    out.required("seat", controls.seat);
    out.required("ready_key", controls.ready_key);
    out.required("pause_key", controls.pause_key);
    out.required("people", controls.people);
    out.required("host", controls.host);
    out.required("chat_blocked", controls.chat_blocked);
    out.required("leave_warning", controls.leave_warning);
    out.required("attention", controls.attention);
    out.required("steering", controls.steering, json::Names{axes_names});
    out.required("invitation", controls.invitation, json::Names{invitation_names});
    out.required("replay", controls.replay);
    out.required("level", controls.level);
    out.required("may_share_screen", controls.may_share_screen);
    out.required("game_over", controls.game_over);
    out.required("may_fling", controls.may_fling);
    out.required("may_kick", controls.may_kick);
    out.required("in_play", controls.in_play);
    out.required("alone", controls.alone);
}

}  // namespace carom::view
