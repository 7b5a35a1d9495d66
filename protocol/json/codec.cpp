#include "protocol/json/codec.hpp"

namespace carom::protocol {

void read_value(json::Reader& reader, ArenaChoice& arena) {
    using Type = json::Reader::Type;
    if (reader.is(Type::object)) return reader.read(arena.whole_json, Verbatim{});
    if (reader.expect(Type::text, "an arena's name or a whole arena")) reader.read(arena.name, arena_name_length);
}

void write_value(json::Writer& writer, const ArenaChoice& arena) {
    if (arena.whole_json.empty()) return writer.write(arena.name);
    writer.write(arena.whole_json, Verbatim{});
}

Error to_error(const json::Fault& fault) {
    using enum json::Fault::Kind;
    const bool is_past_a_limit = fault.kind == too_deep || fault.kind == too_many_values;
    return {is_past_a_limit ? ErrorCode::too_large : ErrorCode::bad_message, to_sentence(fault)};
}

}  // namespace carom::protocol
