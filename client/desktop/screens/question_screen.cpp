#include "client/desktop/screens/page.hpp"
#include "client/desktop/screens/screens.hpp"

namespace carom::desktop {
namespace {

class QuestionScreen : public Screen {
public:
    QuestionScreen(App& app, Question question) : app_{app}, question_{std::move(question)} {}

    std::string title() const override { return question_.headline; }

    void frame() override {
        const Layer layer{Layer::menu};
        const Card card{"question", begin_card_page(app_), 460};
        centred_text(question_.headline, heading_style);
        centred_text(question_.detail, muted_style);
        gap(8);
        const TextBox box{
            .hint = question_.hint, .secret = question_.secret, .take_focus = std::exchange(wants_focus_, false)};
        const bool entered = text_box(box, question_.answer);
        const Verdict verdict = verdict_buttons(app_, question_.back ? "Back" : "", "Continue");
        if (verdict == Verdict::cancelled) app_.next_screen = question_.back(app_);
        if (verdict == Verdict::chosen || entered) {
            wants_focus_ = true;
            if (!question_.answer.empty()) app_.next_screen = question_.then(app_, question_.answer);
        }
    }

private:
    App& app_;
    Question question_;
    bool wants_focus_ = true;
};

}  // namespace

std::unique_ptr<Screen> question_screen(App& app, Question question) {
    return std::make_unique<QuestionScreen>(app, std::move(question));
}

}  // namespace carom::desktop
