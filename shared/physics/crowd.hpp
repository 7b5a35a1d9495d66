#pragma once

#include <span>
#include <vector>

#include "shared/physics/grid.hpp"
#include "shared/physics/impacts.hpp"
#include "shared/physics/kept_pairs.hpp"
#include "shared/physics/overlaps.hpp"
#include "shared/physics/pile.hpp"

namespace carom::physics {

// Steps balls that collide with each other.
class Crowd {
public:
    static constexpr int max_slices = 16;

    void make_room(const Field& field, std::size_t balls);
    // Call before the bodies whose index is `no_ball` are erased.
    void forget_removed(std::span<const Body> bodies);
    void step(Field& field, std::span<Body> bodies, ImpactListener* listener);
    // Call after a step. Now and then it puts a large crowd's neighbours side by side in memory, and returns true.
    [[nodiscard]] bool regroup(const Field& field, std::span<Body> bodies);

private:
    [[nodiscard]] bool are_few(std::size_t balls) const { return balls <= PathTiles::room && !piling_; }
    // Returns the mean speed, roughly.
    template <bool with_traits>
    [[nodiscard]] double begin_step(const StepContext& context);
    void take_slice(const StepContext& context, double end_s, bool is_first, ImpactListener* listener);
    void place_for_slice(const StepContext& context, double start_s, double end_s);
    template <bool with_traits>
    void end_step(const StepContext& context);
    [[nodiscard]] std::span<BallPair> next_pairs(const StepContext& context);
    void sort_out_pairs(const StepContext& context, bool easing);
    void predict_surfaces(const StepContext& context, std::span<const std::uint32_t> near_surfaces);

    std::size_t room_ = 0;
    bool piling_ = false;                    // Whether the last step left any ball supported.
    double travel_px_ = never;               // Of the average ball, since they were regrouped.
    std::vector<std::uint32_t> new_places_;  // By ball, while they are renumbered.
    Grid grid_;
    PathList paths_;
    KeptPairs kept_pairs_;
    Pile pile_;
    Impacts impacts_;
    Overlaps overlaps_;
};

}  // namespace carom::physics
