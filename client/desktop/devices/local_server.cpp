#include "client/desktop/devices/local_server.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <system_error>

namespace carom::desktop {
namespace {

constexpr std::string_view ready_prefix = "listening on ";

[[noreturn]] void become_server(const char* program, int output) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);  // Or a client that is killed would leave its server running.
    dup2(output, STDOUT_FILENO);
    execl(program, program, nullptr);
    _exit(EXIT_FAILURE);
}

}  // namespace

LocalServer::LocalServer() {
    const auto program = std::filesystem::read_symlink("/proc/self/exe").replace_filename("carom-server");
    std::array<int, 2> ends{};
    if (access(program.c_str(), X_OK) != 0 || pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) != 0) {
        outcome_ =
            tl::unexpected{fmt::format("Cannot run {}: {}.", program.string(), std::generic_category().message(errno))};
        return;
    }
    process_ = fork();
    if (process_ == 0) become_server(program.c_str(), ends[1]);
    close(ends[1]);
    output_ = ends[0];
}

LocalServer::~LocalServer() {
    if (process_ > 0) {
        kill(process_, SIGTERM);
        waitpid(process_, nullptr, 0);
    }
    if (output_ >= 0) close(output_);
}

const std::optional<tl::expected<std::string, std::string>>& LocalServer::poll() {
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
        outcome_ = printed_.substr(ready_prefix.size(), printed_.size() - ready_prefix.size() - 1);
    }
    return outcome_;
}

}  // namespace carom::desktop
