#include "shared/physics/world.hpp"

#include <utility>

#include "shared/physics/bounce.hpp"
#include "shared/physics/capacity.hpp"
#include "shared/physics/crowd.hpp"
#include "shared/physics/joints.hpp"
#include "shared/physics/way_out.hpp"
#include "shared/prefetch.hpp"

namespace carom::physics {
namespace {

// The part of a ball that a step never reads.
struct Label {
    std::int64_t id;
    double mass;
    std::uint32_t color;
    std::uint32_t place;  // Among the bodies, which a large crowd regroups.
};

// An optional value on the heap, so that a world without one stays small.
template <typename T>
struct Boxed : std::unique_ptr<T> {
    Boxed() = default;
    Boxed(const Boxed& other) : std::unique_ptr<T>(other ? std::make_unique<T>(*other) : nullptr) {}
    using std::unique_ptr<T>::operator=;
};

void step_alone(Field& field, const OpenSpace& open_space, Body& body, ImpactListener* listener) {
    body.record = {};
    body.support = Support::none;
    const Flight& flight = field.flight_of(body);
    flight.begin_step(body);
    for (SurfaceHit hit; (hit = open_space.first_hit(field, body)).time_s != never;) bounce(field, body, hit, listener);
    body.advance_to(tick_s);
    flight.end_step(body);
}

}  // namespace

struct World::Parts {
    Field field;
    std::vector<Body> bodies;
    std::vector<Label> labels;
    Boxed<Crowd> crowd;  // Made when there is first room for two balls that collide.
    Boxed<Joints> joints;
    bool joints_know_places = false;

    Body& body_of(std::size_t index) { return bodies[labels[index].place]; }

    void note_places() {
        for (std::uint32_t place = 0; const Body& body : bodies) labels[body.index].place = place++;
        joints_know_places = false;
    }

    void make_room(std::size_t balls) {
        bodies.reserve(balls);
        labels.reserve(balls);
        if (!field.traits.empty()) field.traits.reserve(balls);
        if (!field.settings.ball_collisions || balls < 2) return;
        if (!crowd) crowd = std::make_unique<Crowd>();
        crowd->make_room(field, balls);
    }

    // Closing the gaps takes a pass over everything, so it is done once for all the balls removed since the last step.
    void drop_removed_bodies() {
        if (bodies.size() == labels.size()) return;
        field.work.rest += std::ssize(bodies) * 2 * work_of::ball;
        if (crowd) crowd->forget_removed(bodies);
        for (std::uint32_t index = 0; const Label& label : labels) bodies[label.place].index = index++;
        std::erase_if(bodies, [](const Body& body) { return body.index == no_ball; });
        note_places();
    }

    void begin_step() {
        ++field.step_number;
        const bool ran_out = std::exchange(field.work, {}).ran_out();
        drop_removed_bodies();
        // Where there is not enough for all, the same balls must not go without in every step.
        const std::uint64_t golden_share = field.step_number * 0x9e3779b9 & 0xffff'ffff;
        field.first_served = ran_out ? static_cast<std::uint32_t>(golden_share * bodies.size() >> 32) : 0;
        field.work.rest += field.solids.index() + field.shapes.index() + std::ssize(bodies) * work_of::ball;
    }

    void ease_embedded_balls() {
        field.may_be_embedded = false;
        field.in_turn(bodies.size(),
                      [&](std::size_t place) { field.may_be_embedded |= ease_out(field, bodies[place]); });
    }

    void pull_joints() {
        if (!std::exchange(joints_know_places, true)) {
            field.work.rest += std::ssize(labels) * work_of::joint;
            joints->forget_balls();
            for (const Label& label : labels) joints->note_ball(label.id, label.place);
        }
        joints->pull(field, bodies);
    }

