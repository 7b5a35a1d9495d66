#include "shared/levels/haxball.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "shared/arena/limits.hpp"
#include "shared/levels/stadium_field.hpp"
#include "shared/physics/settings.hpp"
#include "shared/ticks.hpp"

namespace carom::levels {
namespace {

using hbs::Flags;
using hbs::Material;
using physics::Vec2;

// Carom's names for hbs::flag_names.
constexpr auto group_names = std::to_array<std::string_view>(
    {"ball", "team0", "team1", "kickoff0", "kickoff1", "wall", "kick", "score", "c0", "c1", "c2", "c3"});

constexpr double per_tick_squared = ticks_per_s * ticks_per_s;
// A fixed disc this large is a floor or a ceiling.
constexpr double flat_radius = 1e5;

// Eight figures, and so a file that can be read.
double rounded(double number) { return std::stod(fmt::format("{:.8g}", std::abs(number) < 1e-30 ? 0.0 : number)); }

std::string one_line(std::string_view text) {
    std::string line{text.substr(0, arena::max_text_bytes)};
    std::ranges::replace_if(line, [](unsigned char byte) { return byte < 0x20 || byte == 0x7f; }, ' ');
    // Through JSON and back, to drop bytes that are not UTF-8, as at the cut.
    return nlohmann::json::parse(nlohmann::json(line).dump(-1, ' ', false, nlohmann::json::error_handler_t::ignore));
}

arena::Groups names_of(Flags flags) {
    arena::Groups names;
    for (std::size_t bit = 0; bit < group_names.size(); ++bit) {
        if ((flags >> bit & 1) != 0) names.emplace_back(group_names[bit]);
    }
    return names;
}

bool stands_still(const hbs::Disc& disc) {
    return disc.inverse_mass <= 0 && disc.speed == Vec2{} && disc.gravity == Vec2{};
}

class Converter {
public:
    explicit Converter(const hbs::Stadium& stadium) : stadium_{stadium}, half_{hbs::half_field(stadium)} {
        for (const int team : {0, 1}) {
            movers_.push_back(hbs::material_of_team(stadium, team));
            movers_.back().mask |= hbs::flag::red_kickoff | hbs::flag::blue_kickoff;
        }
        for (const hbs::Disc& disc : stadium.discs) {
            if (!is_bumper(disc)) movers_.push_back(disc.material);
        }
        all_materials_ = movers_;
        const auto collect = [&](const auto&... lists) {
            (std::ranges::transform(lists, std::back_inserter(all_materials_),
                                    [](const auto& each) { return each.material; }),
             ...);
        };
        collect(stadium.vertices, stadium.segments, stadium.planes, stadium.discs);
        for (const Material& material : all_materials_) flags_met_ |= material.mask;
    }

    ImportedStadium convert(std::string_view name) {
        arena_.title = one_line(stadium_.name);
        arena_.name = one_line(name).empty() ? arena_.title : one_line(name);
        if (arena_.name.empty()) arena_.name = "stadium";
        arena_.mode = "goals";
        arena_.width = 2 * half_.x;
        arena_.height = 2 * half_.y;
        arena_.kickoff_resets_all = stadium_.resets_all;
        add_background();
        add_players();
        for (const hbs::Disc& disc : stadium_.discs) add_disc(disc);
        for (std::size_t index = 0; index < stadium_.vertices.size(); ++index) add_vertex(index);
        for (const hbs::Segment& segment : stadium_.segments) add_segment(segment);
        for (const hbs::Plane& plane : stadium_.planes) add_plane(plane);
        for (const hbs::Goal& goal : stadium_.goals) add_goal(goal);
        for (const hbs::Joint& joint : stadium_.joints) add_joint(joint);
        return {std::move(arena_), notes()};
    }

private:
    void note(std::string_view change) { ++changes_[change]; }

    [[nodiscard]] std::vector<std::string> notes() const {
        std::vector<std::string> notes;
        if (stadium_.goals.empty()) notes.emplace_back("the stadium has no goals, so nobody can score");
        if (stadium_.sets_camera) notes.emplace_back("its camera settings are left out");
        if (stadium_.discs.front().gravity != Vec2{})
            notes.emplace_back("a ball that is lobbed far out of sight meets the field's top");
        for (const auto& [change, count] : changes_) notes.push_back(fmt::format("{} ({})", change, count));
        return notes;
    }

