#pragma once

#include <openssl/types.h>

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <utility>

namespace carom::server {

using TlsContext = std::shared_ptr<SSL_CTX>;

// Reads a PEM certificate chain and its key. The error is a sentence for the server's host.
[[nodiscard]] tl::expected<TlsContext, std::string> load_tls(const std::string& chain_file,
                                                             const std::string& key_file);

// An accepted TCP connection, with or without TLS, on which no call waits. It belongs to no thread or event loop, so it
// can follow its room from one to another, which Asio's TLS stream cannot.
class Socket {
public:
    Socket() = default;
    // Takes the descriptor over. `tls` may be null.
    Socket(int descriptor, const TlsContext& tls);
    Socket(Socket&& other) noexcept { *this = std::move(other); }
    Socket& operator=(Socket&& other) noexcept;
    ~Socket();

    // Both give the number of bytes moved, which may be 0, or nothing once the connection has ended.
    [[nodiscard]] std::optional<std::size_t> read(std::span<char> into);
    [[nodiscard]] std::optional<std::size_t> write(std::string_view bytes);
    void shut_down_writes();
    // The kernel ends the connection once the peer has taken or acknowledged nothing for this long.
    void give_up_after(double seconds);

    // A TLS handshake may have to write before reading can go on.
    [[nodiscard]] bool read_waits_to_write() const;
    // The kernel holds bytes that the peer or the network is not yet ready for.
    [[nodiscard]] bool has_unsent_bytes() const;
    [[nodiscard]] int descriptor() const { return descriptor_; }

private:
    [[nodiscard]] std::optional<std::size_t> read_records(std::span<char> into);
    [[nodiscard]] std::optional<std::size_t> tls_outcome(int result) const;

    int descriptor_ = -1;
    SSL* tls_ = nullptr;
};

}  // namespace carom::server
