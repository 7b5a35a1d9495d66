#include "protocol/error.hpp"

#include "protocol/json/names.hpp"

namespace carom::protocol {

std::string_view to_string(ErrorCode code) { return error_code_names.at(static_cast<std::size_t>(code)); }

}  // namespace carom::protocol
