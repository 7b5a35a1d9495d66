#include "client/desktop/devices/local_server.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <system_error>

namespace carom::desktop {
namespace {

constexpr std::string_view ready_prefix = "listening on ";

std::string listening_port() {
    const char* configured = std::getenv("CAROM_LISTEN");
    const std::string listen = configured != nullptr && *configured != 0 ? configured : "7340";
    return listen.substr(listen.rfind(':') + 1);
}

// With no `listen`, the server's defaults hold.
[[noreturn]] void become_server(const char* program, int output, const std::string& listen, const std::string& link) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);  // Or a client that is killed would leave its server running.
    dup2(output, STDOUT_FILENO);
    execl(program, program, listen.empty() ? nullptr : listen.c_str(), link.c_str(), nullptr);
    _exit(EXIT_FAILURE);
}

class ChildServer final : public LocalServer {
public:
    explicit ChildServer(const std::optional<std::string>& lan_address);
    ChildServer(const ChildServer&) = delete;
    ChildServer& operator=(const ChildServer&) = delete;
    ~ChildServer() override;

    Outcome poll() override;

private:
    pid_t process_ = -1;
    int output_ = -1;
    std::string printed_;
    Outcome outcome_;
};

ChildServer::ChildServer(const std::optional<std::string>& lan_address) {
    const auto program = std::filesystem::read_symlink("/proc/self/exe").replace_filename("carom-server");
    std::array<int, 2> ends{};
    if (access(program.c_str(), X_OK) != 0 || pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) != 0) {
        outcome_ =
            tl::unexpected{fmt::format("Cannot run {}: {}.", program.string(), std::generic_category().message(errno))};
        return;
    }
    const std::string listen = lan_address ? "--listen=0.0.0.0:" + listening_port() : "";
    const std::string link = fmt::format("--link-url=http://{}:{}", lan_address.value_or(""), listening_port());
    process_ = fork();
    if (process_ == 0) become_server(program.c_str(), ends[1], listen, link);
    close(ends[1]);
    output_ = ends[0];
}

ChildServer::~ChildServer() {
    if (process_ > 0) {
        kill(process_, SIGTERM);
        waitpid(process_, nullptr, 0);
    }
    if (output_ >= 0) close(output_);
}

LocalServer::Outcome ChildServer::poll() {
    if (outcome_) return outcome_;

    std::array<char, 256> buffer{};
    const ssize_t count = read(output_, buffer.data(), buffer.size());
    if (count == 0) {
        outcome_ =
            tl::unexpected{std::string{"The server stopped as it started; the terminal says why. If one already runs "
                                       "here, connect to localhost."}};
    }
    if (count > 0) printed_.append(buffer.data(), static_cast<std::size_t>(count));
    if (printed_.starts_with(ready_prefix) && printed_.ends_with('\n')) {
        std::string address = printed_.substr(ready_prefix.size(), printed_.size() - ready_prefix.size() - 1);
        // The player's key is kept under the address, which must not change with the switch.
        constexpr std::string_view everywhere = "//0.0.0.0:";
        if (const auto at = address.find(everywhere); at != std::string::npos)
            address.replace(at, everywhere.size(), "//127.0.0.1:");
        outcome_ = address;
    }
    return outcome_;
}

}  // namespace

const bool LocalServer::can_open = true;

std::unique_ptr<LocalServer> LocalServer::start(client::Network& /*network*/,
                                                const std::optional<std::string>& lan_address) {
    return std::make_unique<ChildServer>(lan_address);
}

std::optional<std::string> lan_address() {
    ifaddrs* first = nullptr;
    if (getifaddrs(&first) != 0) return std::nullopt;
    const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> list{first, freeifaddrs};
    // Loopback and a VPN's tunnel cannot broadcast, and real devices are listed before a container's bridges.
    constexpr unsigned wanted = IFF_UP | IFF_RUNNING | IFF_BROADCAST;
    for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
        if (each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET || (each->ifa_flags & wanted) != wanted)
            continue;
        std::array<char, INET_ADDRSTRLEN> text{};
        return inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr, text.data(),
                         text.size());
    }
    return std::nullopt;
}

}  // namespace carom::desktop
