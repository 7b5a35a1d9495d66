// The least that a game server can do: one recv() for each input, and one send() for each snapshot.
//
//     network_floor PORT SNAPSHOT_BYTES
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <string>
#include <thread>
#include <vector>

namespace {

constexpr std::chrono::nanoseconds snapshot_period{1'000'000'000 / 30};

int listen_on(int port) {
    const int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    const sockaddr_in address{.sin_family = AF_INET,
                              .sin_port = htons(static_cast<std::uint16_t>(port)),
                              .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const bool bound = bind(listener, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
    return bound && listen(listener, SOMAXCONN) == 0 ? listener : -1;
}

// A binary WebSocket frame, so that the same client can count it. There is no handshake.
std::string frame_of(std::size_t payload_bytes) {
    return std::string{'\x82', static_cast<char>(payload_bytes)} + std::string(payload_bytes, '\0');
}

void accept_waiting(int listener, int inputs, std::vector<int>& clients) {
    for (int client = 0; (client = accept4(listener, nullptr, nullptr, SOCK_NONBLOCK)) >= 0;) {
        const int yes = 1;
        setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
        epoll_event interest{.events = EPOLLIN, .data = {.fd = client}};
        epoll_ctl(inputs, EPOLL_CTL_ADD, client, &interest);
        clients.push_back(client);
    }
}

}  // namespace

int main(int argc, char** argv) {
    const int listener = argc == 3 && std::stoul(argv[2]) <= 125 ? listen_on(std::stoi(argv[1])) : -1;
    if (listener < 0) {
        std::fputs("usage: network_floor FREE_PORT SNAPSHOT_BYTES, with at most 125 bytes\n", stderr);
        return 2;
    }
    const std::string snapshot = frame_of(std::stoul(argv[2]));
    const int inputs = epoll_create1(0);
    std::vector<int> clients;
    std::vector<epoll_event> events;
    std::array<char, 4096> input{};
    for (auto due = std::chrono::steady_clock::now();; due += snapshot_period) {
        due = std::max(due, std::chrono::steady_clock::now() - snapshot_period);  // It makes up for no long stop.
        std::this_thread::sleep_until(due);
        accept_waiting(listener, inputs, clients);
        events.resize(clients.size() + 1);
        const int ready = epoll_wait(inputs, events.data(), static_cast<int>(events.size()), 0);
        for (int place = 0; place < ready; ++place) recv(events[place].data.fd, input.data(), input.size(), 0);
        for (const int client : clients) send(client, snapshot.data(), snapshot.size(), MSG_NOSIGNAL);
    }
}
