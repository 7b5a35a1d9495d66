#pragma once

#include <cstdint>
#include <vector>

#include "shared/physics/packed.hpp"
#include "shared/physics/work.hpp"

namespace carom::physics {

struct Solid {
    Rect rect;
    double restitution = 1;
    std::uint64_t passage = 0;  // Which ball was last let through, and in which step.
    bool present = true;
};

// The rectangles that stand still, in a tree of bounding boxes: unlike a grid, it suits any mix of sizes.
class Solids {
public:
    [[nodiscard]] static constexpr std::size_t grown_room(std::size_t solids) { return solids + solids / 4 + 1; }
    void reserve(std::size_t solids);
    std::size_t add(const Solid& solid);
    // Takes those added since the last call into the tree; until then they are searched one by one. Returns the work.
    std::int64_t index() { return unindexed() == 0 ? 0 : build_tree(); }
    [[nodiscard]] std::size_t unindexed() const { return solids_.size() - indexed_; }
    [[nodiscard]] std::size_t room() const { return solids_.capacity(); }
    [[nodiscard]] static constexpr std::size_t bytes_each() {
        return sizeof(Solid) + 2 * sizeof(Node) + sizeof(std::uint32_t);
    }

    [[nodiscard]] std::size_t size() const { return solids_.size(); }
    [[nodiscard]] Solid& operator[](std::size_t number) { return solids_[number]; }
    [[nodiscard]] const Solid& operator[](std::size_t number) const { return solids_[number]; }

    // Around those in the tree.
    [[nodiscard]] Box bounds() const { return node_count_ > 0 ? nodes_.front().bounds : no_box; }

    // Calls `visit(number)` for each present solid that overlaps `area`. Returns the work of finding them.
    [[nodiscard]] std::int64_t for_each_in(const Box& area, auto&& visit) const {
        auto boxes_tested = static_cast<std::int64_t>(unindexed());
        for (std::size_t at = 0; at < node_count_; ++boxes_tested) {
            const Node& node = nodes_[at];
            if (!overlaps(node.bounds, area)) {
                at = node.after_subtree;
                continue;
            }
            if (node.after_subtree == ++at && solids_[node.solid].present) visit(std::size_t{node.solid});
        }
        for (std::size_t number = indexed_; number < solids_.size(); ++number) {
            if (solids_[number].present && overlaps(to_box(solids_[number].rect), area)) visit(number);
        }
        return boxes_tested * work_of::tree_node;
    }

private:
    // Nodes are in depth-first order, and a leaf holds one solid.
    struct Node {
        Box bounds;
        std::uint32_t after_subtree = 0;
        std::uint32_t solid = 0;
    };

    std::int64_t build_tree();
    void build_subtree(std::size_t first, std::size_t last);

    std::vector<Solid> solids_;
    std::vector<Node> nodes_;
    std::vector<std::uint32_t> order_;
    std::size_t indexed_ = 0;
    std::size_t node_count_ = 0;
};

}  // namespace carom::physics
