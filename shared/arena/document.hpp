#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

#include "shared/arena/fault.hpp"

namespace carom::arena {

// A JSON text as one flat list of values, each followed by those inside it. Unlike a nlohmann::json it keeps repeated
// keys, and its size is bounded whatever the text.
struct Document {
    enum class Type : std::uint8_t { null, boolean, number, text, list, object };

    struct Slice {
        std::uint32_t start = 0, size = 0;
    };

    struct Node {
        Type type = Type::null;
        std::uint32_t extent = 1;  // This node and everything inside it.
        Slice key;
        Slice text;
        double number = 0;

        [[nodiscard]] const Node* first_child() const { return this + 1; }
        [[nodiscard]] const Node* next() const { return this + extent; }
    };

    std::vector<Node> nodes;
    std::string strings;

    [[nodiscard]] std::string_view view(Slice slice) const { return {strings.data() + slice.start, slice.size}; }
};

// A fault names the line and the column.
[[nodiscard]] tl::expected<Document, Fault> parse_document(std::string_view text);

}  // namespace carom::arena