    void finish_movers() {
        for (Mover& mover : field.movers) mover.from = mover.to;
        for (Body& body : bodies) field.may_be_embedded |= under_mover(field, body);
    }
};

World::World(const Settings& settings) : parts_(std::make_unique<Parts>(Parts{.field = Field(settings)})) {}
World::World(const World& other) : parts_(std::make_unique<Parts>(*other.parts_)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(const World& other) { return *this = World(other); }
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

const Settings& World::settings() const { return parts_->field.settings; }

void World::set_wall(Side side, Wall wall) {
    Wall& current = parts_->field.settings.wall(side);
    parts_->field.may_be_embedded |= current.open && !wall.open;
    current = wall;
}

void World::reserve(const Census& census) {
    parts_->make_room(with_spare_room(census.balls));
    parts_->field.solids.reserve(census.solids);
    parts_->field.movers.reserve(census.movers);
    parts_->field.shapes.reserve(census.shapes);
}

Census World::room() const {
    const Field& field = parts_->field;
    return {parts_->bodies.capacity(),
            field.solids.room(),
            field.movers.capacity(),
            field.shapes.size(),
            parts_->joints ? parts_->joints->size() : 0,
            field.traits.capacity() > 0};
}

std::int64_t World::work() const { return parts_->field.work.total(); }

void World::add_ball(const Ball& ball) {
    Parts& parts = *parts_;
    if (parts.bodies.size() == parts.bodies.capacity()) {
        parts.drop_removed_bodies();
        const std::size_t wanted = parts.bodies.size() + 1;
        if (with_spare_room(wanted) > parts.bodies.capacity()) parts.make_room(grown_room(wanted));
    }
    const auto place = static_cast<std::uint32_t>(parts.bodies.size());
    parts.bodies.push_back({.position = ball.position,
                            .velocity = parts.field.flight.capped(ball.velocity),
                            .acceleration = parts.field.flight.gravity(),
                            .radius = ball.radius,
                            .inverse_mass = 1 / ball.mass,
                            .index = static_cast<std::uint32_t>(parts.labels.size())});
    parts.labels.push_back({ball.id, ball.mass, ball.color, place});
    if (!parts.field.traits.empty()) parts.field.traits.push_back({{}, parts.field.flight});
    parts.joints_know_places = false;
    parts.field.may_be_embedded = true;
}

void World::remove_ball(std::size_t index) {
    Parts& parts = *parts_;
    parts.body_of(index).index = no_ball;
    parts.labels.erase(parts.labels.begin() + static_cast<std::ptrdiff_t>(index));
    std::vector<BallTraits>& traits = parts.field.traits;
    if (!traits.empty()) traits.erase(traits.begin() + static_cast<std::ptrdiff_t>(index));
}

void World::clear_balls() {
    parts_->bodies.clear();
    parts_->labels.clear();
    parts_->field.traits.clear();
    parts_->joints_know_places = false;
    parts_->crowd.reset();
    parts_->make_room(parts_->bodies.capacity());
}

std::size_t World::ball_count() const { return parts_->labels.size(); }

Ball World::ball(std::size_t index) const {
    const Body& body = parts_->body_of(index);
    const Label& label = parts_->labels[index];
    return {label.id, body.position, body.velocity, body.radius, label.mass, label.color};
}

void World::set_position(std::size_t index, Vec2 position) {
    parts_->body_of(index).position = position;
    parts_->field.may_be_embedded = true;
}

void World::set_velocity(std::size_t index, Vec2 velocity) {
    const Field& field = parts_->field;
    parts_->body_of(index).velocity =
        (field.traits.empty() ? field.flight : field.traits[index].flight).capped(velocity);
}

void World::set_traits(std::size_t index, const Traits& traits) {
    Field& field = parts_->field;
    Body& body = parts_->body_of(index);
    field.traits.reserve(parts_->bodies.capacity());
    field.traits.resize(ball_count(), {{}, field.flight});
    BallTraits& present = field.traits[index];
    if (std::exchange(body.has_traits, true) && present.given == traits) return;

    Settings own = field.settings;
    own.gravity = traits.gravity.value_or(own.gravity);
    own.drag = traits.drag.value_or(own.drag);
    own.speed_cap_px_per_s = traits.speed_cap_px_per_s.value_or(own.speed_cap_px_per_s);
    field.may_be_embedded |= traits.filter != present.given.filter;
    present = {traits, Flight{own}};
    body.has_own_gravity = own.gravity != field.settings.gravity;
    if (body.has_own_gravity) body.support = Support::none;
    if (length(own.gravity) > length(field.strongest_gravity)) field.strongest_gravity = own.gravity;
}

std::optional<Traits> World::traits(std::size_t index) const {
    return parts_->body_of(index).has_traits ? std::optional{parts_->field.traits[index].given} : std::nullopt;
}

std::size_t World::add_shape(const Shape& shape, double restitution, Filter filter) {
    parts_->field.may_be_embedded = true;
    return parts_->field.add_shape({.shape = shape, .filter = filter}, restitution);
}

std::size_t World::add_sensor(Vec2 from, Vec2 to) {
    return parts_->field.add_shape({.shape = Shape::wall(from, to), .is_sensor = true}, 1);
}

void World::add_joint(const Joint& joint) {
    if (!parts_->joints) parts_->joints = std::make_unique<Joints>();
    parts_->joints->add(joint);
    parts_->joints_know_places = false;
}

std::size_t World::add_solid(const Rect& rect, double restitution) {
    parts_->field.may_be_embedded = true;
    return parts_->field.solids.add({.rect = rect, .restitution = restitution});
}

void World::set_solid_present(std::size_t solid, bool present) {
    parts_->field.may_be_embedded |= present && !parts_->field.solids[solid].present;
    parts_->field.solids[solid].present = present;
}

Rect World::solid(std::size_t solid) const { return parts_->field.solids[solid].rect; }

void World::find_solids(const Rect& area, std::vector<std::size_t>& found) {
    // Looking at a few new solids one by one is cheaper than building the tree again.
    constexpr std::size_t max_unindexed = 256;
    Field& field = parts_->field;
    if (field.solids.unindexed() > max_unindexed) field.work.rest += field.solids.index();
    const auto already_found = std::ssize(found);
    field.work.rest += field.solids.for_each_in(to_box(area), [&](std::size_t solid) { found.push_back(solid); });
    field.work.rest += (std::ssize(found) - already_found) * work_of::found_solid;
    std::sort(found.begin() + already_found, found.end());
}

std::size_t World::add_mover(const Rect& rect, double restitution) {
    parts_->field.movers.push_back({.from = rect, .to = rect, .restitution = restitution});
    return parts_->field.movers.size() - 1;
}

void World::slide_mover(std::size_t mover, const Rect& to) {
    Mover& sliding = parts_->field.movers[mover];
    const Rect& from = sliding.from;
    sliding.from = {from.x + (from.width - to.width) / 2, from.y + (from.height - to.height) / 2, to.width, to.height};
    sliding.to = to;
}

void World::place_mover(std::size_t mover, const Rect& at) {
    parts_->field.movers[mover].from = parts_->field.movers[mover].to = at;
}

void World::set_mover_present(std::size_t mover, bool present) { parts_->field.movers[mover].present = present; }

void World::prefetch() const {
    prefetch_object(*parts_);
    prefetch_items(parts_->bodies, parts_->labels, parts_->field.movers, parts_->field.traits);
}

void World::step(ImpactListener* listener) {
    Parts& parts = *parts_;
    parts.begin_step();
    if (parts.field.may_be_embedded) parts.ease_embedded_balls();

    if (parts.crowd && parts.bodies.size() > 1) {
        parts.crowd->step(parts.field, parts.bodies, listener);
        if (parts.crowd->regroup(parts.field, parts.bodies)) parts.note_places();
    } else {
        const OpenSpace open_space{parts.field};
        parts.field.in_turn(parts.bodies.size(), [&](std::size_t place) {
            step_alone(parts.field, open_space, parts.bodies[place], listener);
        });
    }
    if (parts.joints) parts.pull_joints();
    if (!parts.field.movers.empty()) parts.finish_movers();
}

}  // namespace carom::physics