    double within(double number, double least, double most) {
        if (number < least || number > most) note("numbers beyond Carom's limits are set to the limit");
        return rounded(std::clamp(number, least, most));
    }

    Vec2 within(Vec2 vector, double most) { return {within(vector.x, -most, most), within(vector.y, -most, most)}; }
    Vec2 place(Vec2 point) { return within(point + half_, physics::max_field_px); }

    [[nodiscard]] Vec2 into_field(Vec2 point, double radius) const {
        return nearest_point({radius - half_.x, radius - half_.y, 2 * (half_.x - radius), 2 * (half_.y - radius)},
                             point);
    }

    double restitution(const Material& material) {
        if (material.bounce < 0) note("a negative bCoef, which drags discs through a surface, becomes 0");
        return within(std::max(material.bounce, 0.0), 0, physics::max_restitution);
    }

    double drag(double damping) {
        constexpr double most = physics::max_drag_per_s / 2;
        if (damping > 1) note("a damping above 1, which speeds a disc up, becomes 1");
        return damping <= 0 ? most : rounded(std::clamp(-ticks_per_s * std::log(damping), 0.0, most));
    }

    // HaxBall damps the speed that gravity has just added.
    Vec2 gravity(const hbs::Disc& disc) {
        const double kept = std::clamp(disc.damping, 0.0, 1.0);
        return within(disc.gravity * (per_tick_squared * kept), physics::max_gravity_px_per_s2);
    }

    static double mass(const hbs::Disc& disc) {
        return disc.inverse_mass <= 0
                   ? physics::max_mass
                   : rounded(std::clamp(1 / disc.inverse_mass, physics::min_mass, physics::max_mass));
    }

    [[nodiscard]] bool stops_anything(const Material& material) const {
        return std::ranges::any_of(movers_, [&](const Material& mover) { return collide(mover, material); });
    }

    // Writes no more than it must: `usual` is the group that the thing is in anyway.
    void set_groups(auto& thing, const Material& material, Flags usual) const {
        const Flags group = material.group & flags_met_;
        const auto is_met = [&](const Material& other) {
            return (other.group & flags_met_) == 0 || (other.group & material.mask) != 0;
        };
        if (group != usual) thing.groups = names_of(group);
        if (group == 0 || !std::ranges::all_of(all_materials_, is_met))
            thing.meets = names_of(group == 0 ? 0 : material.mask);
    }

    // Adds the surface, unless it can be neither seen nor hit.
    template <class Thing>
    void add(std::vector<Thing>& list, Thing thing, const Material& material, hbs::Paint paint) {
        const bool solid = stops_anything(material);
        if (!solid && !paint) return;
        thing.color = paint.value_or(thing.color);
        thing.invisible = !paint;
        if (solid) {
            set_groups(thing, material, hbs::flag::wall);
            if (material.bounce != 1) thing.restitution = restitution(material);
        } else {
            thing.meets.emplace();
        }
        list.push_back(std::move(thing));
    }

    void add_line(Vec2 from, Vec2 to, double curve_degrees, hbs::Paint paint) {
        add(arena_.walls, {.from = place(from), .to = place(to), .curve = curve_degrees}, {.group = 0}, paint);
    }

    void add_background() {
        const hbs::Background& background = stadium_.background;
        const bool is_rink = background.type == "hockey";
        arena_.look.background = is_rink ? 0x55585c : background.paint.value_or(0);
        arena_.look.ball_outline = 0;
        for (const auto& [from, to, curve_degrees] : hbs::markings_of(background)) {
            add_line(from, to, curve_degrees, is_rink ? 0xe8d27a : 0xd4e8cc);
        }
    }

