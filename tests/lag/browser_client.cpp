#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <system_error>

#include "tests/lag/client.hpp"

namespace carom::lag {
namespace {

using nlohmann::json;

// A child process that is sent lines and answers with lines.
class Conversation {
public:
    explicit Conversation(std::vector<std::string> command) {
        std::array<int, 2> ends{};
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
            throw std::system_error{errno, std::generic_category(), "socketpair"};
        }
        socket_.reset(fdopen(ends[0], "r"));
        std::vector<char*> arguments;
        for (std::string& word : command) arguments.push_back(word.data());
        arguments.push_back(nullptr);

        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
        const int error = posix_spawnp(&child_, arguments[0], &actions, nullptr, arguments.data(), environ);
        posix_spawn_file_actions_destroy(&actions);
        close(ends[1]);
        if (error != 0) throw std::system_error{error, std::generic_category(), "cannot start " + command[0]};
    }

    ~Conversation() {
        socket_.reset();
        waitpid(child_, nullptr, 0);
    }

    json ask(const json& question) {
        const std::string line = question.dump() + '\n';
        std::array<char, 16384> answer;
        const bool sent = send(fileno(socket_.get()), line.data(), line.size(), MSG_NOSIGNAL) == std::ssize(line);
        if (!sent || std::fgets(answer.data(), answer.size(), socket_.get()) == nullptr) {
            throw std::runtime_error{"the browser's core has stopped"};
        }
        return json::parse(answer.data());
    }

private:
    struct Close {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    std::unique_ptr<std::FILE, Close> socket_;
    pid_t child_ = 0;
};

Picture read_picture(const json& drawn) {
    Picture picture;
    picture.phase = drawn.at("phase").get<game::Phase>();
    for (const json& ball : drawn.at("balls")) {
        picture.balls.push_back(
            {ball.at("id"), ball.at("x"), ball.at("y"), ball.at("vx"), ball.at("vy"), ball.at("radius")});
    }
    const json& paddle = drawn.at("paddle");
    picture.own_paddle = {paddle.at("seat"), paddle.at("x"), paddle.at("y"), paddle.at("width"), paddle.at("height")};
    return picture;
}

// Calls are saved up until the next frame, so that a frame costs one exchange. browser_core.js is the other end.
class BrowserClient final : public Client {
public:
    BrowserClient(const std::string& name, bool predict_balls)
        : node_{{"node", "tests/lag/browser_core.js", name, predict_balls ? "predict" : "interpolate"}} {}

    void opened(Seconds now) override { calls_.push_back({{"at", now.count()}}); }

    void receive(const Message& message, Seconds arrived) override {
        const json data = message.binary ? json(std::vector<std::uint8_t>(message.bytes.begin(), message.bytes.end()))
                                         : json(message.bytes);
        calls_.push_back({{"at", arrived.count()}, {"data", data}});
    }

    std::optional<Picture> frame(double target_px, Seconds now) override {
        const json answer =
            node_.ask({{"calls", std::exchange(calls_, json::array())}, {"target", target_px}, {"now", now.count()}});
        for (const json& data : answer.at("outgoing")) {
            if (data.is_string()) {
                outgoing_.push_back({.binary = false, .bytes = data});
            } else {
                const auto bytes = data.get<std::vector<std::uint8_t>>();
                outgoing_.push_back({.binary = true, .bytes = {bytes.begin(), bytes.end()}});
            }
        }
        if (!answer.contains("picture")) return std::nullopt;
        return read_picture(answer.at("picture"));
    }

    std::vector<Message> take_outgoing() override { return std::exchange(outgoing_, {}); }

private:
    Conversation node_;
    json calls_ = json::array();
    std::vector<Message> outgoing_;
};

}  // namespace

std::unique_ptr<Client> start_browser_client(const std::string& name, bool predict_balls) {
    return std::make_unique<BrowserClient>(name, predict_balls);
}

}  // namespace carom::lag
