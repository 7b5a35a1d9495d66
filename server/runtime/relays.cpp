#include "server/runtime/relays.hpp"

#include "server/runtime/room_threads.hpp"

namespace carom::server {
namespace {

std::shared_ptr<HostedRoom> if_running(const std::weak_ptr<HostedRoom>& relay) {
    const auto hosted = relay.lock();
    return hosted && !hosted->has_ended() ? hosted : nullptr;
}

}  // namespace

Relays::Relays(RoomThreads& threads)
    : socket_quotas({.message_bytes = Limits{}.body_bytes, .messages_per_s = 100'000, .bytes_per_s = 64 << 20}),
      threads_(threads) {}

std::shared_ptr<HostedRoom> Relays::find(const std::string& room_id) const {
    const std::scoped_lock lock{mutex_};
    const auto found = of_other_servers_.find(room_id);
    return found == of_other_servers_.end() ? nullptr : if_running(found->second);
}

std::shared_ptr<HostedRoom> Relays::find_or_start(const std::string& room_id, const RoomOrigin& origin) {
    const std::scoped_lock lock{mutex_};
    std::erase_if(of_other_servers_, [](const auto& entry) { return entry.second.expired(); });
    std::weak_ptr<HostedRoom>& known = of_other_servers_[room_id];
    if (auto relay = if_running(known)) return relay;

    const auto pipe = std::make_shared<RelayPipe>();
    auto relay = HostedRoom::start_relay(room_id, threads_.least_busy_thread(), pipe, std::make_shared<Crowd>(origin));
    upstreams_.connect(origin, pipe);
    known = relay;
    return relay;
}

std::shared_ptr<HostedRoom> Relays::place_in_crowd(HostedRoom& home, const Services& services) {
    const std::shared_ptr<Crowd>& crowd = home.crowd();
    if (crowd->arrivals == 0) crowd->home = home.weak_from_this();
    crowd->relays.resize(threads_.crowd_threads().size());
    ++crowd->size;
    const std::size_t place = crowd->arrivals++ % crowd->relays.size();
    if (auto relay = if_running(crowd->relays[place])) return relay;

    const auto pipe = std::make_shared<RelayPipe>();
    auto relay = HostedRoom::start_relay(home.id(), *threads_.crowd_threads()[place], pipe, crowd);
    crowd->origin ? upstreams_.connect(*crowd->origin, pipe) : home.add_relay(pipe, services);
    crowd->relays[place] = relay;
    return relay;
}

}  // namespace carom::server
