#include "shared/physics/world.hpp"

#include "shared/physics/bounce.hpp"
#include "shared/physics/crowd.hpp"
#include "shared/physics/way_out.hpp"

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

void step_alone(Stage& stage, Body& body, ImpactListener* listener) {
    body.record = {};
    body.support = Support::none;
    stage.flight.begin_step(body);
    for (SurfaceHit hit; (hit = first_surface_hit(stage, body)).time_s != never;) {
        bounce(stage, body, hit, listener);
    }
    stage.flight.end_step(body);
}

}  // namespace

struct World::Parts {
    Stage stage;
    std::vector<Body> bodies;
    std::vector<Label> labels;
    Boxed<Crowd> crowd;  // Made when there are first two balls that collide.
    bool may_be_embedded = false;

    Body& body_of(std::size_t index) { return bodies[labels[index].place]; }

    void note_places() {
        for (std::uint32_t place = 0; const Body& body : bodies) labels[body.index].place = place++;
    }

    void ease_embedded_balls() {
        may_be_embedded = false;
        for (Body& body : bodies) may_be_embedded |= ease_out(stage, body);
    }

    void finish_movers() {
        for (Mover& mover : stage.movers) mover.from = mover.to;
        for (Body& body : bodies) may_be_embedded |= under_mover(stage, body);
    }
};

World::World(const Settings& settings) : parts_(std::make_unique<Parts>(Parts{.stage = Stage(settings)})) {}
World::World(const World& other) : parts_(std::make_unique<Parts>(*other.parts_)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(const World& other) { return *this = World(other); }
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

const Settings& World::settings() const { return parts_->stage.settings; }

void World::set_wall(Side side, Wall wall) {
    Wall& current = parts_->stage.settings.wall(side);
    parts_->may_be_embedded |= current.open && !wall.open;
    current = wall;
}

void World::add_ball(const Ball& ball) {
    Parts& parts = *parts_;
    const auto index = static_cast<std::uint32_t>(parts.bodies.size());
    parts.bodies.push_back({.position = ball.position,
                            .velocity = parts.stage.flight.capped(ball.velocity),
                            .acceleration = parts.stage.flight.gravity(),
                            .radius = ball.radius,
                            .inverse_mass = 1 / ball.mass,
                            .index = index});
    parts.labels.push_back({ball.id, ball.mass, ball.color, index});
    parts.may_be_embedded = true;
    if (!settings().ball_collisions || parts.bodies.size() < 2) return;
    if (!parts.crowd) parts.crowd = std::make_unique<Crowd>();
    parts.crowd->make_room(parts.stage, parts.bodies.capacity());
}

void World::remove_ball(std::size_t index) {
    Parts& parts = *parts_;
    const std::uint32_t place = parts.labels[index].place;
    if (parts.crowd) parts.crowd->forget_ball(place);
    parts.bodies.erase(parts.bodies.begin() + place);
    parts.labels.erase(parts.labels.begin() + static_cast<std::ptrdiff_t>(index));
    for (Body& body : parts.bodies) body.index -= body.index > index;
    parts.note_places();
}

void World::clear_balls() {
    parts_->bodies.clear();
    parts_->labels.clear();
    parts_->crowd.reset();
}

std::size_t World::ball_count() const { return parts_->bodies.size(); }

Ball World::ball(std::size_t index) const {
    const Body& body = parts_->body_of(index);
    const Label& label = parts_->labels[index];
    return {label.id, body.position, body.velocity, body.radius, label.mass, label.color};
}

void World::set_position(std::size_t index, Vec2 position) {
    parts_->body_of(index).position = position;
    parts_->may_be_embedded = true;
}

void World::set_velocity(std::size_t index, Vec2 velocity) {
    parts_->body_of(index).velocity = parts_->stage.flight.capped(velocity);
}

std::size_t World::add_solid(const Rect& rect, double restitution) {
    parts_->may_be_embedded = true;
    return parts_->stage.solids.add({.rect = rect, .restitution = restitution});
}

void World::set_solid_present(std::size_t solid, bool present) {
    parts_->may_be_embedded |= present && !solid_present(solid);
    parts_->stage.solids[solid].present = present;
}

bool World::solid_present(std::size_t solid) const { return parts_->stage.solids[solid].present; }
Rect World::solid(std::size_t solid) const { return parts_->stage.solids[solid].rect; }
std::size_t World::solid_count() const { return parts_->stage.solids.size(); }

void World::find_solids(const Rect& area, std::vector<std::size_t>& found) const {
    const auto already_found = static_cast<std::ptrdiff_t>(found.size());
    parts_->stage.solids.for_each_in(area, [&](std::size_t solid) { found.push_back(solid); });
    std::sort(found.begin() + already_found, found.end());
}

std::size_t World::add_mover(const Rect& rect, double restitution) {
    parts_->stage.movers.push_back({.from = rect, .to = rect, .restitution = restitution});
    return parts_->stage.movers.size() - 1;
}

void World::slide_mover(std::size_t mover, const Rect& to) {
    Mover& sliding = parts_->stage.movers[mover];
    const Rect& from = sliding.from;
    sliding.from = {from.x + (from.width - to.width) / 2, from.y + (from.height - to.height) / 2, to.width, to.height};
    sliding.to = to;
}

void World::place_mover(std::size_t mover, const Rect& at) {
    parts_->stage.movers[mover].from = parts_->stage.movers[mover].to = at;
}

void World::set_mover_present(std::size_t mover, bool present) { parts_->stage.movers[mover].present = present; }

void World::step(ImpactListener* listener) {
    Parts& parts = *parts_;
    ++parts.stage.step_number;
    parts.stage.solids.index();
    if (parts.may_be_embedded) parts.ease_embedded_balls();

    if (parts.crowd && parts.bodies.size() > 1) {
        parts.crowd->step(parts.stage, parts.bodies, listener);
        if (parts.crowd->regroup(parts.stage, parts.bodies)) parts.note_places();
    } else {
        for (Body& body : parts.bodies) step_alone(parts.stage, body, listener);
    }
    if (!parts.stage.movers.empty()) parts.finish_movers();
}

}  // namespace carom::physics
