#pragma once

#include <span>
#include <vector>

#include "shared/physics/contact_set.hpp"
#include "shared/physics/field.hpp"
#include "shared/physics/overlaps.hpp"

namespace carom::physics {

// Balls that gravity presses together. Exact impacts cannot hold a pile up, since it takes infinitely many, so these
// contacts are damped springs, solved together in sub-steps and starting from the loads of the last step.
class Pile {
public:
    // Of `solve`, but for its search of the solids.
    [[nodiscard]] static std::int64_t most_work(std::size_t room);

    void make_room(std::size_t balls);
    void renumber(Renumbering new_places) { contacts_.renumber(new_places); }

    void place(std::size_t ball, const Body& body) {
        compact_[ball] = {body.position, static_cast<float>(body.radius), static_cast<float>(body.inverse_mass)};
        velocity_[ball] = to_floats(packed(body.velocity));
    }
    // Call when all the balls have been placed.
    void begin_step(const Field& field, std::span<const Body> bodies);
    // Leaves the pairs that are not contacts already.
    [[nodiscard]] std::span<BallPair> keep_new(std::span<BallPair> pairs) const { return contacts_.keep_new(pairs); }
    // Takes the new pairs that are soft contacts, and leaves the others.
    [[nodiscard]] std::span<BallPair> take_contacts(std::span<const Body> bodies, std::span<BallPair> pairs);
    // Sets each ball that was pushed on a straight course to where the sub-steps took it, and frees all others.
    void solve(Field& field, std::span<Body> bodies, std::span<const std::uint32_t> near_surfaces, Overlaps& overlaps);
    // `solve` takes no ball further than this off its path, along either axis, except those that it has flung.
    [[nodiscard]] double stray_px() const { return settling_speed_ * tick_s; }
    [[nodiscard]] std::span<const std::uint32_t> flung_balls() const { return std::span{flung_}.first(flung_count_); }

    // Gives a pushed ball the velocity that it had after the last sub-step, unless it has been struck since. Where most
    // speed is the springs' own, as when balls start on one spot, a struck ball loses that too, or it would leap.
    void end_step(std::size_t ball, Body& body) const {
        if (body.support != Support::pile) return;
        if (body.record.course_changes == 1) {
            body.velocity = unpacked(to_doubles(velocity_[ball]) * kept_speed_);
        } else if (kept_speed_ < 0.5) {
            body.velocity = body.velocity * kept_speed_;
        }
    }

private:
    [[nodiscard]] bool is_soft(const Body& a, const Body& b) const;
    void add_surface_contacts(Field& field, const Body& body, std::uint16_t ball);
    void set_courses(const Field& field, std::span<Body> bodies);

    ContactSet contacts_;
    // By ball, and then the stand-in that fills spare lanes.
    std::vector<CompactBody> compact_;
    std::vector<Float2> velocity_, previous_velocity_, velocity_sum_;
    std::uint16_t stand_in_ = 0;
    std::vector<std::uint32_t> flung_;
    std::size_t flung_count_ = 0;

    std::size_t substeps_chosen_for_ = 0;  // A number of balls.
    int substeps_ = 0;
    double settling_speed_ = 0;
    double kept_speed_ = 1;
};

}  // namespace carom::physics
