#pragma once

#include <string>

namespace carom::server {

struct LogSettings {
    bool json = false;
    std::string level = "info";
};

// While it lives, spdlog's default logger writes one line an entry to standard error, whatever the message holds.
// It never makes a caller wait: if standard error is blocked, the oldest entries are dropped.
class Log {
public:
    explicit Log(const LogSettings& settings);
    Log(const Log&) = delete;
    Log& operator=(const Log&) = delete;
    ~Log();
};

}  // namespace carom::server
