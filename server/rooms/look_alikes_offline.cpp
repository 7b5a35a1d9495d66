#include "server/rooms/look_alikes.hpp"

namespace carom::server {

// For rooms inside the client. People at one keyboard cannot pose as each other, and ICU would add 30 MB.
std::string merge_look_alikes(const std::string& text) { return text; }

}  // namespace carom::server
