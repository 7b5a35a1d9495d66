#include "client/desktop/main_loop.hpp"

#include <fmt/format.h>

#include <SFML/Window/Mouse.hpp>
#include <csignal>

#include "client/desktop/gui/gui.hpp"
#include "client/desktop/settings/settings_file.hpp"

namespace carom::desktop {
namespace {

using Clock = std::chrono::steady_clock;

// Lets a screen's own refresh set the pace when it is as fast as the frame limit.
constexpr double frame_slack = 0.97;
constexpr float max_frame_s = 0.25F;
constexpr std::size_t max_title_bytes = 200;

volatile std::sig_atomic_t interrupted = 0;

void interrupt(int /*signal*/) { interrupted = 1; }

class MainLoop {
public:
    explicit MainLoop(const Launch& launch) : desktop_{launch.desktop}, settings_file_{default_settings_path()} {
        app_.settings = settings_file_.saved();
        app_.settings_damage = settings_file_.damage();
        place_keys(app_.settings, [this](Key letter) { return app_.keyboard.place_of(letter); });
        if (app_.settings.name.empty()) app_.settings.name = launch.name;
        app_.name = launch.name.empty() ? app_.settings.name : launch.name;
        app_.wall_screen = launch.wall_screen;
        if (app_.settings_damage) complain(*app_.settings_damage);
        screen_ = launch.first_screen(app_);
    }

    void run() {
        while (interrupted == 0 && !app_.quitting) {
            const Clock::time_point start = Clock::now();
            match_window_mode();
            if (!take_events()) return;
            draw_frame(start);
            // Not while a slider is being dragged.
            if (!ImGui::IsAnyItemActive()) save_settings();
            wait_until(start + std::chrono::duration_cast<Clock::duration>(
                                   client::Seconds{frame_slack / app_.settings.frame_limit}));
        }
    }

    void save_settings() {
        if (const auto saved = settings_file_.save(app_.settings); !saved) complain(saved.error());
    }

private:
    void complain(const std::string& problem) {
        report(problem);
        app_.toasts.show(problem, palette::danger);
    }

    void match_window_mode() {
        const bool wanted = app_.wall_screen || app_.settings.full_screen;
        if (wanted == full_screen_) return;
        full_screen_ = wanted;
        open_window(window_, desktop_, wanted);
        if (!app_.wall_screen) app_.keyboard.watch(window_.getSystemHandle());
        window_.setMouseCursorVisible(!app_.wall_screen);
        title_.clear();

        // The keys that were down will come up in no window of ours.
        for (const auto type : {sf::Event::LostFocus, sf::Event::GainedFocus}) handle({type});
    }

    void handle(const sf::Event& event) {
        const bool is_seconds = app_.second_controls != nullptr && app_.second_controls->take(event);
        if (!is_seconds && !Keyboard::reports(event)) app_.controls.handle(event);
        gui_.input().queue(event);
    }

    // Returns false once the window has been closed.
    bool take_events() {
        app_.controls.begin_frame(gui_.input().typing());
        if (app_.second_controls != nullptr) app_.second_controls->controls().begin_frame(gui_.input().typing());
        // First, so that no press is heard after the loss of focus that followed it.
        while (const std::optional<sf::Event> key = app_.keyboard.poll()) {
            app_.controls.handle(*key);
            const bool only_types = key->type == sf::Event::KeyPressed && !key->key.control;
            if (!only_types && !app_.keyboard.has_latin_letters()) gui_.input().queue(*key);
        }
        for (sf::Event event{}; window_.pollEvent(event);) {
            if (event.type == sf::Event::Closed) return false;
            // After a fast flick, the last move inside the window is short of its edge.
            if (event.type == sf::Event::MouseLeft && app_.controls.steering_pointer()) {
                const sf::Vector2i outside = sf::Mouse::getPosition(window_);
                event.type = sf::Event::MouseMoved;
                event.mouseMove = {outside.x, outside.y};
            }
            if (hat_is_upside_down && event.type == sf::Event::JoystickMoved &&
                event.joystickMove.axis == sf::Joystick::PovY)
                event.joystickMove.position *= -1;
            if (!app_.wall_screen) handle(event);
        }
        if (app_.controls.pressed(Action::full_screen)) app_.settings.full_screen = !app_.settings.full_screen;
        return true;
    }

    void draw_frame(Clock::time_point start) {
        app_.network.poll();
        const client::Seconds now = start.time_since_epoch();
        app_.elapsed_s = std::min(max_frame_s, static_cast<float>((now - std::exchange(app_.now, now)).count()));

        gui_.begin_frame(window_.getSize(), app_.elapsed_s);
        screen_->frame();
        app_.toasts.draw(app_.elapsed_s);
        gui_.end_frame();
        // This frame's input leaves before the driver can hold us up.
        app_.network.poll();
        gui_.render(window_);
        window_.display();

        show_title();
        if (app_.next_screen) screen_ = std::move(app_.next_screen);
    }

    void show_title() {
        if (const std::string title = screen_->title().substr(0, max_title_bytes) + " - Carom"; title != title_) {
            title_ = title;
            window_.setTitle(sf::String::fromUtf8(title.begin(), title.end()));
        }
    }

    // On the network, so that each snapshot is timed when it comes and not when the next frame starts.
    void wait_until(Clock::time_point deadline) {
        for (auto now = Clock::now(); now < deadline; now = Clock::now()) {
            app_.network.wait(std::chrono::ceil<std::chrono::microseconds>(deadline - now));
        }
    }

    Desktop desktop_;
    SettingsFile settings_file_;
    sf::RenderWindow window_;
    std::optional<bool> full_screen_;
    std::string title_;
    Gui gui_;
    App app_;
    std::unique_ptr<Screen> screen_;
};

}  // namespace

void run(const Launch& launch) {
    std::signal(SIGINT, interrupt);
    std::signal(SIGTERM, interrupt);
    MainLoop loop{launch};
    loop.run();
    loop.save_settings();
}

void report(std::string words) {
    std::ranges::replace_if(words, [](unsigned char byte) { return std::iscntrl(byte) != 0; }, ' ');
    // Not fmt::print, which throws where there is no standard error.
    std::fputs(fmt::format("carom: {}\n", words).c_str(), stderr);
    std::fflush(stderr);
}

}  // namespace carom::desktop
