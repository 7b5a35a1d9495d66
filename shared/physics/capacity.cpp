#include "shared/physics/capacity.hpp"

#include "shared/physics/crowd.hpp"
#include "shared/physics/joints.hpp"
#include "shared/physics/way_out.hpp"

namespace carom::physics {
namespace {

// A test holds these to what is really allocated.
constexpr std::size_t world_bytes = 800;
constexpr std::size_t ball_bytes = 112;
constexpr std::size_t crowd_bytes = 11'500;
constexpr std::size_t crowded_ball_bytes = 168;
// The lists for searches stop growing at this many balls.
constexpr std::size_t first_balls = 420, first_ball_bytes = 100;
constexpr std::size_t pile_bytes = 8000;
constexpr std::size_t piled_ball_bytes = 560;

bool has_crowd(const Settings& settings, const Census& room) { return settings.ball_collisions && room.balls > 1; }
bool has_pile(const Settings& settings, const Census& room) {
    return has_crowd(settings, room) && settings.gravity != Vec2{};
}

// Its four parts may each be a quartic, but few take many steps, and no search has come near this.
constexpr std::int64_t most_work_of_shape = 2000;

// Of one ball against everything.
std::int64_t most_work_to_sweep(const Census& room) {
    return work_of::surface_search + most_work_to_find(room.solids) +
           static_cast<std::int64_t>(room.shapes) * most_work_of_shape +
           static_cast<std::int64_t>(room.movers) * work_of::sweep;
}

}  // namespace

Census most_room(const Census& reserved, const Census& most) {
    Census room = most;
    room.balls = most.balls > reserved.balls ? grown_room(most.balls) : with_spare_room(reserved.balls);
    room.solids = most.solids > reserved.solids ? Solids::grown_room(most.solids) : reserved.solids;
    return room;
}

std::size_t bytes_for(const Settings& settings, const Census& room) {
    std::size_t bytes =
        world_bytes + room.balls * ball_bytes + room.solids * Solids::bytes_each() + room.movers * sizeof(Mover);
    bytes += room.shapes * (sizeof(Shapes::Entry) + Solids::bytes_each() + 2 * sizeof(std::uint32_t)) +
             room.joints * Joints::bytes_each;
    if (room.has_traits) bytes += room.balls * sizeof(BallTraits);
    if (has_crowd(settings, room))
        bytes += crowd_bytes + room.balls * crowded_ball_bytes + std::min(room.balls, first_balls) * first_ball_bytes;
    if (has_pile(settings, room)) bytes += pile_bytes + room.balls * piled_ball_bytes;
    return bytes;
}

std::int64_t most_work_to_find(std::size_t solids) {
    return static_cast<std::int64_t>(solids) * (2 * work_of::tree_node + work_of::found_solid);
}

std::int64_t most_work_for(const Settings& settings, const Census& room) {
    const auto balls = static_cast<std::int64_t>(room.balls);
    const auto joints = static_cast<std::int64_t>(room.joints);
    const std::int64_t sweep = most_work_to_sweep(room);
    const std::int64_t passes = static_cast<std::int64_t>(room.solids + room.shapes) * work_of::indexed_solid +
                                3 * balls * work_of::ball + (joints > 0 ? (joints + balls) * work_of::joint : 0);
    // Once a budget is spent, the search under way is finished, and each ball takes the hit that it had foreseen.
    const std::int64_t surfaces = decltype(StepWork::surfaces)::limit + sweep + balls * work_of::bounce;
    const std::int64_t easing = decltype(StepWork::easing)::limit + 2 * sweep;
    if (!has_crowd(settings, room)) {
        const std::int64_t each_ball = max_surface_hits * (sweep + work_of::bounce);
        const std::int64_t each_easing = max_searches_to_ease * sweep;
        return passes + std::min(surfaces, balls * each_ball) +
               std::min(easing, balls * each_easing + joints * 2 * max_turns_in_a_slide * sweep);
    }
    const std::int64_t pairs = decltype(StepWork::pairs)::limit + Grid::most_work_at_once + balls * 6 * work_of::impact;
    const std::int64_t slices_or_pile =
        std::max(Crowd::max_slices * balls * work_of::ball,
                 has_pile(settings, room) ? balls * work_of::ball + Pile::most_work(room.balls) : 0);
    return passes + surfaces + easing + pairs + slices_or_pile;
}

}  // namespace carom::physics
