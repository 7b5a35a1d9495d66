#pragma once

#include <boost/pfr/ops_fields.hpp>
#include <type_traits>

#include "protocol/error.hpp"

namespace carom::protocol {

// Only tests compare messages and bodies. This compares every member, also one that a codec forgot.
template <class Record>
    requires std::is_aggregate_v<Record>
bool operator==(const Record& one, const Record& other) {
    return boost::pfr::eq_fields(one, other);
}

}  // namespace carom::protocol
