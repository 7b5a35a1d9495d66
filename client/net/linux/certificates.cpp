#include "client/net/certificates.hpp"

#include <openssl/ssl.h>

namespace carom::client {

void trust_system_certificates(SSL_CTX* context) { SSL_CTX_set_default_verify_paths(context); }

}  // namespace carom::client