    void add_players() {
        const hbs::Player& player = stadium_.player;
        const auto acceleration = [&](double each_tick) {
            return within(each_tick * per_tick_squared, -physics::max_gravity_px_per_s2,
                          physics::max_gravity_px_per_s2);
        };
        const auto impulse = [&](double each_tick) {
            return within(each_tick * ticks_per_s, -physics::max_mass, physics::max_mass);
        };
        arena_.players = {.radius = within(player.disc.radius, physics::min_radius_px, std::min(half_.x, half_.y)),
                          .mass = mass(player.disc),
                          .restitution = restitution(player.disc.material),
                          .drag = drag(player.disc.damping),
                          .gravity = gravity(player.disc),
                          .acceleration = acceleration(player.acceleration),
                          .kicking_acceleration = acceleration(player.kicking_acceleration),
                          .kicking_drag = drag(player.kicking_damping),
                          .kick_strength = impulse(player.kick_strength),
                          .kickback = impulse(player.kickback),
                          .groups = names_of(player.disc.material.group & flags_met_)};
        arena_.teams = {{"Red", 0xe56e56}, {"Blue", 0x5689e5}};
        for (const int team : {0, 1}) {
            for (const Vec2 spawn : hbs::spawns_of(stadium_, team)) {
                arena_.teams[team].spawns.push_back(place(into_field(spawn, arena_.players->radius)));
            }
        }
    }

    [[nodiscard]] bool is_bumper(const hbs::Disc& disc) const {
        return stands_still(disc) && &disc != &stadium_.discs.front();
    }

    void add_bumper(const hbs::Disc& disc) {
        const double distance = length(disc.position);
        if (disc.radius >= flat_radius && distance > 0) {
            note("a huge fixed disc becomes a half-plane");
            const Vec2 normal = -disc.position / distance;
            return add_plane({normal, disc.radius - distance, disc.material}, disc.paint);
        }
        if (!stops_anything(disc.material) && length(disc.position - into_field(disc.position, 0)) > disc.radius)
            return;
        const Vec2 centre = place(disc.position);
        const double radius = within(std::max(disc.radius, 0.0), 0, physics::max_field_px);
        add(arena_.bumpers, {.x = centre.x, .y = centre.y, .radius = radius}, disc.material,
            radius > 0 ? disc.paint : hbs::Paint{});
    }

    void add_disc(const hbs::Disc& disc) {
        const bool is_match_ball = ball_of_disc_.empty();
        ball_of_disc_.emplace_back();
        if (is_bumper(disc)) return add_bumper(disc);
        const double widest = std::min(half_.x, half_.y);
        if (!is_match_ball && disc.radius > widest) {
            return note("a moving disc wider than the field is left out, with any gravity that its overlap imitates");
        }
        if (!is_match_ball && into_field(disc.position, 0) != disc.position)
            return note("a disc outside the field is left out");
        if (into_field(disc.position, 0) != disc.position) note("the ball is moved into the field");
        if (disc.inverse_mass <= 0) note("a disc that nothing can push becomes a very heavy ball, which walls stop");

        const Vec2 centre = place(into_field(disc.position, 0));
        const Vec2 velocity = within(disc.speed * ticks_per_s, physics::max_speed_px_per_s / 2);
        arena::Ball ball{centre.x,
                         centre.y,
                         velocity.x,
                         velocity.y,
                         within(std::max(disc.radius, physics::min_radius_px), 0, widest),
                         mass(disc)};
        ball.color = disc.paint.value_or(ball.color);
        ball.invisible = !disc.paint || disc.radius <= 0;
        ball.restitution = restitution(disc.material);
        ball.drag = drag(disc.damping);
        if (disc.gravity != Vec2{}) ball.gravity = gravity(disc);
        ball.kickable = (disc.material.group & hbs::flag::kick) != 0;
        ball.scores = (disc.material.group & hbs::flag::score) != 0;
        set_groups(ball, disc.material, hbs::flag::ball);
        ball_of_disc_.back() = static_cast<int>(arena_.balls.size());
        arena_.balls.push_back(std::move(ball));
    }

    [[nodiscard]] bool has_length(const hbs::Segment& segment) const {
        return stadium_.vertices[segment.from].position != stadium_.vertices[segment.to].position;
    }

    // A wall's own round end serves for a vertex that is like it.
    void add_vertex(std::size_t index) {
        const hbs::Vertex& vertex = stadium_.vertices[index];
        const auto ends_alike = [&](const hbs::Segment& segment) {
            return (segment.from == index || segment.to == index) && segment.material == vertex.material &&
                   segment.bias == 0 && has_length(segment);
        };
        if (std::ranges::any_of(stadium_.segments, ends_alike)) return;
        const Vec2 centre = place(vertex.position);
        add(arena_.bumpers, {.x = centre.x, .y = centre.y, .radius = 0}, vertex.material, {});
    }

