#pragma once

#include <string>
#include <string_view>

// How bytes are stored, since SOCI has no binary type that both databases share.
namespace carom::server::store {

[[nodiscard]] std::string to_base64(std::string_view bytes);
// Text that is not base64 gives no bytes.
[[nodiscard]] std::string from_base64(std::string_view text);

}  // namespace carom::server::store
