#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "protocol/client_messages.hpp"
#include "tools/commands.hpp"

namespace carom::tools {

enum class AdminAction : std::uint8_t {
    status,
    rooms,
    room,
    kick,
    mute,
    unmute,
    settings,
    ban,
    ban_address,
    bans,
    unban,
    close,
    announce,
    drain,
    undrain
};

// Each action reads only the members that it needs.
struct AdminOptions {
    AdminAction action = AdminAction::status;
    std::string server = "127.0.0.1:7340";
    std::string token;
    bool json = false;

    std::string room;    // Its id or its link.
    std::string member;  // An id, or a name.
    std::string address, ban, text, reason;
    std::optional<std::int64_t> seconds;
    protocol::ChangeSettings settings;
};

[[nodiscard]] Status admin(const AdminOptions& options);

}  // namespace carom::tools
