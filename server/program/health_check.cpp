#include "server/program/health_check.hpp"

#include <openssl/bio.h>
#include <openssl/ssl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

namespace carom::server {
namespace {

constexpr unsigned patience_s = 4;

}  // namespace

bool answers_health_check(Endpoint listening, bool tls) {
    std::signal(SIGALRM, [](int) { _exit(EXIT_FAILURE); });
    alarm(patience_s);
    if (listening.host == "0.0.0.0") listening.host = "127.0.0.1";
    if (listening.host == "::") listening.host = "::1";

    // The certificate is for the public name, and nothing secret is sent, so it is not checked.
    const TlsContext context{SSL_CTX_new(TLS_client_method()), SSL_CTX_free};
    const std::unique_ptr<BIO, decltype(&BIO_free_all)> connection{
        tls ? BIO_new_ssl_connect(context.get()) : BIO_new(BIO_s_connect()), BIO_free_all};
    BIO_set_conn_hostname(connection.get(), listening.to_string().c_str());

    constexpr std::string_view healthy = "HTTP/1.1 200";
    std::string answer(healthy.size(), '\0');
    return BIO_puts(connection.get(), "GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n") > 0 &&
           BIO_read(connection.get(), answer.data(), static_cast<int>(answer.size())) > 0 && answer == healthy;
}

}  // namespace carom::server
