#include "client/net/transport.hpp"

#include <fmt/format.h>

#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>

#include "client/net/certificates.hpp"

namespace carom::client {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;
using TcpSocket = asio::basic_stream_socket<tcp, Transport::executor_type>;

// Made at first use: reading the system's certificates takes a noticeable moment.
asio::ssl::context& tls_context() {
    static asio::ssl::context context = [] {
        asio::ssl::context made{asio::ssl::context::tls_client};
        trust_system_certificates(made.native_handle());
        made.set_verify_mode(asio::ssl::verify_peer);
        SSL_CTX_set_min_proto_version(made.native_handle(), TLS1_2_VERSION);
        return made;
    }();
    return context;
}

bool is_numeric(const std::string& host) {
    error_code error;
    asio::ip::make_address(host, error);
    return !error;
}

}  // namespace

struct Transport::Workings {
    explicit Workings(executor_type executor) : resolver{executor}, socket{executor} {}

    asio::ip::basic_resolver<tcp, executor_type> resolver;
    TcpSocket socket;
    std::optional<asio::ssl::stream<TcpSocket&>> tls;
    Address address;
    bool closed = false;
    bool refused = false;

    void resolve(Opened opened) {
        // Without flags, as the default ones find no localhost on a machine that is off the network.
        resolver.async_resolve(address.host, address.port, tcp::resolver::numeric_service,
                               [this, opened = std::move(opened)](error_code error, const auto& endpoints) {
                                   if (closed) error = asio::error::operation_aborted;
                                   if (!error) return connect(endpoints, opened);
                                   opened(fmt::format("cannot find {}: {}", address.host, error.message()));
                               });
    }

    void connect(const tcp::resolver::results_type& endpoints, const Opened& opened) {
        asio::async_connect(socket, endpoints, [this, opened](error_code error, const tcp::endpoint&) {
            refused = error == asio::error::connection_refused;
            if (!error) socket.set_option(tcp::no_delay{true}, error);
            if (error) return opened(fmt::format("cannot reach {}: {}", address.authority, error.message()));
            address.secure ? secure(opened) : opened(std::nullopt);
        });
    }

    void secure(const Opened& opened) {
        SSL* const session = tls.emplace(socket, tls_context()).native_handle();
        const char* const host = address.host.c_str();
        const bool named = is_numeric(address.host)
                               ? X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(session), host) == 1
                               : SSL_set1_host(session, host) == 1 && SSL_set_tlsext_host_name(session, host) == 1;
        if (!named) return opened(fmt::format("TLS cannot be used with the name {}", address.host));

        tls->async_handshake(asio::ssl::stream_base::client, [this, session, opened](error_code error) {
            if (!error) return opened(std::nullopt);
            if (const long verdict = SSL_get_verify_result(session); verdict != X509_V_OK) {
                return opened(fmt::format("the certificate of {} cannot be trusted: {}", address.authority,
                                          X509_verify_cert_error_string(verdict)));
            }
            opened(
                fmt::format("{} does not speak TLS, so it may want http:// ({})", address.authority, error.message()));
        });
    }
};

Transport::Transport(asio::io_context& io)
    : executor_{io.get_executor()}, workings_{std::make_unique<Workings>(executor_)} {}

Transport::~Transport() = default;

void Transport::open(Address address, Opened opened) {
    workings_->address = std::move(address);
    workings_->resolve(std::move(opened));
}

void Transport::close() {
    workings_->closed = true;
    workings_->resolver.cancel();
    error_code ignored;
    workings_->socket.close(ignored);
}

bool Transport::was_refused() const { return workings_->refused; }

void Transport::read(const Pieces<asio::mutable_buffer>& pieces, Done done) {
    if (!workings_->tls) return workings_->socket.async_read_some(pieces, std::move(done));
    // HTTP and WebSocket mark their own ends, and many servers hang up without TLS's farewell.
    workings_->tls->async_read_some(pieces, [done = std::move(done)](error_code error, std::size_t size) {
        done(error == asio::ssl::error::stream_truncated ? error_code{asio::error::eof} : error, size);
    });
}

void Transport::write(const Pieces<asio::const_buffer>& pieces, Done done) {
    if (!workings_->tls) return workings_->socket.async_write_some(pieces, std::move(done));
    workings_->tls->async_write_some(pieces, std::move(done));
}

}  // namespace carom::client
