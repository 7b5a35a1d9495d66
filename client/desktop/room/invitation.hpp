#pragma once

#include <qrcodegen.hpp>

#include "client/desktop/gui/drawing.hpp"
#include "client/desktop/lobby/request.hpp"

namespace carom::desktop {

// Says whether the link is fit to send.
void copy_invitation(App& app, const std::string& link);

// A QR code, the address and a short code, to be read from across a room.
class WayIn {
public:
    WayIn(App& app, const std::string& server) : app_{app}, request_{app, server} {}

    // `route` is the room's or the tournament's. Takes its height off the top of `column`.
    void draw(const std::string& route, const std::string& link, Box& column);

private:
    App& app_;
    Request request_;
    client::Seconds renew_at_{};
    std::optional<std::string> code_;
    std::string encoded_link_;
    std::optional<qrcodegen::QrCode> qr_code_;
};

}  // namespace carom::desktop