    void add_segment(const hbs::Segment& segment) {
        if (!has_length(segment)) return;
        const hbs::Vertex &from = stadium_.vertices[segment.from], &to = stadium_.vertices[segment.to];
        const auto passes_an_end = [&](const Material& mover) {
            return collide(mover, segment.material) && !(collide(mover, from.material) && collide(mover, to.material));
        };
        if (std::ranges::any_of(movers_, passes_an_end))
            note("a segment's ends are solid even where its vertexes are not");
        if (segment.bias != 0 && stops_anything(segment.material))
            note("a bias becomes a one-way wall, whatever its depth");

        arena::Wall wall{.from = place(from.position),
                         .to = place(to.position),
                         .curve = rounded(std::min(segment.curve_degrees, 359.0)),
                         .one_way = segment.bias != 0};
        if (segment.bias < 0) {
            std::swap(wall.from, wall.to);
            wall.curve = 0 - wall.curve;
        }
        add(arena_.walls, wall, segment.material, segment.paint);
    }

    void add_plane(const hbs::Plane& plane, hbs::Paint paint = {}) {
        if (plane.normal == Vec2{}) return note("a plane with no normal is left out");
        // One that no ball in the field can reach does nothing.
        if (plane.distance < -length(half_)) return;
        if (arena_.half_planes.size() == arena::max_half_planes)
            return note("half-planes past Carom's limit are left out");
        const Vec2 point = place(plane.normal * plane.distance);
        add(arena_.half_planes, {.x = point.x, .y = point.y, .normal = within(plane.normal, 1)}, plane.material, paint);
    }

    void add_goal(const hbs::Goal& goal) {
        const arena::Goal line{.from = place(goal.from), .to = place(goal.to), .team = goal.team, .invisible = true};
        if (line.from == line.to) return note("a goal of no length is left out");
        arena_.goals.push_back(line);
    }

    void add_joint(const hbs::Joint& joint) {
        const auto [a, b] = ball_of_disc_[joint.a] ? std::pair{joint.a, joint.b} : std::pair{joint.b, joint.a};
        const hbs::Disc& other = stadium_.discs[b];
        if (is_bumper(stadium_.discs[a]) && is_bumper(other))
            return add_line(stadium_.discs[a].position, other.position, 0, joint.paint);
        if (!ball_of_disc_[a] || (!ball_of_disc_[b] && !is_bumper(other)) || a == b)
            return note("a joint that holds no two discs of the field is left out");

        arena::Joint made{.ball = *ball_of_disc_[a], .to_ball = ball_of_disc_[b], .invisible = !joint.paint};
        made.color = joint.paint.value_or(made.color);
        // A very long rod is a rail, and is as good a one when it is shortened to fit Carom's coordinates.
        const double cut = made.to_ball ? 0 : std::max(length(other.position) - physics::max_field_px / 2, 0.0);
        if (!made.to_ball)
            made.to = place(cut > 0 ? other.position * (1 - cut / length(other.position)) : other.position);
        const auto px = [&](double whole) { return within(std::max(whole - cut, 0.0), 0, 4 * physics::max_field_px); };
        if (joint.length) made.length = {px(std::min(joint.length->x, joint.length->y)), px(joint.length->y)};
        // A stiffness of 0 would mean rigid.
        constexpr double slackest = 1e-20;
        if (joint.strength && *joint.strength < 0) note("a spring that pushes the wrong way goes slack");
        if (joint.strength)
            made.stiffness = within(std::max(*joint.strength * per_tick_squared, slackest), 0, physics::max_mass);
        arena_.joints.push_back(made);
    }

    const hbs::Stadium& stadium_;
    Vec2 half_;
    std::vector<Material> movers_;  // Of the players and the balls.
    std::vector<Material> all_materials_;
    Flags flags_met_ = 0;
    std::vector<std::optional<int>> ball_of_disc_;
    std::map<std::string_view, int> changes_;
    arena::Arena arena_;
};

}  // namespace

tl::expected<ImportedStadium, json::Fault> import_haxball(std::string_view bytes, std::string_view name) {
    if (bytes.size() > max_stadium_bytes) {
        return tl::unexpected{
            json::Fault{"", fmt::format("the stadium is over the limit of {} MiB", max_stadium_bytes >> 20)}};
    }
    return hbs::read_stadium(bytes).map([&](const hbs::Stadium& stadium) { return Converter{stadium}.convert(name); });
}

}  // namespace carom::levels
