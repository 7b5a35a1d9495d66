#include "protocol/snapshot_json.hpp"

#include "protocol/json/snapshot_fields.hpp"

namespace carom::protocol {

void append_snapshot_json(const game::Snapshot& snapshot, std::string& out, Precision precision) {
    out += R"({"type":"snapshot")";
    json::Writer writer{out, precision};
    describe(writer, snapshot);
    out += '}';
}

}  // namespace carom::protocol
