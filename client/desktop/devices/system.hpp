#pragma once

#include <ctime>
#include <optional>
#include <string>
#include <tl/expected.hpp>

// The small differences between systems.
namespace carom::desktop {

// The name under which std::random_device gives the system's secure random numbers.
extern const char* const secure_random_source;
// Whether SFML gives a gamepad's hat a positive position for up, although its sticks' is negative.
extern const bool hat_is_upside_down;

struct Desktop {
    bool has_window_manager = false;
};

// Call first. On Windows it connects the standard streams to the terminal, if the program was started from one.
void prepare_process();

// SFML aborts when there is no display, so ask this before opening a window.
[[nodiscard]] tl::expected<Desktop, std::string> find_desktop();

// For a failure before there is a window. Where nobody would see standard error, this shows it another way.
void show_without_terminal(const std::string& words);

[[nodiscard]] std::optional<std::tm> local_time(std::time_t time);

}  // namespace carom::desktop
