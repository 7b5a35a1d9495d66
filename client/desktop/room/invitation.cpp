#include "client/desktop/room/invitation.hpp"

#include <fmt/format.h>

#include <cmath>

#include "client/desktop/gui/gui.hpp"
#include "client/desktop/gui/widgets.hpp"
#include "client/desktop/screens/wording.hpp"
#include "protocol/tournament.hpp"

namespace carom::desktop {
namespace {

constexpr int quiet_zone_modules = 4;
constexpr std::size_t max_qr_bytes = 500;
// Asking again keeps the same code from expiring.
constexpr client::Seconds code_renewal{600};
constexpr client::Seconds code_retry{10};

void draw_qr_code(const qrcodegen::QrCode& code, Box square) {
    const auto size = static_cast<float>(code.getSize());
    const float module_px = std::floor(square.width / (size + 2 * quiet_zone_modules));
    const Point corner{std::round(centre_of(square).x - size * module_px / 2),
                       std::round(centre_of(square).y - size * module_px / 2)};
    fill(square, palette::white);
    for (int y = 0; y < code.getSize(); ++y) {
        for (int x = 0; x < code.getSize(); ++x) {
            const Point offset = Point{static_cast<float>(x), static_cast<float>(y)} * module_px;
            if (code.getModule(x, y)) fill({corner + offset, {module_px, module_px}}, palette::black, 0);
        }
    }
}

}  // namespace

void copy_invitation(App& app, const std::string& link) {
    copy_to_clipboard(link);
    if (const std::string_view warning = loopback_warning(link); !warning.empty()) {
        constexpr std::string_view remedy =
            "To let friends in, turn on \"Open to the local network\" under Change server.";
        return app.toasts.show(fmt::format("{} {}", warning, remedy), palette::accent);
    }
    app.toasts.show("Copied " + link);
}

void WayIn::draw(const std::string& route, const std::string& link, Box& column) {
    if (app_.now >= renew_at_) {
        renew_at_ = app_.now + code_renewal;
        request_.start(route + "/code", "{}");
    }
    if (const auto answer = request_.take<protocol::ShortCode>()) {
        code_ = *answer ? std::optional{(*answer)->code} : std::nullopt;
        if (!code_) renew_at_ = app_.now + code_retry;
    }
    if (std::exchange(encoded_link_, link) != link) {
        qr_code_ = qrcodegen::QrCode::encodeText(link.substr(0, max_qr_bytes).c_str(), qrcodegen::QrCode::Ecc::MEDIUM);
    }
    const Box square = cut_top(column, column.width / Gui::current().pixels_per_unit(), 6);
    if (qr_code_) draw_qr_code(*qr_code_, square);

    const auto parsed = client::parse_link(link);
    std::string_view typed = code_ && parsed ? parsed->server : link;
    typed.remove_prefix(typed.find("//") == std::string_view::npos ? 0 : typed.find("//") + 2);
    const auto draw_fitted = [&](float height, std::string_view words, TextStyle style) {
        style.scale = std::min(1.0F, column.width / text_size(words, style).x);
        draw_text(cut_top(column, height), Align::centre, words, style);
    };
    draw_fitted(32, typed, heading_style);
    if (code_) draw_fitted(52, "Code " + *code_, {Font::title, palette::accent});
    if (const auto warning = loopback_warning(link); !warning.empty()) draw_fitted(24, warning, problem_style);
}

}  // namespace carom::desktop
