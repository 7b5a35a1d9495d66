#include "server/net/socket.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <linux/sockios.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <new>
#include <system_error>

namespace carom::server {
namespace {

// Without this mark the kernel queues megabytes of stale snapshots for a reader that has stalled.
constexpr int most_unsent_bytes = 16 << 10;

void set_tcp_option(int descriptor, int option, int value) {
    setsockopt(descriptor, IPPROTO_TCP, option, &value, sizeof value);
}

std::optional<std::size_t> plain_outcome(ssize_t result) {
    if (result > 0) return static_cast<std::size_t>(result);
    if (result < 0 && (errno == EAGAIN || errno == EINTR)) return 0;
    return std::nullopt;
}

tl::unexpected<std::string> tls_fault(std::string_view flag, const std::string& file) {
    const unsigned long error = ERR_get_error();
    const char* const reason = ERR_reason_error_string(error);
    const std::string cause = ERR_SYSTEM_ERROR(error) ? std::generic_category().message(ERR_GET_REASON(error))
                                                      : std::string{reason != nullptr ? reason : "unreadable"};
    return tl::unexpected{
        fmt::format("{} {} cannot be used: {}. It must be a PEM file, and the key must be the "
                    "certificate's own, without a passphrase.",
                    flag, file, cause)};
}

}  // namespace

tl::expected<TlsContext, std::string> load_tls(const std::string& chain_file, const std::string& key_file) {
    TlsContext context{SSL_CTX_new(TLS_server_method()), SSL_CTX_free};
    SSL_CTX* const tls = context.get();
    SSL_CTX_set_min_proto_version(tls, TLS1_2_VERSION);
    SSL_CTX_set_options(tls, SSL_OP_NO_RENEGOTIATION);
    SSL_CTX_set_session_cache_mode(tls, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_mode(tls,
                     SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER | SSL_MODE_RELEASE_BUFFERS);
    SSL_CTX_set_default_passwd_cb(tls, [](char*, int, int, void*) { return 0; });  // Never prompt for a passphrase.
    if (SSL_CTX_use_certificate_chain_file(tls, chain_file.c_str()) != 1) return tls_fault("--tls-cert", chain_file);
    if (SSL_CTX_use_PrivateKey_file(tls, key_file.c_str(), SSL_FILETYPE_PEM) != 1 ||
        SSL_CTX_check_private_key(tls) != 1) {
        return tls_fault("--tls-key", key_file);
    }
    return context;
}

Socket::Socket(int descriptor, const TlsContext& tls) : descriptor_(descriptor) {
    fcntl(descriptor, F_SETFL, O_NONBLOCK);
    set_tcp_option(descriptor, TCP_NODELAY, 1);
    set_tcp_option(descriptor, TCP_NOTSENT_LOWAT, most_unsent_bytes);
    if (!tls) return;
    tls_ = SSL_new(tls.get());
    if (tls_ == nullptr || SSL_set_fd(tls_, descriptor) != 1) throw std::bad_alloc{};
    SSL_set_accept_state(tls_);
}

Socket& Socket::operator=(Socket&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    std::swap(tls_, other.tls_);
    return *this;
}

Socket::~Socket() {
    SSL_free(tls_);
    if (descriptor_ >= 0) close(descriptor_);
}

std::optional<std::size_t> Socket::read(std::span<char> into) {
    return tls_ != nullptr ? read_records(into) : plain_outcome(recv(descriptor_, into.data(), into.size(), 0));
}

std::optional<std::size_t> Socket::write(std::string_view bytes) {
    if (tls_ == nullptr) return plain_outcome(send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL));
    std::size_t total = 0;
    while (total < bytes.size()) {
        ERR_clear_error();
        const auto sent = tls_outcome(SSL_write(tls_, &bytes[total], static_cast<int>(bytes.size() - total)));
        if (!sent) return std::nullopt;
        if (*sent == 0) break;
        total += *sent;
    }
    return total;
}

// Stops while a whole record still fits: the rest of a half-read one would wait inside OpenSSL, unseen by epoll.
std::optional<std::size_t> Socket::read_records(std::span<char> into) {
    std::size_t total = 0;
    while (into.size() - total >= SSL3_RT_MAX_PLAIN_LENGTH) {
        ERR_clear_error();
        const auto got = tls_outcome(SSL_read(tls_, &into[total], static_cast<int>(into.size() - total)));
        if (!got && total == 0) return std::nullopt;
        if (got.value_or(0) == 0) break;
        total += *got;
    }
    return total;
}

std::optional<std::size_t> Socket::tls_outcome(int result) const {
    if (result > 0) return static_cast<std::size_t>(result);
    const int error = SSL_get_error(tls_, result);
    if (error == SSL_ERROR_WANT_READ || error == SSL_ERROR_WANT_WRITE) return 0;
    return std::nullopt;
}

void Socket::shut_down_writes() {
    if (tls_ != nullptr) SSL_shutdown(tls_);
    shutdown(descriptor_, SHUT_WR);
}

void Socket::give_up_after(double seconds) {
    set_tcp_option(descriptor_, TCP_USER_TIMEOUT, static_cast<int>(std::min(seconds * 1000, double{INT_MAX})));
}

bool Socket::read_waits_to_write() const { return tls_ != nullptr && SSL_want_write(tls_); }

bool Socket::has_unsent_bytes() const {
    int bytes = 0;
    return ioctl(descriptor_, SIOCOUTQNSD, &bytes) == 0 && bytes > 0;
}

}  // namespace carom::server
