#pragma once

#include "server/api/route.hpp"

// What a browser gets.
namespace carom::server {

// A page or an asset of the web client.
[[nodiscard]] HttpResponse site_file(const Backend& backend, const Call& call);
// A room's page, with the tags from which a chat program makes a preview of the link.
[[nodiscard]] HttpResponse room_page(const Backend& backend, const Call& call);

// Passes responses on, but for refusals, which become pages that lead back to the lobby.
[[nodiscard]] Respond with_error_pages(const Call& call, Respond respond);

}  // namespace carom::server
