// The screens that are one card, which asks for something or says what went wrong.

#include <algorithm>
#include <utility>

#include "client/desktop/gui/widgets.hpp"
#include "client/desktop/main_loop.hpp"
#include "client/desktop/screens/page.hpp"
#include "client/desktop/screens/screens.hpp"

namespace carom::desktop {
namespace {

// Keeps the buttons on the screen, whatever a server sends.
constexpr std::size_t max_detail_bytes = 400;

struct CardScreen : Screen {
    CardScreen(std::string words, std::function<void()> draw_card)
        : headline{std::move(words)}, draw{std::move(draw_card)} {}

    std::string title() const override { return headline; }

    void frame() override {
        const Layer layer{Layer::menu};
        draw();
    }

    std::string headline;
    std::function<void()> draw;
};

}  // namespace

std::unique_ptr<Screen> question_screen(App& app, Question question) {
    return std::make_unique<CardScreen>(question.headline, [&app, question, wants_focus = true]() mutable {
        const Card card{"question", begin_card_page(app), 460};
        centred_text(question.headline, heading_style);
        centred_text(question.detail, muted_style);
        gap(8);
        const TextBox box{
            .hint = question.hint, .secret = question.secret, .take_focus = std::exchange(wants_focus, false)};
        const bool entered = text_box(box, question.answer);
        const Verdict verdict = verdict_buttons(app, question.back ? "Back" : "", "Continue");
        if (verdict == Verdict::cancelled) app.next_screen = question.back(app);
        if (verdict == Verdict::chosen || entered) {
            wants_focus = true;
            if (!question.answer.empty()) app.next_screen = question.then(app, question.answer);
        }
    });
}

std::unique_ptr<Screen> problem_screen(App& app, Problem problem) {
    std::ranges::replace(problem.detail, '\n', ' ');
    report(problem.headline + ". " + problem.detail);
    return std::make_unique<CardScreen>(problem.headline, [&app, problem] {
        const Card card{"problem", begin_card_page(app), 520};
        centred_text(problem.headline, {Font::heading, palette::danger});
        centred_text(problem.detail.substr(0, max_detail_bytes), muted_style);
        const Verdict verdict = verdict_buttons(app, "Back", problem.retry ? problem.retry_label : "");
        if (verdict == Verdict::cancelled) app.next_screen = problem.back(app);
        if (verdict == Verdict::chosen) app.next_screen = problem.retry(app);
    });
}

}  // namespace carom::desktop
