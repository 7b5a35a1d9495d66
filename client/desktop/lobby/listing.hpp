#pragma once

#include "client/desktop/lobby/request.hpp"
#include "client/desktop/screens/page.hpp"

namespace carom::desktop {

// A list that a server gives a page at a time. `member` is the page's vector of items.
template <class Page, auto member>
class Listing {
public:
    static constexpr std::size_t max_items = 10'000;

    Listing(App& app, const std::string& server) : request_{app, server} {}

    // Starts from the first page. The old items stay until it has come. With a `body`, each page is a POST.
    void load(std::string route, std::string body = "") {
        route_ = std::move(route);
        body_ = std::move(body);
        appending_ = false;
        request_.start(route_, body_);
    }

    // Does nothing under someone who has scrolled past the first page.
    void refresh() {
        if (!request_.under_way() && !appending_) load(route_, body_);
    }

    // `draw` calls it too.
    void poll() {
        auto page = request_.take<Page>();
        if (!page) return;
        error_ = *page ? std::nullopt : std::optional{page->error()};
        if (error_) {
            appending_ = false;
            return;
        }
        auto& fresh = (**page).*member;
        if (fresh.empty()) (*page)->next.reset();
        if (appending_) fresh.insert(fresh.begin(), items().begin(), items().end());
        whole_ = std::move(**page);
        loaded_ = true;
    }

    // The newest page, with the items of all.
    [[nodiscard]] const Page& whole() const { return whole_; }
    [[nodiscard]] const auto& items() const { return whole_.*member; }
    [[nodiscard]] bool loaded() const { return loaded_; }
    [[nodiscard]] const std::optional<protocol::Error>& error() const { return error_; }

    // Fills the current panel, calling `draw_row(index, item)` for those in sight, and fetches more near the end.
    void draw(std::string_view when_empty, const auto& draw_row) {
        poll();
        if (error_) return draw_placeholder(error_->message, problem_style);
        if (items().empty()) return draw_placeholder(loaded_ ? when_empty : "Loading...");

        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(items().size()));
        while (clipper.Step()) {
            for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
                draw_row(row, items()[static_cast<std::size_t>(row)]);
            }
        }
        if (ImGui::GetCursorPosY() < ImGui::GetScrollY() + 1.5F * ImGui::GetWindowHeight()) load_more();
    }

private:
    void load_more() {
        if (!whole_.next || request_.under_way() || items().size() >= max_items) return;
        appending_ = true;
        request_.start(client::with_query(route_, {{"cursor", whole_.next}}), body_);
    }

    Request request_;
    std::string route_, body_;
    Page whole_;
    std::optional<protocol::Error> error_;
    bool appending_ = false;
    bool loaded_ = false;
};

}  // namespace carom::desktop
