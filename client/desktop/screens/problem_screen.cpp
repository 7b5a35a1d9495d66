#include "client/desktop/main_loop.hpp"
#include "client/desktop/screens/page.hpp"
#include "client/desktop/screens/screens.hpp"

namespace carom::desktop {
namespace {

// Keeps the buttons on the screen, whatever a server sends.
constexpr std::size_t max_detail_bytes = 400;

class ProblemScreen : public Screen {
public:
    ProblemScreen(App& app, Problem problem) : app_{app}, problem_{std::move(problem)} {
        std::ranges::replace(problem_.detail, '\n', ' ');
        report(problem_.headline + ". " + problem_.detail);
    }

    std::string title() const override { return problem_.headline; }

    void frame() override {
        const Layer layer{Layer::menu};
        const Card card{"problem", begin_card_page(app_), 520};
        centred_text(problem_.headline, {Font::heading, palette::danger});
        centred_text(problem_.detail.substr(0, max_detail_bytes), muted_style);
        const Verdict verdict = verdict_buttons(app_, "Back", problem_.retry ? problem_.retry_label : "");
        if (verdict == Verdict::cancelled) app_.next_screen = problem_.back(app_);
        if (verdict == Verdict::chosen) app_.next_screen = problem_.retry(app_);
    }

private:
    App& app_;
    Problem problem_;
};

}  // namespace

std::unique_ptr<Screen> problem_screen(App& app, Problem problem) {
    return std::make_unique<ProblemScreen>(app, std::move(problem));
}

}  // namespace carom::desktop
