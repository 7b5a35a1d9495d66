#pragma once

#include <boost/asio/async_result.hpp>
#include <boost/asio/buffer.hpp>
#include <boost/asio/execution.hpp>
#include <boost/asio/execution_context.hpp>
#include <boost/beast/core/buffer_traits.hpp>
#include <boost/beast/core/buffers_prefix.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/error.hpp>
#include <boost/beast/core/role.hpp>
#include <cassert>
#include <memory>
#include <string>
#include <string_view>

namespace carom::server {

// The stream under Beast's WebSocket, for websocket_codec.cpp alone. Each asynchronous step is parked here, and goes on
// when the codec calls `resume`. Beast only ever reads on it, so one step at most is waiting.
class MemoryPipe {
public:
    using Error = boost::beast::error_code;

    class executor_type {
    public:
        explicit executor_type(MemoryPipe& pipe) : pipe_(&pipe) {}

        [[nodiscard]] boost::asio::execution_context& query(boost::asio::execution::context_t) const noexcept {
            return pipe_->registry_;
        }
        static constexpr auto query(boost::asio::execution::blocking_t) noexcept {
            return boost::asio::execution::blocking_t::never;
        }
        [[nodiscard]] executor_type require(boost::asio::execution::blocking_t::never_t) const { return *this; }

        template <class Function>
        void execute(Function function) const {
            pipe_->park([function = std::move(function)](Error, std::size_t) mutable { function(); });
        }

        bool operator==(const executor_type&) const noexcept = default;

    private:
        MemoryPipe* pipe_;
    };

    explicit MemoryPipe(boost::asio::execution_context& registry) : registry_(registry) {}

    // Runs the parked step, unless it waits for bytes and there are none.
    [[nodiscard]] bool resume(std::string_view& input) {
        if (read_into_.size() > 0) {
            if (input.empty()) return false;
            transferred_ = input.copy(static_cast<char*>(read_into_.data()), read_into_.size());
            input.remove_prefix(transferred_);
            read_into_ = {};
        }
        const std::unique_ptr<Step> step = std::move(parked_);
        step->run(transferred_);
        return true;
    }

    [[nodiscard]] std::string& output() { return output_; }

    // The rest is what Beast asks of a stream.
    [[nodiscard]] executor_type get_executor() { return executor_type{*this}; }

    template <class Buffers, class Handler>
    void async_read_some(const Buffers& buffers, Handler&& handler) {
        read_into_ = boost::beast::buffers_front(buffers);
        transferred_ = 0;
        park(std::forward<Handler>(handler));
    }

    template <class Buffers, class Handler>
    void async_write_some(const Buffers& buffers, Handler&& handler) {
        transferred_ = write_some(buffers);
        park(std::forward<Handler>(handler));
    }

    template <class Buffers>
    std::size_t write_some(const Buffers& buffers) {
        output_ += boost::beast::buffers_to_string(buffers);
        return boost::asio::buffer_size(buffers);
    }

    template <class Buffers>
    std::size_t write_some(const Buffers& buffers, Error& error) {
        error = {};
        return write_some(buffers);
    }

    // Declared only: accepting a request that is already parsed asks for them, but does not read.
    template <class Buffers>
    std::size_t read_some(const Buffers& buffers);
    template <class Buffers>
    std::size_t read_some(const Buffers& buffers, Error& error);

    template <class Handler>
    friend void async_teardown(boost::beast::role_type, MemoryPipe& pipe, Handler&& handler) {
        pipe.park([handler = std::forward<Handler>(handler)](Error error, std::size_t) mutable { handler(error); });
    }
    friend void beast_close_socket(MemoryPipe&) {}

private:
    struct Step {
        virtual ~Step() = default;
        virtual void run(std::size_t transferred) = 0;
    };

    template <class Handler>
    struct StepOf final : Step {
        explicit StepOf(Handler&& parked) : handler(std::move(parked)) {}
        void run(std::size_t transferred) override { handler(Error{}, transferred); }
        Handler handler;
    };

    template <class Handler>
    void park(Handler&& handler) {
        assert(!parked_);
        parked_ = std::make_unique<StepOf<std::decay_t<Handler>>>(std::forward<Handler>(handler));
    }

    boost::asio::execution_context& registry_;
    std::unique_ptr<Step> parked_;
    boost::asio::mutable_buffer read_into_;
    std::size_t transferred_ = 0;
    std::string output_;
};

}  // namespace carom::server
