#include "server/cluster/health_probe.hpp"

#include <spdlog/spdlog.h>

namespace carom::server::cluster {

std::vector<client::Fetch> HealthProbe::ask(const std::vector<Peer>& others) {
    constexpr std::chrono::milliseconds patience{250};
    if (!network_) network_.emplace();
    std::vector<std::shared_ptr<const client::Fetch>> probes;
    const auto probe = [&](const std::string& url) {
        probes.push_back(network_->fetch({.url = url + "/healthz", .timeout = patience}));
    };
    for (const Peer& other : others) probe(other.url);
    probe(own_url_);
    std::vector<client::Fetch> answers;
    for (const auto& each : probes) {
        while (!each->result) network_->wait(patience);
        answers.push_back(*each);
    }
    return answers;
}

std::vector<std::string> HealthProbe::find_dead(const std::vector<Peer>& suspects) {
    constexpr int bad_gateway = 502;
    if (suspects.empty()) return {};
    const std::scoped_lock lock{mutex_};
    const std::vector<client::Fetch> answers = ask(suspects);
    if (!client::body_of(*answers.back().result)) return {};
    std::vector<std::string> dead;
    for (std::size_t index = 0; index < suspects.size(); ++index) {
        const auto& [answer, was_refused] = answers[index];
        if (*answer ? (*answer)->status == bad_gateway : was_refused) dead.push_back(suspects[index].id);
    }
    return dead;
}

bool HealthProbe::reaches_itself() {
    const std::scoped_lock lock{mutex_};
    if (has_reached_itself_ || std::chrono::steady_clock::now() < next_try_) return has_reached_itself_;
    next_try_ = std::chrono::steady_clock::now() + std::chrono::seconds{10};
    const auto answer = client::body_of(*ask({}).back().result);
    if (!answer) spdlog::warn("Crowds are not shared out, as --public-url is out of reach: {}", answer.error().message);
    return has_reached_itself_ = answer.has_value();
}

}  // namespace carom::server::cluster
