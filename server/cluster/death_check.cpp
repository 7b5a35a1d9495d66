#include "server/cluster/death_check.hpp"

#include <algorithm>

#include "client/net/network.hpp"

namespace carom::server::cluster {
namespace {

constexpr std::chrono::milliseconds patience{250};
constexpr int ok = 200, bad_gateway = 502;

bool is_refusal(const client::Fetch& probe) {
    const client::HttpResult& answer = *probe.result();
    return answer ? answer->status == bad_gateway : probe.was_refused();
}

}  // namespace

DeathCheck::DeathCheck(std::string own_url) : own_url_(std::move(own_url)) {}
DeathCheck::~DeathCheck() = default;

std::vector<std::string> DeathCheck::find_dead(const std::vector<Peer>& suspects) {
    if (suspects.empty()) return {};
    if (!network_) network_ = std::make_unique<client::Network>();

    std::vector<std::unique_ptr<client::Fetch>> probes;
    const auto probe = [&](const std::string& url) {
        probes.push_back(network_->fetch({.url = url + "/healthz", .timeout = patience}));
    };
    for (const Peer& suspect : suspects) probe(suspect.url);
    probe(own_url_);
    while (!std::ranges::all_of(probes, [](const auto& one) { return one->result().has_value(); })) {
        network_->wait(patience);
    }

    const client::HttpResult& own = *probes.back()->result();
    std::vector<std::string> dead;
    for (std::size_t index = 0; own && own->status == ok && index < suspects.size(); ++index) {
        if (is_refusal(*probes[index])) dead.push_back(suspects[index].id);
    }
    return dead;
}

}  // namespace carom::server::cluster
