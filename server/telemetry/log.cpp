#include "server/telemetry/log.hpp"

#include <spdlog/async.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <nlohmann/json.hpp>

namespace carom::server {
namespace {

constexpr std::size_t most_waiting_entries = 512;

// The message with JSON's escapes, in ASCII. Users' text then cannot start a line, steer a terminal or reverse itself.
class EscapedMessage final : public spdlog::custom_flag_formatter {
public:
    void format(const spdlog::details::log_msg& entry, const std::tm&, spdlog::memory_buf_t& line) override {
        const nlohmann::json message = std::string_view{entry.payload.data(), entry.payload.size()};
        const std::string quoted = message.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
        line.append(quoted.data() + 1, &quoted.back());
    }

    [[nodiscard]] std::unique_ptr<custom_flag_formatter> clone() const override {
        return std::make_unique<EscapedMessage>();
    }
};

}  // namespace

Log::Log(const LogSettings& settings) {
    auto formatter = std::make_unique<spdlog::pattern_formatter>(spdlog::pattern_time_type::utc);
    formatter->add_flag<EscapedMessage>('*').set_pattern(
        settings.json ? R"({"time":"%Y-%m-%dT%T.%eZ","level":"%l","message":"%*"})" : "%Y-%m-%dT%T.%eZ %l %*");
    spdlog::init_thread_pool(most_waiting_entries, 1);
    const auto logger = spdlog::create_async_nb<spdlog::sinks::stderr_sink_mt>("carom");
    logger->set_formatter(std::move(formatter));
    logger->set_level(spdlog::level::from_str(settings.level));
    spdlog::set_default_logger(logger);
}

// The logger outlives the thread that writes for it, in an order that ThreadSanitizer can see.
Log::~Log() {
    const auto logger = spdlog::default_logger();
    spdlog::shutdown();
}

}  // namespace carom::server
